"""Marking α and β, by searching the tree again with the student's own slip in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from grader.checks.case import Case
from grader.checks.follow import FollowRule
from grader.checks.games import excusing
from grader.checks.keyed import TableCheck
from grader.fields import NONE, Answer
from grader.marks import PartMark
from grader.numbers import INFINITY, Extended, show
from grader.reading import read_selection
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

    @cached_property
    def _right(self) -> Run:
        game = GameTree(self.tree)
        return Run(game, GameSearch(game, (), prune_on_equal=self.prune_on_equal))

    @cached_property
    def _slipped(self) -> list[Run]:
        """Each search in which one node hands up the value of the wrong leaf under it."""
        game, last = self._right.game, max(moves for moves, _ in self.cells.values())
        slips = {
            (node, game.value(leaf))
            for visit in self._right.back_ups
            if (node := (*visit.moves, visit.child)) < last[: len(node)]
            for leaf in game.leaves
            if leaf[: len(node)] == node and game.value(leaf) != visit.returned
        }
        return [
            Run(game, _Slipping(game, (), prune_on_equal=self.prune_on_equal, slips={node: value}))
            for node, value in sorted(slips)
        ]

    def _agreeing(self, own: dict[str, Extended], run: Run) -> set[str]:
        return {cell for cell, bound in self.cells.items() if own.get(cell) == run.bound(*bound)}

    def with_slip(self, case: Case, table: str) -> list[tuple[Run, set[str]]]:
        """The searches with one slip that fit the table best, and the cells that each excuses.

        A slip has to give the first wrong cell, and half of all wrong ones.
        """
        game, own = self._right.game, case.numbers(table)
        right = self._agreeing(own, self._right)
        wrong = [cell for cell in self.cells if cell not in right]
        if not wrong or own.get(wrong[0]) not in [game.value(leaf) for leaf in game.leaves]:
            return []
        ticked, _ = read_selection(case.answers.get("pruned"), case.fields["pruned"])

        # Copying one leaf into the boxes takes no work. But a slip at the first child can spoil
        # every finite bound, and then the work shows in what it prunes.
        shows_work = any(abs(own[cell]) != INFINITY for cell in right)
        fits = [
            (run, cells - {wrong[0]})
            for run in self._slipped
            if wrong[0] in (cells := self._agreeing(own, run))
            and 2 * len(cells - right) >= len(wrong)
            and (shows_work or ticked == ({game.names[leaf] for leaf in run.pruned} or {NONE}))
        ]
        most = max((len(cells) for _, cells in fits), default=0)
        return [fit for fit in fits if len(fit[1]) == most]


@dataclass(frozen=True)
class WindowsCheck:
    """A table of α and β, in which one wrong value costs once, however far it is handed on."""

    reasons: dict[str, str]  # for every cell
    windows: Windows
    type: Literal["windows"] = "windows"

    def mark(self, case: Case) -> PartMark:
        direct = TableCheck(self.reasons).mark(case)
        if not direct.notes:
            return direct
        # A number that a slip hands on to every box was not written there at random.
        by_cell = PartMark.of(note for note in direct.notes if note.place)
        marks = [excusing(by_cell, cells) for _, cells in self.windows.with_slip(case, case.part)]
        return max([direct, *marks], key=lambda mark: mark.score)


@dataclass(frozen=True)
class AfterTheSlip(FollowRule):
    """What the search prunes, returns or moves to, with the student's own α or β."""

    windows: Windows
    gives: Literal["pruned", "value", "move"]
    type: Literal["after-the-slip"] = "after-the-slip"

    def answers(self, case: Case) -> Iterator[Answer]:
        for run, _ in self.windows.with_slip(case, self.sources[0]):
            yield run.results()[self.gives]
