import json
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.solver.jobs import json_games
from grader.solver.jobs.job import Overrides, read_jobs
from grader.solver.jobs.values import InputError
from grader.solver.problem import Problem
from grader.solver.report import report

PROBLEM = {"start": "S", "goals": ["G"], "edges": [["S", "A", 1], ["A", "G", 3]]}
PUZZLE = {"tiles": [1, 2, 0, 3], "goal": [1, 2, 3, 0]}
H = {"S": 3, "A": 2, "G": 0}


def job(**changes):
    return json.dumps({"problem": PROBLEM} | changes)


def graph(**changes):
    return job(problem=PROBLEM | changes)


def puzzle(**changes):
    return job(problem=PUZZLE | changes)


def costing(text):
    return graph(edges=[["S", "G", "?"]]).replace('"?"', text)


def read(text, **overrides):
    (only,) = read_jobs(text, Overrides(**overrides), is_json=True).jobs
    return only


MALFORMED = [
    (graph(start="X"), 'start: unknown node: the start "X"'),
    (graph(goals=["G", "Z"]), 'goals: unknown node: the goal "Z"'),
    (graph(goals=[]), "at least one goal"),
    (graph(goal="A"), "disagree"),
    (graph(h=H | {"Q": 1}), 'h: unknown node: "Q"'),
    (graph(h={"S": 1, "G": 0}), "h is missing for A"),
    (graph(h=H | {"A": -2}), "h(A) is negative"),
    (graph(h=[1, 2]), "h must be an object"),
    (graph(heuristic=H), 'did you mean "h"'),
    (graph(undirected=True), 'did you mean "directed"'),
    (graph(directed="maybe"), "directed must be true or false"),
    (graph(edges=[["S", "G", 1], ["S", "G", 2]]), "edges[1]: the edge from S to G is listed twice"),
    (graph(edges=[["S", "G", 1], ["G", "S", 2]], directed=False), "listed twice"),
    (graph(edges=[["S"]]), "edges[0]: an edge is"),
    (graph(edges=[["S", True]]), "edges[0]: a node's name"),
    (graph(edges=[["S", "G\0G"]]), "edges[0]: a node's name"),
    (graph(edges=[["S", "G" * 101]]), "edges[0]: a node's name"),
    (costing("-0.5"), "edges[0]: the cost from S to G is negative"),
    *(
        (costing(text), "must be a finite number")
        for text in ("NaN", "Infinity", "true", "null", "1e999999999", "9" * 5000, '"1/0"', "[]")
    ),
    ('{"problem":\n  {"start" "S"}}', "line 2, column 12: broken JSON"),
    ('{"h": {"A": 1, "A": 2}}', '"A" is given twice'),
    ("[" * 100_000, "nested too deeply"),
    (" \n", "empty"),
    ("3", "a job must be an object"),
    ("{}", 'no "problem"'),
    (job(problem={"edges": []}), 'no "start"'),
    (puzzle(tiles=[1, 0]), "tiles: a board has 4, 9, 16 or 25 squares, not 2"),
    (puzzle(tiles=[[1, 2, 3], [0]]), "a board is square"),
    (puzzle(tiles=[[1, 2], [3, 0, 4]]), "a board is square"),
    (puzzle(tiles=[[1, 2], 3]), "4, 9, 16 or 25 squares, not 2"),
    (puzzle(tiles="1230"), "a board is a list"),
    (puzzle(tiles=[1, 2, 3, 4]), "with 0 for the blank, not 4"),
    (puzzle(tiles=[True, 2, 3, 0]), "with 0 for the blank, not true"),
    (puzzle(goal=[1, 1, 3, 0]), "goal: 1 is on the board more than once, and 2 is missing"),
    (puzzle(goal=list(range(9))), "goal: it has 9 squares, but tiles has 4"),
    (puzzle(goal=None), 'no "goal"'),
    (puzzle(tree=[1]), 'has "tiles" and "tree"'),
    (job(problem=PUZZLE, algorithm="check"), "this is a tile puzzle"),
    (job(problem=PUZZLE, rules={"heuristic": "manhatten"}), "did you mean manhattan?"),
    (job(rules={"heuristic": "zero"}), "a graph has its own h"),
    (job(problem={"tree": [[1], []]}), "tree[1] is empty"),
    (job(problem={"tree": [[1, "x"]]}), "the leaf tree[0][1] must be a finite number"),
    (job(problem={"tree": 3}), "tree must be a list"),
    (f'{{"tree": {"[" * 101}1{"]" * 101}}}', "deeper than the limit"),
    (job(problem={"tree": [1]}, algorithm="astar"), "minimax or alpha-beta, not by astar"),
    (job(algorithm="alpha-beta"), "needs a game tree"),
    (job(algorithm="astra"), 'unknown algorithm "astra" (did you mean astar?)'),
    (job(profile="oxford"), "unknown profile"),
    (job(rules={"colour": 1}), "rules: unknown rule"),
    (job(rules={"ties": "random"}), "unknown ties value"),
    (job(rules={"width": 0}), "at least 1"),
    (job(rules={"width": 1.5}), "whole number"),
    (job(rules={"weight": -1}), "weight is negative"),
    (job(algorithm="idastar", rules={"repeats": "closed"}), "must be path or none, not closed"),
    (f"[{job()}, {job(id='second', algorithm='x')}]", 'job 2 ("second"): unknown algorithm'),
    (f"{job()}\n\n{graph(start='X')}", "line 3: start"),
]


