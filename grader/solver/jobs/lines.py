"""Cutting the lines of an edge list into cells. What the cells mean is decided in edge_list."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.solver.jobs.values import InputError, at

_COMMENT = re.compile(r'("[^"]*")|(?:^|(?<=\s))(?:#|//).*')
_ODD_SPACES = re.compile(r"[^\S\t]{2,}|[^\S\t ]")
# Without any of these, a line is only words, and most lines of a large file are.
_PUNCTUATION = re.compile(r"[^\w .]")
# Empty rows, the rules of a table, and the line by which Excel names its separator.
_FILLER = re.compile(r'[\s,;|:="+-]*|sep=.', re.IGNORECASE)
_ARROW = re.compile(r'"[^"]*"|(?P<both><-+>|↔|--+(?![->]))|(?P<one>[-=–—]{1,9}>|[→⟶])')
_KEYWORD = re.compile(r'"?(start|goals?|nodes|h|(?:un)?directed)\s*[:=](?!>)(.*)', re.IGNORECASE)
_H_OF = re.compile(r"\bh\s*\(([^()]*)\)", re.IGNORECASE)
_QUOTED = re.compile('"[^"]*"')
_WORD = re.compile(r'"([^"]*)"|([^\s:=]+)')
# In "S A 2,5" and "S->A: 2,5" the only comma is inside the cost.
_DECIMAL_COMMA = re.compile(r"[^,]*[\s:=]-?[0-9]+,[0-9]+")
_LISTED = re.compile(r'"([^"]*)"|([^\s,;|:="](?:[^\t,;|:="]*[^\s,;|:="])?)')
_PAIR = re.compile(
    r'[\s,;|"]*+([^\t,;|:="]+?)["\s:=,;|]++(-?[0-9.][^\s,;|"]*(?:,[0-9]+(?![^\s,;"]))?)'
)

MAX_LINE = 100_000


@dataclass
class Line:
    place: str
    cells: list[str]
    keyword: str = ""  # "start" in "start: S"; the cells are then what follows it
    arrow: Literal["", "one", "both"] = ""

    @property
    def filled(self) -> list[str]:
        return self.cells if all(self.cells) else [cell for cell in self.cells if cell]


def read_lines(text: str) -> Iterator[Line]:
    text = re.sub("[“”„]", '"', text.replace("\ufeff", ""))
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        with at(place := f"line {number}"):
            if len(line) > MAX_LINE:
                raise InputError(f"a line may have at most {MAX_LINE:,} characters")
            if "#" in line or "//" in line:
                line = _COMMENT.sub(r"\1", line)
            line = _ODD_SPACES.sub(" ", line).strip(" ")
            if not _FILLER.fullmatch(line):
                yield _read_line(place, line)


def _read_line(place: str, text: str) -> Line:
    if not _PUNCTUATION.search(text):
        return Line(place, text.split())
    bare = text.strip()
    if _H_OF.match(bare.lstrip('"')):
        return Line(place, _pairs(_H_OF.sub(r"\1 ", bare)), "h")
    if found := _KEYWORD.fullmatch(bare):
        keyword, rest = found[1].casefold(), found[2]
        return Line(place, _pairs(rest) if keyword == "h" else _listed(rest), keyword)
    if arrow := next((match for match in _ARROW.finditer(bare) if match.lastgroup), None):
        source, rest = bare[: arrow.start()].strip(' \t",;|'), bare[arrow.end() :].strip(" \t,;|")
        target, *cost = re.split("[:=]", rest, maxsplit=1)
        cells = [target.strip(' \t"'), *_cells(" " + cost[0])] if cost else _cells(rest)
        return Line(place, [source, *filter(None, cells)], "", "both" if arrow["both"] else "one")
    return Line(place, _cells(text))


def _cells(text: str) -> list[str]:
    unquoted = _QUOTED.sub("_", text)
    separators = "\t;|" if _DECIMAL_COMMA.fullmatch(unquoted) else "\t;|,"
    for separator in separators:
        if separator in unquoted.strip():
            row = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            return [cell.strip() for cell in row]
    return [quoted or word for quoted, word in _WORD.findall(text)]


def _listed(text: str) -> list[str]:
    return [quoted or name for quoted, name in _LISTED.findall(text)]


def _pairs(text: str) -> list[str]:
    """The names and numbers of "S=3, A=2,5", in turn."""
    cells: list[str] = []
    text, end = text.rstrip(' \t,;|"'), 0
    while end < len(text):
        pair = _PAIR.match(text, end)
        if not pair:
            raise InputError("write each estimate as a node and a number, as in h(A) = 3")
        cells += pair[1].strip(), pair[2]
        end = pair.end()
    return cells
