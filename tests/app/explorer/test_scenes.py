from importlib import import_module
from itertools import product
from math import exp
from random import Random

import pytest

from app.explorer import limits
from app.explorer.annealing import anneal
from app.explorer.boards import GOALS, scrambled, solved
from app.explorer.forms import FORMS
from app.explorer.scenes import experiment
from app.explorer.tic_tac_toe import moves, winners
from generators.facts.algorithms import NAMES
from grader.solver.jobs.values import InputError
from grader.solver.rules import PROFILES


def scene(view, text="", **query):
    form = FORMS[view].from_address({name.replace("__", "-"): v for name, v in query.items()})
    assert form.validate(), form.errors
    module = import_module(f"app.explorer.scenes.{view}")
    return module.scene(text or module.example(form.data), form.data)


def outcomes(*args, **query):
    return [" ".join(lane.outcome.split()) for lane in scene(*args, **query).lanes]


def test_romania_gives_the_textbooks_routes():
    assert outcomes("graph", example="romania", second="greedy") == [
        "Arad → Sibiu → Rimnicu → Pitesti → Bucharest costs 418, the cheapest. 5 expansions.",
        "Arad → Sibiu → Fagaras → Bucharest costs 450, but the cheapest is 418. 3 expansions.",
    ]


def test_each_side_has_its_own_rules():
    query = {"example": "inconsistent", "second": "astar", "b__repeats": "closed"}
    reopening, closed = outcomes("graph", **query)
    assert "costs 7, the cheapest" in reopening
    assert "costs 9, but" in closed
    assert [holds for holds, _ in scene("graph", **query).verdicts] == [True, False]


def test_idastar_may_pass_its_bound_if_it_tests_children():
    query = {"first": "idastar", "second": "idastar", "b__goal_test": "generate"}
    late, early = outcomes("graph", "S A 1\nA G 1\nS G 9", **query)
    assert late == "S → A → G costs 2, the cheapest. 5 expansions, with bounds 0, 1, 2."
    assert "S → G costs 9" in early


@pytest.mark.parametrize(("algorithm", "profile"), list(product(NAMES, PROFILES)))
def test_a_replay_has_a_frame_for_each_expansion_and_ends_as_the_search_does(algorithm, profile):
    [lane] = scene("graph", first=algorithm, a__profile=profile).lanes
    frames, found = lane.replay.frames, "→" in lane.outcome
    assert f" {len(frames) - found}\xa0expansion" in lane.outcome
    assert lane.outcome.startswith(" → ".join(frames[-1].path) + " costs") == found
    assert {len(frame.cells) for frame in frames} == {len(lane.replay.head)}


def test_an_endless_search_is_stopped_and_names_its_cycle():
    [lane] = scene("graph", "S A 1\nA S 1\nS G 1", first="dfs", a__repeats="none").lanes
    assert "Stopped at the limit" in lane.outcome
    assert "cycles such as S → A → S" in lane.outcome
    assert "The replay ends here" in lane.replay.frames[-1].text


def test_a_search_that_explodes_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPANSIONS", 500)
    clique = "".join(f"{a} -- {b}\n" for a, b in product("SABCDEFJ", repeat=2) if a < b)
    [outcome] = outcomes("graph", f"{clique}nodes: G", first="iddfs")
    assert outcome == "Stopped at the limit of 500 expansions. There are too many paths to try."


def test_a_climb_sticks_where_restarts_get_through():
    hills = "1 5 2 3 9"
    assert "stops at B (5), below" in outcomes("landscape", hills)[0]
    assert "stops at E (9), the global" in outcomes("landscape", hills, method="restarts")[0]
    assert "from 2 of the 5 starts" in scene("landscape", hills).notes[0].text


def test_annealing_accepts_a_loss_as_often_as_the_formula_says():
    steps = list(anneal([5, 2], 0, [4] * 4000, Random(1)))
    down = [step.result for step in steps if step.current == 0]
    assert sum(down) / len(down) == pytest.approx(exp(-3 / 4), abs=0.03)
    assert all(step.result == 0 for step in steps if step.current == 1)
    assert "0 of them downhill" in outcomes("landscape", method="annealing", temperature="0")[0]


