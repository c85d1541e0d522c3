"""Choosing what to practise, going on to the next question, and the progress page."""

from datetime import datetime, timedelta
from functools import partial
from random import Random

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, refuse_during_an_exam
from app.accounts.browsers import expect_a_start
from app.assessments.variants import profile_of
from app.attempts.own import own_outline, own_practice
from app.attempts.starting import begin_questions, chosen_level
from app.models import Attempt, now
from app.practice import rules as search_rules
from app.practice.mastery import MOST_FROM_EASY, progress_of
from app.practice.series import Series, all_series, fresh_question, resumed
from app.practice.syllabus import kinds, kinds_by_title, topics
from app.refusal import Refusal
from app.web import db, see, visitor
from grader.question import Level

pages = Blueprint("practice", __name__)
pages.before_request(refuse_during_an_exam)

REDO = "Redo: "


@pages.app_template_filter()
def from_now(moment: datetime) -> str:
    hours = max(round((moment - now()) / timedelta(hours=1)), 1)
    number, unit = (hours, "hour") if hours < 20 else (max(round(hours / 24), 1), "day")
    return f"in {number} {unit}{'s' * (number > 1)}"


def _page(template: str, **more: object) -> str:
    expect_a_start()
    progress = progress_of(db(), visitor())
    return render_template(template, progress=progress, topics=topics(), kinds=kinds(), **more)


@pages.get("/practice")
@allow("anyone")
def index() -> str:
    options = search_rules.rules_on_offer()
    return _page("practice/index.html", options=options, chosen=search_rules.chosen(options))


@pages.get("/progress")
@allow("anyone")
def progress() -> str:
    return _page("practice/progress.html", most_from_easy=MOST_FROM_EASY)


@pages.post("/practice/rules")
@allow("anyone")
def rules() -> ResponseReturnValue:
    search_rules.choose(request.form["rules"])
    return see(url_for(".index", _anchor="rules"))


@pages.post("/practice")
@allow("anyone")
def start() -> ResponseReturnValue:
    series = all_series().get(request.form["series"]) or abort(400)
    return _ask(series, chosen_level())


def _ask(series: Series, level: Level | None) -> ResponseReturnValue:
    progress, profile = progress_of(db(), visitor()), search_rules.rules_in_use()
    kind = series.next_kind(progress, Random())
    if kind is None:
        flash("That is all for now: nothing more is due for review.")
        return see(url_for(".progress"))
    question = partial(series.question, kind, level, progress, profile)
    return begin_questions(series.title_at(level), [(question, None)], profile)


@pages.post("/attempts/<attempt_id>/next")
@allow("visitor")
def go_on(attempt_id: str) -> ResponseReturnValue:
    """The next question of the attempt's series or, if it has none, another of its kind."""
    attempt = own_practice(attempt_id)
    task = attempt.tasks[0]
    found = resumed(attempt.title, task.level) or resumed(task.title, task.level)
    return _ask(*found) if found else see(url_for(".index"))


@pages.post("/attempts/<attempt_id>/redo")
@allow("visitor")
def redo(attempt_id: str) -> ResponseReturnValue:
    """New instances of the tasks that lost points, each aimed at the mistakes made in it."""
    attempt = own_outline(attempt_id)
    if not attempt.finished_at or not attempt.shows_solutions:
        abort(404)
    profile = profile_of(db().get_one(Attempt, attempt_id))
    questions = [
        (partial(fresh_question, task.misconceptions, kind, task.level, profile), task.points)
        for task in attempt.tasks
        if task.points and task.share != 1 and (kind := kinds_by_title().get(task.title))
    ]
    if not questions:
        raise Refusal("This attempt has no mistakes to redo.")
    return begin_questions(REDO + attempt.title.removeprefix(REDO), questions, profile)
