import os
from functools import partial
from urllib.parse import urlencode

import pytest

from app.explorer import views, worker
from app.explorer.forms import FORMS
from tests.app.pages import visit

OWN = {
    "graph": "S G 41",
    "landscape": "1 2 1",
    "maze": "S.G",
    "puzzle": "102 345 678",
    "tree": "[1, 2]",
    "tictactoe": "XO. XO. ...",
}


def explore(client, view="graph", **query):
    return visit(client, f"/explore/{view}?{urlencode(query)}")


@pytest.mark.parametrize(
    ("view", "example"), [(view, name) for view, form in FORMS.items() for name in form.EXAMPLES]
)
def test_every_example_has_a_figure_and_its_table(client, view, example):
    page = explore(client, view, example=example)
    assert page.status == 200
    assert "The figure as a table" in page.text


@pytest.mark.parametrize("view", sorted(OWN.keys() - {"tictactoe"}))
def test_an_opening_needs_no_other_process_and_looks_as_if_solved_there(client, monkeypatch, view):
    solved_there = explore(client, view, seed=1)
    views._opening.cache_clear()
    monkeypatch.setattr(worker, "run", lambda work: None)
    assert explore(client, view).text == solved_there.text


def test_a_bad_line_is_named_and_the_text_is_kept(client):
    typed = "S A 3\n\n# the dear one\nA G lots"
    page = explore(client, text=typed)
    assert page.status == 422
    assert "Line 4: the cost from A to G" in page.text
    assert page.fields("explorer")["text"] == typed


@pytest.mark.parametrize(
    ("view", "query"),
    [
        ("graph", {"a-width": "0"}),
        ("graph", {"first": "magic"}),
        ("graph", {"example": "atlantis"}),
        ("graph", {"seed": ""}),
        ("landscape", {"cooling": "nan"}),
        ("experiment", {"depth": "31"}),
        ("experiment", {"weights": "1 2 3 4 5"}),
    ],
)
def test_a_bad_setting_is_refused(client, view, query):
    assert explore(client, view, **query).status == 422


def test_names_stay_text(client):
    name = "&lt;b&gt;{{7*7}}'\\N"
    page = explore(client, text=f"S -> {name}: 1\n{name} -> G: 1")
    assert f"S → {name} → G costs 2" in page.text
    assert name in [element.get("data-ref") for element in page.elements]
    refused = explore(client, text="S G 1\n</textarea><b>x G 1")
    assert "Line 2" in refused.text
    assert "b" not in [element["tag"] for element in refused.elements]


def test_whoever_sits_an_exam_gets_no_explorer(school):
    student = school.add()
    school.sit(school.set_exam(), student, right=(), hand_in=False)
    assert "You are sitting an exam" in explore(school.browser(student)).text


@pytest.mark.parametrize(("view", "text"), OWN.items())
def test_during_a_timed_exam_own_input_needs_an_account(client, school, view, text):
    assert explore(client, view, text=text).status == 200
    school.sit(school.set_exam(), school.add(), right=(), hand_in=False)
    refused = explore(client, view, text=text)
    assert refused.status == 403
    assert refused.fields("explorer")["text"] == text
    assert "The figure as a table" not in refused.text
    example = explore(client, view).fields("explorer")["text"]
    assert explore(client, view, text=example.replace("\n", "\r\n")).status == 200
    assert explore(school.browser(school.add()), view, text=text).status == 200


def test_a_guest_is_no_account(client, task, school):
    school.sit(school.set_exam(), school.add(), right=(), hand_in=False)
    assert explore(client, text=OWN["graph"]).status == 403


def test_an_exam_that_is_untimed_or_over_closes_nothing(client, school):
    school.sit(school.set_exam(), school.add(), right=())
    untimed = school.set_exam(minutes=None, closes_at=None)
    school.sit(untimed, school.add(), right=(), hand_in=False)
    assert explore(client, text=OWN["graph"]).status == 200


def test_while_its_places_are_taken_the_explorer_is_busy_and_saves_go_on(client, task):
    with worker.place(), worker.place():
        page = explore(client)
        assert task.autosave({"part-cost": "7"}).status_code == 200
    assert page.status == 429
    assert "busy" in page.text
    assert "Refresh" in page.headers
    assert explore(client).status == 200


@pytest.mark.skipif(os.name != "posix", reason="priorities are set only on POSIX")
def test_a_crashed_process_is_replaced_by_one_of_low_priority(monkeypatch):
    monkeypatch.setattr(worker, "PATIENCE", 0.05)
    with pytest.raises(worker.Busy):
        worker.run(partial(os._exit, 1))
    monkeypatch.undo()
    assert worker.run(partial(os.nice, 0)) == min(os.nice(0) + worker.NICENESS, 19)
