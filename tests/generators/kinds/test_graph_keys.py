"""Each key, worked out again with networkx or brute force from what the student is shown."""

import math
import re
from fractions import Fraction
from itertools import combinations

import networkx as nx
import pytest

from generators.catalog import generate
from generators.kinds.weighted_astar import COUNTEREXAMPLE
from grader.content import Table
from grader.figures import GraphFigure


def instances(kind, seeds=15):
    for level in ("easy", "medium", "hard"):
        for seed in range(seeds):
            question = generate(kind, seed, level)
            figure = next(block for block in question.statement if isinstance(block, GraphFigure))
            graph = nx.DiGraph()
            for edge in figure.edges:
                graph.add_edge(edge.start, edge.end, weight=int(edge.cost))
                if not figure.directed:
                    graph.add_edge(edge.end, edge.start, weight=int(edge.cost))
            graph.graph["goals"] = {node.name for node in figure.nodes if node.role == "goal"}
            yield question, graph, {node.name: int(node.tag) for node in figure.nodes if node.tag}


def true_costs(graph):
    found = nx.multi_source_dijkstra_path_length(graph.reverse(), graph.graph["goals"])
    return {node: found.get(node, math.inf) for node in graph}


def cost(graph, path):
    return nx.path_weight(graph, list(path), "weight")


def broken(graph, h):
    return {(a, b) for a, b, c in graph.edges(data="weight") if h[a] > c + h[b]}


def shown_table(question):
    table = next(block for block in question.statement if isinstance(block, Table))
    return {row[0]: dict(zip(table.head[1:], row[1:], strict=True)) for row in table.rows}


def heuristics(question):
    rows = shown_table(question).items()
    return {name: {"G": 0} | {n: int(v) for n, v in row.items()} for name, row in rows}


def best_first(graph, value, repeats, width=None):
    """The paths taken and the frontiers left, on plain lists."""
    frontier, closed, best, rows = [("S",)], set(), {"S": 0}, []
    while frontier:
        path = frontier.pop(0)
        if path[-1] == "G":
            return [*rows, (path, [])]
        closed.add(path[-1])
        for node in graph[path[-1]]:
            child = (*path, node)
            if repeats == "reopen" and cost(graph, child) < best.get(node, math.inf):
                best[node] = cost(graph, child)
                frontier = [*(other for other in frontier if other[-1] != node), child]
            elif repeats != "reopen" and node not in path:
                frontier.append(child)
        if repeats == "closed":
            frontier = [other for other in frontier if other[-1] not in closed]
        frontier = sorted(frontier, key=lambda other: (value(other), other))[:width]
        rows.append((path, list(frontier)))
    return rows


def written(rows, value):
    return [
        {
            "take": "-".join(path),
            "frontier": ", ".join(f"{'-'.join(p)} {value(p)}" for p in frontier)
            or ("" if path[-1] == "G" else "empty"),
        }
        for path, frontier in rows
    ]


def f_of(graph, h):
    return lambda path: cost(graph, path) + h[path[-1]]


def h_of(h):
    return lambda path: h[path[-1]]


def test_ghf_values():
    for question, graph, h in instances("ghf-values"):
        path = re.search(r"S( → \w)+", question.statement[0].text).group().split(" → ")
        g, estimate = cost(graph, path), h[path[-1]]
        assert question.key == {"g": str(g), "h": str(estimate), "f": str(g + estimate)}


def test_next_node():
    for question, graph, h in instances("next-node"):
        rows = shown_table(question).items()
        g = {node: cost(graph, row["Reached by"].split(" → ")) for node, row in rows}
        measures = {"ucs": g, "greedy": h, "astar": {node: g[node] + h[node] for node in g}}
        for part, measure in measures.items():
            least = min(measure[node] for node in g)
            assert [node for node in g if measure[node] == least] == [question.key[part]]
        assert len({question.key[part] for part in measures}) == 3
        assert int(question.key["value"]) == min(measures["astar"].values())


def test_next_node_has_a_real_frontier_and_is_not_solved_by_counting_edges():
    shallowest = []
    for question, graph, _ in instances("next-node"):
        paths = {n: row["Reached by"].split(" → ") for n, row in shown_table(question).items()}
        expanded = {node for path in paths.values() for node in path[:-1]}
        g = {
            n: cost(graph, path[: end + 1]) for path in paths.values() for end, n in enumerate(path)
        }
        for a, b, step in graph.out_edges(expanded, data="weight"):
            assert b not in paths or g[b] <= g[a] + step
        shallowest.append(len(paths[question.key["ucs"]]) == min(map(len, paths.values())))
    assert 0.25 < sum(shallowest) / len(shallowest) < 0.75


