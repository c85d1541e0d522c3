"""The clock, extra time, and what is released when."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from app import housekeeping
from app.assessments import sitting
from app.assessments.extra_time import Grant, allow
from app.assessments.schedule import schedule_of
from app.models import Attempt, now
from tests.app.pages import visit


@pytest.fixture
def student(school):
    return school.add()


@pytest.fixture
def start(school, student):
    def start(exam):
        return visit(school.browser(student), school.url_of(exam)).press(f"Start the {exam.mode}")

    return start


@pytest.fixture
def give(school, student):
    def give(exam, **typed):
        page = visit(school.browser(school.instructor), f"{school.url_of(exam)}/time/{student.id}")
        return page.press("Save the extra time", typed)

    return give


def attempt_url(task):
    return task.path.partition("/tasks")[0]


def clock(task):
    return task.client.get(f"{attempt_url(task)}/clock").json


def minutes_left(task):
    return round(clock(task)["seconds"] / 60)


def points(school, exam, student):
    url = f"{school.url_of(exam)}/students/{student.id}"
    return visit(school.browser(school.instructor), url).text.rpartition("Total")[2].strip()


def right_cost(task, question_of):
    return {"part-cost": question_of(task).key["cost"]}


def test_a_lost_reply_to_the_start_does_not_use_up_the_attempt(school, student, db):
    front = visit(school.browser(student), school.url_of(school.set_exam(attempts=2)))
    first, second = front.press("Start the exam"), front.press("Start the exam")
    assert first.path == second.path == front.reload().follow("Continue").path
    first.press("Review").press("Hand in")
    assert "handed in" in front.press("Start the exam").text
    assert len(db.scalars(select(Attempt)).all()) == 1


def test_a_start_that_is_put_off_shows_nothing_early(school, student, wait):
    exam = school.set_exam(opens_at=now() + timedelta(minutes=2))
    front = visit(school.browser(student), school.url_of(exam))
    assert "not opened yet" in front.text
    assert "Start the exam" not in front.text
    wait(minutes=3)
    stale = front.reload()
    later = {"opens_at": f"{now() + timedelta(minutes=15):%Y-%m-%dT%H:%M}"}
    settings = visit(school.browser(school.instructor), f"{school.url_of(exam)}/settings")
    settings.press("Save the settings", later)
    assert "not opened yet" in stale.press("Start the exam").text
    wait(minutes=15)
    assert "Task 1 of 2" in stale.press("Start the exam").text


def test_the_clock_hands_in_saved_answers_with_the_browser_gone(
    school, start, db, wait, question_of
):
    task = start(school.set_exam())
    task.autosave(right_cost(task, question_of))
    wait(minutes=59)
    assert not housekeeping.do_a_round(db)
    wait(minutes=2)
    assert housekeeping.do_a_round(db)
    attempt = db.scalars(select(Attempt)).one()
    assert attempt.timed_out
    assert attempt.finished_at == attempt.deadline
    assert "You answered 1 of 2 tasks" in task.reload().text


def test_what_is_on_its_way_at_the_deadline_counts_and_nothing_later(school, start, wait):
    task = start(school.set_exam())
    wait(seconds=clock(task)["seconds"] + 1)
    assert task.autosave({"part-cost": "1"}).json["state"] == "saved"
    wait(seconds=5)
    assert task.autosave({"part-cost": "2"}, sequence=2).json["state"] == "closed"
    assert "latest changes were not saved" in task.press("Save", {"part-cost": "3"}).text


def test_a_late_starter_is_warned_and_ends_at_the_closing_time(school, student, start, wait):
    exam = school.set_exam()
    wait(minutes=100)
    assert "less than the full time" in visit(school.browser(student), school.url_of(exam)).text
    assert minutes_left(start(exam)) == 20


def test_time_given_during_the_exam_reaches_the_open_page(school, start, give, wait):
    exam = school.set_exam()
    task = start(exam)
    wait(minutes=20)
    assert "now has 10 more min" in give(exam, minutes="10").text
    assert minutes_left(task) == 50


def test_the_closing_time_does_not_cut_extra_time_short(school, start, give):
    exam = school.set_exam(closes_at=now() + timedelta(minutes=65))
    give(exam, multiplier="1,5")
    assert minutes_left(start(exam)) == 90


def test_time_given_after_the_end_reopens_the_attempt_for_that_long(
    school, student, start, give, wait, question_of
):
    exam = school.set_exam()
    task = start(exam)
    wait(hours=5)
    assert clock(task)["finished"]
    assert points(school, exam, student) == "0 / 19"
    give(exam, minutes="10")
    assert minutes_left(task) == 10
    task = task.reload().press("Save", right_cost(task, question_of))
    task.press("Review").press("Hand in")
    assert points(school, exam, student) != "0 / 19"


def test_an_attempt_handed_in_by_its_student_reopens_only_on_request(school, start, give, wait):
    exam = school.set_exam()
    task = start(exam)
    task.press("Review").press("Hand in")
    give(exam, minutes="5")
    assert clock(task)["finished"]
    wait(hours=3)
    assert "reopening it takes more minutes" in give(exam, reopen="y").text
    give(exam, minutes="20", reopen="y")
    assert minutes_left(task) == 15


def test_a_multiplier_with_nothing_to_multiply_is_refused(school, give):
    assert "no time to multiply" in give(school.set_exam(minutes=None), multiplier="2").text


def test_more_days_keep_the_time_of_day_when_the_clocks_change(school, student, db):
    school.course.time_zone = "Europe/Helsinki"
    exam = school.set_exam(closes_at=datetime(2023, 10, 25, 15, tzinfo=UTC))
    allow(db, exam, student, Grant(days=7), "test")
    closes = schedule_of(db, exam).terms(student.id).closes_at
    assert f"{closes.astimezone(school.course.zone):%d %b %H:%M}" == "01 Nov 18:00"


def test_closing_early_is_undone_by_a_later_closing_time(school, start, wait):
    exam, staff = school.set_exam(), school.browser(school.instructor)
    task = start(exam)
    visit(staff, school.url_of(exam)).press("Close it now")
    wait(seconds=10)
    housekeeping.do_a_round(school.db)
    assert clock(task)["finished"]
    visit(staff, f"{school.url_of(exam)}/settings").press("Save the settings", {"closes_at": ""})
    assert minutes_left(task) == 60


def test_results_wait_until_nobody_can_still_be_sitting(school, student, db, wait):
    exam, late, client = school.set_exam(), school.add(), school.browser(student)
    allow(db, exam, late, Grant(days=1), "test")
    result = f"/attempts/{school.sit(exam, student)}"
    pages = (result, f"{result}/tasks/1", "/history", school.url, school.url_of(exam))

    def shown():
        texts = [visit(client, url).text for url in pages]
        return [any(w in text for w in ("/ 19", "of 19 p", "Worked solution")) for text in texts]

    wait(hours=3)
    assert not any(shown())
    school.sit(exam, late, hand_in=False)
    assert not any(shown())
    wait(minutes=61)
    housekeeping.do_a_round(db)
    assert all(shown())


def test_scores_can_be_released_without_solutions(school, student, app):
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    exam = school.set_exam(release_scores="hand-in", release_solutions="withheld")
    client, url = school.browser(student), f"/attempts/{school.sit(exam, student, right=[1])}"
    page = visit(client, f"{url}/tasks/1")
    assert page.path == url
    assert "13 of 19 points" in page.text
    assert client.post(f"{url}/tasks/1/another", data={"ticket": "t"}).status_code == 404


def test_during_an_exam_the_account_gets_no_marks_solutions_or_hints(
    school, student, start, short_quiz
):
    client, quiz = school.browser(student), school.set_exam(mode="quiz")
    result = f"/attempts/{school.sit(quiz, student)}"
    home = visit(client, "/")
    practice = home.press("Start the quiz")
    task = start(school.set_exam())

    for url in (result, f"{result}/tasks/1", practice.path, "/history"):
        assert "You are sitting an exam" in visit(client, url).text
    assert home.press("Start the quiz").status == practice.autosave({}).status_code == 403
    assert "/ 19" not in visit(client, school.url).text + visit(client, school.url_of(quiz)).text

    assert "tutor" not in task.text
    assert "Explore" not in task.text
    assert "Check this task" not in task.text
    for pressed in ({"check": "anyway"}, {"tutor": "on", "ask": "trace.1.answer"}):
        assert task.press("Save", pressed).text == task.text

    task.press("Review").press("Hand in")
    assert "Worked solution" in visit(client, f"{result}/tasks/1").text


def test_the_live_view_shows_who_has_started_saved_and_finished(school, student, start):
    exam, done, absent = school.set_exam(), school.add(), school.add()
    school.sit(exam, done)
    start(exam).autosave({"part-cost": "1", "seconds": "42"})
    page = visit(school.browser(school.add("assistant")), f"{school.url_of(exam)}/live")
    assert "Not started1 Working1 Handed in1" in page.text
    for who, state in ((student, "Working"), (done, "Handed in"), (absent, "Not started")):
        assert f"{who.name} {state}" in page.text
    saved = page.follow(student.name).follow("Trace A*")
    assert "saved so far" in saved.text
    assert "Worked solution" not in saved.text


def test_more_time_never_reopens_an_attempt_whose_solutions_were_opened(school, start, give, wait):
    exam, staff = school.set_exam(), school.browser(school.instructor)
    task, _ = start(exam), school.sit(exam, school.add(), hand_in=False)
    visit(staff, school.url_of(exam)).press("Close it now")
    wait(seconds=10)
    visit(staff, f"{school.url_of(exam)}/gradebook")
    assert "Worked solution" in task.reload().text

    settings = visit(staff, f"{school.url_of(exam)}/settings")
    assert "1 of 2 reopened" in settings.press("Save the settings", {"closes_at": ""}).text
    visit(staff, f"{school.url_of(exam)}/live").press("Extend it for everyone")
    assert "stays handed in" in give(exam, minutes="10").text
    assert clock(task)["finished"]
    assert "can work until" in give(exam, minutes="10", reopen="y").text


def test_a_grant_that_is_of_no_use_says_so(school, give, wait):
    exam = school.set_exam()
    wait(days=3)
    assert "still cannot start" in give(exam, days="1").text
    assert "can sit it until" in give(exam, days="4").text


def test_after_an_outage_one_action_gives_everyone_the_time_back(school, student, db, wait):
    exam = school.set_exam(closes_at=now() + timedelta(minutes=70))
    done, ran_out, working = (school.add() for _ in range(3))
    attempts = {done: school.sit(exam, done), ran_out: school.sit(exam, ran_out, hand_in=False)}
    allow(db, exam, working, Grant(minutes=30), "test")
    attempts[working] = school.sit(exam, working, hand_in=False)
    wait(minutes=80)
    housekeeping.do_a_round(db)

    live = visit(school.browser(school.instructor), f"{school.url_of(exam)}/live")
    assert "1 of 1 reopened" in live.press("Extend it for everyone", {"minutes": "25"}).text
    left = {
        who: school.browser(who).get(f"/attempts/{a}/clock").json for who, a in attempts.items()
    }
    assert left[done]["finished"]
    assert [round(left[who]["seconds"] / 60) for who in (ran_out, working)] == [25, 35]
    assert "Start the exam" in visit(school.browser(student), school.url_of(exam)).text


def test_after_an_outage_over_the_deadline_results_wait_an_hour(school, start, wait):
    task = start(school.set_exam())
    wait(hours=3)
    assert "Your answers are handed in" in task.reload().text
    wait(minutes=61)
    assert "Worked solution" in task.reload().text


def test_a_student_who_is_dropped_while_working_stays_in_view(school, student, start, db):
    exam = school.set_exam()
    start(exam)
    student.dropped = True
    db.commit()
    live = visit(school.browser(school.instructor), f"{school.url_of(exam)}/live")
    assert f"{student.name} (dropped) Working" in live.text


def test_time_given_in_the_instant_of_a_start_counts(school, student, start, give, monkeypatch):
    exam, obstacle = school.set_exam(), sitting.obstacle

    def interrupted(*arguments):
        monkeypatch.setattr(sitting, "obstacle", obstacle)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(give, exam, minutes="10").result()
        return obstacle(*arguments)

    housekeeping.do_a_round(school.db)
    monkeypatch.setattr(sitting, "obstacle", interrupted)
    assert minutes_left(start(exam)) == 70


def test_everyones_minutes_are_exact_and_leave_an_old_exam_closed(school, start, give, wait):
    exam = school.set_exam(minutes=None, closes_at=now() + timedelta(minutes=60))
    give(exam, minutes="30")
    task, live = (
        start(exam),
        visit(school.browser(school.instructor), f"{school.url_of(exam)}/live"),
    )
    wait(minutes=80)
    live.press("Extend it for everyone", {"minutes": "10"})
    assert minutes_left(task) == 20
    task.press("Review").press("Hand in")
    wait(days=3)
    assert "Nobody's time is running" in live.press("Extend it for everyone").text
