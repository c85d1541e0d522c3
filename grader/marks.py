"""What marking produces: exact scores, and a note for every lost point."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from grader.figures import Figure

ALL, NOTHING = Fraction(1), Fraction(0)


@dataclass(frozen=True)
class Note:
    text: str
    lost: Fraction = NOTHING  # the share of the part that this cost; 0 for a remark
    place: str = ""  # a cell's or an option's id, or a row's number; empty for the whole part
    yours: str = ""
    right: str = ""
    hint: str = ""  # points at the mistake without giving the answer
    figure: Figure | None = None  # a counterexample


@dataclass(frozen=True)
class PartMark:
    score: Fraction  # from 0 to 1, and exactly 1 less what the notes lost
    notes: tuple[Note, ...] = ()
    misconceptions: tuple[str, ...] = ()

    @classmethod
    def of(cls, notes: Iterable[Note], misconceptions: tuple[str, ...] = ()) -> Self:
        """Take each note's cost from full marks, until there is nothing left to take."""
        left, charged = ALL, []
        for note in notes:
            rest = left - note.lost
            is_covered = rest.numerator >= 0
            charged.append(note if is_covered else replace(note, lost=left))
            left = rest if is_covered else NOTHING
        return cls(left, tuple(charged), misconceptions)

    @classmethod
    def zero(cls, text: str, yours: str = "", right: str = "") -> Self:
        return cls(NOTHING, (Note(text, ALL, yours=yours, right=right),))


FULL = PartMark(ALL)


@dataclass(frozen=True)
class Mark:
    score: Fraction  # from 0 to 1
    parts: dict[str, PartMark]
    misconceptions: tuple[str, ...] = ()
