"""Minimax and alpha-beta, as one depth-first search over any game of two players who alternate.

Every value is for MAX. A misconception overrides one method.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, Protocol, Self, TypeVar

from grader.numbers import INFINITY, Extended, Number

State = TypeVar("State")
GameAlgorithm = Literal["minimax", "alpha-beta"]
Moves = tuple[int, ...]  # the way from the root to a node: which child at each level, from 0
Window = tuple[Extended, Extended]  # α and β


class Game(Protocol[State]):
    def children(self, state: State) -> Sequence[State]:
        """The states after each move, in the order to try them. None once the game is over."""

    def value(self, state: State) -> Number:
        """The utility of a finished game, or the estimate of one that a depth limit cuts short."""


class Visit(NamedTuple, Generic[State]):
    """One step: a node is entered, or evaluated, or takes in the value that a child returned."""

    event: Literal["enter", "evaluate", "back-up"]
    moves: Moves
    state: State
    is_max: bool
    alpha: Extended  # as they stand after this step
    beta: Extended
    value: Extended  # the node's best so far
    child: int = 0  # the rest is for a back-up
    returned: Extended = 0
    pruned: tuple[int, ...] = ()  # the children that this cuts off
    is_final: bool = False  # whether the node now returns its value


@dataclass
class GameSearch(Generic[State]):
    """After a cut-off a node returns its best so far, which is then only a bound on its value."""

    game: Game[State]
    root: State
    algorithm: GameAlgorithm = "alpha-beta"
    depth: int | None = None  # the number of moves to look ahead
    prune_on_equal: bool = True
    max_starts: bool = True

    value: Extended = field(default=0, init=False)
    best_move: int | None = field(default=None, init=False)  # the first of the best
    evaluated: list[State] = field(default_factory=list, init=False)
    nodes: int = field(default=0, init=False)  # how many were visited

    def is_max(self, moves: Moves) -> bool:
        return (len(moves) % 2 == 0) == self.max_starts

    def handed_down(self, moves: Moves, window: Window) -> Window:
        """The α and β that a node starts with, given its parent's."""
        return window

    def handed_up(self, moves: Moves, value: Extended) -> Extended:
        """The value that a node's parent takes in, given the node's own."""
        return value

    def cuts_off(self, alpha: Extended, beta: Extended) -> bool:
        if self.algorithm == "minimax":
            return False
        return alpha >= beta if self.prune_on_equal else alpha > beta

    def steps(self) -> Iterator[Visit[State]]:
        """The visits in order. They come lazily, so a caller can bound the work by stopping."""
        self.best_move, self.evaluated, self.nodes = None, [], 0
        self.value = yield from self._visit(self.root, (), (-INFINITY, INFINITY))

    def run(self) -> Self:
        for _ in self.steps():
            pass
        return self

    def _visit(
        self, state: State, moves: Moves, window: Window
    ) -> Generator[Visit[State], None, Extended]:
        self.nodes += 1
        (alpha, beta), is_max = self.handed_down(moves, window), self.is_max(moves)
        children = () if len(moves) == self.depth else self.game.children(state)
        best: Extended
        if not children:
            self.evaluated.append(state)
            best = self.game.value(state)
            yield Visit("evaluate", moves, state, is_max, alpha, beta, best, is_final=True)
            return best

        best = -INFINITY if is_max else INFINITY
        yield Visit("enter", moves, state, is_max, alpha, beta, best)
        for move, child in enumerate(children):
            value = yield from self._visit(child, (*moves, move), (alpha, beta))
            value = self.handed_up((*moves, move), value)
            if value > best if is_max else value < best:
                best = value
                if not moves:
                    self.best_move = move
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            rest = range(move + 1, len(children))
            pruned = tuple(rest) if self.cuts_off(alpha, beta) else ()
            is_final = bool(pruned or not rest)
            yield Visit(
                "back-up", moves, state, is_max, alpha, beta, best, move, value, pruned, is_final
            )
            if pruned:
                break
        return best
