from fractions import Fraction

import pytest

from grader.fields import (
    NONE,
    Cell,
    NumberField,
    Option,
    SelectionField,
    SequenceField,
    TableField,
    TraceField,
)
from grader.numbers import INFINITY
from grader.reading import (
    MAX_TEXT,
    read_ends_of_paths,
    read_frontier,
    read_number,
    read_numbers,
    read_path,
    read_selection,
    text_of,
    unreadable,
)

NAMES = ("S", "A", "B", "C", "G")
TRACE = TraceField(NAMES, "S", "f")


@pytest.mark.parametrize(
    "text",
    ["7", "7.0", "7,0", "14/2", " 7 ", "+7", "7.", "2+5", "f = 2 + 5 = 7", "７", "700%", 7, 7.0],
)
def test_spellings_of_a_number(text):
    assert read_number(text_of(text)) == 7


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("37%", Fraction(37, 100)),
        ("37 %", Fraction(37, 100)),
        ("≈ .37", Fraction(37, 100)),
        ("3.7e-1", Fraction(37, 100)),
        ("−3", -3),
        ("2½", Fraction(5, 2)),
        ("2 1/2", Fraction(5, 2)),
        ("½", Fraction(1, 2)),
        ("1.5 × 40", 60),
        ("2²", 4),
        ("3·2¹⁰", 3072),
        ("0*5", 0),
        ("2 000", 2000),
        ("1,000,000", 10**6),
        ("2,000", 2),  # a check also tries it as 2000
        ("2·2^7", 256),
        ("10*6*4*6", 1440),
        ("12/2/3", 2),
        ("1440 states", 1440),
        ("82 km", 82),
        ("g(Z) ≤ 60", 60),
        ("≥ 80", 80),
        ("inf", INFINITY),
        ("-inf", -INFINITY),
        ("− ∞", -INFINITY),
        ("Infinity", INFINITY),
        ("∞", INFINITY),
    ],
)
def test_other_numbers(text, value):
    assert read_number(text_of(text)) == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "seven",
        "1/0",
        "4 7",
        "1.2.3",
        "nan",
        "1e999999",
        "9" * 400,
        "2^999",
        "999^99",
        "-999^99",
        "1/999^99",
        "9^99+1/7^99+1/11^99",
        "0^2/0",
        "4 or 7",
        "-",
    ],
)
def test_what_is_not_one_number(text):
    assert read_number(text_of(text)) is None


@pytest.mark.parametrize(
    "text",
    [
        "4, 7, 9",
        "4,7,9",
        "4 7 9",
        "4;7;9",
        "4 → 7 → 9",
        "4->7->9",
        "[4, 7, 9]",
        "4-7-9",
        "4, 7 and 9",
        "4, 7, 9.",
        "A: 4, S-B 7, G=9",
        "2+2=4, 7, 9",
        "f=4, f=7, f=9",
        [4, 7, 9],
    ],
)
def test_spellings_of_a_list(text):
    assert read_numbers(text_of(text)) == ([4, 7, 9], [])


def test_a_bad_piece_of_a_list_leaves_the_others():
    assert read_numbers("4, x7, 9") == ([4, 9], ["x7"])


@pytest.mark.parametrize(
    "text", ["SAC", "s a c", "S-A-C", "S → A → C", "S,A,C", "S -> A -> C", "[S, A, C]", "S–A–C."]
)
def test_spellings_of_a_path(text):
    assert read_path(text_of(text), NAMES) == ("S", "A", "C")


def test_longer_names_in_a_path():
    assert read_path("sag1", ("S", "A", "G1", "G2")) == ("S", "A", "G1")
    assert read_path("s a1 a", ("S", "A", "A1")) == ("S", "A1", "A")
    assert read_path("S-X", NAMES) is None


@pytest.mark.parametrize(
    "text",
    [
        "S-B 7, S-A-C 5",
        "SB 7 SAC 5",
        "sb7,sac5",
        "SB:7; SAC:5",
        "SB(7) SAC(5)",
        "SB=3+4=7, SAC=2+3=5",
        "S,B 7, S,A,C 5",
        "S,B,7,S,A,C,5",
        "(S-B, 7), (S-A-C, 5)",
        "[S → B (f = 7), S → A → C (f = 5)]",
        "S B 7.0\nS A C 5",
        "SB 7 (3+4), SAC g=2 h=3 f=5",
        "SB 14/2, SAC 5.",
    ],
)
def test_spellings_of_a_frontier(text):
    frontier = read_frontier(text_of(text), TRACE)
    assert [(e.path, e.value) for e in frontier.entries] == [(("S", "B"), 7), (("S", "A", "C"), 5)]
    assert not frontier.unreadable


