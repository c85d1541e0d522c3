"""Contours, windows, dominance and b*: each key against every run of A*, or plain arithmetic."""

import re
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import pytest

from generators.catalog import generate
from generators.kinds import dominance
from grader.marking import mark
from tests.generators.kinds.test_graph_keys import broken, cost, heuristics, instances, true_costs


def every_run(graph, h, frontier=(("S",),), expanded=frozenset()):
    """What A* expands and returns under each way of breaking ties, as a plain tree search."""
    f = {path: cost(graph, path) + h[path[-1]] for path in frontier}
    for path in [path for path in f if f[path] == min(f.values())]:
        if path[-1] == "G":
            yield expanded, path
        else:
            rest = [*(p for p in f if p != path), *((*path, n) for n in graph[path[-1]])]
            yield from every_run(graph, h, rest, expanded | {path[-1]})


def test_must_may_and_never_are_what_every_way_of_breaking_ties_gives():
    for question, graph, h in instances("f-contours"):
        assert not broken(graph, h)
        runs = {expanded for expanded, _ in every_run(graph, h)}
        for node, verdict in question.key["contours"].items():
            seen = {node in run for run in runs}
            assert seen == {"must": {True}, "may": {True, False}, "never": {False}}[verdict]


def test_classes_follow_a_slip_in_f_but_not_a_table_of_junk():
    question = generate("f-contours", 0)
    f, classes = question.key["f_values"], question.key["contours"]
    node = next(node for node in classes if classes[node] == "may")
    slip = {"f_values": f | {node: str(int(f[node]) + 1)}, "contours": classes | {node: "never"}}
    assert mark(question, question.key | slip).parts["contours"].score == 1
    junk = {"f_values": dict.fromkeys(f, "1"), "contours": dict.fromkeys(f, "must")}
    assert mark(question, question.key | junk).parts["contours"].score <= Fraction(1, 2)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_window_holds_just_the_values_that_break_no_arc(level):
    for seed in range(15):
        question = generate("consistent-window", seed, level)
        figure, graph = question.statement[1], nx.DiGraph(goals={"G"})
        graph.add_weighted_edges_from((e.start, e.end, int(e.cost)) for e in figure.edges)
        graph = graph if figure.directed else graph.to_undirected().to_directed()
        h = {node.name: int(node.tag) for node in figure.nodes if node.tag != "?"}
        (node,) = set(graph) - set(h)
        fitting = [value for value in range(50) if not broken(graph, h | {node: value})]
        found = fitting[0], fitting[-1], true_costs(graph)[node]
        assert tuple(map(int, question.key.values())) == found


def test_dominance_is_among_consistent_heuristics_and_spares_what_the_key_says():
    for question, graph, _ in instances("dominance"):
        tables = heuristics(question)
        g = tables.pop("g")
        assert g == nx.shortest_path_length(graph, "S", weight="weight")
        assert not any(broken(graph, h) or h["G"] for h in tables.values())
        pairs = combinations(tables.values(), 2)
        for verdict, (a, b) in zip(question.key["pairs"].values(), pairs, strict=True):
            leads = any(a[n] > b[n] for n in a), any(b[n] > a[n] for n in a)
            assert leads == {"first": (1, 0), "second": (0, 1), "neither": (1, 1)}[verdict]
        # The heuristics are named in order, which says nothing about the stronger.
        asked = re.findall("h[₁₂₃]", question.parts[1].prompt)
        one, other = ({n for n in g if g[n] + tables[name][n] < g["G"]} for name in asked)
        assert (set(question.key["spared"]), asked) == (one ^ other, sorted(asked))


def first_run(graph, h):
    """Ties go to the goal, and otherwise alphabetically."""
    frontier, expanded = [("S",)], set()
    while True:
        path = min(frontier, key=lambda p: (cost(graph, p) + h[p[-1]], p[-1] != "G", p))
        if path[-1] == "G":
            return expanded, path
        expanded.add(path[-1])
        frontier = [p for p in frontier if p != path] + [(*path, n) for n in graph[path[-1]]]


