"""Marking α and β, by searching the tree again with the student's own slip in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.checks.case import Case
from grader.checks.follow import _Rule
from grader.checks.games import excusing
from grader.checks.keyed import TableCheck
from grader.fields import Answer
from grader.marks import PartMark
from grader.numbers import INFINITY, Extended, show
from grader.solver.game_tree import GameTree
from grader.solver.games import GameSearch, Moves, Visit

Bound = tuple[Moves, int]  # a node, and 0 for its α or 1 for its β


class Run:
    """One alpha-beta search of a tree, by the right method or a wrong one."""

    def __init__(self, game: GameTree, search: GameSearch[Moves]) -> None:
        self.game, self.search, self.visits = game, search, list(search.steps())
        self.entered = {v.moves: (v.alpha, v.beta) for v in self.visits if v.event == "enter"}
        self.back_ups = [visit for visit in self.visits if visit.event == "back-up"]
        self.pruned = [leaf for leaf in game.leaves if leaf not in search.evaluated]

    def before(self, moves: Moves) -> list[Visit[Moves]]:
        """The values that the nodes above this one took in before its turn."""
        return [
            visit
            for visit in self.back_ups
            if visit.moves == moves[: len(visit.moves)]
            and (visit.child,) < moves[len(visit.moves) :][:1]
        ]

    def bound(self, moves: Moves, side: int) -> Extended:
        """What a node starts with, or what stood when it was cut off."""
        if moves in self.entered:
            return self.entered[moves][side]
        cut = self.before(moves)[-1]
        return (cut.alpha, cut.beta)[side]

    def origin(self, moves: Moves, side: int) -> Visit[Moves] | None:
        """The step that set a bound. An infinite one has none."""
        wanted = side == 0, self.bound(moves, side)
        return next((v for v in self.before(moves) if (v.is_max, v.returned) == wanted), None)

    def results(self) -> dict[str, Answer]:
        names, move = self.game.names, self.search.best_move
        assert move is not None
        return {
            "pruned": [names[leaf] for leaf in self.pruned],
            "value": show(self.search.value),
            "move": names[move,],
        }


@dataclass
class _Slipping(GameSearch[Moves]):
    slips: dict[Moves, Extended] = field(default_factory=dict)

    def handed_up(self, moves: Moves, value: Extended) -> Extended:
        return self.slips.get(moves, value)


@dataclass(frozen=True)
class Windows:
    """A tree, and the bound that each cell of a table asks for, in the order of the search."""

    tree: list[Any]
    prune_on_equal: bool
    cells: dict[str, Bound]

    def with_slip(self, own: dict[str, Extended]) -> tuple[str, Run] | None:
        """The first wrong cell, and the search in which a node hands up that value instead.

        Junk takes no work, so the value must be that of a leaf under the node, and some other
        finite bound must be right.
        """
        game = GameTree(self.tree)
        right = Run(game, GameSearch(game, (), prune_on_equal=self.prune_on_equal))
        wrong = [cell for cell, bound in self.cells.items() if own.get(cell) != right.bound(*bound)]
        if not wrong or all(abs(own[cell]) == INFINITY for cell in self.cells.keys() - wrong):
            return None
        first, origin = wrong[0], right.origin(*self.cells[wrong[0]])
        if origin is None:
            return None
        node = (*origin.moves, origin.child)
        if own.get(first) not in [game.value(m) for m in game.leaves if m[: len(node)] == node]:
            return None
        search = _Slipping(game, (), prune_on_equal=self.prune_on_equal, slips={node: own[first]})
        return first, Run(game, search)


@dataclass(frozen=True)
class WindowsCheck:
    """A table of α and β, in which one wrong value costs once, however far it is handed on."""

    reasons: dict[str, str]  # for every cell
    windows: Windows
    type: Literal["windows"] = "windows"

    def mark(self, case: Case) -> PartMark:
        direct, own = TableCheck(self.reasons).mark(case), case.numbers(case.part)
        if not direct.notes or not (slip := self.windows.with_slip(own)):
            return direct
        (first, run), cells = slip, self.windows.cells
        return excusing(
            direct, {c for c in cells if c != first and own.get(c) == run.bound(*cells[c])}
        )


@dataclass(frozen=True)
class AfterTheSlip(_Rule):
    """What the search prunes, returns or moves to, with the student's own α or β."""

    windows: Windows
    gives: Literal["pruned", "value", "move"]
    type: Literal["after-the-slip"] = "after-the-slip"

    def answers(self, case: Case) -> Iterator[Answer]:
        if slip := self.windows.with_slip(case.numbers(self.sources[0])):
            yield slip[1].results()[self.gives]
