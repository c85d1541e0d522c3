from dataclasses import replace
from itertools import combinations
from math import dist
from random import Random

import pytest

from app.explorer.classics import CLASSICS
from app.explorer.edge_lists import write_edge_list
from app.layout.graphs import draw_edge_list
from grader.figures.drawing import Box, Circle, Label, Polygon
from grader.figures.graph import NODE_RADIUS
from grader.solver.jobs.edge_list import read_edge_list
from grader.solver.jobs.values import InputError

ODD_NAMES = """start: "(0,1)"
goal: Cluj-Napoca
nodes: Alone
"(0,1)" -> "Red Deer": 1/3
"Red Deer" -> 北京: 2.5
北京 -> Cluj-Napoca: 1000
h -> Cluj-Napoca: 2"""


def random_list(seed):
    rng = Random(seed)
    names = ["S", "G", *rng.sample(["A", "B", "C", "D", "Timisoara", "n12"], rng.randint(0, 6))]
    arcs = {("S", "G"), *((rng.choice(names), rng.choice(names)) for _ in range(2 * len(names)))}
    return "\n".join(f"{a} {b} {rng.randint(0, 120)}" for a, b in sorted(arcs))


@pytest.mark.parametrize("seed", range(25))
def test_nodes_stand_apart_and_inside_the_figure(seed):
    problem, figure = draw_edge_list(random_list(seed))
    assert set(problem.positions) == set(problem.nodes)
    assert min(dist(*two) for two in combinations(problem.positions.values(), 2)) > 4 * NODE_RADIUS
    for shape in figure.draw().shapes:
        if isinstance(shape, Label):
            assert 0 < shape.centre[0] < figure.width
            assert 0 < shape.centre[1] < figure.height


def test_a_long_name_fits_its_node_and_the_arrow_stays_outside():
    shapes = draw_edge_list("goal: Bucharest\nS Bucharest 1")[1].draw().shapes
    node = next(shape for shape in shapes if isinstance(shape, Box) and shape.style == "goal")
    tip = next(shape for shape in shapes if isinstance(shape, Polygon)).points[0]
    assert node.width > 90
    assert tip[0] == pytest.approx(node.centre[0] - node.width / 2, abs=2)


def test_opposite_arcs_and_a_loop_each_have_their_own_place():
    shapes = draw_edge_list("S G 1\nG S 2\nS S 3")[1].draw().shapes
    costs = [s.centre for s in shapes if isinstance(s, Label) and s.style == "cost"]
    assert min(dist(*two) for two in combinations(costs, 2)) >= 24
    assert [s.ref for s in shapes if isinstance(s, Circle) and s.style == "edge"] == ["S-S"]


def test_a_known_layout_is_kept_until_an_edge_is_added():
    romania = CLASSICS["romania"]
    text = write_edge_list(romania)
    kept = draw_edge_list(text.replace("140", "141"), romania)[0].positions
    assert dist(kept["Arad"], kept["Iasi"]) == dist(*map(romania.positions.get, ("Arad", "Iasi")))
    assert draw_edge_list(f"{text}\nArad -- Iasi: 9", romania)[0].positions != kept


@pytest.mark.parametrize("text", [ODD_NAMES, "undirected\nS A 2\nA G 1", random_list(3)])
def test_the_standard_spelling_reads_back_the_same(text):
    problem = read_edge_list(text)
    with_h = replace(problem, h={node: n for n, node in enumerate(problem.nodes)})
    assert read_edge_list(write_edge_list(with_h)) == with_h


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S G 1\n" + "".join(f"S n{n} 1\n" for n in range(49)), "51 nodes"),
        ("S G 1\n" + "".join(f"a{n % 15} b{n // 15} 1\n" for n in range(150)), "151 edges"),
        (f"S G 1\nS {'x' * 21} 1", "21 characters in the name"),
        ("S G 123456789", r"9 characters in c\(S, G\)"),
        ("S G 1\n#" + " " * 10_000, "10,007 characters"),
    ],
)
def test_each_limit_is_named(text, message):
    with pytest.raises(InputError, match=message):
        draw_edge_list(text)
