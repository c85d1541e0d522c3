"""The way from a new course to released results, and the signposts on it."""

from datetime import UTC, datetime
from typing import get_args

import pytest
from sqlalchemy import select

from app.assessments import extra_time
from app.courses import rules
from app.models import Assessment, Course
from grader.solver import rules as solver
from tests.app.pages import visit


@pytest.fixture
def staff(school):
    return school.browser(school.instructor)


def test_three_forms_make_a_timed_exam_under_changed_rules(staff, db):
    course = {"title": "Intro", "time_zone": "America/Los_Angeles", "profile": "berkeley"}
    page = visit(staff, "/new-course").press(
        "Create the course", course | {"ties": "fifo", "prune_on_equal": "False"}
    )
    times = {"opens_at": "2090-01-09T09:00", "closes_at": "2090-01-09T08:00", "minutes": "90"}
    page = page.follow("New assessment").press("Create it", {"title": "Final"} | times)
    assert "It must close after it opens" in page.text
    page = page.press("Create it", {"closes_at": "2090-01-09T11:00"}).press("Publish")
    assert "CS188. Ties: The oldest entry first. Alpha-beta cuts off: Only at α > β" in page.text
    exam = db.scalars(select(Assessment)).one()
    assert exam.overrides == {"ties": "fifo", "prune_on_equal": False}
    assert (exam.published, exam.minutes) == (True, 90)
    assert exam.closes_at == datetime(2090, 1, 9, 19, tzinfo=UTC)
    visit(staff, "/courses/intro/settings").press("Save the settings")
    assert db.scalar(select(Course.overrides).filter_by(name="intro")) == exam.overrides


def test_every_rule_has_its_words():
    assert (tuple(rules.RULES), set(rules.PROFILES)) == (solver.COURSE_RULES, set(solver.PROFILES))
    named = {"repeats": solver.Repeats, "goal_test": solver.GoalTest}
    named |= {"ties": solver.Ties, "beam": solver.Beam}
    for key, rule in rules.RULES.items():
        assert set(rule.values) == set(get_args(named[key]) if key in named else (True, False))


def test_the_rules_in_force_name_the_searches_only_where_they_differ():
    found = rules.in_force(solver.Profile("aima", {"repeats": "none", "negative_marking": True}))
    assert found["Repeated states"] == ["No check (tree search)"]
    assert found["Goal test"] == [
        "When a child is made: breadth-first",
        "When a path is taken: depth-first, uniform cost, greedy, A*",
    ]
    assert found["A wrong true or false"] == ["Costs half of a right one"]
    assert rules.in_force(solver.Profile("mit"))["Beam search"] == ["Prune level by level"]


def test_codes_come_with_a_warning_where_students_cannot_reach_the_address(school, staff):
    for path in ("people", "people/codes"):
        assert "works only on this computer" in staff.get(f"{school.url}/{path}").text
    cookie = staff.get_cookie(school.app.config["SESSION_COOKIE_NAME"])
    staff.set_cookie(cookie.key, cookie.value, domain="exams.example.edu")
    page = staff.get(f"{school.url}/people/codes", base_url="http://exams.example.edu").text
    assert "Personal codes" in page
    assert "works only on this computer" not in page


def test_a_preview_leads_back_to_its_assessment(school, staff):
    overview = visit(staff, f"{school.url_of(school.set_exam())}/overview")
    preview = overview.press("Preview as a student")
    assert preview.press("Leave it").path == overview.path
    result = preview.press("Review").press("Hand in")
    assert result.follow("Leave the preview").path == overview.path


def test_the_home_page_offers_only_the_exam_while_it_is_sat(school):
    student = school.add()
    attempt_id = school.sit(school.set_exam(), student, hand_in=False)
    home = visit(school.browser(student), "/")
    assert [button["text"] for button in home.buttons] == ["Sign out"]
    assert attempt_id in home.follow("Continue").path


def test_withheld_results_are_released_but_wait_for_extra_time(school, staff, db, wait):
    exam = school.set_exam(release_scores="withheld", release_solutions="withheld")
    early, late = school.add(), school.add()
    attempt_id = school.sit(exam, early)
    extra_time.allow(db, exam, late, extra_time.Grant(minutes=30), "test")
    wait(minutes=125)
    page = visit(staff, f"{school.url_of(exam)}/overview").press("Release the scores and solutions")
    assert "The results wait for those who have extra time" in page.text
    result = visit(school.browser(early), f"/attempts/{attempt_id}")
    assert "19 of 19" not in result.text
    wait(minutes=30)
    assert "19 of 19" in result.reload().text
    assert "wait for" not in page.reload().text


def test_a_result_leads_to_practice_on_a_weak_topic(school):
    student, exam = school.add(), school.set_exam(release_scores="hand-in")
    result = visit(school.browser(student), f"/attempts/{school.sit(exam, student, right=[1])}")
    assert "Practise: Best-first search" not in result.text
    assert "Practice: Heuristics" in result.press("Practise: Heuristics").text
