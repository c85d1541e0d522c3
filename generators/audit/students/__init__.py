"""Simulated students. They share no code with the solver, the marker or the kinds.

A student gets a `Sheet`, and knows a task by the parts that it asks for, never by its kind.
"""

from generators.audit.students import (
    best_first,
    deepening,
    estimates,
    formulas,
    formulating,
    games,
    judging,
    local,
    places,
    proofs,
    puzzles,
    refuting,
    thrifty,
    uninformed,
    values,
)
from generators.audit.students.sheet import RIGHT, Method, Pen, Sheet, Skill
from grader.fields import Answer

__all__ = ["ONLY_NAMED", "RIGHT", "Method", "Sheet", "forms_of", "work", "wrong_methods"]

SKILLS: tuple[Skill, ...] = (
    *best_first.SKILLS,
    *deepening.SKILLS,
    *estimates.SKILLS,
    *formulas.SKILLS,
    *games.SKILLS,
    *judging.SKILLS,
    *local.SKILLS,
    *formulating.SKILLS,
    *places.SKILLS,
    *uninformed.SKILLS,
    *proofs.SKILLS,
    *puzzles.SKILLS,
    *refuting.SKILLS,
    *thrifty.SKILLS,
    *values.SKILLS,
)

# These forms must be named wherever they lose credit, but instances need not make them costly.
ONLY_NAMED = (
    # To find that the sum overestimates here, and still call it always admissible, is one tick.
    Method("sum-is-admissible", "against own table"),
    # At width 1 this is the right search, so exposing it always would rule out that least width.
    Method("prunes-too-early", "in mid-level"),
)


def work(
    sheet: Sheet, method: Method = RIGHT, written: dict[str, Answer] | None = None
) -> dict[str, Answer]:
    """The answers that a method gives, to those parts that a student can work out.

    `written` holds answers that are on the page already. Later parts build on them.
    """
    pen = Pen(method, dict(written or {}))
    for skill in _skills(sheet):
        skill.work(sheet, pen)
    return {part: answer for part, answer in pen.answers.items() if part in sheet.parts}


def forms_of(sheet: Sheet, code: str) -> list[Method] | None:
    """The forms of a misconception that these rules make a mistake; None if nobody simulates it."""
    known = _misconceptions(sheet)
    return [Method(code, form) for form in known[code]] if code in known else None


def wrong_methods(sheet: Sheet) -> list[Method]:
    """Every misconception that a student can bring to this sheet, in each of its forms."""
    return [Method(code, form) for code, forms in _misconceptions(sheet).items() for form in forms]


def _misconceptions(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    return {
        code: forms
        for skill in _skills(sheet)
        for code, forms in skill.misconceptions(sheet).items()
    }


def _skills(sheet: Sheet) -> list[Skill]:
    return [skill for skill in SKILLS if skill.fits(sheet)]
