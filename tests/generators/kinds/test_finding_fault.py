"""Counterexamples are marked by their property, and a faulty trace has just one fault."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import networkx as nx
import pytest

from generators.catalog import generate
from grader.checks import TraceCheck
from grader.fields import TraceField
from grader.marking import mark
from grader.question import Part
from grader.solver.rules import PROFILES, Profile
from tests.generators.kinds.test_graph_keys import broken, cost, heuristics, true_costs


def returned(graph, rank):
    """Best-first search with a closed set and alphabetical ties."""
    frontier, closed = ["S"], set()
    while (path := min(frontier, key=lambda p: (rank(p), p)))[-1] != "G":
        closed.add(path[-1])
        frontier = [
            p for p in frontier + [path + n for n in graph[path[-1]]] if p[-1] not in closed
        ]
    return path


def refutes(question, filling):
    claim, figure, graph = (
        question.statement[0].text,
        question.statement[1],
        nx.DiGraph(goals={"G"}),
    )
    graph.add_weighted_edges_from(
        (e.start, e.end, int(filling.get(e.ref, e.cost))) for e in figure.edges
    )
    h, true = {n.name: int(filling.get(n.name, n.tag)) for n in figure.nodes}, true_costs(graph)
    other = heuristics(question)["h₂"] if "h₂" in claim else dict.fromkeys(h, 0)
    if any(max(h[n], other[n]) > true[n] for n in h):
        return False
    if "returns" in claim:
        path = returned(graph, lambda p: cost(graph, p) * ("A*" in claim) + h[p[-1]])
        return cost(graph, path) > true["S"]
    return any(h[n] + other[n] > true[n] for n in h) if "h₂" in claim else bool(broken(graph, h))


def test_full_marks_go_to_just_the_fillings_that_refute_the_claim():
    claims = set()
    for seed in range(10):
        question = generate("counterexample", seed, "easy")
        claims.add(question.statement[0].text)
        assert refutes(question, question.key["filling"])
        for values in product(map(str, range(9)), repeat=2):
            filling = dict(zip(question.key["filling"], values, strict=True))
            score = mark(question, {"filling": filling}).parts["filling"].score
            assert (score == 1) == refutes(question, filling)
            assert not score or len(set(values)) > 1
    assert len(claims) == 4


@pytest.mark.parametrize("bad", ["", "x", "-1", "inf"])
def test_one_bad_box_costs_half_and_two_cost_everything(bad):
    question = generate("counterexample", 1, "hard")
    first, second, *_ = filling = question.key["filling"]
    for boxes, scores in (([first], [Fraction(1, 2), 1]), ([first, second], [0, 0])):
        result = mark(question, question.key | {"filling": filling | dict.fromkeys(boxes, bad)})
        assert [part.score for part in result.parts.values()] == scores


def test_a_cost_of_zero_is_refused():
    question = generate("counterexample", 1, "hard")
    *_, arc = filling = question.key["filling"]
    (note,) = mark(question, {"filling": filling | {arc: "0"}}).parts["filling"].notes
    assert (note.place, "above 0" in note.text) == (arc, True)


@pytest.mark.parametrize("profile", PROFILES)
def test_the_marker_of_traces_finds_one_mistake_and_in_the_same_step(profile):
    for seed in range(6):
        question = generate(
            "find-the-error", seed, ("easy", "medium", "hard")[seed % 3], Profile(profile)
        )
        rows = [{"take": take, "frontier": after} for _, take, after in question.statement[2].rows]
        field = TraceField(question.problem.nodes, "S", "f")
        part = Part("trace", "", field, TraceCheck("astar", question.rules))
        as_trace = replace(question, parts=(part,), key={"trace": rows})
        notes = mark(as_trace, as_trace.key).parts["trace"].notes
        assert [note.place for note in notes if note.lost] == [question.key["step"]]
