"""The keys of the uninformed kinds, by networkx, brute force and the textbook solver."""

import math
from collections import Counter
from itertools import combinations, product
from random import Random

import networkx as nx
import pytest

from generators.catalog import STANDARD, generate
from generators.workings.tracing import wrong_searches
from grader.figures import GraphFigure
from grader.marking import mark
from grader.solver.grids import cell_name
from grader.solver.rules import PROFILES, Profile
from grader.solver.search import Search
from tests.grader.solver.textbook import Textbook

LEVELS = ("easy", "medium", "hard")


def drawn(kind, count=9, profile=STANDARD):
    """Questions, each with the graph and the goals that its figure shows."""
    for seed in range(count):
        question = generate(kind, seed, LEVELS[seed % 3], profile)
        figure = next(block for block in question.statement if isinstance(block, GraphFigure))
        graph = nx.DiGraph() if figure.directed else nx.Graph()
        graph.add_weighted_edges_from((e.start, e.end, int(e.cost or 1)) for e in figure.edges)
        graph.add_nodes_from((node.name, {"h": node.tag, "at": node.at}) for node in figure.nodes)
        yield question, graph, [node.name for node in figure.nodes if node.role == "goal"]


def path_of(question, part="path"):
    return question.key[part].split("-")


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs"])
def test_a_trace_is_the_textbook_search(algorithm, profile):
    for question, graph, goals in drawn(f"{algorithm}-trace", 3, Profile(profile)):
        book, path = Textbook(question.problem, question.rules, 20), path_of(question)
        assert list(book.solve(algorithm)) == path
        assert [row["take"].split("-")[-1] for row in question.key["trace"][:-1]] == book.expanded
        assert nx.path_weight(graph, path, "weight") == int(question.key["cost"])
        if algorithm != "dfs":
            weight = "weight" if algorithm == "ucs" else None
            far = nx.shortest_path_length(graph, "S", weight=weight)
            length = nx.path_weight(graph, path, weight) if weight else len(path) - 1
            assert length == min(far[goal] for goal in goals)


def test_each_pass_visits_the_short_simple_paths_in_alphabetical_order():
    for question, graph, goals in drawn("iddfs-trace"):
        for limit in (1, 2, 3):
            others = set(graph) - {"S"}
            paths = sorted([["S"], *nx.all_simple_paths(graph, "S", others, cutoff=limit)])
            ends = [n for n, path in enumerate(paths) if path[-1] in goals]
            assert bool(ends) == (limit == 3)
            paths = paths[: ends[0] + 1] if ends else paths
            assert question.key[f"limit_{limit}"] == ", ".join(path[-1] for path in paths)
        assert path_of(question) == paths[-1]


def test_a_maze_is_searched_as_networkx_does():
    seen = set()
    for seed in range(24):
        question = generate("maze-search", seed, LEVELS[seed % 3])
        maze, order = question.statement[1].maze, question.key["order"].split(", ")
        grid = nx.grid_2d_graph(maze.width, maze.height)
        at = {cell_name(*place): place for place in grid if cell_name(*place) not in maze.walls}
        names = {place: cell for cell, place in at.items()}
        steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        moves = product(names, map(steps.get, maze.order))
        arcs = (((x, y), (x + dx, y + dy)) for (x, y), (dx, dy) in moves)
        graph = nx.DiGraph([(names[a], names[b]) for a, b in arcs if b in names])
        assert nx.is_path(graph, path_of(question))
        g = nx.shortest_path_length(graph, maze.start)
        f = {cell: g[cell] + nx.shortest_path_length(grid, at[cell], at[maze.goal]) for cell in g}
        seen.add(algorithm := question.algorithm)
        if algorithm in ("bfs", "dfs"):
            tree = (nx.bfs_tree if algorithm == "bfs" else nx.dfs_tree)(graph, maze.start)
            assert order == list(tree)[: len(order)]
            assert path_of(question) == nx.shortest_path(tree, maze.start, maze.goal)
        elif algorithm == "astar":
            assert len(path_of(question)) - 1 == g[maze.goal]
            assert [f[cell] for cell in order] == sorted(f.values())[: len(order)]
    assert seen == {"bfs", "dfs", "greedy", "astar"}


