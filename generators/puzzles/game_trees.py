"""Random game trees, and the parts that the kinds about them share."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from generators.parts import named
from grader.fields import ChoiceField
from grader.solver.game_tree import GameTree, Tree
from grader.solver.games import GameSearch, Moves

VALUES_FOR_MAX = "Every value is a payoff for MAX: MAX wants it high, and MIN wants it low."


@dataclass(frozen=True)
class TreePlan:
    """For each level from the root, the numbers of children of its nodes in any order."""

    levels: tuple[tuple[int, ...], ...]

    def draw(self, rng: Random, values: Sequence[int]) -> GameTree:
        """The leaves are drawn from `values` without replacement."""
        leaves = iter(rng.sample(values, len(values)))
        below: list[Tree] = [next(leaves) for _ in range(sum(self.levels[-1]))]
        for level in reversed(self.levels):
            sizes = rng.sample(level, len(level))
            below = [[below.pop() for _ in range(size)] or next(leaves) for size in sizes]
        return GameTree(below[0])


def player(is_max: bool) -> str:
    return "MAX" if is_max else "MIN"


def best_child(game: GameTree, search: GameSearch[Moves]) -> str:
    assert search.best_move is not None
    return game.names[search.best_move,]


def move_choice(game: GameTree) -> ChoiceField:
    return ChoiceField(named(game.names[child] for child in game.children(())), "nodes")


def only_best_move(game: GameTree, max_starts: bool = True, depth: int | None = None) -> int | None:
    """The root's best move, or None if two are as good."""
    search = GameSearch[Moves](game, (), "minimax", depth, max_starts=max_starts)
    values = [v.returned for v in search.steps() if v.event == "back-up" and not v.moves]
    return search.best_move if values.count(search.value) == 1 else None


def names_along(game: GameTree, moves: Moves) -> tuple[str, ...]:
    """The nodes from the root to this one."""
    return tuple(game.names[moves[:length]] for length in range(len(moves) + 1))
