import json
import re
from dataclasses import replace

import pytest

from generators import catalog


def test_kinds_are_listed_by_name(run):
    assert [line.split()[0] for line in run("kinds").splitlines()] == catalog.kind_names()


@pytest.mark.parametrize("kind", catalog.kind_names())
def test_a_question_of_any_kind_can_be_read_marked_and_solved(run, refuse, kind):
    line = run("generate", kind, "--seed", 3, "--json")
    question = json.loads(line)
    assert (question["kind"], question["level"]) == (kind, "medium")

    text = run("generate", kind, "--seed", 3)
    assert all(f"[{part}]" in text for part in question["key"])
    assert run("generate", kind, "--seed", 3, "--solution").startswith(text + "\nKey\n")

    sheets = [json.dumps({"question": question, "answers": a}) for a in (question["key"], {})]
    marks = run("grade", "-", "--json", stdin="\n".join(sheets)).splitlines()
    assert [json.loads(mark)["score"] for mark in marks] == [1, 0]

    if "problem" in question:
        result = json.loads(run("solve", "-", "--json", stdin=line))
        assert result["algorithm"] == question.get("algorithm", "astar")
        if "rules" in question and "rules" in result:
            assert result["rules"]["repeats"] == question["rules"]["repeats"]
    else:
        assert "not about one graph" in refuse("solve", "-", stdin=line)


@pytest.mark.parametrize("options", ["", "--profile berkeley", "--rule ties=fifo --level hard"])
def test_the_solver_s_steps_are_a_full_answer_to_a_trace(run, options):
    line = run("generate", "astar-trace", "--seed", 1, "--json", *options.split())
    result = json.loads(run("solve", "-", "--json", stdin=line))
    answers = {"trace": result["steps"], "path": result["path"], "cost": result["cost"]}
    sheet = json.dumps({"question": json.loads(line), "answers": answers})
    assert json.loads(run("grade", "-", "--json", stdin=sheet))["score"] == 1


def test_options_reach_the_question(run):
    options = ["--level", "EASY", "--profile", "berkeley", "--rule", "ties=fifo", "--json"]
    question = json.loads(run("generate", "astar-trace", "--seed", 0, *options))
    assert (question["level"], question["seed"]) == ("easy", "0")
    assert (question["rules"]["repeats"], question["rules"]["ties"]) == ("closed", "fifo")


def test_each_question_of_a_run_differs_and_comes_back_from_its_seed(run):
    lines = run("generate", "admissibility", "--seed", 5, "--count", 4, "--json").splitlines()
    assert len({json.dumps(json.loads(line)["problem"]) for line in lines}) == 4
    for line in lines:
        again = run("generate", "admissibility", "--seed", json.loads(line)["seed"], "--json")
        assert again == line + "\n"


def test_seeds_that_repeat_a_question_are_skipped(run, monkeypatch):
    real = catalog.generate
    monkeypatch.setattr(
        catalog, "generate", lambda kind, seed, *_: replace(real(kind, seed // 2), seed=str(seed))
    )
    lines = run("generate", "admissibility", "--seed", 0, "--count", 3, "--json").splitlines()
    assert [json.loads(line)["seed"] for line in lines] == ["0", "2", "4"]


def test_the_random_seed_is_printed(run):
    text = run("generate", "admissibility")
    assert text != run("generate", "admissibility")
    assert text == run("generate", "admissibility", "--seed", re.search(r"seed (\d+)", text)[1])


def test_bad_arguments(refuse):
    assert "did you mean admissibility?" in refuse("generate", "admisibility")
    assert "--count" in refuse("generate", "admissibility", "--count", 0)
    assert "--level" in refuse("generate", "admissibility", "--level", "brutal")
