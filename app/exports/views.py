"""Exporting scores: choose, review who is left out, download."""

from io import BytesIO

from flask import Blueprint, g, render_template, request, send_file
from flask.typing import ResponseReturnValue

from app.access import allow, course
from app.exports.exporting import Options, prepare, template_for
from app.exports.forms import FORMAT_NAMES, ExportForm
from app.rosters.uploads import raise_request_limit
from app.web import db

pages = Blueprint("exports", __name__)
pages.url_value_preprocessor(raise_request_limit)

# Stated here, since Windows may have .csv registered as an Excel type.
TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
COLUMN = "column-"  # starts the name of the field that places an assessment in the template


@pages.route("/courses/<course>/export", methods=["GET", "POST"])
@pages.route("/courses/<course>/assessments/<assessment>/export", methods=["GET", "POST"])
@allow("staff")
def choose() -> ResponseReturnValue:
    form = ExportForm()
    if form.validate_on_submit():
        form.carry(form.template)
        with form.showing_refusals():
            return _review_or_send(form)
    return render_template("exports/choose.html", form=form), 422 if form.errors else 200


def _review_or_send(form: ExportForm) -> ResponseReturnValue:
    template = template_for(form.format.data, form.carried) if form.file_name.data else None
    columns = {k.removeprefix(COLUMN): v for k, v in request.form.items() if k.startswith(COLUMN)}
    is_percent = form.scale.data == "percent"
    options = Options(form.format.data, is_percent, form.zeros.data, template, columns)
    export = prepare(db(), course(), g.get("assessment"), options)
    if request.form.get("step") == "download":
        kind = TYPES[export.file_name.rpartition(".")[2]]
        return send_file(BytesIO(export.write()), kind, True, export.file_name)
    return render_template(
        "exports/review.html",
        form=form,
        export=export,
        format_name=FORMAT_NAMES[options.format],
        template=template,
        column_field=COLUMN,
    )
