"""The pages on which an instructor makes a task of their own graph."""

from dataclasses import replace

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, TextAreaField
from wtforms.validators import DataRequired

from app.access import allow, assessment, author, refuse_during_an_exam
from app.assessments import editing, task_editor
from app.assessments.own_graph_review import review
from app.assessments.variants import profile_of
from app.courses.catalog import courses_taught
from app.forms import Form, choice, text
from app.quizzes import read_quiz
from app.quizzes.own_graph import KINDS, tidy
from app.refusal import Refusal
from app.web import db, see, user
from generators.catalog import find_kind

pages = Blueprint("own_graph", __name__)

EXAMPLE = "S -> A: 3\nS -> B: 1\nB -> A: 1\nA -> G: 4\nh: S=5, A=4, B=4, G=0"


class OwnGraphForm(Form):
    graph = TextAreaField(
        "Edge list",
        [DataRequired("Type or paste an edge list.")],
        filters=[lambda typed: tidy(typed or "")],
        description="One edge a line: S -> A: 3, or S -- A: 3 for both ways. The search goes "
        "from S to G, unless lines such as start: A and goal: F say otherwise.",
        render_kw={"rows": 12, "spellcheck": "false", "placeholder": EXAMPLE},
    )
    kind = choice("Kind", {kind: find_kind(kind).title for kind in KINDS}, default="astar-trace")
    points = text("Points", True, default="10", render_kw={"inputmode": "decimal"})
    replaces = HiddenField(filters=[lambda typed: tidy(typed or "")])


@pages.get("/own-graph")
@allow("visitor")
def choose() -> str:
    """Where the explorer's graph is to go."""
    refuse_during_an_exam()
    open_to_change = {
        course: [
            each
            for each in editing.assessments_of(db(), course)
            if not editing.is_fixed(db(), each)
        ]
        for course in courses_taught(db(), user().id)
    }
    carried = {name: request.args.get(name) for name in ("graph", "kind")}
    return render_template("assessments/own_graph_for.html", places=open_to_change, carried=carried)


@pages.route("/courses/<course>/assessments/<assessment>/own-graph", methods=["GET", "POST"])
@allow("instructor")
def edit() -> ResponseReturnValue:
    """A new task, or with `?task=3` one that is there."""
    rows = task_editor.rows_of(read_quiz(assessment().quiz))
    number = request.args.get("task", type=int)
    old = next((row for n, row in enumerate(rows, 1) if n == number and "graph" in row), None)
    if number is not None and not old and request.method == "GET":
        abort(404)
    carried = {name: request.args[name] for name in ("graph", "kind") if name in request.args}
    form = OwnGraphForm(data={**old, "replaces": old["graph"]} if old else carried)
    found, is_unseen = None, False
    if form.validate_on_submit() if form.is_submitted() else form.graph.data:
        kind = form.kind.data if form.kind.data in KINDS else form.kind.default
        graph = form.graph.data or ""
        with form.showing_refusals():
            found = review(kind, graph, profile_of(assessment()))
            # What is saved must be what the page has shown.
            is_unseen = "save" in request.form and tidy(request.form["save"]) != f"{kind}\n{graph}"
            if "save" in request.form and not is_unseen:
                if number is not None and (not old or old["graph"] != form.replaces.data):
                    raise Refusal("The tasks have changed meanwhile. Open this one again.")
                row = {"kind": kind, "points": form.points.data or "", "graph": graph}
                return _save(rows, number or len(rows) + 1, row)
    return render_template(
        "assessments/own_graph.html",
        form=form,
        number=number,
        review=found,
        is_unseen=is_unseen,
        is_fixed=editing.is_fixed(db(), assessment()),
    )


def _save(rows: list[task_editor.Row], number: int, row: task_editor.Row) -> ResponseReturnValue:
    tasks = task_editor.tasks_of([*rows[: number - 1], row, *rows[number:]])
    quiz = replace(read_quiz(assessment().quiz), tasks=tasks)
    editing.set_tasks(db(), assessment(), quiz, author())
    flash(f"Task {number} is saved. Every student gets this same graph.")
    return see(url_for("assessments.tasks"))
