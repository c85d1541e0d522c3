import re
from collections import Counter, deque
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest

from generators.catalog import generate
from grader.marking import mark
from grader.solver.problem import Problem
from grader.solver.rules import Rules
from grader.solver.search import Search
from tests.generators.kinds.refuting import assert_refutes, is_consistent

ALGORITHMS = {
    "Breadth": "bfs",
    "Depth": "dfs",
    "Uniform": "ucs",
    "Iterative": "iddfs",
    "Greedy": "greedy",
    "A*": "astar",
    "Weighted": "weighted-astar",
    "IDA*": "idastar",
    "Beam": "beam",
    "Hill": "hill-climbing",
}
REPEATS = {"own path": "path", "twice": "closed", "cheapest known": "reopen"}
ESTIMATES = {
    "h is consistent|never falls": "consistent",
    "h is admissible|never overestimates": "admissible",
}


class Described(NamedTuple):
    algorithm: str
    rules: Rules
    finite: bool
    step_cost: int
    estimate: str


@pytest.fixture(scope="module")
def questions():
    levels = ("easy", "medium", "hard")
    return [generate("algorithm-properties", seed, lv) for lv in levels for seed in range(400)]


def parts(questions, name):
    return [(q, part) for q in questions for part in q.parts if part.id.startswith(name)]


def number(pattern, text, default=0):
    found = re.search(pattern, text)
    return int(found[1]) if found else default


def read(prompt):
    rules = Rules(
        repeats=next((rule for words, rule in REPEATS.items() if words in prompt), "none"),
        goal_test="generate" if "as soon as" in prompt else "expand",
        weight=number(r"g \+ (\d)·h", prompt, 2),
        width=number(r"the (\d) entries", prompt, 2),
    )
    return Described(
        ALGORITHMS[re.match(r"[\w*]+", prompt)[0]],
        rules,
        "infinite" not in prompt,
        number(r"Every step costs (\d)", prompt),
        next((name for words, name in ESTIMATES.items() if re.search(words, prompt)), "any"),
    )


def textbook(case):
    """Whether the search is complete, and whether it is optimal."""
    ends = case.finite and case.rules.repeats != "none"
    trusted = case.estimate == "consistent" or (
        case.estimate == "admissible" and case.rules.repeats != "closed"
    )
    waits = case.rules.goal_test == "expand"
    return {
        "bfs": (True, bool(case.step_cost)),
        "iddfs": (True, bool(case.step_cost)),
        "dfs": (ends, False),
        "greedy": (ends, False),
        "ucs": (True, waits),
        "astar": (True, trusted and waits),
        "idastar": (True, trusted),
        "weighted-astar": (True, False),
        "beam": (False, False),
        "hill-climbing": (False, False),
    }[case.algorithm]


def test_guarantees_are_those_of_the_textbook(questions):
    for question, part in parts(questions, "guarantee"):
        complete, optimal = textbook(read(part.prompt))
        assert question.key[part.id] == ("nothing", "some", "cheapest")[complete + optimal]


def random_problem(rng, case):
    """A graph with cycles that fits the description, and the cost of its cheapest path."""
    names = ["S", *rng.sample("ABC", 3), "G"]
    arcs = {*nx.utils.pairwise(names), *(tuple(rng.sample(names, 2)) for _ in range(5))}
    edges = tuple((a, b, case.step_cost or rng.randint(1, 4)) for a, b in sorted(arcs))
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(edges)
    true = nx.shortest_path_length(graph, target="G", weight="weight")
    reach = 3 if case.estimate == "any" else 1
    h = {node: rng.randint(0, reach * true[node]) for node in names}
    if case.estimate == "consistent":
        h = {node: max(true[node] - 2, 0) for node in names}
    return Problem("S", ("G",), edges, h), true["S"]


def test_the_solver_keeps_every_guarantee(questions):
    claims = {}
    for question, part in parts(questions, "guarantee"):
        case = read(part.prompt)
        claims[case._replace(step_cost=min(case.step_cost, 1))] = question.key[part.id]
    rng = Random(0)
    for case, claim in claims.items():
        for _ in range(0 if claim == "nothing" else 10):
            problem, least = random_problem(rng, case)
            found = Search(problem, case.algorithm, case.rules).run().solution
            assert found
            assert claim == "some" or found.g == least


