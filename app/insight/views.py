"""The pages of an assessment's statistics and misconceptions."""

from fractions import Fraction

from flask import Blueprint, abort, render_template, request

from app.access import allow, assessment
from app.assessments.release import released
from app.insight import advice, misconceptions
from app.insight.summary import summarise
from app.marks.gradebook import gradebook
from app.rendering.feedback import report
from app.web import db

pages = Blueprint("insight", __name__, url_prefix="/courses/<course>/assessments/<assessment>")
pages.add_app_template_filter(Fraction, "fraction")


@pages.get("/insight")
@allow("staff")
def overview() -> str:
    book = gradebook(db(), assessment())
    return render_template(
        "insight/overview.html",
        book=book,
        summary=summarise(book),
        topics=misconceptions.by_topic(misconceptions.findings(book.counted).values()),
        is_released=released(db(), assessment()).solutions,
        advice=advice,
    )


@pages.get("/insight/<code>")
@allow("staff")
def example(code: str) -> str:
    """The template gets the question and the grader's own mark, and nothing about the student."""
    counted = gradebook(db(), assessment()).counted
    finding = misconceptions.findings(counted).get(code) or abort(404)
    shown = {}
    if found := misconceptions.example(db(), finding, request.args.get("example", 1, int) - 1):
        position, task = found
        question = task.question
        shown = {
            "position": position + 1,
            "question": question.view(),
            "report": report(question, task.answers, task.mark, task.points),
        }
    return render_template(
        "insight/example.html",
        code=code,
        students=finding.students,
        examples=len(finding.cases),
        class_size=len(counted),
        **shown,
    )
