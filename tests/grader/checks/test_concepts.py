"""Terms, true or false, and the steps of a proof."""

from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import InItsPlace, StepsCheck, TableCheck, TermCheck, VerdictsCheck
from grader.fields import ABSTAIN, SequenceField, TableField, WordsField
from grader.marking import mark
from grader.question import Part
from tests.grader.checks.asking import ask, notes, scores, table


def test_a_rival_term_gets_its_own_remark():
    check = TermCheck("Why.", ("optimistic",), {"consistent": "One.", "dominant": "Two."})
    question = ask(Part("x", "", WordsField(), check), x="admissible")
    assert scores(question, x="optimistic") == {"x": 1}
    texts = [notes(question, x=typed)[0].text for typed in ("dominant", "greedy")]
    assert texts == ["Why. Two.", "Why."]


def statements(penalty):
    form = TableField(node_table("abcd", "").cells, named(("t", "f", ABSTAIN)))
    check = VerdictsCheck(TableCheck(dict.fromkeys("abcd", "")), penalty, {"a": "a-code"})
    return ask(Part("x", "", form, check), x=table("t t f f", "abcd"))


@pytest.mark.parametrize(
    ("verdicts", "plain", "negative"),
    [
        ("t t f f", 1, 1),
        ("t t f t", F(3, 4), F(5, 8)),
        ("t t f -", F(3, 4), F(3, 4)),
        (f"t t f {ABSTAIN}", F(3, 4), F(3, 4)),
        ("t f - -", F(1, 4), F(1, 8)),
        ("t f t t", F(1, 4), 0),
    ],
)
def test_a_wrong_verdict_costs_half_a_share_more_under_negative_marking(verdicts, plain, negative):
    answers = {"x": table(verdicts, "abcd")}
    assert [mark(statements(p), answers).score for p in (0, F(1, 2))] == [plain, negative]


def test_a_wrong_verdict_states_its_misconception_and_a_penalty_only_if_there_is_one():
    answers = {"x": table("f t f f", "abcd")}
    assert mark(statements(0), answers).misconceptions == ("a-code",)
    assert mark(statements(0), answers, diagnose=False).misconceptions == ()
    said = ["penalty" in notes(statements(p), **answers)[0].text for p in (0, F(1, 2))]
    assert said == [False, True]


PROOF = ask(
    Part("chain", "", SequenceField("steps", (*"abcdxy",)), StepsCheck("", {"x": "X.", "y": "Y."})),
    Part(
        "uses",
        "",
        TableField(node_table("12", "").cells, named("abcdxy")),
        TableCheck({"1": "", "2": ""}),
        follow=InItsPlace(("chain",), (*"abcd",)),
    ),
    chain="a, b, c, d",
    uses={"1": "b", "2": "d"},
)


@pytest.mark.parametrize(
    ("chain", "uses", "expected"),
    [
        ("abcd", "b d", (1, 1)),
        ("axcd", "x d", (F(3, 4), 1)),
        ("axcd", "y d", (F(3, 4), F(1, 2))),
        ("acbd", "c d", (F(3, 4), F(1, 2))),  # a true step out of its place is still itself
        ("axbcd", "x d", (F(3, 4), F(1, 2))),
        ("ad", "b d", (F(1, 2), 1)),
    ],
)
def test_steps_and_the_facts_that_justify_them(chain, uses, expected):
    assert (*scores(PROOF, chain=chain, uses=table(uses, "12")).values(),) == expected


def test_only_the_false_steps_that_were_used_are_explained():
    assert notes(PROOF, chain="aycd")[0].text.strip() == "Step y need not hold. Y."