def test_astar_trace():
    for question, graph, h in instances("astar-trace"):
        f = f_of(graph, h)
        assert question.key["trace"] == written(best_first(graph, f, "reopen"), f)
        assert question.key["path"] == question.key["trace"][-1]["take"]
        assert int(question.key["cost"]) == nx.dijkstra_path_length(graph, "S", "G")


def test_greedy_trace():
    for question, graph, h in instances("greedy-trace"):
        rows = best_first(graph, h_of(h), "closed")
        assert question.key["trace"] == written(rows, h_of(h))
        assert int(question.key["cost"]) == cost(graph, rows[-1][0])
        assert cost(graph, question.key["cheaper"].split("-")) < int(question.key["cost"])


def test_beam_trace():
    for question, graph, h in instances("beam-trace"):
        runs = {width: best_first(graph, h_of(h), "path", width) for width in range(1, 7)}
        finding = [width for width, rows in runs.items() if rows[-1][0][-1] == "G"]
        assert question.key == {
            "trace": written(runs[2], h_of(h)),
            "found": "yes" if 2 in finding else "no",
            "least_width": str(finding[0]),
        }


def test_astar_repeats():
    for question, graph, h in instances("astar-repeats"):
        true = true_costs(graph)
        assert broken(graph, h)
        assert all(h[node] <= true[node] for node in graph)
        for version in ("closed", "reopen"):
            *expanded, goal = (path for path, _ in best_first(graph, f_of(graph, h), version))
            assert question.key[f"{version}_order"] == ", ".join(path[-1] for path in expanded)
            assert int(question.key[f"{version}_cost"]) == cost(graph, goal)
        assert int(question.key["closed_cost"]) > int(question.key["reopen_cost"]) == true["S"]


def test_admissibility():
    verdicts = set()
    for question, graph, h in instances("admissibility"):
        true = true_costs(graph)
        assert question.key["true_costs"] == {
            n: str(c).replace("inf", "∞") for n, c in true.items()
        }
        assert set(question.key["overestimates"]) == {n for n in graph if h[n] > true[n]}
        verdicts.add(bool(question.key["overestimates"]))
    assert verdicts == {True, False}


def test_consistency():
    verdicts = set()
    for question, graph, h in instances("consistency"):
        ends = tuple if question.problem.directed else frozenset
        marked = {ends(arc.split("-")) for arc in question.key["violations"]}
        assert marked == set(map(ends, broken(graph, h)))
        assert h["G"] == 0 == min(h.values())
        verdicts.add(bool(marked))
    assert verdicts == {True, False}


def test_classify_heuristics():
    for question, graph, _ in instances("classify-heuristics"):
        true = true_costs(graph)
        for h, verdict in zip(
            heuristics(question).values(), question.key["classes"].values(), strict=True
        ):
            admissible = all(0 <= h[node] <= true[node] for node in graph)
            assert (
                verdict
                == ["neither", "admissible", "consistent"][admissible + (not broken(graph, h))]
            )


def can_be_mended(graph, h, free):
    """Difference constraints have a solution exactly when their graph has no negative cycle."""
    constraints = nx.MultiDiGraph()
    constraints.add_weighted_edges_from((b, a, c) for a, b, c in graph.edges(data="weight"))
    for node in graph:
        constraints.add_edge(node, "zero", weight=0 if node in free else -h[node])
        if node not in free:
            constraints.add_edge("zero", node, weight=h[node])
    return not nx.negative_edge_cycle(constraints)


def test_consistency_repair():
    for question, graph, h in instances("consistency-repair"):
        repaired = {node: int(value) for node, value in question.key["h"].items()}
        changed = [node for node in h if repaired[node] != h[node]]
        assert {tuple(arc.split("-")) for arc in question.key["violations"]} == broken(graph, h)
        assert all(h[node] <= limit for node, limit in true_costs(graph).items())
        assert not broken(graph, repaired)
        assert repaired["G"] == 0 == min(repaired.values())
        if "raising values only" in question.parts[1].prompt:
            distance = dict(nx.all_pairs_dijkstra_path_length(graph))
            least = {b: max(h[a] - distance[a].get(b, math.inf) for a in h) for b in h}
            assert repaired == least
        else:
            smaller = combinations(h.keys() - {"G"}, len(changed) - 1)
            assert can_be_mended(graph, h, changed)
            assert not any(can_be_mended(graph, h, free) for free in smaller)


