"""IDA* with a least step, and A* with a small frontier, against plain recursion and networkx."""

import re
from fractions import Fraction
from functools import cache

import networkx as nx
import pytest

from generators.catalog import generate
from generators.kinds.idastar_delta import COUNTEREXAMPLE
from grader.marking import mark
from tests.generators.kinds.test_graph_keys import cost, instances, true_costs


@cache
def some(kind):
    return list(instances(kind, seeds=6))


def stepped(graph, h, delta):
    """The bounds, and the path: the alphabetically first whose every f is within the last."""
    paths = sorted(p for n in graph for p in nx.all_simple_paths(graph, "S", n))
    worst = {
        tuple(p): max(cost(graph, p[:i]) + h[p[i - 1]] for i in range(1, len(p) + 1)) for p in paths
    }
    bounds = [h["S"]]
    while not (found := [p for p in worst if p[-1] == "G" and worst[p] <= bounds[-1]]):
        bounds.append(max(min(f for f in worst.values() if f > bounds[-1]), bounds[-1] + delta))
    return bounds, found[0]


def test_bounds_path_and_loss_and_that_no_step_loses_as_much_as_itself():
    losses = set()
    for question, graph, h in some("idastar-delta"):
        (bounds, path), best = stepped(graph, h, question.rules.delta), true_costs(graph)["S"]
        assert question.key["bounds"] == ", ".join(map(str, bounds))
        assert (question.key["path"], question.key["loss"]) == (
            "-".join(path),
            str(cost(graph, path) - best),
        )
        assert all(cost(graph, stepped(graph, h, d)[1]) < best + d for d in (1, 2, 6))
        losses.add(question.key["loss"])
    assert {"0", "1", "2"} <= losses


@pytest.mark.parametrize("delta", [3, 4])
def test_the_drawn_graph_makes_a_least_step_return_the_dearer_path(delta):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from((e.start, e.end, int(e.cost)) for e in COUNTEREXAMPLE.edges)
    bounds, path = stepped(graph, {n.name: int(n.tag) for n in COUNTEREXAMPLE.nodes}, delta)
    assert (bounds, cost(graph, path), cost(graph, "SG")) == ([2, 2 + delta], 4, 3)


def test_the_loss_follows_a_path_that_follows_the_bounds():
    seen = 0
    for question, graph, _ in some("idastar-delta"):
        best, (*earlier, _) = true_costs(graph)["S"], question.key["bounds"].split(", ")
        if question.key["loss"] != "0":
            path = "-".join(nx.shortest_path(graph, "S", "G", "weight"))
            own = {"bounds": ", ".join([*earlier, str(best)]), "path": path, "loss": "0"}
            parts = mark(question, own).parts
            assert (parts["path"].score, parts["loss"].score) == (Fraction(1, 2), 1)
            seen += 1
    assert seen


def test_a_small_frontier_holds_its_best_paths_and_sometimes_loses_the_cheapest():
    optimal = set()
    for question, graph, h in some("memory-bounded"):
        frontier = ["S"]
        for row in question.key["trace"]:
            path = frontier.pop(0)
            frontier += [path + node for node in graph[path[-1]]]
            f = {p: cost(graph, p) + h[p[-1]] for p in frontier}
            frontier = sorted(sorted(f), key=f.get)[: question.rules.width * (path[-1] != "G")]
            written = ", ".join(f"{'-'.join(p)} {f[p]}" for p in frontier)
            assert row == {"take": "-".join(path), "frontier": written}
        assert all(h[node] <= true for node, true in true_costs(graph).items())
        optimal.add(cost(graph, path) == true_costs(graph)["S"])
    assert optimal == {True, False}


def test_the_limit_of_rbfs_follows_the_values_backed_up():
    question = generate("memory-bounded", 0)
    values = question.key["backed_up"]
    least, _, most = sorted(values, key=lambda node: int(values[node]))
    own = {"backed_up": values | {least: "99"}, "limit": values[most]}
    assert mark(question, own).parts["limit"].score == 1


def test_rbfs_really_does_forget_the_children_of_each_node_before_it_returns_to_one():
    for question, _, _ in some("memory-bounded"):
        lines = question.parts[2].prompt.splitlines()[1:-1]
        numbers = {line[0]: [int(n) for n in re.findall(r"\d+", line)] for line in lines}
        f = {node: own for node, (own, *_) in numbers.items()}
        for _ in numbers:
            best, second, *_ = sorted(f, key=f.get)
            f[best] = min(numbers[best][1:])
            assert f[best] > f[second]
        assert question.key["backed_up"] == {node: str(value) for node, value in f.items()}
