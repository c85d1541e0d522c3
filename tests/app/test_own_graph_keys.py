"""Whichever of an instructor's graphs is accepted has a right key; the others are told why not."""

import networkx as nx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.assessments.own_graph_review import review
from app.quizzes.own_graph import KINDS, own_question
from app.refusal import Refusal
from generators.catalog import STANDARD
from grader.codec import dump_question, load_question
from grader.fields import TraceField
from grader.marking import mark
from grader.numbers import exact
from grader.reading import read_frontier
from grader.solver.rules import PROFILES, Profile

NAMES = ("A", "b", "C", "D", "F", "H", "Rome", "X1", "X2")
OVERRIDES = {
    "ties": st.sampled_from(("alphabetical", "alphabetical-last", "fifo", "lifo", "any")),
    "repeats": st.sampled_from(("none", "path", "closed", "reached", "reopen")),
    "goal_test": st.sampled_from(("expand", "generate")),
}
profiles = st.builds(
    Profile, st.sampled_from(list(PROFILES)), st.fixed_dictionaries({}, optional=OVERRIDES)
)


@st.composite
def graphs(draw):
    inner = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=6, unique=True))
    nodes, graph = ["S", *inner, "G"], draw(st.sampled_from((nx.Graph, nx.DiGraph)))()
    ends = st.sampled_from(nodes)
    pairs = [(draw(st.sampled_from(nodes[:place])), n) for place, n in enumerate(nodes) if place]
    pairs += draw(st.lists(st.tuples(ends, ends), max_size=6))
    for a, b in draw(st.permutations(pairs)):
        graph.add_edge(a, b, weight=exact(draw(st.sampled_from(("1", "2", "3", "2.5", "12")))))
    h = {node: draw(st.integers(0, 4)) for node in nodes} | {"G": 0}
    return graph, h, ["G", *inner[-1:] * draw(st.integers(0, 1))]


def check_against_networkx(drawn, kind, profile):
    graph, h, goals = drawn
    arrow = "->" if graph.is_directed() else "--"
    lines = [f"{a} {arrow} {b}: {float(cost)}" for a, b, cost in graph.edges(data="weight")]
    lines += [f"h({node}) = {value}" for node, value in h.items()]
    try:
        found = review(kind, "\n".join([*lines, f"goal: {', '.join(goals)}"]), profile)
    except Refusal:
        return False
    question = load_question(dump_question(found.question))
    assert question == found.question
    assert mark(question, question.key).score == 1
    assert len(question.key["trace"]) <= 10
    path, cost, rules = question.key["path"].split("-"), exact(question.key["cost"]), question.rules
    assert (path[0], path[-1] in goals) == ("S", True)
    assert cost == nx.path_weight(graph, path, "weight")
    true = nx.multi_source_dijkstra_path_length(nx.DiGraph(graph).reverse(), goals)
    is_admissible = all(h[node] <= true[node] for node in true)
    assert bool(found.caution) == (kind == "astar-trace" and not is_admissible)
    is_optimal = kind == "ucs-trace" or (
        kind == "astar-trace" and is_admissible and rules.repeats != "closed"
    )
    if is_optimal and rules.goal_test == "expand" and rules.repeats != "reached":
        assert cost == true["S"]
    if kind == "bfs-trace" and rules.repeats != "reopen":
        assert len(path) - 1 == min(nx.shortest_path_length(graph, "S", goal) for goal in goals)
    return True


