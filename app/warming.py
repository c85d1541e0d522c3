"""Importing and compiling at start what a page's first visitor would otherwise wait for."""

from contextlib import suppress

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from app.access import load_visitor
from app.attempts import drafts, outlines
from app.courses.catalog import courses_of
from app.notes.examples import first_example
from app.notes.texts import notes
from app.practice.evidence import answers_of
from app.quizzes import built_in_quizzes
from app.web import connection, db
from generators.catalog import STANDARD, generate
from grader.codec import dump_question, load_question

STUDENTS_TEMPLATES = (
    *("base", "controls", "forms", "home", "assessments/front", "assessments/terms"),
    *("courses/base", "courses/for_students", "accounts/", "attempts/", "joining/"),
    *("explorer/", "notes/", "practice/", "question/"),
)
NOBODY = 0  # no user's id


def warm_up(app: Flask) -> None:
    for name in app.jinja_env.list_templates():
        if name.startswith(STUDENTS_TEMPLATES):
            app.jinja_env.get_template(name)
    load_question(dump_question(generate("ghf-values", 0)))
    built_in_quizzes()
    for note in notes().values():
        first_example(note, STANDARD)
    # A database that is away just now must not keep the server from starting.
    with app.app_context(), suppress(SQLAlchemyError):
        load_visitor("")
        drafts.find_task(connection(), "", "", 1)
        outlines.find_outline(db(), NOBODY, "")
        outlines.unfinished(db(), NOBODY, 1)
        answers_of(db(), NOBODY)
        courses_of(db(), NOBODY)
