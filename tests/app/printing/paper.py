"""Making small print orders, and reading their PDFs back."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import zxingcpp
from pypdfium2 import PdfDocument

from app.printing.order import Copy, Cover, Fresh
from app.quizzes import Quiz, QuizTask, built_in_quizzes
from grader.numbers import rounded

COVER = Cover("Midterm", "Search 101", "12 March 2027", 90, "No books.")
POINTS = re.compile(r"\[([\d.]+)\]")
CODE = "7K3M-9QXD-4"


def exam(level="medium", seed="1"):
    return Fresh(replace(built_in_quizzes()["informed-search"], level=level), seed)


def quiz(*kinds, level="medium", seed="1"):
    return Fresh(Quiz("Quiz", tuple(QuizTask(kind, Fraction(6)) for kind in kinds), level), seed)


def short_copy(code=CODE, **owner):
    return Copy(quiz("ghf-values"), code, **owner)


def shares(question):
    return [rounded(6 * question.share(part)) for part in question.parts]


def plain(text):
    """Without what differs with the breaking of lines."""
    text = POINTS.sub("", text).replace("\N{NON-BREAKING HYPHEN}", "-").replace("\ufffe", "-")
    return "".join(c for c in text if not c.isspace() and c not in "\u200b\u2067\u2069")


class Text(str):
    """A reader gives a part's points in the midst of its words, so they are looked at apart."""

    @property
    def points(self):
        return POINTS.findall(self)

    def __contains__(self, words):
        return plain(words) in plain(self)


def pages(pdf: Path | bytes) -> list[Text]:
    with PdfDocument(pdf) as document:
        return [Text(page.get_textpage().get_text_range()) for page in document]


def text(pdf: Path | bytes) -> Text:
    return Text("\n".join(pages(pdf)))


def pictures(pdf: Path | bytes, dpi=50):
    with PdfDocument(pdf) as document:
        return [page.render(dpi / 72, grayscale=True).to_numpy().copy() for page in document]


def qr_codes(pdf: Path | bytes) -> list[list[str]]:
    """What a scanner reads at 150 dots an inch from the top of each page."""
    return [[code.text for code in zxingcpp.read_barcodes(p[:200])] for p in pictures(pdf, 150)]


def stays_within_margins(pdf: Path | bytes) -> bool:
    """Whether the outer 7 mm at the sides and the foot of every page are white."""
    return all(p[-14:].min() == p[:, :14].min() == p[:, -14:].min() == 255 for p in pictures(pdf))
