"""What each claim about A* needs of h, by trying it on many small graphs."""

from collections import Counter
from itertools import combinations
from random import Random

import networkx as nx

from generators.catalog import generate
from generators.facts.conditions import CLAIMS, CONDITIONS

ORDER = [option.id for option in CONDITIONS]


def astar(graph, h, reopens):
    """The (f, g, node) of each entry taken, the goal's last."""
    frontier, best, taken = [(h["S"], 0, "S")], {"S": 0}, []
    while frontier and (not taken or taken[-1][2] != "G"):
        frontier.remove(entry := min(frontier))
        _, g, node = entry
        if g > best[node] if reopens else node in [done for _, _, done in taken]:
            continue
        taken.append(entry)
        for child, edge in graph[node].items():
            if (cost := g + edge["weight"]) < best.get(child, cost + 1) or not reopens:
                best[child] = cost
                frontier.append((cost + h[child], cost, child))
    return taken


def holding(graph, h, true):
    closed, reopen = astar(graph, h, False), astar(graph, h, True)
    so_far, fs = nx.single_source_dijkstra_path_length(graph, "S"), [f for f, _, _ in reopen]
    return {
        "closed": closed[-1][1:] == (true["S"], "G"),
        "reopen": reopen[-1][1:] == (true["S"], "G"),
        "closed_finds": closed[-1][2] == "G",
        "closed_once": len({node for _, _, node in closed}) == len(closed),
        "reopen_once": len({node for _, _, node in reopen}) == len(reopen),
        "reopen_rising": fs == sorted(fs),
        "reopen_within": max(fs) <= true["S"],
        "reopen_direct": all(so_far[node] + true[node] == true["S"] for _, _, node in reopen),
    }


def test_each_claim_holds_under_its_condition_and_fails_under_the_next_weaker():
    rng, strongest_failure = Random(0), dict.fromkeys(CLAIMS, -1)
    for _ in range(1500):
        graph = nx.Graph()
        for a, b in combinations("SABCG", 2):
            if a + b in "SABCG" or rng.random() < 0.3:
                graph.add_edge(a, b, weight=rng.randint(1, 9))
        true = nx.single_source_dijkstra_path_length(graph, "G")
        factors = rng.choice([(1,), (0, 0.5), (0, 1), (0, 1, 3)])
        h = {node: int(cost * rng.choice(factors)) for node, cost in true.items()}
        admissible = all(h[node] <= true[node] for node in h)
        consistent = all(abs(h[a] - h[b]) <= cost for a, b, cost in graph.edges(data="weight"))
        strength = admissible + consistent + (h == true)
        for name, holds in holding(graph, h, true).items():
            if not holds:
                strongest_failure[name] = max(strongest_failure[name], strength)
    assert {name: ORDER[n + 1] for name, n in strongest_failure.items()} == {
        name: claim.needs for name, claim in CLAIMS.items()
    }


def test_no_pair_of_answers_is_usually_right():
    questions = [generate("astar-repeats", seed, "easy") for seed in range(60)]
    keys = [question.key["needs"] for question in questions]
    asked = {(c.label, q.key["needs"][c.id]) for q in questions for c in q.parts[-1].field.cells}
    assert asked == {(claim.text, claim.needs) for claim in CLAIMS.values()}
    assert max(Counter(tuple(key.values()) for key in keys).values()) <= len(keys) / 3