@pytest.mark.parametrize(("text", "message"), MALFORMED, ids=[words for _, words in MALFORMED])
def test_a_malformed_job_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert message in str(caught.value)
    assert "\n" not in str(caught.value)
    assert len(str(caught.value)) < 300


def test_what_people_really_write():
    found = read(
        '{"Algorithm": "A*", "note": 1, "rules": {"Goal-Test": "GENERATE", "prune_on_equal": true},'
        '"problem": {"start": 1, "goal": 3, "edges": [[1, 2], [1, "2"], [2, 3, 0.1]], "h": null}}'
    )
    assert (found.algorithm, found.rules.goal_test) == ("astar", "generate")
    assert found.problem == Problem("1", ("3",), (("1", "2", 1), ("2", "3", Fraction(1, 10))))


@pytest.mark.parametrize(
    ("name", "meant"),
    [("IDA*", "idastar"), ("Weighted A*", "weighted-astar"), ("Uniform-cost search", "ucs")],
)
def test_other_names_of_algorithms(name, meant):
    assert read(job(algorithm=name)).algorithm == meant


@pytest.mark.parametrize(
    ("text", "value"),
    [("2.0", 2), ("1E2", 100), ('"52/5"', Fraction(52, 5)), ("1e-07", Fraction(1, 10**7))],
)
def test_numbers_are_exact(text, value):
    assert read(costing(text)).problem.edges[0][2] == value


@pytest.mark.parametrize(
    "changes",
    [
        {"goals": ["X"], "nodes": ["X"]},
        {"goals": ["X"], "h": H | {"X": 0}},
        {"goals": ["X"], "start": "X"},
        {"nodes": ["X"]},
    ],
)
def test_an_isolated_node_can_be_declared(changes):
    assert "X" in read(graph(**changes)).problem.nodes


def test_the_profile_yields_to_the_job_and_the_job_to_the_overrides():
    text = job(algorithm="dfs", profile="berkeley", rules={"ties": "fifo", "width": 3})
    assert (read(text).rules.repeats, read(text).rules.ties) == ("closed", "fifo")
    found = read(text, algorithm="bfs", profile="aima", rules={"ties": "lifo"})
    assert (found.algorithm, found.rules.repeats) == ("bfs", "reached")
    assert (found.rules.ties, found.rules.width) == ("lifo", 3)


def test_what_is_just_within_a_limit_is_read():
    assert read(job(rules={"width": 1})).rules.width == 1
    assert read(f'{{"tree": {"[" * 100}1{"]" * 100}}}').algorithm == "alpha-beta"
    for size in (16, 25):
        board = list(range(size))
        assert read(puzzle(tiles=board, goal=board)).problem.tiles == tuple(board)


def test_a_tree_has_a_limit_on_its_nodes(monkeypatch):
    monkeypatch.setattr(json_games, "MAX_TREE_NODES", 3)
    assert read('{"tree": [1, 2]}').problem.tree == [1, 2]
    with pytest.raises(InputError, match="limit of 3 nodes"):
        read('{"tree": [1, 2, 3]}')


@pytest.mark.parametrize(
    ("text", "count", "is_list"),
    [
        (job(), 1, False),
        (f"[{job()}, {job()}]", 2, True),
        (f"[{job()}]\n{job()}", 2, False),
        ("S G 1", 1, False),
    ],
    ids=["one", "a list", "one a line", "an edge list"],
)
def test_a_batch_knows_whether_it_came_as_one_list(text, count, is_list):
    batch = read_jobs(text, Overrides())
    assert (len(batch.jobs), batch.is_list) == (count, is_list)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["S", "G", "", "\n"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("SAG"), inner),
    max_leaves=6,
)


@given(VALUES)
def test_any_value_in_any_place_is_solved_or_refused(value):
    texts = [graph(**{key: value}) for key in (*PROBLEM, "goal", "h", "nodes", "directed")]
    texts += [job(**{key: value}) for key in ("problem", "algorithm", "profile", "rules", "id")]
    texts += [job(rules={key: value}) for key in ("ties", "width", "weight", "backtrack")]
    for text in texts:
        with suppress(InputError):
            assert report(read(text))["stopped"] is False
