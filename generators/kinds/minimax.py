from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Final

from generators.kind import Kind
from generators.parts import shown, traps
from generators.puzzles.game_trees import (
    VALUES_FOR_MAX,
    TreePlan,
    best_child,
    move_choice,
    only_best_move,
    player,
)
from generators.sampling import first_good, repeatedly
from generators.wording import listed
from grader.checks import ChoiceCheck
from grader.checks.games import BestCell, PassedOnCheck, Source
from grader.content import Block, Frame, Replay, Table, Text
from grader.fields import Answer, Cell, TableField
from grader.figures import GameTreeFigure
from grader.numbers import Extended, show
from grader.question import Level, Part, Question
from grader.solver.game_tree import GameTree
from grader.solver.games import GameSearch, Moves
from grader.solver.rules import Profile

PLANS = {
    "easy": TreePlan(((3,), (3, 3, 3))),
    "medium": TreePlan(((3,), (2, 2, 2), (2,) * 6)),
    "hard": TreePlan(((3,), (2, 2, 2), (2,) * 6, (2,) * 3 + (0,) * 9)),
}
LIMITS = {"easy": (None,), "medium": (None, 2), "hard": (None, 3)}
VALUES = range(1, 25)
LEGEND: Final = (
    ("path", "the node and its best move"),
    ("done", "has its value"),
    ("open", "estimated"),
)


class _Swapped(GameSearch[Moves]):
    def is_max(self, moves: Moves) -> bool:
        return not super().is_max(moves)


class _Helped(GameSearch[Moves]):
    def is_max(self, moves: Moves) -> bool:
        return self.max_starts


WRONG = {"swaps-min-max": _Swapped, "ignores-the-opponent": _Helped}


