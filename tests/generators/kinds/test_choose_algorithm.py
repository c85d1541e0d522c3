import re
from collections import Counter

import pytest

from generators.catalog import generate
from grader.marking import mark
from grader.solver.rules import Rules
from tests.generators.kinds.refuting import assert_refutes, is_consistent

INFORMED = {"greedy", "astar", "weighted-astar", "idastar", "beam"}
EVERY = INFORMED | {"bfs", "dfs", "ucs", "iddfs"}
CHEAPEST = "with the least total|a lower total"


@pytest.fixture(scope="module", params=["easy", "medium", "hard"])
def scenarios(request):
    questions = [generate("choose-algorithm", seed, request.param) for seed in range(300)]
    return [(question, part) for question in questions for part in question.parts]


def label_number(part, algorithm):
    labels = {option.id: option.label for option in part.field.options}
    return int(re.search(r"\d+", labels.get(algorithm, "1"))[0])


def capable(part):
    """For each numbered requirement, the algorithms that meet it, from the text alone."""
    facts, *requirements = re.split(r"\n\(\d\) ", part.prompt)
    equal, consistent = "has the same" in facts, "consistent" in facts
    complete = EVERY - {"beam"} - ({"dfs", "greedy"} if "infinitely" in facts else set())
    optimal = {"ucs"} | ({"bfs", "iddfs"} if equal else set())
    optimal |= {"astar", "idastar"} if consistent else set()
    for text in requirements:
        limit = int((re.findall(r"\d+", text) or [0])[0])
        near = consistent and label_number(part, "weighted-astar") <= limit
        table = {
            CHEAPEST: optimal,
            "times the least|within a factor": optimal | ({"weighted-astar"} if near else set()),
            "fewest|fewer": optimal if equal else {"bfs", "iddfs"},
            "will do|a poor": complete,
            "linearly|proportional": {"dfs", "iddfs", "idastar", "beam"},
            "frontier entries": {"beam"} if label_number(part, "beam") <= limit else set(),
            "the estimate": INFORMED,
            "single pass|in rounds": EVERY - {"iddfs", "idastar"},
            "looking up|not told": {"bfs", "dfs", "iddfs", "greedy", "beam"},
        }
        (meeting,) = [found for words, found in table.items() if re.search(words, text)]
        yield meeting


def note_for(question, part, algorithm):
    (note,) = mark(question, {part.id: algorithm}).parts[part.id].notes
    return note


def wrong_options(question, part):
    return [option.id for option in part.field.options if option.id != question.key[part.id]]


def test_exactly_the_key_meets_every_requirement(scenarios):
    for question, part in scenarios:
        offered = {option.id for option in part.field.options}
        assert offered.intersection(*capable(part)) == {question.key[part.id]}
        assert "no estimate" not in part.prompt or not offered & INFORMED


def test_a_wrong_choice_is_told_which_requirements_it_fails(scenarios):
    for question, part in scenarios[:60]:
        for algorithm in wrong_options(question, part):
            failed = [str(n) for n, able in enumerate(capable(part), 1) if algorithm not in able]
            text = note_for(question, part, algorithm).text
            assert re.findall(r"fails requirement (\d)", text) == failed


def test_a_choice_that_is_not_optimal_meets_a_counterexample(scenarios):
    refuted = 0
    for question, part in scenarios:
        texts = re.split(r"\n\(\d\) ", part.prompt)[1:]
        for text, able in zip(texts, capable(part), strict=True):
            for algorithm in set(wrong_options(question, part)) - able:
                if re.search(CHEAPEST, text):
                    rules = Rules(weight=label_number(part, "weighted-astar"))
                    note = note_for(question, part, algorithm)
                    problem, _ = assert_refutes(note, algorithm, rules)
                    assert "consistent" not in part.prompt or is_consistent(problem)
                    refuted += 1
    assert refuted > 20


def test_no_way_of_guessing_beats_chance(scenarios):
    keys = Counter(question.key[part.id] for question, part in scenarios)
    guesses = (
        lambda options: options[0],
        lambda options: max(options, key=lambda option: len(option.label)),
        lambda options: max(options, key=lambda option: keys[option.id]),
    )
    chance = 1 / len(scenarios[0][1].field.options)
    for guess in guesses:
        right = sum(guess(part.field.options).id == q.key[part.id] for q, part in scenarios)
        assert right / len(scenarios) <= chance + 0.05


def test_scenarios_rarely_repeat(scenarios):
    assert len({part.prompt for _, part in scenarios}) >= 0.95 * len(scenarios)