def test_whatever_is_accepted_has_a_key_that_agrees_with_networkx():
    accepted = []

    @settings(
        max_examples=70, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(graphs(), st.sampled_from(list(KINDS)), profiles)
    def check(drawn, kind, profile):
        accepted.append(check_against_networkx(drawn, kind, profile))

    check()
    assert sum(accepted) > len(accepted) / 2


def chain(count):
    names = ["S", *(f"{'ABCD'[n // 10]}{n % 10}" for n in range(count)), "G"]
    return "\n".join(f"{a} {b} 1" for a, b in nx.utils.pairwise(names))


DIAMOND = "S B 1\nS A 1\nA G 1\nB G 1"
DENSE = "\n".join(f"{a} {b} 1" for a, b in nx.complete_graph("SABCDEJKG").edges)


@pytest.mark.parametrize(
    ("kind", "text", "rules", "cause"),
    [
        ("ucs", "S A 1\nA G x", {}, "Line 2"),
        ("ucs", "S A 1\nG A 1", {}, "No path leads from S to G"),
        ("ucs", "S G 1\ngoal: S", {}, "nothing to search"),
        ("ucs", "S A 0\nA G 1", {}, "from S to A costs 0"),
        ("ucs", "S -> 007: 1\n007 -> G: 1", {}, "007.* could not be told from a number"),
        ("ucs", "S G2 1\nG2 G 1", {}, "G2.* begins with"),
        ("ucs", "S Then 1\nThen G 1", {}, "a word that answers use"),
        ("ucs", "T O 1\nstart: T\ngoal: O", {}, "a right answer would be misread"),
        ("astar", "S G 1", {}, "needs an h"),
        ("dfs", "S A 1\nA S 1\nS G 1", {"repeats": "none"}, "goes round S → A → S"),
        ("bfs", chain(9), {}, "more than the 10 steps"),
        ("bfs", "S G 1\n" + "".join(f"S {c * 15} 1\n" for c in "ABCDEF"), {}, "shorter names"),
        ("ucs", DIAMOND, {"ties": "any"}, "may return S-A-G or S-B-G"),
        ("ucs", "S G 1\n" + chain(30), {}, "too large to draw"),
        ("bfs", DENSE, {"repeats": "reached"}, "too dense to draw"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_refusal_names_its_cause(kind, text, rules, cause):
    with pytest.raises(Refusal, match=cause):
        own_question(f"{kind}-trace", text, Profile(overrides=rules))


@pytest.mark.parametrize(("ties", "first"), [("fifo", "S-A"), ("lifo", "S-B")])
@pytest.mark.parametrize("text", [DIAMOND, "S -- B: 1\nA -- S: 1\nA -- G: 1\nG -- B: 1"])
def test_children_come_by_name_as_the_question_says_and_not_as_listed(text, ties, first):
    found = review("ucs-trace", text, Profile(overrides={"ties": ties}))
    assert found.question.key["trace"][1]["take"] == first
    assert [(tie.step, tie.value, tie.paths[0]) for tie in found.ties] == [(2, "g = 1", first)]


@pytest.mark.parametrize("ties", ["alphabetical", "fifo", "lifo", "any"])
def test_of_two_goals_that_are_made_together_the_first_by_name_is_taken(ties):
    profile = Profile(overrides={"goal_test": "generate", "ties": ties})
    assert own_question("ucs-trace", "S G 1\nS A 2\ngoal: G, A", profile).key["path"] == "S-A"


def test_a_free_tie_may_fall_either_way():
    question = own_question(
        "ucs-trace", "S A 1\nS B 1\nA G 1\nB G 2", Profile("aima", {"ties": "any"})
    )
    rows = [("S", "SA 1, SB 1"), ("SB", "SA 1, SBG 3"), ("SA", "SAG 2"), ("SAG", "")]
    trace = [{"take": take, "frontier": frontier} for take, frontier in rows]
    assert mark(question, {"trace": trace, "path": "SAG", "cost": "2"}).score == 1


def test_a_graph_without_a_cheaper_second_path_does_not_expose_keeping_the_first():
    plain = review("ucs-trace", "S A 1\nA G 1", STANDARD)
    assert plain.unexposed["misses-cheaper-path"] == "It can earn full marks here."
    detour = review("ucs-trace", "S A 1\nA B 1\nB G 1\nS G 9", STANDARD)
    assert "misses-cheaper-path" in set(detour.question.targets) - detour.unexposed.keys()


@pytest.mark.parametrize(
    ("value", "typed", "path"),
    [
        ("f", "S-A f=5", "SA"),
        ("f", "s-a (f = 5)", "SA"),
        ("f", "S-A, g=2, h=3, f=5", "SA"),
        ("f", "S A F=5", "SAF"),
        ("f", "s -> a -> f: 5", "SAF"),
        ("f", "S-F f: 5", "SF"),
        ("g", "S-Rome g=5", ("S", "Rome")),
    ],
)
def test_the_label_of_a_value_is_not_read_as_a_node(value, typed, path):
    read = read_frontier(typed, TraceField(("S", "A", "F", "H", "Rome", "G"), "S", value))
    assert [(entry.path, entry.value) for entry in read.entries] == [(tuple(path), 5)]