@dataclass(frozen=True)
class _Task:
    """The whole tree or its top, backed up by one method."""

    game: GameTree
    max_starts: bool
    depth: int | None
    method: type[GameSearch[Moves]] = GameSearch

    @cached_property
    def search(self) -> GameSearch[Moves]:
        return self.method(self.game, (), "minimax", self.depth, max_starts=self.max_starts)

    @cached_property
    def values(self) -> dict[Moves, Extended]:
        """Each node after its children."""
        return {visit.moves: visit.value for visit in self.search.steps() if visit.is_final}

    @property
    def backed_up(self) -> list[Moves]:
        return [m for m in self.values if self.game.children(m) and len(m) != self.depth]

    @property
    def asked(self) -> list[Moves]:
        """From the bottom up. Under a limit only the top, since the rest is the same work again."""
        nodes = [m for m in self.backed_up if self.depth is None or len(m) <= 1]
        return sorted(nodes, key=lambda moves: -len(moves))

    @property
    def ids(self) -> tuple[str, str]:
        return ("values", "move") if self.depth is None else ("limited", "limited_move")

    def answers(self) -> dict[str, Answer]:
        table = shown({self.game.names[moves]: self.values[moves] for moves in self.asked})
        return {self.ids[0]: table, self.ids[1]: best_child(self.game, self.search)}

    def why(self, moves: Moves) -> str:
        is_max = self.search.is_max(moves)
        values = ", ".join(show(self.values[child]) for child in self.game.children(moves))
        return (
            f"{player(is_max)} moves at {self.game.names[moves]}, so its value is "
            f"{player(is_max).lower()}({values}) = {show(self.values[moves])}."
        )

    def why_move(self) -> str:
        best = best_child(self.game, self.search)
        most = "largest" if self.max_starts else "least"
        return f"Of the children of A, {best} has the {most} value, {show(self.values[()])}."

    def parts(self) -> Iterator[Part]:
        names, mover = self.game.names, player(self.max_starts)
        reasons = {names[moves]: self.why(moves) for moves in self.asked}
        cells = TableField(tuple(Cell(name, name) for name in reasons))
        table, move = self.ids
        whole = ", searching the whole tree" if self.game.estimates else ""
        prompts = (
            f"Give the minimax value of each node{whole}.",
            f"To which node does {mover} move?",
        )
        if self.depth is not None:
            prompts = (
                f"Now {mover} looks only {self.depth} moves ahead, and uses the estimates e. "
                "What value does each of these nodes get?",
                f"To which node does {mover} move then?",
            )
        check = PassedOnCheck(reasons, dict(self._sources()))
        yield Part(table, prompts[0], cells, check, 3 if self.depth else 5 if whole else 4)
        yield Part(
            move,
            prompts[1],
            move_choice(self.game),
            ChoiceCheck(self.why_move()),
            follow=BestCell((table,), self.max_starts),
        )

    def _sources(self) -> Iterator[tuple[str, Source]]:
        game, asked = self.game, self.asked
        for moves in asked:
            children = game.children(moves)
            if cells := tuple(game.names[child] for child in children if child in asked):
                given = tuple(game.value(child) for child in children if child not in asked)
                yield game.names[moves], Source(cells, given, self.search.is_max(moves))

    def replay(self) -> Replay:
        names, frames, done = self.game.names, [], list[str]()
        estimated = tuple(names[m] for m in self.game.inner if len(m) == self.depth)
        for moves in self.backed_up:
            children, value = self.game.children(moves), self.values[moves]
            best = next(child for child in children if self.values[child] == value)
            text = self.why(moves) + ("" if moves else f" {self.why_move()}")
            if used := [c for c in children if names[c] in estimated]:
                estimates = listed(f"e({names[c]}) = {show(self.values[c])}" for c in used)
                text = f"The search stops at the limit, with {estimates}. {text}"
            done.append(names[moves])
            cells = names[moves], show(value)
            frames.append(Frame(text, cells, (names[moves], names[best]), estimated, tuple(done)))
        return Replay(("Node", "Value"), tuple(frames), LEGEND if estimated else LEGEND[:2])


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    max_starts, limit = level != "hard" or rng.random() < 0.5, LIMITS[level][-1]

    def draw() -> list[_Task]:
        game = PLANS[level].draw(rng, VALUES)
        # The level above the limit has estimates too, so the right level has to be chosen.
        near = [m for m in game.inner if limit and len(m) in (limit - 1, limit)]
        game = replace(game, estimates=dict(zip(near, rng.sample(VALUES, len(near)), strict=True)))
        return [_Task(game, max_starts, depth) for depth in LIMITS[level]]

    tasks = first_good(repeatedly(draw), _wishes)
    game, key = tasks[0].game, _answers(tasks, GameSearch)
    statement: list[Block] = [
        Text(f"Two players take turns in this game. {player(max_starts)} moves first, at A."),
        GameTreeFigure.of(GameTree(game.tree), max_starts),
    ]
    conventions, solution = [VALUES_FOR_MAX], list[Block]([tasks[0].replay()])
    if limit:
        head = ("Node", *(game.names[moves] for moves in game.estimates))
        statement += (
            Text("For a search with a depth limit, an evaluation function gives these estimates."),
            Table(head, (("e", *map(show, game.estimates.values())),)),
        )
        conventions.append(
            f"A move is one turn of one player. Looking {limit} moves ahead, the search stops at "
            f"the nodes {limit} edges below A and takes e as their value. A leaf keeps its own."
        )
        solution += Text(f"Looking only {limit} moves ahead:"), tasks[1].replay()
    return Question(
        statement=tuple(statement),
        conventions=tuple(conventions),
        parts=tuple(part for task in tasks for part in task.parts()),
        key=key,
        solution=tuple(solution),
        traps=traps(key, ((code, _answers(tasks, method)) for code, method in WRONG.items())),
    )


def _answers(tasks: list[_Task], method: type[GameSearch[Moves]]) -> dict[str, Answer]:
    return {p: a for task in tasks for p, a in replace(task, method=method).answers().items()}


def _wishes(tasks: list[_Task]) -> Iterator[bool]:
    yield None not in (only_best_move(task.game, task.max_starts, task.depth) for task in tasks)
    # The limit cuts into every move, so the second table is not the first one again.
    game, limit = tasks[-1].game, tasks[-1].depth
    yield not limit or len({m[0] for m in game.inner if len(m) == limit}) == len(game.children(()))
    yield len({task.values[()] for task in tasks}) == len(tasks)
    # Every child of the root shows who moves there.
    for task in tasks:
        helped = replace(task, method=_Helped)
        yield all(helped.values[child] != task.values[child] for child in task.game.children(()))


KIND = Kind(
    "Minimax",
    "Games",
    "backs up the values of a game tree and picks the move, also with a depth limit",
    generate,
    targets=tuple(WRONG),
)
