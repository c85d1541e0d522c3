"""The explorer's pages. A script asks for the same page again after each edit."""

from collections.abc import Callable
from functools import cache, partial
from random import randint
from urllib.parse import quote, urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from app.access import allow, refuse_during_an_exam
from app.assessments.sitting import BEING_SAT
from app.courses.catalog import courses_taught
from app.explorer import background, worker
from app.explorer.forms import FORMS, MAX_SEED, ViewForm
from app.explorer.scene import Scene
from app.explorer.solving import TEMPLATE, Outcome, explore, refused
from app.models import Attempt
from app.web import db, visitor
from grader.solver.jobs.values import InputError

pages = Blueprint("explorer", __name__, url_prefix="/explore")

_SLOW_TO_OPEN = "tictactoe"
_TIMED_EXAM = select(Attempt.id).where(BEING_SAT, Attempt.deadline.is_not(None)).limit(1)


@allow("anyone")
@worker.place()
def show(view: str) -> ResponseReturnValue:
    refuse_during_an_exam()
    form = FORMS[view].from_address(request.args)
    outcome = _outcome(view, form)
    if outcome.example:
        form["text"].data = outcome.example
    address = partial(_address, view, form)
    return render_template(
        "explorer/page.html",
        views=FORMS,
        view=view,
        form=form,
        outcome=outcome,
        address=address,
        here=address(text="") if outcome.example else address(),
        may_set_task=view == "graph" and _is_teaching(),
        new_seed=randint(2, MAX_SEED),
    ), outcome.status


for _view in FORMS:
    pages.add_url_rule(f"/{_view}", view_func=show, defaults={"view": _view})


@pages.errorhandler(worker.Busy)
def busy(_error: worker.Busy) -> ResponseReturnValue:
    """As cheap as a page can be. It reloads its address, which holds all that was typed."""
    return render_template("explorer/busy.html"), 429, {"Refresh": str(randint(1, 3))}


def _outcome(view: str, form: ViewForm) -> Outcome:
    if not form.validate():
        return Outcome(422, problem=form.first_problem())
    if view == "experiment":
        try:
            return Outcome(200, _render(background.so_far(form.data)))
        except InputError as error:
            return refused(error)
    if not request.args:
        return _opening(view)
    who = visitor()
    may_solve_own = bool(who and who.username) or not db().scalar(_TIMED_EXAM)
    db().commit()  # the wait must not keep a connection
    return worker.run(partial(explore, view, form.data, may_solve_own))


@cache
def _opening(view: str) -> Outcome:
    """What a view first shows is the same for everyone, and with one exception is quickly made."""
    if view == _SLOW_TO_OPEN:
        db().commit()
        return worker.run(_opener(view))
    outcome = _opener(view)(_render)
    # While the visitor reads, the explorer's process starts, and fills its caches for that one.
    worker.in_a_thread(partial(worker.run, _opener(_SLOW_TO_OPEN)))
    return outcome


def _opener(view: str) -> Callable[..., Outcome]:
    return partial(explore, view, FORMS[view].from_address({}).data, False)


def _render(scene: Scene) -> str:
    return render_template(TEMPLATE, scene=scene)


def _is_teaching() -> bool:
    who = visitor()
    return bool(who and who.username and courses_taught(db(), who.id))


def _address(view: str, form: ViewForm, **changes: object) -> str:
    query = urlencode(form.query(**changes), quote_via=quote)
    return url_for("explorer.show", view=view) + (query and f"?{query}")
