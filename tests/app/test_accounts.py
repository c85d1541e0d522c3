import pytest
from sqlalchemy import select

from app.models import User
from tests.app.pages import visit


def sign_up(client, person):
    return visit(client, "/sign-up").press("Create the account", person)


def sign_in(client, person):
    return visit(client, "/sign-in").press("Sign in", person)


def test_a_guest_who_signs_up_keeps_their_history(app, task, person, db):
    task.press("Save", {"part-cost": "7"})
    sign_up(task.client, person)
    elsewhere = app.test_client()
    sign_in(elsewhere, person | {"username": f" {person['username'].upper()}"})
    assert visit(elsewhere, task.path).fields()["part-cost"] == "7"
    assert db.scalars(select(User)).one().password_hash.startswith("$argon2id$v=19$m=19456,t=2,p=1")


def test_a_guest_who_signs_in_brings_their_attempts(app, task, person, db):
    home = app.test_client()
    sign_up(home, person)
    sign_in(task.client, person)
    assert visit(home, task.path).path == task.path
    assert task.autosave({"part-cost": "7"}).json["state"] == "saved"
    assert db.scalars(select(User.username)).all() == [person["username"]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"password": "short", "again": "short"}, "Use from 8 to 200 characters."),
        ({"again": "something else"}, "The two passwords differ."),
        ({"username": "two words"}, "without spaces"),
        ({"username": "nul\0"}, "without spaces"),
        ({"username": ""}, "Enter a username."),
    ],
)
def test_a_bad_sign_up_says_why(client, person, db, change, message):
    assert message in sign_up(client, person | change).text
    assert db.scalars(select(User)).all() == []


def test_a_taken_username_leaves_the_guest_as_they_were(app, task, person):
    sign_up(app.test_client(), person)
    assert "That username is taken." in sign_up(task.client, person).text
    assert task.reload().path == task.path


@pytest.mark.parametrize("wrong", ["username", "password"])
def test_wrong_details_do_not_sign_in(app, client, person, wrong):
    sign_up(app.test_client(), person)
    assert "do not match" in sign_in(client, person | {wrong: "incorrect"}).text
    assert visit(client, "/account").path == "/sign-in"


def test_after_signing_out_an_open_tab_loses_nothing(task, person):
    sign_up(task.client, person).press("Sign out")
    assert task.reload().path == "/sign-in"
    waiting = task.press("Next", {"part-cost": "7"}).press("Send them again")
    assert (waiting.status, "You are signed out." in waiting.text) == (401, True)
    sign_in(task.client, person)
    waiting.press("Send them again")
    assert task.reload().fields()["part-cost"] == "7"


def test_changing_the_password_signs_out_other_browsers(app, client, person):
    other = app.test_client()
    sign_up(client, person)
    sign_in(other, person)
    new = {"password": "a new password", "again": "a new password"}
    page = visit(client, "/account").press("Change the password", new | {"current": "wrong"})
    assert "not your current password" in page.text
    assert visit(other, "/account").path == "/account"

    page = page.press("Change the password", new | {"current": person["password"]})
    assert (page.path, visit(other, "/account").path) == ("/account", "/sign-in")
    assert "do not match" in sign_in(other, person).text
    assert "Sign out" in sign_in(other, person | new).text


def test_a_username_is_shown_as_text(client, person):
    page = sign_up(client, person | {"username": "<i>me</i>"})
    assert "<i>me</i>" in page.text
    assert "<i>" not in page.html