def test_a_map_is_to_scale_and_astar_beats_greedy_search_on_it():
    for question, graph, _ in drawn("route-map", 6):
        h, at = ({n: data[key] for n, data in graph.nodes.items()} for key in ("h", "at"))
        assert all(int(h[n]) == math.dist(at[n], at["G"]) // 12 for n in graph)
        assert all(abs(int(h[a]) - int(h[b])) <= km for a, b, km in graph.edges(data="weight"))
        shortest = nx.dijkstra_path_length(graph, "S", "G")
        assert int(question.key["astar_cost"]) == shortest < int(question.key["greedy_cost"])
        for algorithm in ("greedy", "astar"):
            book = Textbook(question.problem, question.rules, 20)
            assert list(book.solve(algorithm)) == path_of(question, f"{algorithm}_path")
            assert question.key[f"{algorithm}_order"] == ", ".join([*book.expanded, "G"])


def test_two_searches_meet_off_the_cheapest_path():
    for question, graph, _ in drawn("bidirectional"):
        key = question.key
        ahead, behind = (nx.single_source_dijkstra_path_length(graph, end) for end in "SG")
        radius = {node: max(ahead[node], behind[node]) for node in graph}
        assert [n for n in graph if radius[n] == min(radius.values())] == [key["meeting"]]
        for side, g in (("forward", ahead), ("backward", behind)):
            assert set(key[side]) == {n for n in graph if 0 < g[n] <= radius[key["meeting"]]}
        assert int(key["met_cost"]) == ahead[key["meeting"]] + behind[key["meeting"]]
        assert int(key["best_cost"]) == ahead["G"] < int(key["met_cost"])


def stops(graph):
    """What each rule for stopping returns, in a search from nodes 0 and 5."""
    reached, done, found = ({0: 0}, {5: 0}), (set(), set()), {}
    sides = list(zip(reached, done, strict=True))
    while len(found) < 6:
        waiting = [[(g, n) for n, g in r.items() if n not in d] for r, d in sides]
        tops = [min(side, default=(math.inf, 0)) for side in waiting]
        joined = {n: g + reached[1][n] for n, g in reached[0].items() if n in reached[1]}
        best, ahead = min(joined.values(), default=math.inf), tops[0][0] + tops[1][0]
        due = {"add up to at least the": ahead >= best, "half": 2 * ahead >= best}
        due |= {"reached by both": joined, "one frontier": max(tops)[0] >= best}
        due |= {"expanded by both sides. Return the best": done[0] & done[1]}
        found = {rule: best for rule in due if due[rule]} | found
        for node in done[0] & done[1]:
            found.setdefault("expanded by both sides. Return the path", joined[node])
        g, node = tops[side := int(tops[1] < tops[0])]
        done[side].add(node)
        for child, edge in graph[node].items():
            reached[side][child] = min(g + edge["weight"], reached[side].get(child, math.inf))
    return found


def test_only_the_keyed_rule_for_stopping_is_always_safe():
    rng, failures = Random(0), Counter()
    for _ in range(300):
        edges = [
            pair
            for pair in combinations(range(6), 2)
            if pair[1] == pair[0] + 1 or rng.random() < 0.4
        ]
        graph = nx.Graph([(a, b, {"weight": rng.randint(1, 9)}) for a, b in edges])
        best = nx.dijkstra_path_length(graph, 0, 5)
        failures.update({rule: int(cost > best) for rule, cost in stops(graph).items()})
    seen = set()
    for question, _, _ in drawn("bidirectional"):
        for option in next(part for part in question.parts if part.id == "stop").field.options:
            (rule,) = (rule for rule in failures if rule in option.label)
            assert (failures[rule] == 0) == (option.id == question.key["stop"])
            seen.add(rule)
    assert seen == set(failures)


def test_a_count_may_have_separators_and_follows_from_the_state_ticked():
    question = generate("formulate-problem", 0, "hard")
    key, sizes = question.key, {row[0]: int(row[1]) for row in question.solution[0].rows}
    count = len(list(product(*map(range, sizes.values()))))
    assert 1000 < count == int(key["count"])
    for text in (f"{count:,}", f"{count:,}".replace(",", " ")):
        assert mark(question, key | {"count": text}).score == 1
    forgotten, *ticked = key["state"]
    label = next(o.label for o in question.parts[0].field.options if o.id == forgotten)
    own = {"state": ticked, "count": str(count // sizes[label])}
    assert mark(question, own).parts["count"].score == 1
    assert mark(question, own | {"state": key["state"]}).parts["count"].score == 0


def test_no_wrong_order_wanders_back_to_the_right_cost():
    question = generate("dfs-trace", 622)
    right = Search(question.problem, "dfs", question.rules).run()
    for _, wrong in wrong_searches(question.targets[:3], right):
        found = wrong.run(100).solution
        assert found is None or found.g != right.solution.g


@pytest.mark.parametrize(("repeats", "seed"), [("none", 0), ("none", 3), ("reached", 9)])
def test_each_wrong_order_is_named_where_the_search_stops_on_seeing_a_goal(repeats, seed):
    profile = Profile("standard", {"repeats": repeats, "goal_test": "generate"})
    question = generate("dfs-trace", seed, "easy", profile)
    orders = [trap for trap in question.traps if "trace" in trap.answers]
    assert len(orders) == 3
    for trap in orders:
        assert mark(question, question.key | trap.answers).misconceptions == (trap.code,)
