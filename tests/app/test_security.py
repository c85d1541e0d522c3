"""Who may see what, and when."""

import re
from dataclasses import replace

import pytest
from sqlalchemy import select

from app.models import Draft, Task
from app.rendering.forms import inputs_for
from grader.checks import NumberCheck
from grader.codec import dump_question, load_question
from tests.app.pages import visit


def routes(app, attempt_id):
    urls = app.url_map.bind("localhost")
    values = {"attempt_id": attempt_id, "number": 1, "name": "short"}
    for rule in app.url_map.iter_rules():
        if rule.arguments <= values.keys():
            for method in rule.methods & {"GET", "POST"}:
                wanted = {name: values[name] for name in rule.arguments}
                yield method, urls.build(rule.endpoint, wanted, method)


def test_no_one_else_can_open_or_change_an_attempt(app, task, db):
    attempt_id = task.path.split("/")[2]
    rival, stranger = app.test_client(), app.test_client()
    rivals_form = visit(rival, "/").press("Start the quiz").fields()
    strangers_form = visit(stranger, "/sign-in").fields("")
    rivals_form.update({"part-cost": "1", "check": "anyway", "ticket": "t"})

    private = [route for route in routes(app, attempt_id) if attempt_id in route[1]]
    assert len(private) >= 6
    for method, url in private:
        assert rival.open(url, method=method, data=rivals_form).status_code == 404, url
        refusal = stranger.open(url, method=method, data=strangers_form)
        assert refusal.status_code == 401 or refusal.location.startswith("/sign-in"), url
    assert not any(draft.revision or draft.closed for draft in db.scalars(select(Draft)))
    assert attempt_id not in visit(rival, "/history").html


def test_every_post_needs_its_token(app, task):
    posts = [url for method, url in routes(app, task.path.split("/")[2]) if method == "POST"]
    assert len(posts) >= 8
    fields = task.fields()
    del fields["csrf_token"]
    fields["ticket"] = "t"
    assert {task.client.post(url, data=fields).status_code for url in posts} == {400}


def test_nothing_before_marking_depends_on_a_key_or_solution(client, db):
    """Every kind's page and receipt stay the same when all that is secret is taken away."""
    attempt = visit(client, "/").press("Start the quiz").path.removesuffix("/tasks/1")

    def seen(path, typed, sequence):
        page = visit(client, path)
        receipt = page.autosave(typed, sequence=sequence).text
        pages = [visit(client, url) for url in (f"{path}?confirm=1", f"{attempt}/review")]
        return receipt, [re.sub(r'name="csrf_token" value="[^"]*"', "", p.html) for p in pages]

    for task in db.scalars(select(Task)).all():
        question, path = load_question(task.question), f"{attempt}/tasks/{task.number}"
        last = question.parts[-1].id
        typed = inputs_for(question.view(), {last: question.key[last]})
        before = seen(path, typed, 1)
        parts = tuple(replace(p, check=NumberCheck(""), follow=None) for p in question.parts)
        secrets = {"key": {}, "solution": (), "traps": (), "targets": (), "seed": ""}
        task.question = dump_question(replace(question, parts=parts, problem=None, **secrets))
        db.commit()
        assert seen(path, typed, 2) == before, question.kind


def test_checking_one_task_reveals_no_other(task):
    task.press("Check this task").press("Check anyway")
    assert "Worked solution" not in visit(task.client, task.path[:-1] + "2").text


def test_pages_are_not_cached_and_need_nothing_inline(task):
    for page in (task, task.press("Check this task").press("Check anyway")):
        assert page.headers["Cache-Control"] == "no-store"
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert not any("style" in e or e["tag"] == "style" for e in page.elements)
        assert all("src" in e for e in page.elements if e["tag"] == "script")


def test_the_cookie_is_hidden_from_scripts_and_outlasts_the_browser(task):
    cookie = task.client.get_cookie("frontier")
    assert (cookie.http_only, cookie.same_site, bool(cookie.expires)) == (True, "Lax", True)


@pytest.mark.parametrize(
    "target",
    ["https://example.invalid", "//example.invalid", "/\\example.invalid", "/\t/x.invalid"],
)
def test_redirects_stay_on_this_site(task, person, target):
    client, fields = task.client, task.fields().to_dict()
    assert client.post(task.path, data=fields | {"go": target}).location == task.path
    response = client.post("/sign-up", query_string={"next": target}, data=fields | person)
    assert response.location == "/"


def test_errors_are_explained_without_internals(task, monkeypatch):
    for path in ("/nowhere", task.path[:-1] + "3", task.path + "9" * 30):
        page = visit(task.client, path)
        assert (page.status, "There is nothing here" in page.text) == (404, True)
    monkeypatch.setattr("app.attempts.drafts.find_task", lambda *_: 1 / 0)
    page = task.reload()
    assert (page.status, "Something went wrong" in page.text) == (500, True)
    assert "ZeroDivisionError" not in page.html
