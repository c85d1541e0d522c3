"""The forms for printing sheets and for finding one."""

from wtforms import BooleanField, SelectField, SelectMultipleField, TextAreaField

from app.forms import Form, choice, radios, text, whole
from app.paper.plan import MOST

PAPERS = {"a4": "A4", "letter": "Letter"}


class PrintForm(Form):
    kind = radios(
        "What to print",
        {
            "student": "A sheet of their own for each student, with their name on it",
            "copy": "Numbered copies, all different, with lines for a name",
            "version": "Versions A, B, C, to photocopy",
        },
        default="student",
    )
    on_paper = BooleanField("Only those who sit it on paper", default=True)
    section = SelectField("Section", default="")
    order = choice("Order", {"name": "By name", "section": "By section, then name"}, default="name")
    count = whole("How many", 1, MOST["copy"], default=3)
    first = whole("Starting from number", 1, MOST["copy"], default=1)
    paper = choice("Paper", PAPERS, default="a4")
    keys = choice(
        "Keys, in a file of their own",
        {"compact": "Answers and points", "solutions": "With worked solutions", "none": "None"},
        default="compact",
    )
    large_print = BooleanField("Large print")
    file_each = BooleanField("A file for each sheet, in place of one for the print shop")


class SeatsForm(Form):
    sections = SelectMultipleField("Whole sections")
    students = TextAreaField(
        "Single students",
        description="A number, address or name on each line. Rows of a spreadsheet will do.",
        render_kw={"rows": 5, "spellcheck": "false", "autocapitalize": "none"},
    )


class SheetCodeForm(Form):
    code = text(
        "The sheet's code",
        needed=True,
        description="Type it, or scan the QR code on any of its pages.",
        render_kw={"autofocus": True, "autocomplete": "off", "spellcheck": "false"},
    )


class WhoseForm(Form):
    student = text(
        "Student",
        needed=True,
        most=800,
        description="Their number, address or name.",
        render_kw={"autofocus": True, "autocomplete": "off", "list": "students"},
    )