def claims_on(graph, h, weak):
    """Each claim about dominance, without its "always" or "may", on one graph."""
    (ours, path), (theirs, other), true = (
        first_run(graph, h),
        first_run(graph, weak),
        true_costs(graph),
    )
    g, gain = (
        nx.shortest_path_length(graph, "S", weight="weight"),
        cost(graph, other) - cost(graph, path),
    )
    sure = {n for n in g if g[n] + h[n] < g["G"]}
    return {
        "With h it may expand more nodes than with h′.": len(ours) > len(theirs),
        "With h it may expand a node that it does not expand with h′.": bool(ours - theirs),
        "It may expand the same nodes with both.": ours == theirs,
        "A node with g + h < C* is always expanded with h′ too.": sure <= theirs,
        "The two paths returned always cost the same.": gain == 0,
        "The two paths returned may differ.": path != other,
        "h is never further from h* than h′ is.": all(weak[n] <= h[n] <= true[n] for n in h),
        "max(h, h′) is always h.": all(max(h[n], weak[n]) == h[n] for n in h),
        "h + h′ may overestimate.": any(h[n] + weak[n] > true[n] for n in h),
        "h may equal h′ at all nodes but one.": sum(h[n] == weak[n] for n in h) > 2,
        "With h it always expands fewer nodes than with h′.": len(ours) < len(theirs),
        "With h it never expands more nodes than with h′.": len(ours) <= len(theirs),
        "A node expanded with h is always expanded with h′ too.": ours <= theirs,
        "With h it may return a cheaper path than with h′.": gain > 0,
        "With h it may return a dearer path.": gain < 0,
        "It always returns the same path with both.": path == other,
        "A node with g + h < C* may stay unexpanded when h′ is used.": bool(sure - theirs),
        "h′ may be nearer to h* than h is.": any(true[n] - weak[n] < true[n] - h[n] for n in h),
        "min(h, h′) is always h.": all(min(h[n], weak[n]) == h[n] for n in h),
        "h + h′ is always admissible.": all(h[n] + weak[n] <= true[n] for n in h),
        "max(h, h′) may dominate h.": any(max(h[n], weak[n]) > h[n] for n in h),
        "h is above h′ at every node but the goals.": all(h[n] > weak[n] for n in "SAB"),
    }


def diamond(*costs):
    graph = nx.DiGraph(goals={"G"})
    graph.add_weighted_edges_from(
        (*arc, c) for arc, c in zip(("SA", "SB", "AG", "BG"), costs, strict=True)
    )
    return graph


def test_every_claim_about_dominance_is_as_true_as_the_key_says():
    seen = []
    for graph in (diamond(1, 1, 3, 2), diamond(1, 1, 2, 2)):
        every = (dict(zip("SABG", (*v, 0), strict=True)) for v in product(range(1, 4), repeat=3))
        consistent = [h for h in every if not broken(graph, h)]
        pairs = product(consistent, repeat=2)
        seen += [
            claims_on(graph, h, w) for h, w in pairs if h != w and all(h[n] >= w[n] for n in h)
        ]
    true = {c for c in seen[0] if (any if " may " in c else all)(case[c] for case in seen)}
    assert true == set(dominance.TRUE_CLAIMS)
    assert set(seen[0]) - true == set(dominance.FALSE_CLAIMS)


def test_the_drawn_graph_makes_the_dominant_heuristic_expand_more():
    figure = dominance.COUNTEREXAMPLE
    graph = diamond(*(int(edge.cost) for edge in figure.edges))
    h = {node.name: int(node.tag) for node in figure.nodes}
    assert not broken(graph, h) | broken(graph, h | {"B": 1})
    assert (first_run(graph, h)[0], first_run(graph, h | {"B": 1})[0]) == (set("SAB"), set("SB"))


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_branching_factor_is_the_nearest_tenth(level):
    for seed in range(15):
        question = generate("branching-factor", seed, level)
        for name, depth, nodes in question.statement[1].rows:
            key = float(question.key["factors"][name.translate(str.maketrans("₁₂₃", "123"))])
            low, high = (sum(b**i for i in range(int(depth) + 1)) for b in (key - 0.03, key + 0.03))
            assert low < int(nodes) + 1 < high
        b, d = map(int, re.findall(r"\d+", question.parts[2].prompt))
        assert int(question.key["predicted"]) + 1 == len(nx.balanced_tree(b, d))


def test_the_best_heuristic_is_not_just_the_one_with_the_deepest_solution():
    deepest = 0
    for seed in range(60):
        question = generate("branching-factor", seed, "easy")
        depths = [depth for _, depth, _ in question.statement[1].rows]
        deepest += question.key["strongest"] == f"h{depths.index(max(depths)) + 1}"
    assert 12 <= deepest <= 28
