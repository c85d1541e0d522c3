"""What a student is given, how a student thinks, and what a student writes with."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self, TypeVar

from grader.content import Block, Table, Text
from grader.fields import Answer, ChoiceField, Option, SelectionField, TableField
from grader.figures import GraphFigure
from grader.question import PartView, Question
from grader.solver.rules import Algorithm, Rules

Path = tuple[str, ...]
Value = int | Fraction | float
B = TypeVar("B", bound=Block)
INFINITIES = {"∞": math.inf, "−∞": -math.inf}


def read(text: object) -> Value:
    """A number as the page prints it."""
    if text in INFINITIES:
        return INFINITIES[str(text)]
    number = Fraction(str(text))
    return int(number) if number.denominator == 1 else number


def write(value: Value) -> str:
    return f"{float(value):.10g}".replace("-inf", "−∞").replace("inf", "∞")


def write_path(path: Iterable[str]) -> str:
    return "-".join(path)


@dataclass(frozen=True)
class Graph:
    """A graph as it is read off its figure, so a figure that misstates its problem is caught."""

    start: str
    goals: tuple[str, ...]
    directed: bool
    h: dict[str, Value]
    children: dict[str, dict[str, Value]]  # in alphabetical order, with the cost of each

    @classmethod
    def of(cls, figure: GraphFigure) -> Self:
        arcs = [(edge.start, edge.end, read(edge.cost or 1)) for edge in figure.edges]
        if not figure.directed:
            arcs += [(b, a, cost) for a, b, cost in arcs]
        return cls(
            next((node.name for node in figure.nodes if node.role == "start"), ""),
            tuple(node.name for node in figure.nodes if node.role == "goal"),
            figure.directed,
            {node.name: read(node.tag or 0) for node in figure.nodes},
            {n.name: {b: c for a, b, c in sorted(arcs) if a == n.name} for n in figure.nodes},
        )

    @cached_property
    def arcs(self) -> list[tuple[str, str, Value]]:
        return [(a, b, cost) for a, out in self.children.items() for b, cost in out.items()]

    @cached_property
    def solutions(self) -> list[Path]:
        """Every way to a goal without a loop, the cheapest first."""
        return sorted((p for p in self.paths((self.start,)) if p[-1] in self.goals), key=self.cost)

    def cost(self, path: Path) -> Value:
        return sum(self.children[a][b] for a, b in pairwise(path))

    def paths(self, path: Path) -> Iterator[Path]:
        """This path and all that continue it without a loop, as far as a goal."""
        yield path
        if path[-1] not in self.goals:
            for child in self.children[path[-1]]:
                if child not in path:
                    yield from self.paths((*path, child))

    def true_cost(self, node: str) -> Value:
        ways = (path for path in self.paths((node,)) if path[-1] in self.goals)
        return min(map(self.cost, ways), default=math.inf)


@dataclass(frozen=True)
class Sheet:
    """A question without its checks, traps and solution.

    `algorithm` and `rules` say what the printed conventions say. The key is there for the parts
    that a mistake does not touch; no `Skill` reads it.
    """

    statement: tuple[Block, ...]
    parts: dict[str, PartView]
    algorithm: Algorithm | None
    rules: Rules
    key: dict[str, Answer]
    conventions: tuple[str, ...] = ()

    @classmethod
    def of(cls, question: Question) -> Self:
        parts = {part.id: part for part in question.view().parts}
        rules = question.rules or Rules()
        return cls(
            question.statement, parts, question.algorithm, rules, question.key, question.conventions
        )

    def asks(self, *parts: str) -> bool:
        return all(part in self.parts for part in parts)

    def blocks(self, sort: type[B]) -> list[B]:
        return [block for block in self.statement if isinstance(block, sort)]

    def options(self, part: str) -> tuple[Option, ...]:
        field = self.parts[part].field
        return field.options if isinstance(field, ChoiceField | SelectionField | TableField) else ()

    def cells(self, part: str) -> dict[str, str]:
        """Each cell's id, with its label."""
        field = self.parts[part].field
        return {c.id: c.label for c in field.cells} if isinstance(field, TableField) else {}

    @cached_property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks(Text))

    @cached_property
    def graph(self) -> Graph:
        return Graph.of(self.blocks(GraphFigure)[0])

    @cached_property
    def rows(self) -> dict[str, dict[str, str]]:
        """The statement's tables: a row's heading → a column's heading → the text there."""
        return {
            row[0]: dict(zip(table.head[1:], row[1:], strict=True))
            for table in self.blocks(Table)
            for row in table.rows
        }

    def heuristic(self, name: str) -> dict[str, Value]:
        return {node: read(text) for node, text in self.rows[name].items()}


class Method(NamedTuple):
    """A misconception's code, and which of its natural forms this is ("" for the plainest)."""

    code: str = ""
    form: str = ""

    def __str__(self) -> str:
        return f"{self.code} ({self.form})" if self.form else self.code


RIGHT = Method()


@dataclass
class Pen:
    """Fills in the parts. Each call returns what stands on the page, which may be an older slip."""

    method: Method
    answers: dict[str, Answer]

    def believes(self, code: str, form: str | None = None) -> bool:
        return self.method.code == code and form in (None, self.method.form)

    def put(self, part: str, answer: Answer) -> None:
        self.answers.setdefault(part, answer)

    def number(self, part: str, value: Value) -> Value:
        return read(self.answers.setdefault(part, write(value)))

    def table(self, part: str, values: Mapping[str, Value]) -> dict[str, Value]:
        cells = self.answers.setdefault(part, {cell: write(v) for cell, v in values.items()})
        assert isinstance(cells, dict)
        return {cell: read(text) for cell, text in cells.items()}

    def ticks(self, part: str, options: Iterable[str]) -> list[str]:
        return [str(option) for option in self.answers.setdefault(part, list(options))]


# A code, with its forms. It has none where the question's rules make it no mistake.
Forms = dict[str, tuple[str, ...]]
PLAIN = ("",)


class Skill(NamedTuple):
    """One sort of task: how to know it, how to do it, and how it is misunderstood."""

    fits: Callable[[Sheet], bool]
    work: Callable[[Sheet, Pen], None]
    misconceptions: Callable[[Sheet], Forms] = lambda sheet: {}
