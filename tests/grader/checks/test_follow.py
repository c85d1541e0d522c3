"""Follow-through between parts: what a later part earns from the student's own earlier ones."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import (
    ChoiceCheck,
    NumbersCheck,
    OrderCheck,
    PathCheck,
    SelectionCheck,
    TableCheck,
)
from grader.checks.follow import (
    Accepted,
    ByLastNode,
    ByOption,
    Inadmissible,
    Product,
    Reciprocal,
    Total,
)
from grader.checks.follow_estimates import BestSum, Contours, LastPass, PathValue, Ranked
from grader.checks.games import BestCell
from grader.fields import ChoiceField, SelectionField, TableField
from grader.question import Part
from tests.grader.checks.asking import (
    NODES,
    NUMBERS,
    ask,
    notes,
    number_part,
    scores,
    table,
    table_part,
)


def choice_part(name, options, follow=None):
    return Part(name, "", ChoiceField(named(options)), ChoiceCheck(""), follow=follow)


def selection_part(name, options, follow=None):
    check = SelectionCheck(dict.fromkeys(options, ""))
    return Part(name, "", SelectionField(named(options)), check, follow=follow)


def verdicts_part(name, cells, options, follow):
    form = TableField(node_table(cells, "h").cells, named(options))
    return Part(name, "", form, TableCheck(dict.fromkeys(cells, "")), follow=follow)


@pytest.mark.parametrize(
    ("g", "h", "f", "score"),
    [
        ("5", "3", "8", 1),
        ("0", "3", "3", 1),
        ("5", "3", "7", 1),  # the key's answer is right whatever came before
        ("5", "3", "9", 0),
        ("1", "1", "2", 0),
        ("", "3", "3", 0),
        ("inf", "3", "inf", 0),
    ],
)
def test_a_total_follows_a_slip_but_not_junk(g, h, f, score):
    parts = number_part("g"), number_part("h"), number_part("f", Total(("g", "h")))
    assert scores(ask(*parts, g="4", h="3", f="7"), g=g, h=h, f=f)["f"] == score


@pytest.mark.parametrize(
    ("cells", "total", "score"),
    [("0 0 2 3 2", "7", 1), ("0 0 2 4 2", "8", 1), ("0 0 1 4 2", "7", 0)],
)
def test_a_total_follows_a_table_that_is_half_right(cells, total, score):
    parts = table_part("x"), number_part("y", Total(("x",)))
    question = ask(*parts, x=table("0 0 2 3 1"), y="6")
    assert scores(question, x=table(cells), y=total)["y"] == score


def test_a_table_of_zeros_adds_up_to_nothing_that_counts():
    question = ask(table_part("x"), number_part("y", Total(("x",))), x=table("0 0 0 3 1"), y="4")
    assert scores(question, x=table("0 0 0 0 0"), y="0") == {"x": F(3, 5), "y": 0}


def test_a_multiple_follows_any_number():
    question = ask(number_part("x"), number_part("y", Total(("x",), 3)), x="4", y="12")
    assert scores(question, x="5", y="15") == {"x": 0, "y": 1}


@pytest.mark.parametrize(
    ("chosen", "f", "score"), [("B", "6", 1), ("B", "9", 0), ("", "6", 0), ("?", "6", 0)]
)
def test_the_value_of_a_chosen_node_follows_any_choice(chosen, f, score):
    rule = ByOption(("x",), {"A": "5", "B": "6", "C": "9"})
    question = ask(choice_part("x", "ABC"), number_part("f", rule), x="A", f="5")
    assert scores(question, x=chosen, f=f)["f"] == score


@pytest.mark.parametrize(
    ("climb", "stop", "score"), [("SAB", "b", 1), ("SAB", "a", 0), ("SABG", "b", 0)]
)
def test_a_stop_follows_where_the_climb_ends(climb, stop, score):
    rule = ByLastNode(("climb",), {"A": "a", "B": "b", "C": "c"})
    parts = Part("climb", "", NODES, OrderCheck("", False)), choice_part("stop", "abc", rule)
    assert scores(ask(*parts, climb="SABC", stop="c"), climb=climb, stop=stop)["stop"] == score


def test_a_count_of_states_and_of_climbs_follow_what_was_ticked():
    parts = (
        selection_part("x", "abcde"),
        number_part("states", Product(("x",), 10, {"a": 2, "b": 3, "c": 5})),
        number_part("climbs", Reciprocal(("x",))),
    )
    question = ask(*parts, x=["a", "b"], states="60", climbs="2.5")
    for ticked, states, climbs in (("a", 20, "5"), ("abc", 300, "5/3"), ("abcd", 300, "5/4")):
        marks = scores(question, x=[*ticked], states=states, climbs=climbs)
        assert (marks["states"], marks["climbs"]) == (1, 1)


@pytest.mark.parametrize(
    ("p", "verdict", "score"),
    [
        ("0.6", "accept", 1),
        ("1", "accept", 1),
        ("0.5", "accept", F(1, 2)),  # the draw must be below the probability
        ("0.4", "accept", F(1, 2)),
        ("1.5", "accept", F(1, 2)),
    ],
)
def test_accepting_follows_the_probability(p, verdict, score):
    assert accepted({"a": p, "b": "0.8"}, {"a": verdict, "b": "accept"}) == score


@pytest.mark.parametrize(("p", "score"), [("0.1", 1), ("0", F(1, 2)), ("-1", F(1, 2))])
def test_rejecting_follows_only_what_can_be_a_probability(p, score):
    assert accepted({"a": "0.3", "b": p}, {"a": "reject", "b": "reject"}) == score


def accepted(p, verdicts):
    rule = Accepted(("p",), {"a": F(1, 2), "b": F(1, 2)})
    parts = table_part("p", "ab"), verdicts_part("y", "ab", ("accept", "reject"), rule)
    question = ask(*parts, p={"a": "0.3", "b": "0.8"}, y={"a": "reject", "b": "accept"})
    return scores(question, p=p, y=verdicts)["y"]


@pytest.mark.parametrize(
    ("x", "y", "ticked"),
    [
        ("7 6 4 4 0", "8 6 4 3 0", "xyz"),
        ("7 6 4 3 0", "7 6 4 3 0", "z"),
        ("7 6 4 3 0", "- - - - -", "yz"),
    ],
)
def test_which_tables_overestimate_follows_the_tables(x, y, ticked):
    # The option z has no table, and neither has one that was left blank.
    parts = (
        table_part("x"),
        table_part("y"),
        selection_part("over", "wxyz", Inadmissible(("x", "y"))),
    )
    question = ask(*parts, x=table("7 6 4 3 0"), y=table("8 6 4 3 0"), over=["y", "z"])
    assert scores(question, x=table(x), y=table(y), over=[*ticked])["over"] == 1


@pytest.mark.parametrize(
    ("f", "best", "classes", "score"),
    [
        ("5 6 8 7", "7", "must must never may", 1),
        ("5 6 8 7", "", "must must never may", 1),
        ("5 6 7 8", "6", "must may never never", 1),
        ("5 8 8 7", "7", "must never never may", F(1, 4)),
    ],
)
def test_contours_follow_the_table_of_f_and_the_optimal_cost(f, best, classes, score):
    classify = verdicts_part("y", "SABC", ("must", "may", "never"), Contours(("f", "best"), 7))
    key = {"f": table("5 6 7 8", "SABC"), "y": table("must must may never", "SABC")}
    question = ask(table_part("f", "SABC"), number_part("best"), classify, best="7", **key)
    answers = {"f": table(f, "SABC"), "y": table(classes, "SABC")}
    assert scores(question, best=best, **answers)["y"] == score


@pytest.mark.parametrize(
    ("follow", "cells", "right"),
    [
        (Ranked(("x",), 0, "cell"), "3 5 2 4", "c"),
        (Ranked(("x",), 0, "cell"), "3 5 3 4", "ac"),
        (BestCell(("x",)), "3 5 6 4", "c"),
        (BestCell(("x",)), "3 5 5 4", "bc"),
        (BestCell(("x",)), "3 5 - 4", ""),
        (BestCell(("x",), largest=False), "3 5 2 4", "c"),
    ],
)
def test_the_best_option_follows_the_table(follow, cells, right):
    # The key, d, is right in any case.
    parts = table_part("x", "abcd"), choice_part("y", "abcd", follow)
    question = ask(*parts, x=table("3 5 9 4", "abcd"), y="d")
    earning = [y for y in "abc" if scores(question, x=table(cells, "abcd"), y=y)["y"]]
    assert earning == [*right]


def test_the_second_least_number_follows_the_table():
    parts = table_part("x", "abcd"), number_part("y", Ranked(("x",), 1, "number"))
    question = ask(*parts, x=table("9 5 7 3", "abcd"), y="5")
    earning = [y for y in range(10) if scores(question, x=table("9 6 7 3", "abcd"), y=y)["y"]]
    assert earning == [5, 6]


@pytest.mark.parametrize(
    ("cells", "sums", "best", "score"),
    [
        ("2 4 4", ["A+B"], "6", 1),
        ("2 3 9", ["A+B"], "9", 1),
        ("2 3 4", ["A+B", "B+C"], "7", 1),
        ("2 - 4", ["A+B", "B+C"], "4", 1),
        ("2 3 4", ["B+C"], "7", 0),  # each of the two parts must earn something
        ("2 9 8", ["A+B", "B+C", "A+C"], "17", 0),
        ("2 9 8", ["A+B", "B+C", "?"], "17", 0),
    ],
)
def test_the_best_estimate_follows_the_lookups_and_the_sums(cells, sums, best, score):
    parts = table_part("x", "ABC"), selection_part("sums", ("A+B", "B+C", "A+C"))
    parts += (number_part("y", BestSum(("x", "sums"))),)
    question = ask(*parts, x=table("2 3 4", "ABC"), sums=["A+B"], y="5")
    assert scores(question, x=table(cells, "ABC"), sums=sums, y=best)["y"] == score


def last_pass():
    finds = LastPass(("bounds",), ((7, "S-A-B-C-G"), (8, "S-A-B-G"), (10, "S-A-G")))
    parts = (
        Part("bounds", "", NUMBERS, NumbersCheck("")),
        Part("path", "", NODES, PathCheck(""), follow=finds),
    )
    return ask(*parts, bounds="1, 4, 6, 10", path="S-A-G")


@pytest.mark.parametrize(
    ("bounds", "path", "score"),
    [
        ("1 4 6 8", "SABG", F(1, 2)),
        ("1 4 6 9", "SABG", F(1, 2)),
        ("1 4 6 8", "SABCG", 0),
        ("1 4 7 8", "SABCG", 0),
        ("1 4 6", "SABCG", 0),
    ],
)
def test_a_path_follows_the_last_bound_for_half(bounds, path, score):
    assert scores(last_pass(), bounds=bounds, path=path)["path"] == score


@pytest.mark.parametrize(
    ("path", "value", "score"),
    [("SAB", 3, 1), ("SA", 2, 1), ("SAB", 5, 0), ("SAC", 2, 0), ("S", 4, 0)],
)
def test_a_value_follows_a_real_path(path, value, score):
    # f is 6 at S, 4 at S-A and 5 at S-A-B, and 2 is taken off. The number alone earns half.
    parts = number_part("x"), Part("path", "", NODES, PathCheck(""))
    parts += (number_part("y", PathValue(("path", "x"), 2)),)
    question = ask(*parts, x="1", path="S-A-G", y="8")
    assert scores(question, x="1", path=path, y=value)["y"] == score


def test_half_credit_does_not_replace_a_better_mark_by_the_key():
    asked = last_pass()
    bounds, path = asked.parts
    parts = bounds, replace(path, check=OrderCheck("", goal_optional=False))
    asked = replace(asked, parts=parts, key=asked.key | {"path": "S-A-B-C-G"})
    assert scores(asked, bounds="1 4 6 8", path="SABG")["path"] == F(3, 4)


def test_the_note_says_what_followed_and_what_it_earned():
    (half,) = notes(last_pass(), bounds="1 4 6 8", path="SABG")
    assert ("half the credit" in half.text, half.right) == (True, "S-A-G")
    rule = Accepted(("p",), dict.fromkeys("ab", F(1, 2)))
    parts = table_part("p", "ab"), verdicts_part("y", "ab", ("accept", "reject"), rule)
    question = ask(*parts, p={"a": "0.3", "b": "0.8"}, y={"a": "reject", "b": "accept"})
    for verdicts, words in {
        "accept accept": "costs nothing more",
        "accept reject": "leads to: h(a): accept, h(b): accept.",
    }.items():
        (note,) = notes(question, p=table("0.6 0.8", "ab"), y=table(verdicts, "ab"))
        assert words in note.text
    # Where the key gives as much, its own reasons are kept.
    (note,) = notes(question, p=table("0.3 0.8", "ab"), y=table("accept accept", "ab"))
    assert note.place == "a"
