"""Marking a question: each part by its check, then follow-through, then a diagnosis."""

from collections.abc import Container
from fractions import Fraction

from grader.checks import KeyedCheck
from grader.checks.case import Case
from grader.fields import Answers, SelectionField, TableField, TraceField
from grader.marks import FULL, Mark, Note, PartMark
from grader.question import Part, Question, Trap
from grader.reading import describe, is_blank, unreadable
from grader.solver.search import Entry


def mark(
    question: Question, answers: Answers, diagnose: bool = True, known_right: Container[str] = ()
) -> Mark:
    """Mark any answers at all. Without `diagnose`, no misconception is looked for.

    The parts that are `known_right` get full marks unread.
    """
    fields = {part.id: part.field for part in question.parts}
    scores: dict[str, Fraction] = {}
    goals_taken: dict[str, Entry | None] = {}
    cases, marks = {}, {}
    for part in question.parts:
        key = question.key[part.id]
        case = Case(part.id, key, answers, fields, scores, question.problem, diagnose, goals_taken)
        cases[part.id] = case
        marks[part.id] = FULL if part.id in known_right else _mark_part(part, case)
        scores[part.id] = marks[part.id].score

    codes = [code for part_mark in marks.values() for code in part_mark.misconceptions]
    faulty = {part for part, score in scores.items() if score != 1}
    if diagnose and faulty:
        codes += _trapped(question, cases, faulty)
    earned = sum(p.weight * scores[p.id] if p.id in faulty else p.weight for p in question.parts)
    score = Fraction(earned, sum(part.weight for part in question.parts))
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
    if rule is None:
        return best
    if not rule.applies(case):
        if all(is_blank(case.fields[source], case.answers.get(source)) for source in rule.sources):
            return best
        text = "Your earlier work earned too little to be carried forward, so only the key counts."
        return PartMark(best.score, (*best.notes, Note(text)), best.misconceptions)
    # What follows from flawless work, such as another way through a free tie, is simply right.
    credit = Fraction(1) if rule.earned(case) == 1 else rule.credit
    for own_key in rule.answers(case):
        fit = part.check.mark(case._replace(key=own_key)).score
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


def _trapped(question: Question, cases: dict[str, Case], faulty: set[str]) -> list[str]:
    """The codes of the traps that explain something which no other misconception explains too."""
    blank = {part for part in faulty if is_blank(cases[part].field, cases[part].answer)}
    explained = []
    for trap in question.traps:
        answered = trap.answers.keys() - blank
        if not faulty.isdisjoint(answered) and _is_sprung(trap, question, cases, answered):
            explained.append((trap.code, answered))
    return [
        code
        for code, parts in explained
        if not any(other != code and parts <= theirs for other, theirs in explained)
    ]


def _is_sprung(trap: Trap, question: Question, cases: dict[str, Case], answered: set[str]) -> bool:
    """Whether the student wrote just what the trap predicts, wherever they wrote anything."""
    parts = [part for part in question.parts if part.id in answered]
    # The other checks look for misconceptions themselves.
    return all(isinstance(part.check, KeyedCheck) for part in parts) and not any(
        part.check.mark(cases[part.id]._replace(key=trap.answers[part.id])).notes
        for part in parts
        if cases[part.id].answer != trap.answers[part.id]
    )
