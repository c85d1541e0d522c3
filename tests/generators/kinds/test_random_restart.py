from fractions import Fraction
from itertools import pairwise

import pytest

from generators.catalog import generate
from grader.marking import mark


@pytest.fixture(scope="module", params=["easy", "medium", "hard"])
def questions(request):
    return [generate("random-restart", seed, request.param) for seed in range(60)]


def seen(question):
    return {state: int(score) for state, score in question.statement[1].draw().table[1:]}


def end_of_climb(scores, state):
    beside = [b for pair in pairwise(scores) for a, b in (pair, pair[::-1]) if a == state]
    top = max(scores[other] for other in beside)
    if top <= scores[state]:
        return state
    (best,) = [other for other in beside if scores[other] == top]
    return end_of_climb(scores, best)


def test_the_key_follows_from_the_figure(questions):
    for question in questions:
        scores = seen(question)
        (summit,) = [state for state in scores if scores[state] == max(scores.values())]
        starts = [state for state in scores if end_of_climb(scores, state) == summit]
        assert question.key["starts"] == starts
        assert Fraction(question.key["climbs"]) == Fraction(len(scores), len(starts))
        assert len(starts) < len(scores) <= 14
        assert min(scores.values()) > 0


def test_only_the_hard_level_has_a_shoulder_and_it_matters(questions):
    for question in questions:
        scores, starts = seen(question), question.key["starts"]
        flats = [(a, b) for a, b in pairwise(scores) if scores[a] == scores[b]]
        assert len(flats) == (question.level == "hard")
        assert all((a in starts) != (b in starts) for a, b in flats)


def test_the_summit_and_its_basin_vary(questions):
    assert len({max(seen(q), key=seen(q).get) for q in questions}) >= 7
    assert len({len(q.key["starts"]) for q in questions}) >= 4


def test_honest_rounding_is_right_and_near_misses_are_not(questions):
    for question in questions:
        count, good = len(seen(question)), len(question.key["starts"])
        right = (f"{count}/{good}", f"{count / good:.1f}", f"{count / good:.2f}")
        wrong = ("0", "1", f"{good}/{count}", f"{count - good}/{good}", f"{count}/{good + 1}")
        for typed in right + wrong:
            result = mark(question, question.key | {"climbs": typed})
            assert result.parts["climbs"].score == (typed in right)


def test_a_missed_start_costs_once(questions):
    for question in questions:
        starts = question.key["starts"][1:]
        result = mark(
            question, {"starts": starts, "climbs": f"{len(seen(question))}/{len(starts)}"}
        )
        assert result.parts["starts"].score == Fraction(len(starts), len(starts) + 1)
        assert result.parts["climbs"].score == 1
