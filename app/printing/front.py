"""What a copy says about the exam and its owner, with nothing in it that no font can show."""

from dataclasses import dataclass

import segno

from app.printing.blocks import Data
from app.printing.figures import svg
from app.printing.lettering import cleaned, font_advice, lettered, one_line
from app.printing.order import Copy, Cover
from app.printing.typesetting import has_font
from app.refusal import Refusal

# Of a title or a name in the page's margin, in characters.
LONGEST_RUNNING = 48


@dataclass(frozen=True)
class Gap:
    """Something of a student's that was left off their copy for want of a font."""

    text: str
    whom: str


def cover_data(cover: Cover) -> Data:
    """Students have to read all of this, so it is refused where it would not print."""
    texts = {
        "title": one_line(cover.title),
        "course": one_line(cover.course),
        "date": one_line(cover.date),
        "instructions": cleaned(cover.instructions),
    }
    if lacking := {name: text for name, text in texts.items() if not has_font(text)}:
        raise Refusal(
            f"No font on this machine can print the {' and the '.join(lacking)}. "
            + font_advice(lacking.values())
        )
    return {name: lettered(text) for name, text in texts.items()} | {
        "instructions": [lettered(line) for line in texts["instructions"].splitlines() if line],
        "running": lettered(one_line(cover.title, LONGEST_RUNNING)),
        "minutes": cover.minutes,
    }


def copy_data(copy: Copy) -> tuple[Data, Gap | None]:
    lost = []

    def printable(given: str) -> str:
        if has_font(text := one_line(given)):
            return text
        lost.append(text)
        return ""

    name, number, section, label = map(
        printable, (copy.name, copy.student_id, copy.section, copy.label)
    )
    # An address stands in where nothing else says whose copy this is.
    email = "" if name or number else printable(copy.email)
    data = {
        "name": lettered(name),
        "number": lettered(number),
        "email": lettered(email),
        "section": lettered(section),
        "label": lettered(label),
        "running": lettered(one_line(name or number or email, LONGEST_RUNNING)),
        "code": copy.code,
        "qr": _qr(copy.code) if copy.code else None,
    }
    whom = f"{one_line(copy.name) or label} ({number or email or copy.code})"
    return data, Gap(" ".join(lost), whom) if lost else None


def gap_warning(gaps: list[Gap]) -> str:
    whom = ", ".join(gap.whom for gap in gaps)
    return (
        f"No font on this machine can print the name or other details of {whom}. "
        "Where it is the name, the sheet shows their number or address, and a line to write it on. "
        + font_advice(gap.text for gap in gaps)
    )


def _qr(code: str) -> str:
    """The page's margin is the quiet zone. One path of rectangles shows no seams in a viewer."""
    rows = segno.make_qr(code, error="q", mask=2).matrix
    squares = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    return svg(f'viewBox="0 0 {len(rows)} {len(rows)}"', f'<path d="{squares}"/>')