def test_a_false_claim_of_optimality_meets_a_counterexample_that_fits(questions):
    for question, part in parts(questions[::3], "guarantee"):
        if question.key[part.id] != "cheapest":
            case = read(part.prompt)
            (note,) = mark(question, {part.id: "cheapest"}).parts[part.id].notes
            problem, true = assert_refutes(note, case.algorithm, case.rules)
            assert not case.step_cost or {c for *_, c in problem.edges} == {case.step_cost}
            assert case.estimate != "consistent" or is_consistent(problem)
            assert case.estimate == "any" or all(problem.h[n] <= true[n] for n in problem.h)


PLAIN_RULES = {
    "waited longest|first-in": "bfs",
    "added last|last-in": "dfs",
    "cost least so far": "ucs",
    "nearest a goal": "greedy",
    "estimated total": "astar",
}


def behaves_like(prompt):
    for words, algorithm in PLAIN_RULES.items():
        if re.search(words, prompt):
            return algorithm
    extreme, formula = re.search(r"the (least|greatest) (.*)\. Apart", prompt).groups()
    formula = ("-" if extreme == "greatest" else "") + f"({formula})".translate(
        {183: "*", 8722: "-"}
    )
    zero = {"g": 0, "h": 0, "depth": 0}
    g, h, depth = (eval(formula, zero | {name: 1}) - eval(formula, dict(zero)) for name in zero)
    if depth:
        return "bfs" if depth > 0 else "dfs"
    assert min(g, h) >= 0
    assert h == 0 or h >= g
    return "ucs" if not h else "greedy" if not g else "astar" if g == h else "weighted-astar"


def test_the_frontier_key_follows_from_the_priority(questions):
    for question, part in parts(questions, "frontier"):
        assert question.key["frontier"] == behaves_like(part.prompt)


def test_bounds_are_those_of_the_textbook(questions):
    # The first row whose words are in the prompt holds: its time, and its memory.
    table = {
        "deepening that generates one child": ("O(bᵈ)", "O(d)"),
        "limit of L that generates one child": ("O(bᴸ)", "O(L)"),
        "one child at a time": ("O(bᵐ)", "O(m)"),
        "h is the true cost": ("O(b·d)", "O(b·d)"),
        "IDA*": (None, "O(b·d)"),
        "greedy": ("O(bᵐ)", "O(bᵐ)"),
        "is generated": ("O(bᵈ)", "O(bᵈ)"),
        "is taken": ("O(bᵈ⁺¹)", "O(bᵈ⁺¹)"),
        "every step costs 1": ("O(bᵈ⁺¹)", "O(bᵈ⁺¹)"),
        "iterative deepening": ("O(bᵈ)", "O(b·d)"),
        "limit of L": ("O(bᴸ)", "O(b·L)"),
        "depth-first": ("O(bᵐ)", "O(b·m)"),
    }
    for question, part in parts(questions, "bound"):
        bounds = next(row for search, row in table.items() if search in part.prompt)
        labels = {option.id: option.label for option in part.field.options}
        assert labels[question.key["bound"]] == bounds["memory" in part.prompt]
    assert len({part.prompt for _, part in parts(questions, "bound")}) >= 25


def walk(children, depth, take):
    """The nodes visited in a whole tree, and the most that were ever on the frontier."""
    frontier, visited, most = deque([0]), 0, 1
    while frontier:
        level = take(frontier)
        frontier += [level + 1] * children * (level < depth)
        visited, most = visited + 1, max(most, len(frontier))
    return visited, most


def test_counts_agree_with_a_simulation(questions):
    counts = {part.prompt: q.key["count"] for q, part in parts(questions, "count")}
    for prompt, key in counts.items():
        depth, children, *limits = map(int, re.findall(r"\d+", prompt))
        if limits:
            passes = range(limits[0], limits[-1] + 1)
            wanted = sum(walk(children, limit, deque.pop)[0] for limit in passes)
        else:
            wanted = walk(children, depth, deque.popleft if "breadth" in prompt else deque.pop)[1]
        assert key == str(wanted)


@pytest.mark.parametrize("name", ["guarantee", "frontier", "bound"])
def test_no_position_is_a_good_guess(questions, name):
    asked = parts(questions, name)
    places = Counter([o.id for o in p.field.options].index(q.key[p.id]) for q, p in asked)
    assert max(places.values()) / len(asked) <= 1 / len(asked[0][1].field.options) + 0.05
