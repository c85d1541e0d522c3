"""Checks that compare an answer with a key. `why` and `reasons` explain the key."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case, dashed
from grader.edits import edit_distance
from grader.fields import NONE, ChoiceField, Option
from grader.figures import Figure
from grader.marks import FULL, Note, PartMark
from grader.numbers import Extended, Number, show
from grader.reading import (
    describe,
    quoted,
    read_cells,
    read_grouped,
    read_number,
    read_numbers,
    read_option,
    read_path,
    read_selection,
)
from grader.solver.problem import Path


def _is_close(text: str, key: str, tolerance: Number) -> bool:
    given, wanted = read_number(text), read_number(key)
    if given is None or wanted is None:
        return False
    if wanted == given or (tolerance and wanted - tolerance <= given <= wanted + tolerance):
        return True
    return not text.isdigit() and wanted == read_grouped(text)


@dataclass(frozen=True)
class NumberCheck:
    why: str
    tolerance: Number = 0
    counterexamples: dict[str, Figure] = field(default_factory=dict)  # for a wrong number
    type: Literal["number"] = "number"

    def mark(self, case: Case) -> PartMark:
        if _is_close(case.text, case.key, self.tolerance):
            return FULL
        refuting = (
            f for wrong, f in self.counterexamples.items() if _is_close(case.text, wrong, 0)
        )
        figure = next(refuting, None)
        return PartMark.of([Note(self.why, Fraction(1), "", case.text, case.key, figure=figure)])


@dataclass(frozen=True)
class NumbersCheck:
    """Numbers in any order. A wrong number in place of a right one is one mistake."""

    why: str
    type: Literal["numbers"] = "numbers"

    def mark(self, case: Case) -> PartMark:
        numbers, unreadable = read_numbers(case.text)
        given, wanted = set(numbers), set(read_numbers(case.key)[0])
        missing, extra = sorted(wanted - given), sorted(given - wanted)
        mistakes = max(len(missing), len(extra) + len(unreadable))
        if not mistakes:
            return FULL
        faults = {"Missing": map(show, missing), "Not wanted": [*map(show, extra), *unreadable]}
        listed = {name: ", ".join(pieces) for name, pieces in faults.items()}
        text = " ".join(f"{name}: {pieces}." for name, pieces in listed.items() if pieces)
        lost = Fraction(mistakes, max(len(wanted), 1))  # a wrong method may cut nothing off
        return PartMark.of([Note(f"{text} {self.why}", lost, yours=case.text, right=case.key)])


@dataclass(frozen=True)
class ChoiceCheck:
    why: str
    reasons: dict[str, str] = field(default_factory=dict)  # why an option is wrong
    counterexamples: dict[str, Figure] = field(default_factory=dict)
    type: Literal["choice"] = "choice"

    def mark(self, case: Case) -> PartMark:
        chosen = read_option(case.text, case.field.options) or ""
        if chosen == case.key:
            return FULL
        note = Note(
            f"{self.reasons.get(chosen, '')} {self.why}".strip(),
            Fraction(1),
            yours=describe(case.field, case.answer),
            right=describe(case.field, case.key),
            figure=self.counterexamples.get(chosen),
        )
        return PartMark.of([note])


@dataclass(frozen=True)
class SelectionCheck:
    """The share of right options ticked, less the share of wrong ones. "None" is an option."""

    reasons: dict[str, str]  # for every option, why it is right or wrong
    counterexamples: dict[str, Figure] = field(default_factory=dict)
    type: Literal["selection"] = "selection"

    def mark(self, case: Case) -> PartMark:
        ticked, unreadable = read_selection(case.answer, case.field)
        right = set(case.key) or {NONE}
        labels = {option.id: option.label for option in case.field.options}
        each_wrong = Fraction(1, len(labels) + 1 - len(right))
        each_missed, extra, missed = Fraction(1, len(right)), ticked - right, right - ticked
        notes = []
        for option, label in labels.items():
            reason = self.reasons[option]
            if option in extra:
                figure = self.counterexamples.get(option)
                text = f"{label} should not be ticked. {reason}"
                notes.append(Note(text, each_wrong, option, figure=figure))
            elif option in missed:
                text = f"{label} should be ticked. {reason}"
                notes.append(Note(text, each_missed, option))
        # Where the notes cost more than there is, the dearest are the ones to show their price.
        if extra and missed:
            notes.sort(key=lambda note: -note.lost)
        notes += [Note(f"{quoted(text)} is not an option.", each_wrong) for text in unreadable]

        if NONE in right and ticked != right:
            notes.insert(0, Note("The right answer is “none of them”, by itself.", Fraction(1)))
        elif ticked >= labels.keys() and ticked != right:
            notes.insert(0, Note("Ticking every option earns nothing.", Fraction(1)))
        elif NONE in extra and len(ticked) > 1:
            notes.append(Note("“None of them” should not be ticked.", each_wrong, NONE))
        return PartMark.of(notes)


@dataclass(frozen=True)
class TableCheck:
    """An equal share for each cell. A key "cell:option" is about that wrong option in that cell."""

    reasons: dict[str, str]  # for every cell
    tolerance: Number = 0
    counterexamples: dict[str, Figure] = field(default_factory=dict)
    type: Literal["table"] = "table"

    def mark(self, case: Case) -> PartMark:
        return PartMark.of(self._notes(case))

    def _notes(self, case: Case) -> Iterator[Note]:
        typed, choice = read_cells(case.answer, case.field), ChoiceField(case.field.options)
        share, wrong = Fraction(1, len(typed)), set()
        for cell, text in typed.items():
            key = case.key.get(cell, "")
            if not self._is_right(text, key, choice.options):
                wrong.add(cell)
                claim = f"{cell}:{read_option(text, choice.options)}"
                yield Note(
                    f"{self.reasons[cell]} {self.reasons.get(claim, '')}".strip(),
                    share,
                    cell,
                    yours=describe(choice, text),
                    right=describe(choice, key),
                    figure=self.counterexamples.get(claim),
                )
        if len(wrong) > 1 and not choice.options:
            yield from _blanket(case.numbers(case.part), wrong, len(typed))

    def _is_right(self, text: str, key: str, options: tuple[Option, ...]) -> bool:
        if options:
            return read_option(text, options) == key
        return _is_close(text, key, self.tolerance)


def _blanket(numbers: dict[str, Extended], wrong: set[str], boxes: int) -> Iterator[Note]:
    """Among a few small numbers, one written all over is bound to be right somewhere."""
    for number, count in Counter(numbers.values()).most_common(1):
        hits = sum(value == number for cell, value in numbers.items() if cell not in wrong)
        if 0 < 2 * hits < count and 3 * count > 2 * boxes:
            text = (
                f"{show(number)} fills {count} of the {boxes} boxes and is wrong in most of them, "
                "so it earns nothing where it happens to fit."
            )
            yield Note(text, Fraction(hits, boxes))


@dataclass(frozen=True)
class PathCheck:
    why: str
    type: Literal["path"] = "path"

    def mark(self, case: Case) -> PartMark:
        path = case.path(case.part)
        if dashed(path) == case.key:
            return FULL
        gap = case.problem.missing_arc(path)
        fault = f"There is no edge from {gap[0]} to {gap[1]}. " if gap else ""
        return PartMark.zero(fault + self.why, case.text, case.key)


@dataclass(frozen=True)
class OrderCheck:
    """Nodes in order from the start. Each one added, left out or replaced costs an equal share."""

    why: str
    goal_optional: bool = True  # an order of expansion may be written with or without the goal
    type: Literal["order"] = "order"

    def mark(self, case: Case) -> PartMark:
        given, wanted = (
            self._after_start(path, case)
            for path in (case.path(case.part), read_path(case.key, case.field.names) or ())
        )
        if given == wanted:
            return FULL
        pairs = zip((*given, None), (*wanted, None), strict=False)
        place = next(i for i, (a, b) in enumerate(pairs) if a != b)
        before = ("-" if case.field.of == "path" else ", ").join(
            (case.problem.start, *wanted[:place])
        )
        fault = f"comes {wanted[place]}" if place < len(wanted) else "it ends"
        lost = Fraction(edit_distance(given, wanted), max(len(wanted), 1))
        text = f"After “{before}” {fault}. {self.why}"
        return PartMark.of([Note(text, lost, yours=case.text, right=case.key)])

    def _after_start(self, path: Path, case: Case) -> Path:
        ends_at_goal = self.goal_optional and path and path[-1] in case.problem.goals
        return path[1:-1] if ends_at_goal else path[1:]
