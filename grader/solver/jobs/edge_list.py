"""A problem from a plain edge list, typed or pasted from a spreadsheet."""

import re
from functools import lru_cache

from grader.numbers import Number
from grader.solver.jobs.lines import MAX_LINE, Line, read_lines
from grader.solver.jobs.outline import Outline
from grader.solver.jobs.values import (
    InputError,
    at,
    cited,
    folded,
    is_number,
    read_amount,
    read_flag,
    read_name,
)
from grader.solver.problem import Problem

_HEADINGS = {
    "from": ("from", "source", "src", "tail", "origin", "node1", "fromnode"),
    "to": ("to", "target", "dst", "dest", "destination", "head", "node2", "tonode"),
    "cost": ("cost", "weight", "distance", "length", "km"),
    "node": ("node", "state", "name", "city"),
    "h": ("h", "hn", "heuristic", "estimate"),
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words}
# How many cells may follow each keyword that has no colon.
_BARE_KEYWORDS = {
    "start": range(1, 2),
    "goal": range(1, MAX_LINE),
    "goals": range(1, MAX_LINE),
    "directed": range(2),
    "undirected": range(2),
    "h": range(2, 3),
}
_SEVERAL_THINGS = re.compile(r'[<>→↔:="]|\S \S+ [0-9.]+$')
_HOW = 'write an edge as "S A 3", one a line, and put # before a remark'


def read_edge_list(text: str) -> Problem:
    lines = list(read_lines(text))
    reader = _Reader(_thousands_marks(lines, text))
    header = next((i for i, line in enumerate(lines) if _columns(line)), 0)
    # Above a table of edges, what is neither a keyword nor an edge with a cost is its title.
    titled = header if lines and "from" in _columns(lines[header]) else 0
    lines = [line for i, line in enumerate(lines) if i >= titled or _is_plainly_data(line)]
    for line in lines if titled else _without_title(lines):
        with at(line.place):
            reader.read(line)
    return reader.problem()


def _columns(line: Line) -> dict[str, int]:
    """Where each column is, if the line is the header of a table of edges or of estimates."""
    if line.keyword or not line.cells or _is_amount(line.cells[-1]):
        return {}
    headings = [re.sub(r"\([^()]*\)", "", cell) for cell in line.cells]
    named = [_COLUMNS.get(folded(heading), "") for heading in headings]
    columns = {name: named.index(name) for name in named if name}
    is_header = columns.keys() >= {"from", "to"} or columns.keys() >= {"node", "h"}
    return columns if is_header and not any(map(_is_amount, headings)) else {}


@lru_cache(maxsize=1024)
def _is_amount(cell: str) -> bool:
    return is_number(cell.replace(",", ".").replace("−", "-"))


def _thousands_marks(lines: list[Line], text: str) -> str:
    """The marks that may group digits here. Spreadsheets with ";" or "2,5" write 1200 as 1.200."""
    numbers = " ".join(filter(_is_amount, {cell for line in lines for cell in line.cells}))
    has_decimal_point = re.search(r"\.(?![0-9]{3}\b)", numbers)
    return ",." if "," in numbers or (";" in text and not has_decimal_point) else ","


def _bare_keyword(line: Line) -> str:
    """The keyword of a line such as "start S", which has no colon to mark it as one."""
    first, *rest = line.filled or [""]
    if (word := first.casefold()) not in _BARE_KEYWORDS or line.arrow:
        return ""
    # H is a common name for a node.
    return word if len(rest) in _BARE_KEYWORDS[word] and first != "H" else ""


def _is_plainly_data(line: Line) -> bool:
    cells = line.filled
    has_cost = len(cells) == 3 and _is_amount(cells[2])
    return bool(has_cost or line.keyword or line.arrow or _bare_keyword(line) or _columns(line))


def _without_title(lines: list[Line]) -> list[Line]:
    """Leave out a first line that is no edge and names nothing that the others name."""
    if len(lines) < 2 or _is_plainly_data(lines[0]):
        return lines
    first, rest = lines[0], lines[1:]
    words = set(re.findall(r"\w+", " ".join(first.cells)))
    if any(cell in words | {*first.cells} for line in rest for cell in line.filled[:2]):
        return lines
    if len(first.filled) != 2:
        return rest
    if all(map(_is_plainly_data, rest)) and any(len(line.filled) == 3 for line in rest):
        raise InputError(f"{first.place}: put # before this if it is a title, or give its cost")
    return lines


