"""Answers that are compared with a key."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import (
    NumberCheck,
    NumbersCheck,
    OrderCheck,
    SelectionCheck,
    TableCheck,
)
from grader.fields import NumberField, SelectionField, SequenceField, TableField
from grader.marking import mark
from grader.question import Part
from tests.grader.checks.asking import (
    CHAIN,
    NO_REASONS,
    NODES,
    NUMBERS,
    ask,
    notes,
    number_part,
    scores,
    table,
    table_part,
)


def selection(key):
    return ask(Part("x", "", SelectionField(named("SABCG")), SelectionCheck(NO_REASONS)), x=[*key])


@pytest.mark.parametrize(
    ("key", "ticked", "score"),
    [
        ("SA", "SA", 1),
        ("SA", "S", F(1, 2)),
        ("SA", "SAB", F(3, 4)),  # B, C, G and "none" are the four wrong options
        ("SA", "SB", F(1, 4)),
        ("SA", "BC", 0),
        ("SA", "", 0),
        ("SA", "SABCG", 0),
        ("SA", ["S", "A", "none"], F(3, 4)),
        ("", "", 1),
        ("", "S", 0),
        ("", ["none", "S"], 0),
    ],
)
def test_selection(key, ticked, score):
    assert mark(selection(key), {"x": list(ticked)}).score == score


@pytest.mark.parametrize(
    ("order", "score"),
    [
        ("SABAC", 1),
        ("SABACG", 1),
        ("ABAC", 1),
        ("SABC", F(3, 4)),
        ("SBAAC", F(3, 4)),
        ("S", 0),
        ("SABACABAC", 0),
    ],
)
def test_order(order, score):
    question = ask(Part("x", "", NODES, OrderCheck("")), x="S, A, B, A, C")
    assert mark(question, {"x": order}).score == score


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("1 1 1 1 1", 0),
        ("1 1 1 1 0", F(1, 5)),
        ("1 1 3 2 0", F(4, 5)),
        ("1 1 1 2 0", F(3, 5)),
    ],
)
def test_one_number_all_over_a_table_earns_nothing(typed, score):
    part = Part("x", "", node_table("SABCG", "h"), TableCheck(NO_REASONS))
    assert mark(ask(part, x=table("1 2 3 2 0")), {"x": table(typed)}).score == score


@pytest.mark.parametrize(
    ("key", "typed", "sixths"),
    [
        ("1 1 2 3 4 5", "1 1 1 1 4 5", 4),  # two thirds of the boxes, and no more
        ("1 2 3 4 5 6", "1 1 1 1 5 6", 3),
        ("1 1 2 3 4 5", "1 1 1 1 1 5", 1),  # five boxes, and wrong in three
        ("1 1 1 2 3 4", "1 1 1 1 1 1", 3),  # wrong in half of them, which is not most
    ],
)
def test_where_one_number_starts_to_be_all_over_a_table(key, typed, sixths):
    question = ask(table_part("x", "abcdef"), x=table(key, "abcdef"))
    assert mark(question, {"x": table(typed, "abcdef")}).score == F(sixths, 6)


def test_one_number_in_three_boxes_earns_nothing_but_one_option_may():
    numbers = ask(table_part("x", "abc"), x=table("1 2 3", "abc"))
    assert scores(numbers, x=table("1 1 1", "abc")) == {"x": 0}
    assert len(notes(numbers, x=table("7 7 7", "abc"))) == 3
    form = TableField(node_table("abc", "h").cells, named("123"))
    options = replace(numbers, parts=(replace(numbers.parts[0], field=form),))
    assert scores(options, x=table("1 1 1", "abc")) == {"x": F(1, 3)}


@pytest.mark.parametrize(
    ("typed", "score"),
    [("1.45", 1), ("1.5", 1), ("1.55", 1), ("1.449", 0), ("1.551", 0), ("inf", 0), ("?", 0)],
)
def test_a_tolerance_includes_both_of_its_ends(typed, score):
    number = Part("x", "", NumberField(), NumberCheck("", F(1, 20)))
    cell = Part("y", "", node_table("S", "h"), TableCheck(NO_REASONS, F(1, 20)))
    question = ask(number, cell, x="1.5", y={"S": "1.5"})
    assert scores(question, x=typed, y={"S": typed}) == {"x": score, "y": score}


@pytest.mark.parametrize(("key", "score"), [("2000", 1), ("2", 1), ("200", 0)])
def test_one_comma_may_group_digits_or_be_a_decimal_sign(key, score):
    assert scores(ask(number_part("x"), x=key), x="2,000") == {"x": score}


def test_a_counterexample_goes_only_with_the_wrong_number_that_it_refutes():
    question = ask(Part("x", "", NumberField(), NumberCheck("", 0, {"3": "figure"})), x="1")
    assert [notes(question, x=typed)[0].figure for typed in "34"] == ["figure", None]


@pytest.mark.parametrize(
    ("key", "typed", "score", "text"),
    [
        ("4 8 16", "4 8", F(2, 3), "Missing: 16."),
        ("4 8 16", "16 4 8 9 ?", F(1, 3), "Not wanted: 9, ?."),
        ("4 8 16", "4 24 9", F(1, 3), "Missing: 8, 16. Not wanted: 9, 24."),
        ("4 7 16", "4", F(1, 3), "Missing: 7, 16."),
        ("4", "5", 0, "Missing: 4. Not wanted: 5."),
    ],
)
def test_numbers_in_any_order(key, typed, score, text):
    (note,) = notes(ask(Part("x", "", NUMBERS, NumbersCheck("")), x=key), x=typed)
    assert (1 - note.lost, note.text.strip()) == (score, text)


@pytest.mark.parametrize(
    ("key", "ticked", "costs"),
    [
        ("SABCG", [*"SABCG"], []),
        ("SA", ["S", "none"], [("A", F(1, 2)), ("none", F(1, 4))]),
        ("SA", [], [("S", F(1, 2)), ("A", F(1, 2))]),
        ("G", ["S"], [("G", 1), ("S", 0)]),
        ("", ["S"], [("", 1), ("S", 0)]),
        ("SABC", [*"SABCG"], [("", 1), ("G", 0)]),
    ],
)
def test_the_dearest_notes_of_a_selection_show_their_price(key, ticked, costs):
    assert [(note.place, note.lost) for note in notes(selection(key), x=ticked)] == costs


@pytest.mark.parametrize(
    ("of", "key", "typed", "score", "text"),
    [
        ("nodes", "SABC", "SACB", F(2, 3), "After “S, A” comes B."),
        ("path", "SABC", "SAB", F(2, 3), "After “S-A-B” comes C."),
        ("nodes", "SAB", "SABC", F(1, 2), "After “S, A, B” it ends."),
        ("nodes", "SA", "SB", 0, "After “S” comes A."),
    ],
)
def test_a_wrong_order_is_told_where_it_first_strays(of, key, typed, score, text):
    part = Part("x", "", SequenceField(of, CHAIN.nodes), OrderCheck(""))
    (note,) = notes(ask(part, x=key), x=typed)
    assert (1 - note.lost, note.text.strip()) == (score, text)


@pytest.mark.parametrize(("of", "score"), [("nodes", 1), ("path", 0)])
def test_an_order_of_visits_may_be_written_as_the_paths_that_end_at_them(of, score):
    part = Part("x", "", SequenceField(of, CHAIN.nodes), OrderCheck(""))
    assert scores(ask(part, x="S, A, B, C"), x="S, S-A, S-B, S-B-C") == {"x": score}
