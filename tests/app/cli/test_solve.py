import json

import pytest

from app.cli import solve

GRAPH = "S A 0.1\nS B 3\nA B 0.2\nB G 2\nh: S=2, A=2.2, B=0, G=0\n"
JOB = json.dumps({"problem": {"start": "S", "goals": ["G"], "edges": [["S", "G", 2]]}})


def test_a_file_saved_on_windows(run, tmp_path):
    file = tmp_path / "graph.txt"
    file.write_bytes(GRAPH.replace("\n", "\r\n").encode("utf-8-sig"))
    assert '"path": ["S", "A", "B", "G"], "cost": 2.3,' in run("solve", file, "--json")


def test_options_choose_the_algorithm_and_its_rules(run):
    options = ["--algorithm", "Greedy", "--profile", "MIT", "--rule", "ties=lifo", "--no-trace"]
    result = json.loads(run("solve", "-", *options, "--json", stdin=GRAPH))
    assert (result["path"], result["steps"]) == (["S", "B", "G"], [])
    assert (result["rules"]["repeats"], result["rules"]["ties"]) == ("path", "lifo")


def test_the_output_has_the_shape_of_the_input(run):
    one = run("solve", "-", "--json", stdin=JOB)
    assert json.loads(run("solve", "-", "--json", stdin=f"[{JOB}]")) == [json.loads(one)]
    assert json.loads(run("solve", "-", "--json", stdin="[]")) == []
    assert run("solve", "-", "--json", stdin=f"{JOB}\n{JOB}\n") == one * 2


def test_output_for_people(run):
    lines = [" ".join(line.split()) for line in run("solve", "-", stdin=GRAPH).splitlines()]
    assert {"1 S S-A 2.3, S-B 3", "Expanded: S, A, B", "Path: S-A-B-G", "Cost: 2.3"} <= set(lines)
    assert "Bounds:   2, 2.3" in run("solve", "-", "--algorithm", "ida*", stdin=GRAPH)
    check = run("solve", "-", "--algorithm", "check", stdin=GRAPH)
    assert "Admissible: yes\nConsistent: no\n  A → B: h(A) = 2.2 > 0.2 + 0" in check
    endless = run("solve", "-", "--rule", "repeats=none", stdin="S S 1\nG S 1")
    assert "No path was found. The search was stopped" in endless


def test_a_tile_puzzle(run):
    puzzle = '{"tiles": [[1, 2, 3], [0, 4, 6], [7, 5, 8]], "goal": [1, 2, 3, 4, 5, 6, 7, 8, 0]}'
    options = ["--algorithm", "idastar", "--rule", "heuristic=zero"]
    result = json.loads(run("solve", "-", *options, "--json", stdin=puzzle))
    assert (result["moves"], result["cost"], result["bounds"]) == ([4, 5, 8], 3, [0, 1, 2, 3])
    assert result["path"][1] == [1, 2, 3, 4, 0, 6, 7, 5, 8]
    assert "Slide:    4, 5, 8\nCost:     3" in run("solve", "-", stdin=puzzle)
    swapped = puzzle.replace("[[1, 2", "[[2, 1")
    assert "0 boards\nNo path was found. The puzzle is unsolvable" in run(
        "solve", "-", stdin=swapped
    )


def test_a_game_tree(run):
    tree = '{"tree": [[-2.5, 12], [-2.5, 4], [-7, 1]]}'
    for options, leaves in {
        "": [0, 1, 2, 4],
        "--rule prune_on_equal=false": [0, 1, 2, 3, 4],
        "--algorithm minimax --no-trace": [0, 1, 2, 3, 4, 5],
    }.items():
        result = json.loads(run("solve", "-", *options.split(), "--json", stdin=tree))
        assert (result["value"], result["best_move"], result["visited_leaves"]) == (-2.5, 0, leaves)
    lines = {" ".join(line.split()) for line in run("solve", "-", stdin=tree).splitlines()}
    assert {"1 enter A −∞ ∞", "10 back-up C -2.5 -2.5 -2.5 C2", "Best move: to B"} <= lines


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"problem": }', "line 1, column 13: broken JSON"),
        (b"S G 1", "line 1, column 1: broken JSON"),
        (b"\x89PNG\r\n", "line 1: this is not UTF-8 text"),
        (JOB.encode("utf-16-le"), "this is not UTF-8 text"),
        (JOB.replace("2", "-2").encode(), "edges[0]: the cost from S to G is negative"),
    ],
)
def test_a_bad_file_is_named(refuse, tmp_path, content, message):
    file = tmp_path / "job.json"
    file.write_bytes(content)
    assert f"{file}: {message}" in refuse("solve", file)


def test_a_file_that_cannot_be_read(refuse, tmp_path, monkeypatch):
    assert "absent.json: cannot be read" in refuse("solve", tmp_path / "absent.json")
    assert "cannot be read" in refuse("solve", tmp_path)
    monkeypatch.setattr(solve, "MAX_MEGABYTES", 1)
    assert "limit of 1 MB" in refuse("solve", "-", stdin=" " * 1_000_001)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--algorithm magic", "unknown algorithm"),
        ("--profile magic", "unknown profile"),
        ("--rule closed", "NAME=VALUE"),
        ("--rule width=0", "at least 1"),
        ("--algorithm iddfs --rule repeats=reopen", "path or none"),
        ("--colour", "No such option"),
    ],
)
def test_a_bad_option(refuse, options, message):
    assert message in refuse("solve", "-", *options.split(), stdin=JOB)