@pytest.mark.parametrize("query", [{"example": "trap"}, {"seed": "1"}, {"seed": "2"}])
def test_greedy_misses_the_path_that_astar_and_breadth_first_find(query):
    bfs, greedy, astar, _ = ([int(w) for w in o.split()[::2]] for o in outcomes("maze", **query))
    assert astar[0] == bfs[0] < greedy[0]
    assert astar[1] < bfs[1]


def test_the_textbook_puzzle_has_its_published_values():
    [lane] = scene("puzzle", example="textbook").lanes
    assert lane.replay.frames[0].cells == ("8", "18", "26")
    assert lane.replay.frames[-1].cells == ("0", "0", "0")
    assert scene("puzzle", example="unsolvable").lanes[0].replay.frames[0].cells[2] == "∞"


def finished_experiment(**query):
    settings = FORMS["experiment"].from_address(query).data
    while (result := experiment.scene(settings, seconds=0.05)).is_unfinished:
        pass
    return {name: cells for name, *cells in result.notes[2].rows}


def test_the_experiment_is_near_the_published_figures():
    rows = finished_experiment(depth="18", count="4", weights="2")
    published = {"A*, h = 0": 20_000, "A*, misplaced tiles": 1_400, "A*, Manhattan": 240}
    for name, expanded in published.items():
        assert 2 / 3 < int(rows[name][0].replace(",", "")) / expanded < 3 / 2
        assert rows[name][2] == "1.00"
    assert 1 <= float(rows["Weighted A*, 2"][2]) <= 2
    assert len(solved(scrambled(GOALS["first"], 18, 1), GOALS["first"]).boards) == 19


def test_a_method_that_is_stopped_gets_no_mean(monkeypatch):
    monkeypatch.setattr(experiment, "MAX_EXPANSIONS", 300)
    rows = finished_experiment(depth="11", count="3", seed="77")
    assert rows["A*, h = 0"] == ["stopped at 300", "–", "–"]
    assert rows["A*, Manhattan"][2] == "1.00"


def test_the_order_of_moves_changes_the_work_and_not_the_value():
    told = {order: outcomes("tree", order=order)[0] for order in ("written", "best", "worst")}
    assert all("worth 3" in outcome for outcome in told.values())
    assert [outcome.split()[-5] for outcome in told.values()] == ["7", "5", "9"]
    assert set(scene("tree").lanes[0].replay.frames[-1].flagged) == {"C2", "C-C2", "C3", "C-C3"}


def test_tic_tac_toe_is_a_draw_and_its_tree_has_the_known_size():
    expected = "Best play ends in a draw. Alpha-beta visits 18,297 positions, and minimax 549,946."
    assert outcomes("tictactoe") == [expected]


def test_the_opponent_never_loses():
    boards = {"." * 9}
    while boards:
        boards = {after for b in boards for after in scene("tictactoe", b).editing.values()}
        assert not any("X" in winners(board) for board in boards)
        boards = set(filter(moves, boards))


@pytest.mark.parametrize(
    ("view", "text", "message"),
    [
        ("landscape", "3 0 2", 'from 1 to 99, not "0"'),
        ("landscape", "1 " * 27, "27 scores"),
        ("maze", "S.\n.G#", "row 2 has 3 cells"),
        ("maze", "S?G", "row 1: write"),
        ("maze", "S.S", "one S and one G"),
        ("maze", "SG" + "." * 25, "27 columns"),
        ("puzzle", "123 456 788", "each of the tiles"),
        ("tree", "[[1, 2],\n[3", "line 2"),
        ("tree", str([1] * 130), "131 nodes"),
        ("tree", "[" * 9 + "1" + "]" * 9, "9 levels"),
        ("tictactoe", "XX. ... ...", "no game gets here"),
        ("tictactoe", "XXX OO. O..", "no game gets here"),
    ],
)
def test_bad_text_is_explained(view, text, message):
    with pytest.raises(InputError, match=message):
        scene(view, text)
