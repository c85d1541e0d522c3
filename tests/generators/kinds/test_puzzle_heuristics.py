from fractions import Fraction
from itertools import combinations

import pytest

from generators.catalog import generate
from grader.marking import mark


@pytest.fixture(scope="module", params=["easy", "medium", "hard"])
def questions(request):
    return [generate("puzzle-heuristics", seed, request.param) for seed in range(60)]


def seen(question):
    """Where each tile is, in the state and in the goal. The blank is ""."""
    return [
        {tile: (x, y) for y, row in enumerate(board.rows) for x, tile in enumerate(row)}
        for board in question.statement[1].boards
    ]


def apart(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def answers(question, with_blank=False):
    state, goal = seen(question)
    far = {tile: apart(state[tile], goal[tile]) for tile in state if tile or with_blank}
    own = {
        "misplaced": str(sum(map(bool, far.values()))),
        "distances": {tile: str(steps) for tile, steps in far.items() if tile},
        "manhattan": str(sum(far.values())),
    }
    if question.level == "hard":
        movable = sorted(tile for tile in state if apart(state[tile], state[""]) == 1)
        assert [option.id for option in question.parts[3].field.options] == movable
        own["slides"] = [tile for tile in movable if apart(state[""], goal[tile]) < far[tile]]
        assert own["slides"] != movable
    return own


def test_the_key_follows_from_the_figure(questions):
    assert all(question.key == answers(question) for question in questions)


def test_the_state_can_reach_the_goal(questions):
    for question in questions:
        state, goal = (
            sum(a > b for a, b in combinations(filter(None, board), 2)) for board in seen(question)
        )
        assert state % 2 == goal % 2


def test_the_goal_varies(questions):
    assert len({question.statement[1].boards[1] for question in questions}) >= 2


def test_counting_the_blank_is_named_and_costs(questions):
    for question in questions:
        result = mark(question, answers(question, with_blank=True))
        assert result.score <= Fraction(1, 2)
        assert result.misconceptions == ("counts-the-blank",)


def test_one_wrong_distance_costs_once(questions):
    for question in questions:
        key = question.key
        slip = {
            "distances": key["distances"] | {"3": str(int(key["distances"]["3"]) + 1)},
            "manhattan": str(int(key["manhattan"]) + 1),
        }
        result = mark(question, key | slip)
        assert [part for part, got in result.parts.items() if got.score < 1] == ["distances"]
        assert not result.misconceptions


@pytest.mark.parametrize("junk", "0123")
def test_one_number_in_every_box_earns_little(questions, junk):
    for question in questions:
        filled = {
            "misplaced": junk,
            "distances": dict.fromkeys("12345678", junk),
            "manhattan": junk,
        }
        assert mark(question, filled).parts["distances"].score == 0
