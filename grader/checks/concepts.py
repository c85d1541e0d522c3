"""Checks for tasks in words: a term, true or false, and the steps of a proof."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case
from grader.checks.follow import FollowRule
from grader.checks.keyed import TableCheck
from grader.edits import edit_distance
from grader.fields import ABSTAIN, Answer
from grader.marks import FULL, Note, PartMark
from grader.numbers import Number
from grader.reading import read_cells, read_option, read_path, text_of
from grader.terms import names_term

_PENALTY = "The cost includes the penalty for a wrong answer."


@dataclass(frozen=True)
class TermCheck:
    """The key or a synonym, in any natural spelling."""

    why: str
    synonyms: tuple[str, ...] = ()
    rivals: dict[str, str] = field(default_factory=dict)  # terms to be told apart, with a remark
    type: Literal["term"] = "term"

    def mark(self, case: Case) -> PartMark:
        if names_term(case.text, (case.key, *self.synonyms), self.rivals):
            return FULL
        remarks = (
            remark for rival, remark in self.rivals.items() if names_term(case.text, [rival])
        )
        return PartMark.zero(f"{self.why} {next(remarks, '')}".strip(), case.text, case.key)


@dataclass(frozen=True)
class VerdictsCheck:
    """A table of true or false, in which a wrong verdict may cost more than a blank."""

    table: TableCheck
    penalty: Number = 0  # for a wrong verdict, as a share of what a right one earns
    codes: dict[str, str] = field(default_factory=dict)  # the cells that state a misconception
    type: Literal["verdicts"] = "verdicts"

    def mark(self, case: Case) -> PartMark:
        verdicts = {
            cell: read_option(text, case.field.options)
            for cell, text in read_cells(case.answer, case.field).items()
        }
        wrong = [
            c for c, verdict in verdicts.items() if verdict not in (None, ABSTAIN, case.key[c])
        ]
        notes = (
            replace(note, text=f"{note.text} {_PENALTY}", lost=note.lost * (1 + self.penalty))
            if self.penalty and note.place in wrong
            else note
            for note in self.table.mark(case).notes
        )
        codes = tuple(self.codes[cell] for cell in wrong if cell in self.codes and case.diagnose)
        return PartMark.of(notes, codes)


@dataclass(frozen=True)
class StepsCheck:
    """Lettered steps in order. Each one added, left out or replaced costs an equal share."""

    why: str
    false_steps: dict[str, str]  # why each does not follow
    type: Literal["steps"] = "steps"

    def mark(self, case: Case) -> PartMark:
        given, wanted = (read_path(text, case.field.names) or () for text in (case.text, case.key))
        if given == wanted:
            return FULL
        faults = [
            f"Step {s} need not hold. {why}" for s, why in self.false_steps.items() if s in given
        ]
        lost = Fraction(edit_distance(given, wanted), len(wanted))
        return PartMark.of([Note(" ".join([*faults, self.why]), lost, "", case.text, case.key)])


@dataclass(frozen=True)
class InItsPlace(FollowRule):
    """The key, with each step replaced by a false one that the student put in its place."""

    chain: tuple[str, ...]  # the right one
    type: Literal["in-its-place"] = "in-its-place"

    def answers(self, case: Case) -> Iterator[Answer]:
        source = self.sources[0]
        own = read_path(text_of(case.answers.get(source)), case.fields[source].names) or ()
        if len(own) == len(self.chain):
            put = {a: b for a, b in zip(self.chain, own, strict=True) if b not in self.chain}
            yield {cell: put.get(step, step) for cell, step in case.key.items()}
