"""Marking a question: each part by its check, then follow-through, then a diagnosis."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from grader.checks import KeyedCheck
from grader.checks.case import Case
from grader.fields import Answers, SelectionField, TableField, TraceField
from grader.marks import Mark, Note, PartMark
from grader.question import Part, Question, Trap
from grader.reading import describe, is_blank, unreadable


def mark(question: Question, answers: Answers, diagnose: bool = True) -> Mark:
    """Mark any answers at all. Without `diagnose`, no misconception is looked for."""
    fields = {part.id: part.field for part in question.parts}
    scores: dict[str, Fraction] = {}
    task = partial(
        Case,
        answers=answers,
        fields=fields,
        scores=scores,
        graph=question.problem,
        diagnose=diagnose,
        goals_taken={},
    )
    cases, marks = {}, {}
    for part in question.parts:
        cases[part.id] = task(part.id, question.key[part.id])
        marks[part.id] = _mark_part(part, cases[part.id])
        scores[part.id] = marks[part.id].score

    codes = [code for part_mark in marks.values() for code in part_mark.misconceptions]
    if diagnose:
        sprung = [trap for trap in question.traps if _is_sprung(trap, question, cases, marks)]
        codes += _unambiguous(sprung, cases)
    score = sum((question.share(part) * scores[part.id] for part in question.parts), Fraction(0))
    return Mark(score, marks, tuple(dict.fromkeys(codes)))


def _mark_part(part: Part, case: Case) -> PartMark:
    if is_blank(part.field, case.answer):
        return PartMark.zero("Not answered.")
    # Fields with several places deal with an unreadable one themselves.
    in_one_piece = not isinstance(part.field, SelectionField | TableField | TraceField)
    is_list = getattr(part.field, "of", None) == "numbers"
    if in_one_piece and not is_list:
        for _, message in unreadable(part.field, case.answer):
            return PartMark.zero(message, case.text, describe(part.field, case.key))
    direct = part.check.mark(case)
    return direct if direct.score == 1 else _follow_through(part, case, direct)


def _follow_through(part: Part, case: Case, best: PartMark) -> PartMark:
    """Mark against the student's own earlier answers, where that gives more."""
    rule = part.follow
    if rule is None or not rule.applies(case):
        return best
    # What follows from flawless work, such as another way through a free tie, is simply right.
    credit = Fraction(1) if rule.earned(case) == 1 else rule.credit
    for own_key in rule.answers(case):
        fit = part.check.mark(replace(case, key=own_key)).score
        if fit * credit <= best.score:
            continue
        yours, right = describe(part.field, case.answer), describe(part.field, case.key)
        if fit < 1:
            text = f"Your own earlier answer leads to: {describe(part.field, own_key)}."
        elif credit < 1:
            text = "This follows from your own earlier answer, which earns half the credit."
        else:
            text = "This follows from your own earlier answer, so it costs nothing more."
        best = PartMark.of([Note(text, 1 - fit * credit, yours=yours, right=right)])
    return best


def _answered(trap: Trap, cases: dict[str, Case]) -> list[str]:
    return [part for part in trap.answers if not is_blank(cases[part].field, cases[part].answer)]


def _is_sprung(
    trap: Trap, question: Question, cases: dict[str, Case], marks: dict[str, PartMark]
) -> bool:
    """Whether the student wrote just what the trap predicts, wherever they wrote anything."""
    if all(marks[part].score == 1 for part in trap.answers):
        return False
    answered = _answered(trap, cases)
    if all(marks[part].score == 1 for part in answered):
        return False
    parts = [part for part in question.parts if part.id in answered]
    # The other checks look for misconceptions themselves.
    return all(isinstance(part.check, KeyedCheck) for part in parts) and not any(
        part.check.mark(replace(cases[part.id], key=trap.answers[part.id])).notes
        for part in parts
        if cases[part.id].answer != trap.answers[part.id]
    )


def _unambiguous(sprung: list[Trap], cases: dict[str, Case]) -> list[str]:
    """The codes of the traps that explain something which no other misconception explains too."""
    explained = [(trap.code, set(_answered(trap, cases))) for trap in sprung]
    return [
        code
        for code, parts in explained
        if not any(other != code and parts <= theirs for other, theirs in explained)
    ]