def evaluated(label, a, b):
    formula = re.sub(r"\|(.*)\|", r"abs(\1)", label).replace("·", "*").replace("−", "-")
    formula = re.sub(r"[0-9.]+", lambda number: f"F('{number.group()}')", formula)
    names = {"a": Fraction(a), "b": Fraction(b), "F": Fraction}
    return eval(formula.replace("h₁", "a").replace("h₂", "b"), names)


def test_combine_heuristics():
    sum_fits = set()
    for question, graph, _ in instances("combine-heuristics"):
        true, given = true_costs(graph), heuristics(question)
        h1, h2, nodes = given["h₁"], given["h₂"], [node for node in graph if node != "G"]
        assert all(0 <= h[node] <= true[node] for h in (h1, h2) for node in nodes)
        parts = {part.id: part for part in question.parts}
        for option in parts["here"].field.options:
            values = {node: evaluated(option.label, h1[node], h2[node]) for node in nodes}
            if option.id in parts:
                assert {n: Fraction(v) for n, v in question.key[option.id].items()} == values
            assert (option.id in question.key["here"]) == any(values[n] > true[n] for n in nodes)
            always = all(0 <= evaluated(option.label, a, b) <= 4 for a in (0, 1, 4) for b in (0, 4))
            assert (option.id in question.key["always"]) == always
        for cell in parts["dominance"].field.cells:
            first, second = cell.label.split(" against ")
            gaps = [evaluated(first, h1[n], h2[n]) - evaluated(second, h1[n], h2[n]) for n in nodes]
            holds = {"first": min(gaps) >= 0, "second": max(gaps) <= 0}
            holds["neither"] = not any(holds.values())
            assert [v for v in holds if holds[v]] == [question.key["dominance"][cell.id]]
        sum_fits.add("sum" not in question.key["here"])
    assert sum_fits == {True, False}


def depth_first(graph, h, path, bound, cut):
    f = cost(graph, path) + h[path[-1]]
    if f > bound:
        return cut.append(f)
    if path[-1] == "G":
        return path
    children = ([*path, node] for node in sorted(graph[path[-1]]) if node not in path)
    return next(filter(None, (depth_first(graph, h, c, bound, cut) for c in children)), None)


def test_idastar_bounds():
    for question, graph, h in instances("idastar-bounds"):
        bounds, cuts = [h["S"]], [[]]
        while not (path := depth_first(graph, h, ["S"], bounds[-1], cuts[-1])):
            bounds.append(min(cuts[-1]))
            cuts.append([])
        asked = cuts[1 if "second" in question.parts[1].prompt else 2]
        assert question.key["bounds"] == ", ".join(map(str, bounds))
        assert sorted(map(int, question.key["cut_offs"].split(","))) == sorted(asked)
        assert question.key["path"] == "-".join(path)
        assert all(bound + 1 not in bounds for bound in bounds)


def test_weighted_astar():
    for question, graph, h in instances("weighted-astar"):
        w = Fraction(re.search(r"w = ([0-9.]+),", question.statement[0].text).group(1))
        true, prompt = true_costs(graph), question.parts[1].prompt
        known = Fraction(re.search(r"costs ([0-9]+)", prompt).group(1))
        assert not broken(graph, h)
        assert set(question.key["overestimates"]) == {n for n in graph if w * h[n] > true[n]}
        assert Fraction(question.key["bound"]) == (known * w if "upper" in prompt else known / w)


@pytest.mark.parametrize("weight", ["1.2", "1.5", "2", "2.5", "3"])
def test_the_counterexample_misleads_weighted_astar(weight):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from((e.start, e.end, int(e.cost)) for e in COUNTEREXAMPLE.edges)
    h = {node.name: int(node.tag) for node in COUNTEREXAMPLE.nodes}
    found = nx.astar_path_length(graph, "S", "G", lambda node, _: Fraction(weight) * h[node])
    assert not broken(graph, h)
    assert found > nx.dijkstra_path_length(graph, "S", "G")


def test_the_fault_in_a_small_repair_is_not_mostly_at_the_start():
    keys = [generate("consistency-repair", seed, "easy").key["violations"] for seed in range(60)]
    assert 6 <= sum(any(ref.startswith("S-") for ref in key) for key in keys) <= 30
