from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Final

from generators.kind import Kind
from generators.parts import node_selection, traps
from generators.puzzles.game_trees import (
    VALUES_FOR_MAX,
    TreePlan,
    best_child,
    move_choice,
    names_along,
    only_best_move,
    player,
)
from generators.sampling import first_good, shuffled
from generators.wording import listed
from grader.checks import ChoiceCheck, NumberCheck, SelectionCheck
from grader.checks.windows import AfterTheSlip, Bound, Run, Windows, WindowsCheck
from grader.content import Frame, Replay, Text
from grader.fields import Answer, Cell, NumberField, TableField
from grader.figures import GameTreeFigure
from grader.numbers import INFINITY, show
from grader.question import Level, Part, Question
from grader.solver.game_tree import GameTree, Tree
from grader.solver.games import GameSearch, Moves, Visit, Window
from grader.solver.rules import Profile

PLANS = {
    "easy": TreePlan(((4,), (2, 3, 3, 4))),
    "medium": TreePlan(((3,), (2, 2, 2), (2, 2, 2, 2, 3, 3))),
    "hard": TreePlan(((3,), (2, 2, 2), (2,) * 6, (2,) * 4 + (0,) * 8)),
}
# The values that are backed up in all, which are the steps of the solution.
BACK_UPS = {"easy": (13, 14), "medium": (17, 18), "hard": (22, 23)}
# One node of each group is asked for its window, whether it is cut off or not: to ask only about
# those that are entered would say which are pruned.
ASKED = {"easy": ("C", "D", "E"), "medium": ("F", "CD", "HK"), "hard": ("GJ", "HK", "MNP")}
VALUES = [*range(1, 16)] * 2
ORDERINGS = 8
BOUNDS = ("alpha", "beta")
OPEN: Window = -INFINITY, INFINITY


class _Afresh(GameSearch[Moves]):
    def handed_down(self, moves: Moves, window: Window) -> Window:
        return OPEN if len(moves) == 1 else window


class _Shallow(GameSearch[Moves]):
    def handed_down(self, moves: Moves, window: Window) -> Window:
        return (-INFINITY, window[1]) if self.is_max(moves) else (window[0], INFINITY)


class _Stale(GameSearch[Moves]):
    """Hands every later child of the root the α that the first one gave."""

    def handed_down(self, moves: Moves, window: Window) -> Window:
        if moves == (1,):
            self.first_window = window
        return self.first_window if len(moves) == 1 and moves[0] else window


