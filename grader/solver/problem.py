"""A search problem on an explicit graph."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from grader.numbers import Number

Path = tuple[str, ...]
Arc = tuple[str, str]
Edge = tuple[str, str, Number]
Heuristic = dict[str, Number]


def _folded_name(successor: tuple[str, Number]) -> str:
    return successor[0].casefold()


@dataclass(frozen=True)
class Problem:
    start: str
    goals: tuple[str, ...]
    edges: tuple[Edge, ...]
    h: Heuristic = field(default_factory=dict)  # for every node, or empty for h = 0
    directed: bool = True
    positions: dict[str, tuple[int, int]] = field(default_factory=dict)

    @cached_property
    def successors(self) -> dict[str, dict[str, Number]]:
        """Each node's neighbours with the cost of reaching them, in the order of the edges."""
        table: dict[str, dict[str, Number]] = {n: {} for n in (self.start, *self.goals, *self.h)}
        both_ways = not self.directed
        for a, b, cost in self.edges:
            if a not in table:
                table[a] = {}
            if b not in table:
                table[b] = {}
            table[a][b] = cost
            if both_ways:
                table[b][a] = cost
        return table

    @cached_property
    def nodes(self) -> tuple[str, ...]:
        """The start, the other nodes alphabetically, then the goals."""
        return tuple(
            sorted(self.successors, key=lambda n: (n != self.start, n in self.goals, n.casefold()))
        )

    @cached_property
    def arcs(self) -> tuple[Edge, ...]:
        """Every way to go from one node to the next."""
        return tuple([(a, b, c) for a, out in self.successors.items() for b, c in out.items()])

    def alphabetical(self, node: str) -> list[tuple[str, Number]]:
        """A node's successors by name."""
        pairs = [*self.successors[node].items()]
        if len(pairs) > 1:
            pairs.sort(key=_folded_name)
        return pairs

    def missing_arc(self, path: Path) -> Arc | None:
        """The first move of a path that the graph does not allow."""
        return next(((a, b) for a, b in pairwise(path) if b not in self.successors[a]), None)

    def cost(self, path: Path) -> Number:
        table = self.successors
        return sum([table[a][b] for a, b in pairwise(path)])
