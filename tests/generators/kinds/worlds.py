"""Small random graphs with heuristics, and a plain best-first search to try claims out on them."""

from functools import cached_property
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

import networkx as nx


class Run(NamedTuple):
    path: tuple
    cost: float
    expanded: list  # entries (path, g)
    turns: list  # each entry taken, with those that were waiting


class World:
    """From S to G, with two admissible heuristics, two consistent ones, and an arbitrary one."""

    def __init__(self, seed):
        rng = Random(seed)
        self.graph = nx.DiGraph()
        spine = pairwise(["S", *rng.sample("ABCD", 4), "G"])
        others = [arc for arc in permutations("SABCDG", 2) if arc[0] != "G" and rng.random() < 0.3]
        for a, b in (*spine, *others):
            self.graph.add_edge(a, b, weight=rng.choice((1, 1, 2, 3, 5, 9)))
        self.true = self.distances("weight")
        self.best = self.true["S"]
        self.admissible, self.admissible2 = (
            {n: rng.choice((0, c, rng.randint(0, c))) for n, c in self.true.items()} for _ in "12"
        )
        self.consistent, self.consistent2 = (
            self.distances({(a, b): rng.randint(0, c) for a, b, c in self.arcs}) for _ in "12"
        )
        self.wild = {n: rng.randint(0, 12) * (n != "G") for n in self.true}
        self.zero = dict.fromkeys(self.true, 0)

    @cached_property
    def arcs(self):
        return list(self.graph.edges(data="weight"))

    def distances(self, costs):
        weight = costs if isinstance(costs, str) else lambda b, a, _: costs[a, b]
        return nx.single_source_dijkstra_path_length(self.graph.reverse(False), "G", weight=weight)

    @cached_property
    def from_start(self):
        return nx.shortest_path_length(self.graph, "S", weight="weight")

    @cached_property
    def paths(self):
        return {tuple(p): self.cost(p) for p in nx.all_simple_paths(self.graph, "S", "G")}

    def cost(self, path):
        return nx.path_weight(self.graph, path, "weight")

    def is_admissible(self, h):
        return all(0 <= h[n] <= self.true[n] for n in h)

    def is_consistent(self, h):
        return all(h[a] <= c + h[b] for a, b, c in self.arcs)

    def search(self, h, g=1, *, reopen=True, early=False, pathmax=False, goal_last=False, width=99):
        """Takes the least g·cost + h. Ties go to the goal, or with `goal_last` against it."""
        frontier, expanded, turns, cheapest = [(h["S"], ("S",), 0)], [], [], {"S": 0}
        while frontier:
            frontier.sort(key=lambda e: (e[0], (e[1][-1] == "G") == goal_last))
            (f, path, cost), *frontier = frontier[:width]
            turns.append(((path, cost), [entry[1:] for entry in frontier]))
            if path[-1] == "G":
                return Run(path, cost, expanded, turns)
            expanded.append((path, cost))
            for node, arc in self.graph[path[-1]].items():
                total = cost + arc["weight"]
                if early and node == "G":
                    return Run((*path, node), total, expanded, turns)
                is_closed = not reopen and any(p[-1] == node for p, _ in expanded)
                if total < cheapest.get(node, total + 1) and not is_closed:
                    cheapest[node] = total
                    frontier = [entry for entry in frontier if entry[1][-1] != node]
                    frontier.append((max(g * total + h[node], f * pathmax), (*path, node), total))
        return Run((), float("inf"), expanded, turns)


WORLDS = [World(seed) for seed in range(250)]
