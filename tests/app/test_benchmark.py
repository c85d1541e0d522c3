"""The benchmark's course, and what its entries show without any timing."""

from sqlalchemy import func, select

from app.attempts.marked import marked_tasks
from app.marks.gradebook import gradebook
from app.models import Attempt, Task
from app.quizzes import Quiz, QuizTask
from benchmarks.everything import commands, course, requests
from benchmarks.everything.pages import PAGES
from benchmarks.everything.site import Site

QUIZZES = [Quiz(title, (QuizTask("ghf-values", 6), QuizTask("admissibility", 4))) for title in "AB"]
# The explorer starts a process, and an example needs some simulated student to have slipped.
LEFT_OUT = ("explorer.show", "insight.example")


def test_every_route_and_command_has_an_entry(app):
    assert requests.without_an_entry(app) == set()
    assert commands.without_an_entry() == set()


def test_no_page_makes_more_queries_for_a_larger_class_or_a_longer_history(app, db):
    def queries():
        site = Site(app, db)
        pages = (page for page in PAGES if page.endpoint not in LEFT_OUT)
        return {(page.name, page.who): site.measure(page).queries for page in pages}

    course.found(db, 2, QUIZZES, ["ghf-values"])
    before = queries()
    course.grow(db, 30, practised=80)
    after = queries()
    assert sum(before.values()) > len(before) > 50
    assert {page: (before[page], now) for page, now in after.items() if now > before[page]} == {}


def test_a_copied_attempt_has_the_rows_and_the_total_of_its_original(app, db):
    course.found(db, 2, QUIZZES[:1], ["ghf-values"])
    course.grow(db, 6, practised=3)
    exam = Site(app, db).exam
    rows = sorted(gradebook(db, exam).rows, key=lambda row: row.member.id)

    def work(row):
        tasks = marked_tasks(db, Attempt.id == row.counted.id)
        stored = sorted((t.number, t.stored_question, t.stored_answers, t.share) for t in tasks)
        return row.counted.score, tuple(stored)

    originals = {work(row) for row in rows[:2]}
    assert len(originals) == 2
    assert {work(row) for row in rows[2:]} == originals
    assert len({task.mark_id for task in marked_tasks(db)}) == db.scalar(func.count(Task.id))
    assert len(db.scalars(select(Attempt.id).filter_by(mode="practice")).all()) == 3
