"""Each measure catches a marker or an instance that is broken on purpose."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from generators.audit.measures import Measure
from generators.audit.results import report
from generators.audit.running import Instance, examine
from generators.audit.sitting import sit
from generators.catalog import STANDARD, find_kind, generate
from grader.content import Replay
from grader.marking import mark
from grader.marks import FULL, Note, PartMark


@cache
def questions(kind, count=3):
    return [generate(kind, seed) for seed in range(count)]


def missed(asked, marker=mark):
    kind = asked[0].kind
    found = report(kind, [sit(question, find_kind(kind).targets, marker) for question in asked])
    return {measure for measure, result in found.results.items() if result.passed is False}


def with_part(part, change):
    """The real marker, except for what `change(mark, answer, key)` does to one part."""

    def marker(question, answers):
        real = mark(question, answers)
        if part not in answers:
            return real
        changed = change(real.parts[part], answers[part], question.key[part])
        parts = real.parts | {part: changed}
        score = sum(question.share(p) * parts[p.id].score for p in question.parts)
        return replace(real, parts=parts, score=score)

    return marker


def by_position(_, rows, key):
    wrong = [place for place, row in enumerate(key) if rows[place : place + 1] != [row]]
    return PartMark.of(Note("Differs.", Fraction(1, len(key))) for _ in wrong)


def by_the_last_row(real, rows, key):
    return FULL if rows[-1]["take"] == key[-1]["take"] else real


def for_effort(real, answer, key):
    return replace(real, score=max(real.score, Fraction(1, 5)))


def naming(*codes):
    def marker(question, answers):
        real = mark(question, answers)
        return replace(real, misconceptions=codes if real.score < 1 else ())

    return marker


@pytest.mark.parametrize("kind", ["greedy-trace", "puzzle-heuristics", "ghf-values"])
def test_the_real_marker_passes(kind):
    assert missed(questions(kind)) == set()


@pytest.mark.parametrize(
    ("marker", "measures"),
    [
        (with_part("trace", by_position), {Measure.ONCE, Measure.CARRIED, Measure.VALID}),
        (with_part("trace", by_the_last_row), {Measure.JUMP, Measure.NOTICED}),
        (with_part("trace", lambda *_: FULL), {Measure.WRONG}),
        (with_part("trace", for_effort), {Measure.JUNK}),
        (naming(), {Measure.NAMED}),
        (naming("greedy-adds-g"), {Measure.MISNAMED}),
    ],
    ids=["by position", "by the last row", "anything goes", "effort", "silent", "accusing"],
)
def test_a_broken_marker_is_caught(marker, measures):
    assert measures <= missed(questions("greedy-trace"), marker)


def test_a_table_that_pays_for_one_number_everywhere_is_caught():
    def by_cell(real, cells, key):
        return PartMark(Fraction(sum(cells[c] == key[c] for c in key), 8))

    asked = questions("puzzle-heuristics", 90)
    assert Measure.SAME in missed(asked, with_part("distances", by_cell))


def test_a_wrong_key_is_caught():
    asked = [replace(q, key=q.key | {"h": "99"}) for q in questions("ghf-values")]
    assert Measure.RIGHT in missed(asked)


def test_an_instance_without_its_targets_is_caught():
    assert missed([replace(q, targets=()) for q in questions("ghf-values")]) == {Measure.TARGETS}


def test_an_answer_that_is_always_the_same_is_caught():
    asked = [q for q in questions("hill-climbing", 45) if q.key["stop"] == "global"]
    assert Measure.GUESS in missed(asked)


def test_a_label_on_a_node_is_caught():
    question = questions("ghf-values")[0]
    text, figure = question.statement
    first, *others = figure.edges
    moved = replace(figure, edges=(replace(first, cost_at=figure.nodes[-1].at), *others))
    assert missed([replace(question, statement=(text, moved))]) == {Measure.DRAWING}


def test_crossing_edges_are_caught():
    question = questions("hill-climbing")[0]
    text, figure = question.statement
    left, *inner, right = sorted(figure.nodes, key=lambda node: node.at)
    swapped = (replace(left, at=right.at), *inner, replace(right, at=left.at))
    asked = replace(question, statement=(text, replace(figure, nodes=swapped)))
    samples = sit(asked, (), mark).samples
    assert any(s.measure == Measure.DRAWING and "crosses" in s.group for s in samples)


def test_one_instance_issued_again_is_caught():
    assert missed(questions("ghf-values")[:1] * 2) == {Measure.TWICE, Measure.SHAPES}


def test_uneven_work_is_caught():
    first, *others = questions("ghf-values")
    longer = Replay((), first.solution[0].frames * 2)
    assert missed([replace(first, solution=(longer,)), *others]) == {Measure.WORK}


def test_a_generator_that_raises_is_caught(monkeypatch):
    monkeypatch.setattr("generators.catalog.generate", lambda *_: 1 / 0)
    kind, record = examine(Instance("ghf-values", 0, "easy", STANDARD))
    assert report(kind, [record]).results[Measure.ERRORS].passed is False