@dataclass(frozen=True)
class _Instance:
    game: GameTree
    level: Level
    on_equal: bool
    asked: tuple[str, ...]

    def _run(self, method: type[GameSearch[Moves]], max_starts: bool = True) -> Run:
        search = method(self.game, (), prune_on_equal=self.on_equal, max_starts=max_starts)
        return Run(self.game, search)

    @cached_property
    def right(self) -> Run:
        return self._run(GameSearch)

    @cached_property
    def wrong(self) -> dict[str, Run]:
        runs = {
            "swaps-min-max": self._run(GameSearch, max_starts=False),
            "alpha-not-shared": self._run(_Afresh),
        }
        # A deep cut-off needs four levels.
        return runs | {"no-deep-cut-off": self._run(_Shallow)} if self.level == "hard" else runs

    @cached_property
    def stale(self) -> Run:
        return self._run(_Stale)

    @cached_property
    def cells(self) -> dict[str, Bound]:
        """In the order of the search. Two levels have no β to speak of."""
        bounds = list(enumerate(BOUNDS))[: 1 if self.level == "easy" else 2]
        nodes = sorted(item for item in self.game.names.items() if item[1] in self.asked)
        return {f"{b}-{name}": (moves, side) for moves, name in nodes for side, b in bounds}

    def answers(self, run: Run) -> dict[str, Answer]:
        windows = {cell: show(run.bound(*bound)) for cell, bound in self.cells.items()}
        answers = {"windows": windows, **run.results()}
        if self.level == "easy":  # the first move is never the best there, which would be a hint
            del answers["move"]
        return answers


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # Drawn first, because trees that prune well tend to have their best move early.
    # On two levels α has to rise, or the first child would settle every answer.
    place = rng.randrange(level == "easy", PLANS[level].levels[0][0])
    asked = tuple(map(rng.choice, ASKED[level]))
    games = _games(rng, level, place)
    instance = first_good(
        (_Instance(game, level, profile.prune_on_equal, asked) for game in games), _wishes
    )
    game, run = instance.game, instance.right
    key, names = instance.answers(run), game.names
    move = best_child(game, run.search)
    why = f"The best value that A is given is {key['value']}, and it comes from {move}."
    cells = tuple(Cell(c, f"{'αβ'[side]} of {names[m]}") for c, (m, side) in instance.cells.items())
    ask = "Give the α that each of these nodes starts with."
    if level != "easy":
        ask = (
            "Give the α and β that each of these nodes starts with. If the search never reaches "
            "one, give the α and β at the cut-off that skips it. You may write inf for ∞."
        )
    windows = Windows(
        [game.subtrees[m] for m in game.children(())], instance.on_equal, instance.cells
    )
    reasons = {cell: _why_bound(run, *bound) for cell, bound in instance.cells.items()}
    follow = partial(AfterTheSlip, ("windows",), windows)
    parts = (
        Part("windows", ask, TableField(cells), WindowsCheck(reasons, windows), 3),
        Part(
            "pruned",
            "Which leaves are never evaluated?",
            node_selection(names[leaf] for leaf in game.leaves),
            SelectionCheck({names[leaf]: _fate(run, leaf) for leaf in game.leaves}),
            5,
            follow("pruned"),
        ),
        Part(
            "value",
            "What value does A return?",
            NumberField(),
            NumberCheck(why),
            1 if "move" in key else 2,
            follow("value"),
        ),
        Part(
            "move",
            "To which node does MAX move?",
            move_choice(game),
            ChoiceCheck(why),
            1,
            follow("move"),
        ),
    )
    return Question(
        statement=(
            Text("Search this game tree with alpha-beta pruning. MAX moves first, at A."),
            GameTreeFigure.of(game),
        ),
        conventions=(
            VALUES_FOR_MAX,
            "Search depth first, from left to right. A starts with α = −∞ and β = ∞. Every other "
            "node starts with the α and β that its parent has at that moment.",
            "When a child returns a value, a MAX node raises its α to it if that is higher, and a "
            "MIN node lowers its β to it if that is lower.",
            f"A node cuts off its remaining children as soon as {_condition(instance.on_equal)}. "
            "It returns the best value that its children gave it. MAX moves to the first child "
            "that gave A its value.",
        ),
        parts=tuple(part for part in parts if part.id in key),
        key=key,
        solution=(
            _replay(run),
            Text(f"{why} Never evaluated: {listed(names[leaf] for leaf in run.pruned)}."),
        ),
        traps=traps(key, ((code, instance.answers(r)) for code, r in instance.wrong.items())),
    )


def _games(rng: Random, level: Level, place: int) -> Iterator[GameTree]:
    """Trees with their best move at `place`. Order decides what is pruned, so each has several."""
    while True:
        drawn = PLANS[level].draw(rng, VALUES)
        if (best := only_best_move(drawn)) is None:
            continue
        for _ in range(ORDERINGS):
            subtrees = [_reordered(rng, drawn.subtrees[child]) for child in drawn.children(())]
            chosen = subtrees.pop(best)
            others = shuffled(rng, subtrees)
            yield GameTree([*others[:place], chosen, *others[place:]])


def _reordered(rng: Random, tree: Tree) -> Tree:
    return [_reordered(rng, t) for t in shuffled(rng, tree)] if isinstance(tree, list) else tree