@pytest.mark.parametrize(
    ("text", "paths"),
    [("B, C", ["B", "C"]), ("S-B, S-A-C", ["SB", "SAC"]), ("S,B, S,A,C", ["SB", "SAC"])]
    + [(nothing, []) for nothing in ("", "-", "empty", "None", "[]", "∅")],
)
def test_frontiers_without_values(text, paths):
    frontier = read_frontier(text_of(text), TRACE)
    assert ["".join(entry.path) for entry in frontier.entries] == paths
    assert not frontier.unreadable


@pytest.mark.parametrize("text", ["S-B 7, S-X 4, S-A 5", "S-B 7 S-X 4 S-A 5", "SB(7) SX(4) SA(5)"])
def test_an_unreadable_entry_leaves_the_others(text):
    frontier = read_frontier(text, TRACE)
    assert [entry.value for entry in frontier.entries] == [7, 5]
    assert len(frontier.unreadable) == 1
    assert "X" in frontier.unreadable[0]


def test_selections():
    options = (Option("S-A", "S → A"), Option("A-B", "A → B"))
    arcs, edges = SelectionField(options, "arcs"), SelectionField(options, "edges")
    assert read_selection(["sa", "A → B"], arcs) == ({"S-A", "A-B"}, [])
    assert read_selection("S->A, a-b", arcs) == ({"S-A", "A-B"}, [])
    assert read_selection(["A-S"], arcs) == (set(), ["A-S"])
    assert read_selection(["A-S", "A → B"], edges) == ({"S-A", "A-B"}, [])
    assert read_selection([], arcs) == read_selection("None", arcs) == ({NONE}, [])
    assert read_selection(None, arcs) == (set(), [])


def test_each_unreadable_place_is_named():
    table = TableField((Cell("A", "h(A)"), Cell("B", "h(B)")))
    rows = [{"take": "S", "frontier": "SA 3"}, {}, {"take": "SX", "frontier": "SB 4, what"}]
    assert dict(unreadable(table, {"A": "3", "B": "x"})) == {"B": "Could not read “x” as a number."}
    assert list(dict(unreadable(TRACE, rows))) == ["3.take", "3.frontier"]
    assert not list(unreadable(SequenceField("path", NAMES), "s a g"))
    assert "too long" in dict(unreadable(NumberField(), "1" * (MAX_TEXT + 1)))[""]


def test_a_box_holds_a_thousand_characters():
    assert text_of("x" * 1000) == "x" * 1000
    assert "too long" in text_of("x" * 1001)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("S, S-A, S-A-C, S-B", "SACB"),
        ("S SA", "SA"),
        ("S; S A", "SA"),
        ("SA, SB", "AB"),
        ("S-A", None),  # one path alone is a list of nodes
        ("S, A, C", None),
        ("S, S-A-C", None),  # S-A was never visited
        ("S, SA, SAC, SABC", None),
    ],
)
def test_an_order_written_as_paths(text, order):
    assert read_ends_of_paths(text, NAMES, "S") == (order and tuple(order))


@pytest.mark.parametrize(
    ("names", "text", "paths"),
    [
        ("S A F", "S-A f=5, S-F (f: 5)", ["S A", "S F"]),
        ("S A F", "S-A F=5", ["S A F"]),
        ("S A F", "s a f=5", ["S A F"]),
        ("S a f", "S-a f=5, S-a-f=5", ["S a", "S a f"]),
        ("S A H", "SA f 5, SAH 5, SA cost 5", ["S A", "S A H", "S A"]),
    ],
)
def test_a_label_is_told_from_a_node_of_the_same_name(names, text, paths):
    frontier = read_frontier(text, TraceField(tuple(names.split()), "S", "f"))
    assert [(" ".join(e.path), e.value) for e in frontier.entries] == [(p, 5) for p in paths]
    assert not frontier.unreadable
