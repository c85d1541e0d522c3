import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from grader.solver import report as reporting
from grader.solver.jobs.job import Overrides, read_jobs
from grader.solver.report import exact_json, report

NOTES = (Path(__file__).parent / "course-notes.json").read_text(encoding="utf-8")
DIAMOND = "S A 1\nS B 4\nA B 1\nB G 2.5"


def solved(text, algorithm=None, trace=True, **rules):
    (job,) = read_jobs(text, Overrides(algorithm, rules=rules)).jobs
    return json.loads(exact_json(report(job, trace)))


@pytest.mark.parametrize("case", json.loads(NOTES), ids=lambda case: case["id"])
def test_course_notes(case):
    result = solved(json.dumps(case))
    result["expansions"] = len(result.get("expanded", ()))
    assert {key: result[key] for key in case["expect"]} == case["expect"]


def test_steps_are_the_rows_of_a_trace():
    assert solved(DIAMOND)["steps"] == [
        {"take": "S", "frontier": "S-A 1, S-B 4"},
        {"take": "S-A", "frontier": "S-A-B 2"},
        {"take": "S-A-B", "frontier": "S-A-B-G 4.5"},
        {"take": "S-A-B-G", "frontier": ""},
    ]


def test_steps_of_a_deepening_search_have_their_bounds_and_cut_offs():
    assert solved("S A 1\nA G 2\nh: S=1, A=0, G=0", "idastar")["steps"] == [
        {"take": "S", "frontier": "S-A 1", "bound": 1},
        {"take": "S-A", "frontier": "", "cut": "S-A-G 3", "bound": 1},
        {"take": "S", "frontier": "S-A 1", "bound": 3},
        {"take": "S-A", "frontier": "S-A-G 3", "bound": 3},
        {"take": "S-A-G", "frontier": "", "bound": 3},
    ]


@pytest.mark.parametrize(("bound", "value"), [("MAX_TRACE_ROWS", 2), ("MAX_TRACE_CHARACTERS", 25)])
def test_a_shortened_trace_changes_nothing_else(bound, value, monkeypatch):
    whole = solved(DIAMOND)
    assert solved(DIAMOND, trace=False) == whole | {"steps": [], "steps_omitted": 4}
    monkeypatch.setattr(reporting, bound, value)
    assert solved(DIAMOND) == whole | {"steps": whole["steps"][:2], "steps_omitted": 2}


def test_an_endless_search_says_that_it_was_stopped_and_a_finished_one_does_not():
    loop = "S A\nA S\nG S"
    endless, finished = solved(loop, "dfs", repeats="none"), solved(loop, "dfs")
    assert (endless["path"], endless["cost"], endless["stopped"]) == (None, None, True)
    assert "limit of 500 nodes" in endless["message"]
    assert (finished["path"], finished["stopped"]) == (None, False)


def test_check_writes_infinity_as_null_and_names_a_goal_above_zero():
    result = solved("S G 2\nS X 1\nh: S=1, X=9, G=1", "check")
    assert result["true_costs"] == {"S": 2, "X": None, "G": 0}
    assert result["overestimates"] == result["nonzero_goals"] == ["G"]
    assert (result["consistent"], result["violations"]) == (False, [])


def test_numbers_keep_every_digit():
    long = "0.12345678901234567890123"
    text = exact_json({"n": [Fraction(long), Fraction(1, 3), Fraction(4, 2), None]})
    assert json.loads(text, parse_float=Decimal) == {"n": [Decimal(long), "1/3", 2, None]}


def test_names_stay_as_they_are_and_a_mixed_list_keeps_its_numbers():
    assert exact_json({"é": ["é", Fraction(1, 2)]}) == '{"é": ["é", 0.5]}'


def test_a_report_has_an_id_only_if_its_job_has():
    assert solved('{"id": "x", "tree": [1]}')["id"] == "x"
    assert "id" not in solved('{"tree": [1]}')


def test_the_last_row_has_no_frontier_although_entries_wait():
    assert solved("S G 1\nS A 5")["steps"][-1] == {"take": "S-G", "frontier": ""}


def test_a_goal_at_zero_is_not_named():
    assert solved("S G 2\nh: S=1, G=0", "check")["nonzero_goals"] == []


def test_a_puzzle_gives_its_boards_and_the_tiles_that_slide():
    result = solved('{"tiles": [0, 2, 1, 3], "goal": [1, 2, 3, 0]}')
    assert result["path"] == [[0, 2, 1, 3], [1, 2, 0, 3], [1, 2, 3, 0]]
    assert (result["moves"], result["expansions"], result["solvable"]) == ([1, 3], 2, True)
    assert "message" not in result


def test_an_unsolvable_puzzle_has_no_path_and_no_bounds():
    result = solved('{"tiles": [2, 1, 3, 0], "goal": [1, 2, 3, 0]}', "idastar")
    assert (result["path"], result["moves"], result["solvable"]) == (None, None, False)
    assert "unsolvable" in result["message"]
    assert "bounds" not in result


def test_the_steps_of_a_game_write_infinity_as_null_and_name_what_is_cut():
    game = '{"tree": [3, [2, 4]]}'
    result = solved(game, "alpha-beta")
    assert (result["value"], result["best_move"], result["visited_leaves"]) == (3, 0, [0, 1])
    first, *_, cut, _ = result["steps"]
    assert first == {"event": "enter", "node": "A", "value": None, "alpha": None, "beta": None}
    assert cut == {
        "event": "back-up",
        "node": "B",
        "value": 2,
        "alpha": 3,
        "beta": 2,
        "cut": ["B2"],
    }
    assert solved(game, "alpha-beta", trace=False) == result | {"steps": [], "steps_omitted": 7}
    assert solved(game, "minimax")["steps"][-1] == {"event": "back-up", "node": "A", "value": 3}
