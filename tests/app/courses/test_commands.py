from fractions import Fraction

import pytest

from app.attempts.marked import marked_task
from app.models import Marking
from tests.app.pages import visit


def sign_in(client, username, printed):
    typed = {"username": username, "password": printed.stdout.split()[-1]}
    return visit(client, "/sign-in").press("Sign in", typed)


def test_an_instructor_and_their_course_from_the_command_line(frontier, app, client):
    added = frontier("user add-instructor Lecturer")
    frontier("course create AI-1 --instructor lecturer --time-zone europe/oslo")
    assert "ai-1 · instructor" in sign_in(client, "lecturer", added).text
    assert "ai-1" in frontier("course list").stdout
    reset = frontier("user reset-password lecturer")
    assert "Your courses" not in visit(client, "/").text
    assert "Your courses" in sign_in(app.test_client(), "lecturer", reset).text


def test_a_course_without_an_instructor_has_a_code_for_one(frontier, client, person):
    code = frontier("course create ai").stdout.split("enter ")[1].split()[0]
    page = visit(client, f"/join/{code}")
    assert "New assessment" in page.press("Create the account and join", person).text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("course create ai", "already a course"),
        ("course create a/b", "as in a-b"),
        ("course create new --time-zone Mars", "no time zone called Mars"),
        ("course create new --instructor nobody", "no account called nobody"),
        ("user reset-password nobody", "no account called nobody"),
        ("regrade ai final", "It has midterm"),
        ("regrade ai midterm --task 3", "only 2 tasks"),
    ],
)
def test_bad_input_gives_one_line(frontier, school, line, words):
    school.set_exam()
    result = frontier(line)
    [error] = result.stderr.splitlines()
    assert words in error
    assert result.exit_code == 1


def test_a_dry_run_lists_what_a_regrade_then_changes(frontier, school, db):
    student = school.add()
    attempt_id = school.sit(school.set_exam(), student)
    db.get(Marking, marked_task(db, attempt_id, 2).mark_id).score = Fraction(1, 2)
    db.commit()
    for _ in range(2):
        tried = " ".join(frontier("regrade ai midterm --dry-run").stdout.split())
        assert f"{student.name} 2 3 6 raised 1 of 2 marks would change" in tried
    assert "Changed 1 of 2" in frontier("regrade ai midterm").stdout
    assert "Changed 0 of 2" in frontier("regrade ai midterm").stdout
