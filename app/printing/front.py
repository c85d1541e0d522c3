"""What a copy says about the exam and its owner, with nothing in it that no font can show."""

from dataclasses import dataclass

import segno

from app.printing.blocks import Data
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
    given = [
        one_line(t) for t in (copy.name, copy.student_id, copy.email, copy.section, copy.label)
    ]
    name, number, email, section, label = (text if has_font(text) else "" for text in given)
    data = {
        "name": lettered(name),
        "number": lettered(number),
        # An address stands in where nothing else says whose copy this is.
        "email": lettered("" if name or number else email),
        "section": lettered(section),
        "label": lettered(label),
        "running": lettered(one_line(name or number or email, LONGEST_RUNNING)),
        "code": copy.code,
        "qr": _qr(copy.code) if copy.code else None,
    }
    lost = " ".join(text for text in given if not has_font(text))
    whom = ", ".join(filter(None, (number or email or label, copy.code)))
    return data, Gap(lost, f"{given[0] or 'a copy'} ({whom})") if lost else None


def gap_warning(gaps: list[Gap]) -> str:
    return (
        f"No font on this machine can print the name or details of {'; '.join(g.whom for g in gaps)}. "
        "Those sheets show the student’s number or address, and a line for the name. "
        + font_advice(gap.text for gap in gaps)
    )


def _qr(code: str) -> str:
    """The page's margin is the quiet zone. One path of rectangles shows no seams in a viewer."""
    rows = segno.make_qr(code, error="q", mask=2).matrix
    squares = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    size = len(rows)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}"><path d="{squares}"/></svg>'
