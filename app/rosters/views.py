"""Importing a roster: upload, preview, confirm."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, author, course
from app.rosters.encodings import encoding_name
from app.rosters.forms import PreviewForm, UploadForm, top_of
from app.rosters.importing import import_roster, plan_import
from app.rosters.matching import described, identifiers
from app.rosters.reading import read_layout, read_roster
from app.rosters.uploads import raise_request_limit
from app.web import db, see

pages = Blueprint("rosters", __name__)
pages.url_value_preprocessor(raise_request_limit)
pages.add_app_template_filter(described)


@pages.route("/courses/<course>/roster", methods=["GET", "POST"])
@allow("instructor")
def upload() -> ResponseReturnValue:
    form = PreviewForm()
    if not form.file_name.data:
        first = UploadForm()
        if not first.validate_on_submit():
            return render_template("rosters/upload.html", form=first), 422 if first.errors else 200
        form.carry(first.file)
    return _preview(form, confirmed=request.form.get("step") == "import")


def _preview(form: PreviewForm, confirmed: bool) -> ResponseReturnValue:
    layout = plan = None
    with form.showing_refusals():
        layout = read_layout(form.carried, form.corrections)
        roster = read_roster(layout)
        if confirmed:
            link, previewed = form.link.data, form.previewed.data or ""
            with form.showing_refusals():
                done = import_roster(db(), course().id, roster, author(), link, previewed)
                flash(f"Imported {form.file_name.data}: {done.summary(link)}.")
                return see(url_for("people.index"))
        plan = plan_import(db(), course().id, roster)
        form.previewed.data = plan.fingerprint
    encoding = layout and layout.table.encoding
    page = render_template(
        "rosters/preview.html",
        form=form,
        plan=plan,
        read_as=encoding_name(encoding) if encoding else "a workbook",
        corrections=form.offer(layout) if layout else [form.encoding],
        top=top_of(layout) if layout else [],
        identifiers=identifiers,
    )
    return page, 422 if form.form_errors else 200
