"""A game that is written out as a tree. A state is the moves that lead to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import TypeAlias

from grader.numbers import Number
from grader.solver.games import Moves

Tree: TypeAlias = "Number | list[Tree] | tuple[Tree, ...]"  # a leaf's value, or a node's children
_BRANCHES = list, tuple


@dataclass(frozen=True)
class GameTree:
    tree: Tree
    estimates: Mapping[Moves, Number] = field(default_factory=dict)  # for a depth limit

    @cached_property
    def subtrees(self) -> dict[Moves, Tree]:
        """Every node, level by level and from the left."""
        found: list[tuple[Moves, Tree]] = [((), self.tree)]
        for moves, subtree in found:
            if isinstance(subtree, _BRANCHES):
                found += (((*moves, move), child) for move, child in enumerate(subtree))
        return dict(found)

    @cached_property
    def inner(self) -> list[Moves]:
        return [moves for moves, subtree in self.subtrees.items() if isinstance(subtree, _BRANCHES)]

    @cached_property
    def leaves(self) -> list[Moves]:
        """From the left."""
        return sorted(self.subtrees.keys() - set(self.inner))

    @cached_property
    def names(self) -> dict[Moves, str]:
        """Inner nodes are A, B, C … level by level. The leaf B2 is the second child of B."""
        names = dict(zip(self.inner or [()], letters(), strict=False))
        return {m: names.get(m) or f"{names[m[:-1]]}{m[-1] + 1}" for m in self.subtrees}

    def children(self, state: Moves) -> list[Moves]:
        subtree = self.subtrees[state]
        return [(*state, n) for n in range(len(subtree))] if isinstance(subtree, _BRANCHES) else []

    def value(self, state: Moves) -> Number:
        subtree = self.subtrees[state]
        return self.estimates[state] if isinstance(subtree, _BRANCHES) else subtree


def letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on. I and O are left out, since I1 and O1 look like numbers."""
    alphabet = [letter for letter in ascii_uppercase if letter not in "IO"]
    return ("".join(name) for length in count(1) for name in product(alphabet, repeat=length))
