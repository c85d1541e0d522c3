"""Whole answers, field by field: what is read, what is pointed out, and how it is described."""

import pytest

from grader.fields import (
    NONE,
    Cell,
    ChoiceField,
    NumberField,
    Option,
    SelectionField,
    SequenceField,
    TableField,
    TraceField,
    WordsField,
)
from grader.reading import describe, is_blank, read_option, read_rows, read_selection, unreadable

OPTIONS = (Option("a", "Apple"), Option("b", "Beech"), Option("c", "Cedar"))
CHOICE, SELECTION = ChoiceField(OPTIONS), SelectionField(OPTIONS)
PATH, STEPS = SequenceField("path", ("S", "A")), SequenceField("steps", ("a", "b"))
TRACE = TraceField(("S", "A", "B"), "S", "f")
TABLE = TableField((Cell("1", "One"), Cell("2", "Two")), OPTIONS)
FIELDS = [
    NumberField(),
    WordsField(),
    SequenceField("numbers"),
    PATH,
    CHOICE,
    SELECTION,
    TABLE,
    TRACE,
]


@pytest.mark.parametrize("form", FIELDS, ids=lambda form: form.type)
@pytest.mark.parametrize("nothing", [None, " ", {}, [None], [{"take": ""}]], ids=repr)
def test_nothing_is_blank_and_not_unreadable(form, nothing):
    assert is_blank(form, nothing)
    assert not list(unreadable(form, nothing))


@pytest.mark.parametrize(
    ("form", "good", "bad", "words"),
    [
        (WordsField(), "A* search", "42", "“42” as words"),
        (SequenceField("numbers"), "1 2", "1 x 2", "“x”. Separate numbers"),
        (PATH, "SA", "--", "The nodes are S, A."),
        (STEPS, "ba", "x", "The steps are a, b."),
        (CHOICE, "beech", "elm", "“elm” is not one"),
        (SELECTION, "a, b", "a, elm", "“elm” is not one"),
        (TABLE, {"1": "apple"}, {"1": "7"}, "“7” is not one"),
        (TRACE, [{"frontier": "SA 1"}], [{"take": "SA 1, what"}], "as one path"),
    ],
)
def test_what_cannot_be_read_is_pointed_out(form, good, bad, words):
    assert not list(unreadable(form, good))
    ((_, message),) = unreadable(form, bad)
    assert words in message


def test_an_option_is_named_by_its_exact_id_then_by_its_id_then_by_its_label():
    options = (Option("a", "b"), Option("A", "x"), Option("B", "y"), Option("c", "y"))
    read = [read_option(text, options) for text in ("a", "A", "b", "X", "y")]
    assert read == ["a", "A", "B", "A", None]


def test_a_selection_may_be_typed_with_spaces_alone():
    assert read_selection("a Cedar", SELECTION) == ({"a", "c"}, [])
    assert read_selection("a elm", SELECTION) == (set(), ["a elm"])


def test_the_pieces_of_a_list_are_not_split_again():
    form = SelectionField((Option("a", "Yes, always"), Option("b", "No")))
    assert read_selection(["Yes, always"], form) == ({"a"}, [])


def test_a_trace_has_up_to_sixty_rows_which_keep_their_numbers():
    assert read_rows(["junk", {}, {"frontier": "SA 1"}]) == [(3, "", "SA 1")]
    assert len(read_rows([{"take": "S"}] * 61)) == 60


@pytest.mark.parametrize(
    ("form", "answer", "text"),
    [
        (CHOICE, "b", "Beech"),
        (CHOICE, "elm", "elm"),
        (SELECTION, ["c", "elm", "a"], "Apple, Cedar, elm"),
        (SELECTION, [], NONE),
        (TABLE, {"2": "c"}, "One: –, Two: Cedar"),
        (TRACE, [{"take": "S", "frontier": "SA 1"}, {"take": "SA"}], "S ⇒ SA 1; SA ⇒ "),
    ],
)
def test_an_answer_is_described_with_its_options_labels(form, answer, text):
    assert describe(form, answer) == text
