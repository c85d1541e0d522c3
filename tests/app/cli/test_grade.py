import json

import pytest

from generators.catalog import generate
from grader.codec import dump_question


@pytest.fixture(scope="module")
def question():
    return json.loads(dump_question(generate("astar-trace", 1)))


def sheet(question, answers):
    return json.dumps({"question": question, "answers": answers}) + "\n"


def test_a_lost_point_has_its_reason(run, question):
    line = sheet(question, question["key"] | {"cost": "999"})
    result = json.loads(run("grade", "-", "--json", stdin=line))
    weights = {part["id"]: part["weight"] for part in question["parts"]}
    assert result["score"] == pytest.approx(1 - weights["cost"] / sum(weights.values()))
    scores = {name: part["score"] for name, part in result["parts"].items()}
    assert scores == {"trace": 1, "path": 1, "cost": 0}
    assert "999" in result["parts"]["cost"]["feedback"]
    text = run("grade", "-", stdin=line)
    assert "  path: 100%\n  cost: 0%\n    - (−100%)" in text


def test_a_misconception_is_named(run, question):
    trap = next(trap for trap in question["traps"] if trap["code"] in question["targets"])
    result = json.loads(run("grade", "-", "--json", stdin=sheet(question, trap["answers"])))
    assert trap["code"] in result["misconceptions"]


def test_answers_of_any_shape_are_marked(run, question):
    line = sheet(question, {"trace": 7, "path": {"a": None}, "cost": "\ud800"})
    assert json.loads(run("grade", "-", "--json", stdin=line))["score"] == 0


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda q: "{oops", "line 3, column 2: broken JSON"),
        (lambda q: "7", "line 3: a line must be an object"),
        (lambda q: json.dumps(q), 'line 3: "question" must be an object'),
        (lambda q: sheet(q, ["S"]), 'line 3: "answers" must be an object'),
        (lambda q: sheet(q, {"route": "S"}), 'no part is "route"; the parts are trace, path, cost'),
        (lambda q: sheet({"kind": "astar-trace"}, {}), "line 3: question: statement"),
        (lambda q: sheet(q | {"key": {}}, {}), 'the key has no answer for the part "trace"'),
        (lambda q: sheet(q | {"key": q["key"] | {"path": "?"}}, {}), "own key is not right"),
        (lambda q: sheet(q | {"parts": []}, {}), "at least one part"),
        (lambda q: sheet(q | {"parts": [q["parts"][0] | {"weight": 0}]}, {}), "weight"),
        (lambda q: sheet(q | {"problem": None}, {}), "line 3: question: its parts, key and graph"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_printed(refuse, question, spoil, message):
    assert message in refuse("grade", "-", stdin=f"{sheet(question, {})}\n{spoil(question)}")


def test_an_empty_file(refuse):
    assert "standard input: there is nothing to mark" in refuse("grade", "-", stdin="\n")


def test_the_items_of_a_list_are_told_apart(run, question):
    text = run("grade", "-", stdin=json.dumps([{"question": question, "answers": {}}] * 2))
    assert "Line 1, item 1 (astar-trace" in text
    assert "Line 1, item 2 (astar-trace" in text