class _Reader:
    def __init__(self, thousands_marks: str) -> None:
        self.thousands = re.compile(rf"([1-9][0-9]{{0,2}})[{thousands_marks}]([0-9]{{3}})")
        self.outline = Outline()
        self.directed: bool | None = None
        self.columns: dict[str, int] = {}
        self.width = 0  # of the table's header
        self.arrows: dict[str, str] = {}  # place → "one" or "both"
        self.bare_keywords: dict[str, str] = {}  # as typed → place
        self.spellings: dict[str, str] = {}
        # Cells come again and again, and each is read once.
        self.names: dict[str, str] = {}
        self.amounts: dict[str, Number] = {}

    def read(self, line: Line) -> None:
        if line.keyword:
            self._keyword(line.keyword, line.cells, line.place)
        elif columns := _columns(line):
            self.columns, self.width = columns, len(line.cells)
        elif keyword := _bare_keyword(line):
            self.bare_keywords.setdefault(line.filled[0], line.place)
            self._keyword(keyword, line.filled[1:], line.place)
        elif self.columns and not line.arrow:
            self._row(line)
        else:
            self._edge(_edge_cells(line), line.place)
            self.arrows[line.place] = line.arrow

    def _keyword(self, keyword: str, cells: list[str], place: str) -> None:
        if keyword == "h":
            for node, value in zip(cells[::2], cells[1::2], strict=True):
                name = self._name(node)
                self.outline.estimates.append((name, self._amount(value, f"h({name})"), place))
        elif keyword.endswith("directed"):
            affirmed = not cells or cells[0].casefold() == "graph" or read_flag(cells[0], keyword)
            directed = affirmed == (keyword == "directed")
            if self.directed not in (None, directed):
                raise InputError("the graph is said to be both directed and undirected")
            self.directed = directed
        elif not cells:
            raise InputError(f'name a node after "{keyword}:"')
        elif keyword == "nodes":
            self.outline.declared += map(self._name, cells)
        else:
            places = self.outline.starts if keyword == "start" else self.outline.goals
            places |= dict.fromkeys(map(self._name, cells), place)

    def _row(self, line: Line) -> None:
        if any(line.cells[self.width :]):
            raise InputError('this row has more cells than the header; write "2,5" as 2.5')
        cells = line.cells + [""] * self.width
        row = {column: cells[index] for column, index in self.columns.items()}
        # The two tables may stand side by side, and one may be the longer.
        edge = [row[column] for column in ("from", "to", "cost") if column in row]
        estimate = [row.get("node", ""), row.get("h", "")]
        if "h" in row and "node" not in row:
            raise InputError('the column h needs a column "node" that says whose h it is')
        if any(edge):
            if "cost" not in row and len(self.columns) < len(line.filled):
                raise InputError('no column is headed "cost", "weight" or "distance"')
            self._edge(edge, line.place)
        if "h" in row and any(estimate):
            self._keyword("h", estimate, line.place)

    def _edge(self, cells: list[str], place: str) -> None:
        if len(cells) not in (2, 3):
            raise InputError(f"cannot read {cited(' '.join(cells))}; {_HOW}")
        a, b = self._name(cells[0]), self._name(cells[1])
        cost = self._amount(cells[2], f"the cost from {a} to {b}") if cells[2:] else 1
        self.outline.edges.append(((a, b, cost), place))

    def _amount(self, cell: str, what: str) -> Number:
        if cell in self.amounts:
            return self.amounts[cell]
        if not cell:
            raise InputError(f"{what} is missing")
        if found := self.thousands.fullmatch(cell):
            readings = found.expand(r"\1\2 or \1.\g<2>0")
            raise InputError(f"{what}, {cell}, is ambiguous; write {readings}")
        self.amounts[cell] = read_amount(cell.replace(",", ".") if _is_amount(cell) else cell, what)
        return self.amounts[cell]

    def _name(self, cell: str) -> str:
        if cell in self.names:
            return self.names[cell]
        if not cell:
            raise InputError("a node's name is missing; put # before a row that is no data")
        name = read_name(cell)
        if _SEVERAL_THINGS.search(name):
            raise InputError(f"{cited(name)} does not look like one node; {_HOW}")
        other = self.spellings.setdefault(name.casefold(), name)
        if other != name:
            raise InputError(f"{cited(name)} and {cited(other)} differ only in case; use one")
        self.names[cell] = name
        return name

    def problem(self) -> Problem:
        outline, nodes = self.outline, self.outline.nodes()
        if not nodes and not outline.starts:
            raise InputError(f"there are no edges; {_HOW}")
        for word, place in self.bare_keywords.items():
            if word in nodes:
                raise InputError(
                    f'{place}: {word} is also a node; write "{word} -> …" for an edge from it, '
                    f'or "{word}: …" for the keyword'
                )
        for role, places in (("start", outline.starts), ("goal", outline.goals)):
            if not places:
                default = self.spellings.get(role[0])
                if default is None:
                    letter, example = role[0].upper(), [*nodes, "A"][0 if role == "start" else -2]
                    raise InputError(f'no node is {letter}; add a line such as "{role}: {example}"')
                places[default] = role
        self._settle_directions()
        return outline.problem()

    def _settle_directions(self) -> None:
        outline = self.outline
        arrows = [self.arrows.get(place) for _, place in outline.edges]
        if self.directed is False and "one" in arrows:
            place = outline.edges[arrows.index("one")][1]
            raise InputError(f'{place}: a one-way arrow in an undirected graph; write "S -- A"')
        outline.directed = set(arrows) != {"both"} if self.directed is None else self.directed
        if outline.directed:
            outline.edges = [
                (edge, place)
                for ((a, b, cost), place), arrow in zip(outline.edges, arrows, strict=True)
                for edge in [(a, b, cost), (b, a, cost)][: 2 if arrow == "both" else 1]
            ]


def _edge_cells(line: Line) -> list[str]:
    """From, to and perhaps the cost, of a line that is under no header."""
    cells = line.filled
    if line.arrow:
        return line.cells
    if len(cells) > 2 and cells[1] in "-–":
        return [cells[0], *cells[2:]]
    if len(cells) == 2 and _is_amount(cells[1]):
        ends = re.split("[-–]", cells[0])
        if len(ends) == 2:
            return [*ends, cells[1]]
        if not _is_amount(cells[0]) or not cells[1].isdigit():
            raise InputError(
                f"{cited(' '.join(cells))} is ambiguous; write an edge as "
                f'"S -> A: 3" and an estimate as "h(A) = 3"'
            )
    return cells
