"""Which sheets to print."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import TYPE_CHECKING

from app.refusal import Refusal

if TYPE_CHECKING:  # `frontier print` needs no database
    from app.models.paper import SheetKind

MOST = {"copy": 20_000, "version": len(ascii_uppercase)}


@dataclass(frozen=True)
class Plan:
    kind: "SheetKind" = "student"
    # Of copies or versions. Those that were printed before come out the same.
    count: int = 1
    first: int = 1
    # Of students.
    by_section: bool = False
    section: str | None = None
    member_id: int | None = None
    on_paper: bool = False  # only those who sit it on paper

    @property
    def numbers(self) -> range:
        if self.first + self.count - 1 > MOST[self.kind]:
            plural = "copies" if self.kind == "copy" else "versions"
            raise Refusal(f"There can be at most {MOST[self.kind]:,} {plural}.")
        return range(self.first, self.first + self.count)


def label(kind: "SheetKind", number: int | None) -> str:
    if number is None:
        return ""
    return f"Copy {number}" if kind == "copy" else f"Version {ascii_uppercase[number - 1]}"
