from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.solver.jobs.edge_list import read_edge_list
from grader.solver.jobs.values import InputError
from grader.solver.problem import Problem

EDGES = (("S", "A", 3), ("A", "G", Fraction(5, 2)))
PLAIN = "S A 3\nA G 2.5\n"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "S->A: 3\r\nA → G 2,5\r\n",
        "S -> A = 3\rA-->G: 2,5",
        "S A 3.000\nA G 2.500",
        "S;A;3.000\nA;G;2.5",
        "S-A 3\nA - G 5/2",
        "S,A,3\nA, G, 2.5,,",
        '"S","A","3"\n"A","G","2,5"',
        "S;A;3\n;;\nA;G;2,5",
        "\tS\t\tA\t3\n\nA\tG\t2,5\t",
        "S\u00a0A  3 # first\n// and then\nA G 2,5\nS A 3.0",
        "The graph of week two\n\n" + PLAIN,
        "sep=;\nRoads;;\nExported in May;;\n\nFrom;To;Cost (km)\nS;A;3\nA;G;2,5",
        "no,weight,target,source,remark\n1,3,A,S,\n2,2.5,G,A,steep",
        "| from | to | cost |\n|---|---|---|\n| S | A | 3 |\n| A | G | 2.5 |",
        "Directed: graph\n" + PLAIN,
        "undirected: no\n" + PLAIN,
        "Roads\nstart: S\nS -> A: 3\nfrom,to,cost\nA,G,2.5",
        "from,to,cost\nS,A,3\nA -> G: 2.5",
        "start S\ngoal,G\ndirected\n" + PLAIN,
    ],
)
def test_ways_to_write_one_graph(text):
    assert read_edge_list(text) == Problem("S", ("G",), EDGES)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN + "h(S) = 4\nh(A)=1,5\nH(G): 0",
        PLAIN + "h(S)=4, h(A)=1.5, h(G)=0",
        PLAIN + "h: S=4, A=1,5, G=0",
        PLAIN + "h: S 4; A 1.5\nh: G 0",
        PLAIN + "h S 4\nh,A,1.5\nh\tG\t0",
        "node,h\nS,4\nA,1.5\nG,0\n\nfrom,to,cost\nS,A,3\nA,G,2.5",
        "from,to,cost,,node,h(n)\nS,A,3,,S,4\nA,G,2.5,,A,1.5\n,,,,G,0",
    ],
)
def test_ways_to_write_h(text):
    assert read_edge_list(text) == Problem("S", ("G",), EDGES, {"S": 4, "A": 1.5, "G": 0})


@pytest.mark.parametrize(
    "edge", ['"Red Deer" Banff 3', "Red Deer,Banff,3", "Red Deer -> Banff: 3", "“Red Deer” Banff 3"]
)
def test_names_with_spaces_and_several_goals(edge):
    problem = read_edge_list(f"Start: Red Deer\ngoals: Banff, Far Away\nnodes: Far Away\n{edge}")
    assert (problem.start, problem.goals) == ("Red Deer", ("Banff", "Far Away"))
    assert problem.edges == (("Red Deer", "Banff", 3),)


@pytest.mark.parametrize(
    ("text", "arcs"),
    [
        ("undirected\nS G 2", {("S", "G", 2), ("G", "S", 2)}),
        ("S -- G 2", {("S", "G", 2), ("G", "S", 2)}),
        ("S <-> A\nA -> G", {("S", "A", 1), ("A", "S", 1), ("A", "G", 1)}),
        ("from,to\nS,G", {("S", "G", 1)}),
        ("S - G", {("S", "G", 1)}),
        ("X Y\nS G", {("X", "Y", 1), ("S", "G", 1)}),
        ("S A\nA G 2", {("S", "A", 1), ("A", "G", 2)}),
        ("S -> G\nfrom,to\nG,A", {("S", "G", 1), ("G", "A", 1)}),
        ("s H 1\nH g 2", {("s", "H", 1), ("H", "g", 2)}),
        ("start=1\ngoal=3\n1 2\n2 3 4", {("1", "2", 1), ("2", "3", 4)}),
        ("start: start\ngoal: goal\nstart goal 2", {("start", "goal", 2)}),
    ],
)
def test_directions_and_awkward_names(text, arcs):
    assert set(read_edge_list(text).arcs) == arcs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "there are no edges"),
        ("S A x\nA G 1", "line 1: the cost from S to A must be a finite number"),
        ("S A 1\n\nA G -1", "line 3: the cost from A to G is negative"),
        ("S G 1,234", "1234 or 1.2340"),
        ("S A 2,5\nA G 1.200", "line 2: the cost from A to G, 1.200, is ambiguous"),
        ("S;G;1.200", "1200 or 1.2000"),
        ("from,to,cost\nS,G,1\nTotal,,1", "line 3: a node's name is missing"),
        ("S,G,2,5", "line 1: cannot read"),
        ("from,to,cost\nS,G,2,5", "line 2: this row has more cells"),
        ("from,to,cost\nS,G,", "line 2: the cost from S to G"),
        ("from,to,minutes\nS,G,4", 'no column is headed "cost"'),
        ("from,to,h\nS,G,4", 'needs a column "node"'),
        ("node,h\nS,\nG,0", "line 2: h(S) is missing"),
        ("goal:\nS G 1", 'line 1: name a node after "goal:"'),
        (PLAIN + "1 2.5", 'line 3: "1 2.5" is ambiguous'),
        ("S A 3; A G 2", "one a line"),
        ("S -> A -> G", "line 1"),
        ("S <- G 1", "line 1"),
        (PLAIN + "A 3", 'line 3: "A 3" is ambiguous'),
        ("Some title\n" + PLAIN, "line 1: put # before this"),
        ("S h 1\nh G 2", "line 2: h is also a node"),
        ("S A 1\na G 1", 'line 2: "a" and "A" differ only in case'),
        ("A G 1", 'add a line such as "start: A"'),
        ("S B 1", 'add a line such as "goal: B"'),
        (PLAIN + "goal: Z", 'line 3: unknown node: the goal "Z"'),
        (PLAIN + "start: S\nstart: A", "line 4: the start is already"),
        (PLAIN + "S A 4", "4 here and 3 at line 1"),
        (PLAIN + "h(S) = 1", "h is missing for A, G"),
        (PLAIN + "h(S) = 1\nh(S) = 2", "line 4: h(S) is both 1 and 2"),
        (PLAIN + "h(S) = many", "line 3: write each estimate"),
        ("undirected\nS -> G", "line 2: a one-way arrow"),
        ("undirected\ndirected\nS G", "line 2: the graph is said to be both"),
    ],
)
def test_bad_or_ambiguous_lines_are_named(text, message):
    with pytest.raises(InputError) as caught:
        read_edge_list(text)
    assert message in str(caught.value)


PIECES = [*'SGAh13 \t\n\n,;:="#()-|', "->", "--", "start", "goal", "from,to", "node,h", "S G 1\n"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert all(cost >= 0 for _, _, cost in read_edge_list("S G 1\n" + text).edges)
    with suppress(InputError):
        assert read_edge_list(text).goals
