"""Small pieces of text around a question."""

import re
from html import escape
from string import ascii_lowercase

from markupsafe import Markup

from grader.checks.case import dashed
from grader.checks.traces.rows import read_trace
from grader.fields import TraceField
from grader.numbers import show
from grader.reading import Written

# Longer text would not fit on one line of a phone.
LONGEST_ENTRY = 18
# What a browser would break in two: h*(A) after the star, and S-A-B 7 after a dash or the B.
_TERM = re.compile(r"(h\*\(\w+\)|\b[A-Z]\d?(?:-[A-Z]\d?){1,8}\b(?: \d+\b)?)")
_WHOLE = Markup('<span class="unbroken">{}</span>')


def part_letter(index: int) -> str:
    return ascii_lowercase[index]


def tidy_trace(answer: object, trace: TraceField) -> list[tuple[str, str]] | None:
    """The rows in the editor's spelling, or None if any of them cannot be read."""
    rows = []
    for row in read_trace(answer, trace):
        if row.take is None or row.frontier.unreadable:
            return None
        rows.append((dashed(row.take.path), ", ".join(map(_tidy_entry, row.frontier.entries))))
    return rows


def _tidy_entry(entry: Written) -> str:
    return dashed(entry.path) + ("" if entry.value is None else f" {show(entry.value)}")


def unbroken(text: str) -> Markup:
    """A list whose lines break between its entries, and not at the dashes of a path."""
    entries = filter(None, re.split(r"(?<=[,;])\s+", text))
    return Markup(" ").join(_WHOLE.format(e) if len(e) <= LONGEST_ENTRY else e for e in entries)


def prose(text: str) -> Markup:
    """Sentences whose lines do not break inside a path or a term."""
    return Markup(_TERM.sub(r'<span class="unbroken">\1</span>', escape(text)))
