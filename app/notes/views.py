"""The pages of the topic notes."""

import re

from flask import Blueprint, abort, render_template, request, url_for
from markupsafe import Markup, escape

from app.access import allow, refuse_during_an_exam
from app.accounts.browsers import expect_a_start
from app.notes.examples import example_of, first_example
from app.notes.properties import PROPERTIES, TITLES
from app.notes.texts import notes
from app.practice.rules import rules_in_use
from app.practice.syllabus import kinds, topics
from generators.wording import listed

pages = Blueprint("notes", __name__, url_prefix="/notes")
pages.before_request(refuse_during_an_exam)
pages.add_app_template_filter(listed)


@pages.app_template_global()
def notes_url(topic: str) -> str | None:
    """None for a stored question whose topic has since been renamed."""
    return url_for("notes.show", topic=note.name) if (note := notes().get(topic)) else None


@pages.app_template_filter()
def with_powers(text: str) -> Markup:
    return Markup(re.sub(r"\^\{(.+?)\}", r"<sup>\1</sup>", str(escape(text))))


@pages.get("")
@allow("anyone")
def index() -> str:
    return render_template("notes/index.html", notes=notes().values())


@pages.get("/<topic>")
@allow("anyone")
def show(topic: str) -> str:
    note = next((note for note in notes().values() if note.name == topic), None) or abort(404)
    own_kinds = {kind: kinds()[kind].title for kind in topics()[note.topic]}
    asked, profile = request.args.get("example", ""), rules_in_use()
    expect_a_start()
    return render_template(
        "notes/note.html",
        note=note,
        kinds=own_kinds,
        example=example_of(asked, profile) if asked in own_kinds else first_example(note, profile),
        properties={TITLES[each]: PROPERTIES[each] for each in note.algorithms},
    )
