from collections import Counter
from fractions import Fraction

import pytest

from generators.catalog import generate
from grader.marking import mark
from grader.solver.rules import Profile
from grader.solver.search import Search

MOVES = {"easy": 2, "medium": 3, "hard": 4}


@pytest.fixture(scope="module", params=MOVES)
def questions(request):
    return [generate("hill-climbing", seed, request.param) for seed in range(60)]


def seen(question):
    """The scores and neighbours, read from the figure's table."""
    rows = [(name.split()[0], *rest) for name, *rest in question.statement[1].draw().table[1:]]
    return {n: int(score) for n, score, _ in rows}, {n: out.split(", ") for n, _, out in rows}


def climb(question, pick):
    scores, neighbours = seen(question)
    path = ["S"]
    while higher := {n: scores[n] for n in neighbours[path[-1]] if scores[n] > scores[path[-1]]}:
        path.append(pick(higher))
    return path


def only_best(scores):
    (best,) = [node for node in scores if scores[node] == max(scores.values())]
    return best


def stop_at(question, node):
    scores, neighbours = seen(question)
    if node == only_best(scores):
        return "global"
    return "plateau" if scores[node] in map(scores.get, neighbours[node]) else "local"


def test_the_key_follows_from_the_figure(questions):
    for question in questions:
        path = climb(question, only_best)
        assert question.key == {"climb": "-".join(path), "stop": stop_at(question, path[-1])}
        assert len(path) - 1 == MOVES[question.level]


def test_nothing_betrays_the_summit(questions):
    for question in questions:
        figure, names = question.statement[1], question.parts[0].field.names
        assert not any(node.role == "goal" or node.name == "G" for node in figure.nodes)
        assert not any(edge.cost for edge in figure.edges)
        assert list(names[1:]) == sorted(names[1:])
        assert tuple(node.name for node in figure.nodes) == names


def test_every_kind_of_stop_is_common(questions):
    stops = Counter(question.key["stop"] for question in questions)
    assert len(stops) == 3
    assert min(stops.values()) >= len(questions) / 5


def test_the_exported_problem_gives_the_same_climb(questions):
    for question in questions:
        steps = Search(question.problem, question.algorithm, question.rules).steps()
        assert "-".join(step.taken.node for step in steps) == question.key["climb"]


def test_a_course_that_backtracks_gets_the_same_question():
    assert generate("hill-climbing", 1, profile=Profile("mit")) == generate("hill-climbing", 1)


def test_taking_the_first_better_neighbour_is_named_and_costs(questions):
    for question in questions:
        path = climb(question, min)
        result = mark(question, {"climb": " ".join(path), "stop": stop_at(question, path[-1])})
        assert result.score <= Fraction(4, 5)
        assert result.misconceptions == ("first-not-best-neighbour",)


def test_climbing_on_is_named(questions):
    for question in questions:
        onwards = [trap for trap in question.traps if trap.code == "climber-backtracks"]
        assert bool(onwards) == (question.key["stop"] != "global")
        for trap in onwards:
            assert trap.answers["climb"].startswith(question.key["climb"] + "-")
            assert "climber-backtracks" in mark(question, trap.answers).misconceptions


def test_a_wrong_last_move_costs_once(questions):
    for question in questions:
        if question.key["stop"] != "global":
            astray = question.key["climb"][:-1] + only_best(seen(question)[0])
            result = mark(question, {"climb": astray, "stop": "global"})
            assert result.parts["climb"].score == 1 - Fraction(1, MOVES[question.level])
            assert result.parts["stop"].score == 1


def test_a_stop_that_is_not_followed_through_says_why(questions):
    for question in questions:
        wrong = "local" if question.key["stop"] == "global" else "global"
        for climb_given, is_said in (("S", True), ("", False), (question.key["climb"], False)):
            stop = mark(question, {"climb": climb_given, "stop": wrong}).parts["stop"]
            assert stop.score == 0
            assert ("carried forward" in stop.notes[-1].text) == is_said
