"""Questions as HTML. This knows blocks, figures and fields, and never a kind of question.

The markup is in `templates/question`, and its style in `static/css/question.css`.
"""

from flask import Flask

from app.rendering.forms import MORE_ROWS, SPARE_ROWS
from app.rendering.svg import svg
from app.rendering.text import part_letter, prose, unbroken
from grader.misconceptions import MISCONCEPTIONS
from grader.numbers import rounded
from grader.reading import MAX_ROWS, describe


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        points=rounded, svg=svg, letter=part_letter, unbroken=unbroken, prose=prose
    )
    app.jinja_env.globals.update(
        describe=describe,
        MISCONCEPTIONS=MISCONCEPTIONS,
        MAX_ROWS=MAX_ROWS,
        MORE_ROWS=MORE_ROWS,
        SPARE_ROWS=SPARE_ROWS,
    )
