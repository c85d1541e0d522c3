"""A small seeded audit of every kind, and of the searches under other courses' rules."""

import pytest

from generators.audit.running import examine, instances, reports
from generators.catalog import find_kind, generate, kind_names
from grader.marking import mark
from grader.misconceptions import MISCONCEPTIONS
from grader.solver.rules import Profile

LEVELS = ("easy", "medium", "hard")
SEARCHES = ("astar-trace", "beam-trace", "greedy-trace", "idastar-bounds")


def missed(kind, count, profile):
    (report,) = reports(map(examine, instances([kind], count, LEVELS, profile, seed=0)))
    return {m.id: r.groups[:1] or r for m, r in report.results.items() if r.passed is False}


@pytest.mark.parametrize("kind", kind_names())
def test_every_kind_reaches_every_mark(kind):
    # These share the trace marker with A*, and it is the slow part.
    count = 9 if kind in ("bfs-trace", "dfs-trace", "ucs-trace") else 24
    assert missed(kind, count, Profile()) == {}


@pytest.mark.parametrize("kind", SEARCHES)
@pytest.mark.parametrize(
    "profile",
    [Profile("mit"), Profile("paths", {"goal_test": "generate", "ties": "fifo"})],
    ids=["mit", "paths, generate, fifo"],
)
def test_the_searches_reach_every_mark_under_other_rules(kind, profile):
    # One slip can end a beam search, so the mean credit needs more instances to settle.
    assert missed(kind, 24 if kind == "beam-trace" else 12, profile) == {}


@pytest.mark.parametrize(
    ("kind", "rules", "ruled_out"),
    [
        ("astar-trace", {"goal_test": "generate"}, {"early-goal-test"}),
        ("astar-trace", {"repeats": "reached"}, {"misses-cheaper-path"}),
        (
            "astar-trace",
            {"repeats": "reached", "goal_test": "generate"},
            {"early-goal-test", "misses-cheaper-path"},
        ),
        ("idastar-bounds", {"goal_test": "generate"}, {"goal-beyond-bound"}),
    ],
)
def test_rules_that_rule_out_a_target_leave_the_others(kind, rules, ruled_out, monkeypatch):
    monkeypatch.setattr("generators.sampling.TRIES", 300)  # a tenth, so giving up is no way out
    for seed, level in enumerate(LEVELS * 2):
        question = generate(kind, seed, level, Profile("standard", rules))
        assert set(find_kind(kind).targets) - set(question.targets) == ruled_out
        assert mark(question, question.key).score == 1


@pytest.mark.parametrize("kind", [name for name in kind_names() if find_kind(name).varied_targets])
def test_a_target_that_would_fix_an_answer_is_not_always_there(kind):
    targets = [generate(kind, seed, LEVELS[seed % 3]).targets for seed in range(18)]
    for code in find_kind(kind).varied_targets:
        assert not all(code in aimed for aimed in targets)


def test_every_misconception_is_recognised_on_some_instance():
    named = set()
    for kind in kind_names():
        for seed in range(25 if kind in ("consistency", "beam-trace") else 4):
            question = generate(kind, seed, "hard")
            for trap in question.traps:
                named.update(mark(question, question.key | trap.answers).misconceptions)
    # A tie is rare and has no trap, so the tests of traces name that one on a graph of their own.
    assert MISCONCEPTIONS.keys() - named == {"wrong-tie-break"}
