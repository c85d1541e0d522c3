"""Real servers that are killed, run out of disk, or share a database."""

import resource
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from benchmarks import crashes
from benchmarks.client import Client, Server
from tests.app.school import EXAM
from tests.browser.student import ASTAR, box, expect_state, press, start_quiz

STORED = "SELECT work FROM drafts JOIN tasks ON id = task_id WHERE attempt_id = ? AND number = ?"


def stored(server, url):
    return server.query(STORED, url.split("/")[-3], ASTAR)[0][0]


def sign(page, verb, username):
    page.goto("/sign-up" if verb == "Create the account" else "/sign-in")
    page.get_by_label("Username").fill(username)
    for password in page.locator("[type=password]").all():
        password.fill("long enough")
    press(page, verb)


def test_killing_the_server_loses_nothing_and_marks_nothing_twice(tmp_path):
    with ThreadPoolExecutor(1) as pool:  # Playwright's event loop may be running on this thread
        saves, faults = pool.submit(crashes.play, tmp_path / "data", 6, EXAM, kills=3).result()
    assert saves > 0
    assert faults == []


def test_a_full_disk_never_says_saved_and_saving_resumes(task, server):
    def allow_files_of(size):
        for process in server.process_ids():
            resource.prlimit(process, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    allow_files_of(0)
    try:
        box(task, "cost").fill("4321")
        expect_state(task, "Not saved. The server cannot store")
        assert "4321" not in stored(server, task.url)
    finally:
        allow_files_of(resource.RLIM_INFINITY)
    expect_state(task, "Saved")
    assert "4321" in stored(server, task.url)


def test_offline_then_a_reload_then_back_and_handed_in_untouched(task, server):
    url = task.url
    task.on("dialog", lambda dialog: dialog.accept())
    task.context.set_offline(True)
    box(task, "cost").fill("4321")
    expect_state(task, "Not saved")
    with pytest.raises(Exception, match="DISCONNECTED"):
        task.reload()
    task.context.set_offline(False)
    task.goto(url)
    press(task, "Review")
    press(task, "Hand in")
    assert "4321" in stored(server, url)


def test_what_a_closed_tab_could_not_send_goes_with_the_next_page(task, server):
    url, context = task.url, task.context
    context.route(url, lambda route: route.abort())
    box(task, "cost").fill("4321")
    expect_state(task, "Not saved")
    task.evaluate("() => { window.fetch = () => Promise.reject(); }")  # not even on the way out
    task.close()
    context.unroute_all(behavior="wait")
    assert "4321" not in stored(server, url)
    later = context.new_page()
    later.goto(url)
    expect(box(later, "cost")).to_have_value("4321")


def test_a_lapsed_sign_in_loses_nothing_and_the_next_student_finds_nothing(page, server):
    first, second = secrets.token_hex(4), secrets.token_hex(4)
    sign(page, "Create the account", first)
    page.goto(url := f"{start_quiz(page)}/tasks/{ASTAR}")
    page.on("dialog", lambda dialog: dialog.accept())
    page.context.clear_cookies()
    box(page, "cost").fill("4321")
    expect_state(page, "You are signed out")
    sign(page.context.new_page(), "Sign in", first)
    expect_state(page, "Saved")
    assert "4321" in stored(server, url)

    page.context.clear_cookies()
    box(page, "cost").fill("8765")
    expect_state(page, "Not saved")
    sign(page, "Create the account", second)
    assert "8765" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    page.goto(url)
    expect(page.get_by_role("heading", name="There is nothing here")).to_be_visible()


def test_two_servers_that_share_only_postgresql_and_the_secret(tmp_path, new_database):
    shared = {
        "FRONTIER_DATABASE_URL": new_database("shared"),
        "FRONTIER_SECRET": secrets.token_hex(),
    }
    with Server(tmp_path / "a", **shared) as first, Server(tmp_path / "b", **shared) as second:
        student, other = Client(first.port), Client(second.port)

        def alternate(act, *arguments):
            student.connection, other.connection = other.connection, student.connection
            return act(*arguments)

        alternate(student.get, "/")
        attempt = alternate(student.post, "/quizzes/informed-search/start").removesuffix("/tasks/1")
        task = f"{attempt}/tasks/{ASTAR}"
        for cost in ("11", "2222", "4321"):
            alternate(student.get, task)
            assert '"saved"' in alternate(
                student.post, task, {"part-cost": cost}, "application/json"
            )
            assert f'value="{cost}"' in alternate(student.get, task)
            alternate(student.get, "/health")
        alternate(student.post, f"{attempt}/hand-in")
        assert "4321" in alternate(student.get, task)
    assert (first.process.returncode, second.process.returncode) == (0, 0)
    assert not [*(tmp_path / "a").iterdir(), *(tmp_path / "b").iterdir()]
