"""Limits on guessing and creating, cookies, proxies and the log."""

from dataclasses import replace

import pytest
from sqlalchemy import select, text

from app import guards
from app.courses import members
from app.factory import create_app
from tests.app.pages import visit

WRONG = {"password": "not the password"}


@pytest.fixture
def lower(monkeypatch):
    def lower(name, most):
        monkeypatch.setattr(guards, name, replace(getattr(guards, name), most=most))

    return lower


@pytest.fixture
def own_browser(client, person):
    visit(client, "/sign-up").press("Create the account", person).press("Sign out")
    return client


def sign_in(client, typed):
    return visit(client, "/sign-in").press("Sign in", typed)


def start(home, ticket):
    label = next(button["text"] for button in home.buttons if button["text"].startswith("Start"))
    return home.press(label, {"ticket": ticket})


def enter(client, code):
    return visit(client, "/join").press("Continue", {"code": code})


def test_guessing_stops_in_every_worker_and_the_owner_still_gets_in(
    app, settings, own_browser, person, wait
):
    guesser, other_worker = app.test_client(), create_app(settings).test_client()
    statuses = [sign_in(guesser, person | WRONG).status for _ in range(60)]
    assert statuses == [200] * 10 + [429] * 50
    other_worker.set_cookie("frontier", guesser.get_cookie("frontier").value)
    refused = sign_in(other_worker, person)
    assert (refused.status, int(refused.headers["Retry-After"]) > 0) == (429, True)
    assert "Sign out" in sign_in(app.test_client(), person).text
    wait(minutes=16)
    assert "Sign out" in sign_in(guesser, person).text


def test_guesses_from_ever_new_browsers_lock_nobody_out(
    app, school, db, own_browser, person, lower
):
    lower("WRONG_PASSWORDS_OF_STRANGERS", 3)
    statuses = [sign_in(app.test_client(), person | WRONG).status for _ in range(4)]
    assert statuses == [200, 200, 200, 429]
    assert "Sign out" in sign_in(own_browser, person).text
    assert sign_in(app.test_client(), {"username": "classmate"} | WRONG).status == 200

    enter(own_browser, school.course.join_code).press("Join the course", {"name": "Owner"})
    [place] = members.students(db, school.course.id)
    members.issue_code(db, place, "test")
    assert enter(app.test_client(), place.code).press("Set the password", person).path == school.url


def test_guessing_at_a_lab_computer_leaves_the_owners_laptop_alone(app, own_browser, person):
    lab = app.test_client()
    sign_in(lab, person).press("Sign out")
    for guess in range(60):
        lab.delete_cookie("frontier")
        assert sign_in(lab, person | WRONG).status == (200 if guess < 10 else 429)
    assert "Sign out" in sign_in(own_browser, person).text


def test_guessing_codes_stops_but_not_for_a_classmate_with_an_account(app, school, person, lower):
    lower("WRONG_CODES_OF_STRANGERS", 3)
    assert [visit(app.test_client(), f"/join/{n}").status for n in range(4)] == [200] * 3 + [429]
    classmate = app.test_client()
    visit(classmate, "/sign-up").press("Create the account", person)
    assert "Join Search" in enter(classmate, school.course.join_code).text
    assert [enter(classmate, "x").status for _ in range(21)] == [200] * 20 + [429]


def test_a_guest_may_create_only_so_much(task, person, lower):
    lower("TASKS_OF_A_GUEST", 4)
    home = visit(task.client, "/")
    assert [start(home, t).status for t in "ab"] == [200, 429]
    assert task.autosave({"part-cost": "1"}).json["state"] == "saved"
    visit(task.client, "/sign-up").press("Create the account", person)
    assert start(home, "c").status == 200


def test_an_address_that_creates_too_much_does_not_stop_a_course(app, task, school, lower):
    lower("TASKS_OF_AN_ADDRESS", 2)
    assert visit(app.test_client(), "/").press("Start the quiz").status == 429
    assert visit(school.browser(school.add()), "/").press("Start the quiz").status == 200


@pytest.mark.parametrize("proxies", [0, 1])
def test_a_proxys_headers_count_only_when_it_is_configured(settings, school, proxies, lower):
    lower("WRONG_CODES_OF_STRANGERS", 1)
    app = create_app(replace(settings, proxies=proxies))
    cookie = (
        app.test_client()
        .get("/sign-in", headers={"X-Forwarded-Proto": "https"})
        .headers["Set-Cookie"]
    )
    assert ("Secure" in cookie) == bool(proxies)
    statuses = [
        app.test_client().get("/join/x", headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code
        for n in (1, 2)
    ]
    assert statuses == [303, 303 if proxies else 429]


def test_signing_in_over_https_sets_only_secure_cookies(app, own_browser, person):
    client = app.test_client()
    fields = visit(client, "/sign-in").fields("").to_dict() | person
    cookies = client.post(
        "/sign-in", data=fields, headers={"Origin": "https://localhost"}
    ).headers.getlist("Set-Cookie")
    assert [("Secure" in each, person["username"] in each) for each in cookies] == [
        (True, False)
    ] * 2


def test_the_log_names_a_failing_route_without_its_code(client, school, monkeypatch, caplog):
    monkeypatch.setattr("app.courses.joining.look_up", lambda *_: 1 / 0)
    assert client.get(f"/join/{school.course.join_code}").status_code == 500
    assert "GET /join/<code> failed" in caplog.text
    assert school.course.join_code not in caplog.text


def test_the_health_check_reads_the_database(client, monkeypatch):
    assert client.get("/health").json == {"status": "ok"}
    monkeypatch.setattr(
        "app.operations.select", lambda _: select(text("1")).select_from(text("gone"))
    )
    assert client.get("/health").status_code >= 500


def test_text_that_no_database_can_hold_finds_nothing(task):
    assert task.client.get("/attempts/%00").status_code == 404
    assert sign_in(task.client, {"username": "a\0b"} | WRONG).status == 200