def _wishes(instance: _Instance) -> Iterator[bool]:
    if instance.level == "easy":
        # So that a slip at B leaves work to do. It needs no search, and so comes first.
        game = instance.game
        first, *others = ([*map(game.value, game.children(child))] for child in game.children(()))
        yield max(map(min, others)) > max(first)
    right, (fewest, most) = instance.right, BACK_UPS[instance.level]
    yield fewest <= len(right.back_ups) <= most
    if instance.level == "easy":
        # To tick every leaf that could be cut off must lose two fifths of that part.
        evaluated = right.search.evaluated
        yield 5 * sum(0 not in leaf for leaf in evaluated) >= 2 * (len(evaluated) + 1)
        yield instance.stale.pruned != right.pruned
    if instance.level == "medium":  # both players cut something off
        yield len({visit.is_max for visit in right.back_ups if visit.pruned}) == 2
    yield all(run.pruned != right.pruned for run in instance.wrong.values())


def _condition(on_equal: bool) -> str:
    return "α ≥ β" if on_equal else "α > β (not at α = β)"


def _why_bound(run: Run, moves: Moves, side: int) -> str:
    names, origin = run.game.names, run.origin(moves, side)
    does = "starts with" if moves in run.entered else "is cut off at"
    start = f"{names[moves]} {does} {'αβ'[side]} = {show(run.bound(moves, side))}"
    if origin is None:
        return f"{start}: no {player(side == 0)} node above it has a value yet."
    return f"{start}, which {names[origin.moves]} got from {names[*origin.moves, origin.child]}."


def _comparison(visit: Visit[Moves]) -> str:
    sign = "<" if visit.alpha < visit.beta else ">" if visit.alpha > visit.beta else "="
    alpha, beta = show(visit.alpha), show(visit.beta)
    return f"α = β = {alpha}" if sign == "=" else f"α = {alpha} {sign} β = {beta}"


def _fate(run: Run, leaf: Moves) -> str:
    """The last decision on the way to a leaf: to cut it off, or to go on."""
    names, decisions = run.game.names, run.before(leaf)
    if not decisions:
        return "It is the first leaf that the search reaches."
    last = decisions[-1]
    node, child = names[last.moves], names[*last.moves, last.child]
    does = "cuts off the rest" if last.pruned else "goes on"
    text = f"After {child}, {node} has {_comparison(last)}, so it {does}."
    if last.alpha == last.beta:
        rule = _condition(run.search.prune_on_equal)
        text += f" Courses differ here: these rules cut off at {rule}."
    return text


def _replay(run: Run) -> Replay:
    game, names = run.game, run.game.names
    frames, entered, done, cut = [], list[str](), list[str](), list[str]()
    for visit in run.visits:
        if visit.event == "enter":
            entered.append(names[visit.moves])
        if visit.event != "back-up":
            continue
        child, node = (*visit.moves, visit.child), names[visit.moves]
        text = (
            f"{names[child]} {'returns' if game.children(child) else 'is'} {show(visit.returned)}"
        )
        text += f", and {player(visit.is_max)} node {node} now has {_comparison(visit)}."
        if entered:
            alpha, beta = map(show, run.entered[visit.moves])
            text = f"Enter {listed(entered, 'and then')} with α = {alpha} and β = {beta}. {text}"
        skipped = [(*visit.moves, move) for move in visit.pruned]
        if skipped:
            text += f" So it cuts off {listed(names[moves] for moves in skipped)}."
        for moves in (m for m in names if m[: len(child)] in skipped):
            cut += names[moves], f"{names[moves[:-1]]}-{names[moves]}"
        done.append(names[child])
        cells = (node, *map(show, (visit.value, visit.alpha, visit.beta)))
        frames.append(Frame(text, cells, names_along(game, child), (), tuple(done), tuple(cut)))
        entered = []
    legend: Final = (("path", "being searched"), ("done", "finished"), ("flagged", "cut off"))
    return Replay(("Node", "Best so far", "α", "β"), tuple(frames), legend)


KIND = Kind(
    "Alpha-beta pruning",
    "Games",
    "gives α and β at nodes of a game tree, the leaves that are pruned, and the move",
    generate,
    targets=("swaps-min-max", "alpha-not-shared"),
    varied_targets=("no-deep-cut-off",),
)
