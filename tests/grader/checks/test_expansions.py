"""Orders of expansion, and traces whose values are depths."""

from fractions import Fraction

import pytest

from generators.graphs.numbering import Graph
from generators.graphs.shapes import Shape
from generators.workings import orders
from generators.workings.trace_tasks import trace_task
from grader.fields import TraceField
from grader.marking import mark
from grader.question import Question
from grader.reading import read_frontier
from grader.solver.grids import Maze
from grader.solver.problem import Problem
from grader.solver.rules import Rules
from grader.solver.search import Search

# Depth-first search goes A1 B1 C1 D1 D2 D3 C3 C2 B2 B3 A3.
OPEN = Maze(4, 3, (), "A1", "A3", ("right", "down", "up", "left"))
FORK = Problem(
    "S",
    ("G1", "G2"),
    tuple((*arc.split(), 1) for arc in ("S A", "S B", "A C", "B D", "C G1", "D G2")),
)


def order_task(search, key, limit=None):
    order = orders.order_part("order", "", search, "", 7, limit)
    path = orders.results_of(order, search, 3)[0]
    keys = {"order": key, "path": "-".join(search.solution.path)}
    return Question(
        statement=(), parts=(order, path), key=keys, solution=(), problem=search.problem
    )


def marked(algorithm, order, path=""):
    search = OPEN.search(algorithm)
    return mark(order_task(search, orders.order_of(search)), {"order": order, "path": path}).parts


@pytest.mark.parametrize(
    ("algorithm", "order", "credit"),
    [
        ("dfs", "A1 B1 C1 D1 D2 D3 C3 C2 B2 B3 A3", 1),
        ("dfs", "b1c1d1d2d3c3c2b2b3", 1),
        # One wrong turn changes all that follows. It costs once, and so does each cell saved.
        ("dfs", "A1 B1 B2 C2 D2 D3 C3 B3 A3", Fraction(7, 9)),
        ("dfs", "A1 B1 C1 C2 D2 D3 C3 B3 B2 A2 A3", Fraction(8, 9)),
        ("dfs", "A1 B1 C1 D1 D2 D3", Fraction(5, 9)),
        # The way to the goal, read off the figure, is next to no search.
        ("dfs", "A1 A2 A3", Fraction(1, 9)),
        ("bfs", "A1 B1 A2 C1 B2 A3", 1),
        ("bfs", "A1 B1 A2 B2 A3", Fraction(3, 4)),
        ("bfs", "A1 A2 A3", Fraction(1, 4)),
        # The same wrong turn, without the final goal; with a cell that is not waiting; cut short.
        ("dfs", "A1 B1 C1 C2 D2 D3 C3 B3 B2 A2", Fraction(8, 9)),
        ("dfs", "A1 B1 C1 A1 C2 D2 D3 C3 B3 B2 A2 A3", Fraction(7, 9)),
        ("dfs", "A1 B1 B2 C2 D2 D3 C3", Fraction(5, 9)),
        ("dfs", "A1 B1 C1 C2 D2 D3 C3 B3 B2", Fraction(7, 9)),
    ],
)
def test_an_order_is_followed_from_a_slip(algorithm, order, credit):
    assert marked(algorithm, order)["order"].score == credit


def test_the_path_follows_from_the_students_own_order():
    order = "A1 B1 C1 C2 D2 D3 C3 B3 B2 A2 A3"
    assert marked("dfs", order, order)["path"].score == Fraction(1, 2)
    assert marked("dfs", order[:-3], order)["path"].score == Fraction(1, 2)
    assert marked("dfs", "A1 A2 A3", "A1 A2 A3")["path"].score == 0


@pytest.mark.parametrize(
    ("limit", "key", "order", "is_right"),
    [
        (2, "S, A, C, B, D", "S A C B D", True),
        (2, "S, A, C, B, D", "S A C B D G2", False),
        (3, "S, A, C, G1", "S A C", True),
        (3, "S, A, C, G1", "S A C G2", False),
        (3, "S, A, C, G1", "S A C G1 B", False),
    ],
)
def test_only_the_goal_that_a_pass_finds_is_optional(limit, key, order, is_right):
    question = order_task(Search(FORK, "iddfs", Rules()), key, limit)
    assert (mark(question, {"order": order}).parts["order"].score == 1) == is_right


@pytest.mark.parametrize(
    ("order", "credit"),
    [
        ("S B D A C", Fraction(3, 4)),  # one entry is passed over, and the rest follows
        ("S B D A C S A", Fraction(1, 4)),  # the next pass is not asked for
    ],
)
def test_one_pass_is_followed_to_its_own_depth(order, credit):
    question = order_task(Search(FORK, "iddfs", Rules()), "S, A, C, B, D", 2)
    assert mark(question, {"order": order}).parts["order"].score == credit


def test_a_wrong_depth_costs_once_and_a_shallow_take_is_explained():
    spots = {node: (60 * place, 0) for place, node in enumerate(FORK.nodes)}
    arcs = tuple((a, b) for a, b, _ in FORK.edges)
    shape = Shape("S", FORK.goals, arcs, True, spots, dict.fromkeys(arcs, (0, 0)), spots)
    question = trace_task(Graph(shape, FORK), "dfs", Rules(), "", ())

    def notes(*rows):
        trace = [dict(zip(("take", "frontier"), row, strict=True)) for row in rows]
        return [note.text for note in mark(question, {"trace": trace}).parts["trace"].notes]

    assert notes(("S", "A 2, B 1"), ("A", "B 1, C 3"), ("C", "B 1, G1 4"), ("G1", "")) == [
        "S-A has depth = 1, not 2."
    ]
    first, *_ = notes(("S", "A 1, B 1"), ("A", "B 1, C 2"), ("B", "C 2, D 2"))
    assert first == "S-A-C is deeper than S-B, so it goes first."


@pytest.mark.parametrize(
    ("name", "text", "entries"),
    [
        ("g", "S-A g=3, S-D (g = 2+2 = 4)", [("SA", 3), ("SD", 4)]),
        ("g", "S-A-G=3, G=4", [("SAG", 3), ("G", 4)]),
        ("g", "s a g=3", [("SAG", 3)]),
        ("depth", "S-A depth 1, S-A-D (d=2)", [("SA", 1), ("SAD", 2)]),
        ("depth", "s a d=2", [("SAD", 2)]),
    ],
)
def test_the_name_of_a_value_is_not_read_as_a_node(name, text, entries):
    read = read_frontier(text, TraceField(tuple("SADEG"), "S", name))
    assert [("".join(entry.path), entry.value) for entry in read.entries] == entries
    assert not read.unreadable
