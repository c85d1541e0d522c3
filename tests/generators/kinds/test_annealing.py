import math
import re
from fractions import Fraction
from itertools import count

import pytest

from generators.catalog import generate
from grader.marking import mark


@pytest.fixture(scope="module", params=["easy", "medium", "hard"])
def questions(request):
    return [generate("annealing", seed, request.param) for seed in range(60)]


def seen(question):
    """Each move's loss over T, and its draw."""
    text, table = question.statement
    sign = 1 if "minimising" in text.text else -1
    return {
        name: (sign * (int(proposed) - int(current)) / int(temperature), float(draw))
        for name, current, proposed, temperature, draw in table.rows
    }


def answers(question, probability, write="{:.2f}".format):
    moves = {name: (probability(loss), draw) for name, (loss, draw) in seen(question).items()}
    return {
        "probabilities": {c.id: write(moves[c.id][0]) for c in question.parts[0].field.cells},
        "decisions": {m: "accept" if draw < p else "reject" for m, (p, draw) in moves.items()},
        "cooling": question.key["cooling"],
    }


def metropolis(loss):
    return min(1, math.exp(-loss))


def cooling_answer(part, level):
    numbers = [Fraction(n) for n in re.findall(r"\d+(?:\.\d+)?", part.prompt)]
    if level == "easy":
        first, second = numbers[0] / numbers[1], numbers[3] / numbers[2]
        return {-1: "More", 0: "Just as", 1: "Less"}[
            (second > first) - (second < first)
        ] + " likely"
    *schedule, delta, limit = numbers
    if level == "medium":
        return f"T = {next(t for t in schedule if math.exp(-delta / t) < limit)}"
    start, factor = schedule
    return str(next(k for k in count() if math.exp(-delta / (start * factor**k)) < limit))


def test_the_key_follows_from_the_table(questions):
    for question in questions:
        assert answers(question, metropolis) == question.key
        for loss, draw in seen(question).values():
            assert 0 < draw < 1
            assert abs(draw - metropolis(loss)) > 0.03


def test_the_cooling_key_follows_from_its_prompt(questions):
    for question in questions:
        typed = cooling_answer(question.parts[2], question.level)
        assert mark(question, {"cooling": typed}).parts["cooling"].score == 1
    assert len({question.key["cooling"] for question in questions}) >= 3


def test_both_directions_and_both_decisions_are_common(questions):
    assert 18 <= sum("minimising" in q.statement[0].text for q in questions) <= 42
    decisions = [d for question in questions for d in question.key["decisions"].values()]
    assert 0.45 <= decisions.count("accept") / len(decisions) <= 0.55


@pytest.mark.parametrize("write", ["{:.0%}".format, "{:.5f}".format, lambda p: f"{p:.9f}"[:4]])
def test_percentages_and_honest_rounding_are_right(questions, write):
    assert all(mark(q, answers(q, metropolis, write)).score == 1 for q in questions)


@pytest.mark.parametrize("probability", [lambda loss: metropolis(-loss), math.exp])
def test_a_wrong_sign_is_named_and_costs(questions, probability):
    for question in questions:
        result = mark(question, answers(question, probability))
        assert result.score <= Fraction(1, 2)
        assert result.misconceptions == ("annealing-sign",)


def test_one_wrong_probability_costs_once(questions):
    for question in questions:
        key, move = question.key, question.parts[0].field.cells[0].id
        slip, decision = (
            ("0.001", "reject") if key["decisions"][move] == "accept" else ("0.99", "accept")
        )
        own = {
            "probabilities": key["probabilities"] | {move: slip},
            "decisions": key["decisions"] | {move: decision},
        }
        result = mark(question, own)
        assert result.parts["probabilities"].score == 1 - Fraction(1, len(key["probabilities"]))
        assert result.parts["decisions"].score == 1


@pytest.mark.parametrize(("junk", "decision"), [("0", "reject"), ("1", "accept")])
def test_junk_earns_nothing_and_is_not_carried_forward(questions, junk, decision):
    for question in questions:
        decisions = {"decisions": dict.fromkeys(question.key["decisions"], decision)}
        filled = {"probabilities": dict.fromkeys(question.key["probabilities"], junk)}
        assert mark(question, decisions | filled).score == mark(question, decisions).score


def test_one_right_probability_does_not_carry_junk_in_the_rest(questions):
    for question in questions:
        first, *rest = question.key["probabilities"]
        for junk in ("0", "0.001") if len(rest) > 1 else ("0",):
            own = question.key["probabilities"] | dict.fromkeys(rest, junk)
            decisions = {"decisions": question.key["decisions"] | dict.fromkeys(rest, "reject")}
            carried = mark(question, decisions | {"probabilities": own}).parts
            assert carried["probabilities"].score == Fraction(1, len(own)), first
            assert carried["decisions"].score == mark(question, decisions).parts["decisions"].score
