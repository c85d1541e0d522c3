"""Four puzzles, each with heuristics that solve a relaxed problem and some that overestimate."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import NamedTuple

from generators.puzzles.boards import GOALS, drawn
from generators.wording import added, listed
from grader.content import Block, Table
from grader.figures import GridFigure
from grader.solver.tiles import BLANK, moves, square

State = tuple[int, ...]
Worked = tuple[int, str]  # a value, and its working


class Estimate(NamedTuple):
    definition: str
    work: Callable[[State, State], Worked]  # from a state to a goal
    relaxed: str = ""  # the problem whose exact cost it is; empty if it can overestimate
    why: str = ""  # why it is that cost, or where it overestimates


class Puzzle(NamedTuple):
    rules: str
    # A state and a goal of size 0, 1 or 2, and how they are shown.
    draw: Callable[[Random, int], tuple[State, State, Block]]
    estimates: tuple[Estimate, ...]
    terms: str  # what the definitions use


def _total(terms: list[int]) -> Worked:
    return sum(terms), added(terms)


def _share(total: int, parts: int, written: str) -> Worked:
    value = -(-total // parts)
    return value, f"{written} / {parts}{', rounded up to' if total % parts else ' ='} {value}"


def _those(noun: str, items: list[object]) -> Worked:
    return len(items), f"{len(items)} ({noun} {listed(items)})" if items else "0"


# Sliding tiles


def _draw_tiles(rng: Random, size: int) -> tuple[State, State, Block]:
    board = goal = tuple(map(int, rng.choice(GOALS["medium" if size else "easy"])))
    seen = [goal]
    for _ in range((12, 16, 24)[size]):
        board = rng.choice([b for b in moves(board).values() if b not in seen[-2:]])
        seen.append(board)
    return board, goal, GridFigure((drawn("State", board), drawn("Goal", goal)))


def offsets(board: State, goal: State, tile: int) -> tuple[int, int]:
    """The rows and the columns between a tile and its goal square."""
    (row, column), (goal_row, goal_column) = square(board, tile), square(goal, tile)
    return abs(row - goal_row), abs(column - goal_column)


@dataclass(frozen=True)
class EachTile:
    """A sum over the tiles, of a function of each one's rows and columns to go."""

    term: Callable[[int, int], int]

    def __call__(self, board: State, goal: State) -> Worked:
        return _total([self.term(*offsets(board, goal, t)) for t in sorted(board) if t != BLANK])


_SHARING = ", and tiles may share a square."
_ALONE = "Tiles do not hinder each other, and each needs "
_ONE_SLIDE = "One slide from the goal it is 2, although the true cost is 1."
TILES = Puzzle(
    "In the 8-puzzle a move slides a tile into the blank beside it, and costs 1.",
    _draw_tiles,
    (
        Estimate(
            "the number of misplaced tiles",
            EachTile(lambda rows, columns: int(rows + columns > 0)),
            f"A move takes a tile to any square{_SHARING}",
            f"{_ALONE}one move if it is misplaced.",
        ),
        Estimate(
            "the sum of r + c over all tiles",
            EachTile(lambda rows, columns: rows + columns),
            f"A move takes a tile one square up, down, left or right{_SHARING}",
            f"{_ALONE}one move for each row and each column.",
        ),
        Estimate(
            "the sum of max(r, c) over all tiles",
            EachTile(max),
            f"A move takes a tile one square in any direction, diagonals too{_SHARING}",
            f"{_ALONE}the larger of its two distances, since a diagonal move shortens both.",
        ),
        Estimate(
            "the number of tiles in a wrong row plus the number in a wrong column",
            EachTile(lambda rows, columns: (rows > 0) + (columns > 0)),
            f"A move takes a tile any distance along its row or its column{_SHARING}",
            f"{_ALONE}one move to reach its row and one to reach its column.",
        ),
        Estimate(
            "twice the number of misplaced tiles",
            EachTile(lambda rows, columns: 2 * (rows + columns > 0)),
            why=_ONE_SLIDE,
        ),
        Estimate(
            "the sum of r + c + 1 over the misplaced tiles",
            EachTile(lambda rows, columns: (rows + columns > 0) + rows + columns),
            why=_ONE_SLIDE,
        ),
    ),
    "For each tile, r counts the rows and c the columns from it to its goal square. It is "
    "misplaced unless both are 0. The blank is not a tile.",
)

# Pancakes


def _draw_pancakes(rng: Random, size: int) -> tuple[State, State, Block]:
    goal = tuple(range(1, 7 + size))
    stack = tuple(rng.sample(goal, len(goal)))
    rows = ("Stack", *map(str, stack)), ("Goal", *map(str, goal))
    return stack, goal, Table(("Place from the top", *map(str, goal)), rows)


def _breakpoints(stack: State, goal: State) -> Worked:
    pairs = pairwise((*stack, len(stack) + 1))
    gaps = [f"{a}|{'plate' if b > len(stack) else b}" for a, b in pairs if abs(a - b) != 1]
    return _those("at", [*gaps])


def _largest(stack: State, goal: State) -> Worked:
    place = stack.index(len(stack)) + 1
    value = {1: 1, len(stack): 0}.get(place, 2)
    return value, f"{value}, as the largest is in place {place}"


def _unless_solved(state: State, goal: State) -> Worked:
    return int(state != goal), "1, as this is not the goal" if state != goal else "0"


_ONE_FLIP = "With only the top two swapped it is 2, although one flip sorts the stack."
PANCAKES = Puzzle(
    "A stack of pancakes, numbered by size, has to be sorted with the smallest on top. A move "
    "flips the top k pancakes over together, for any k, and costs 1.",
    _draw_pancakes,
    (
        Estimate(
            "the number of breakpoints",
            _breakpoints,
            "A move makes one cut, between two pancakes or at the plate. Restacking the pieces, "
            "in any order and either way up, is free.",
            "Each breakpoint needs one cut, and the pieces between them are in order already.",
        ),
        Estimate(
            "0 if the largest pancake is at the bottom, 1 if it is on top, and otherwise 2",
            _largest,
            "The moves stay the same, but only one pancake, the largest, has to reach its place.",
            "One flip brings the largest to the top, and another takes it to the bottom.",
        ),
        Estimate(
            "0 for the sorted stack, and otherwise 1",
            _unless_solved,
            "A move puts the top k pancakes in any order, for any k.",
            "One move can sort the whole stack.",
        ),
        Estimate(
            "the number of pancakes that are not in their place",
            lambda stack, goal: _those("pancakes", [a for a in goal if stack[a - 1] != a]),
            why=_ONE_FLIP,
        ),
        Estimate(
            "the sum of the distances from each pancake to its place in the goal",
            lambda stack, goal: _total([abs(a - b) for a, b in zip(stack, goal, strict=True)]),
            why=_ONE_FLIP,
        ),
    ),
    "A breakpoint lies between two neighbours in the stack whose sizes differ by more than 1, and "
    "between the plate and the bottom pancake if that is not the largest.",
)

# A knight


def _draw_knight(rng: Random, size: int) -> tuple[State, State, Block]:
    at, goal = (tuple(rng.choices(range(1, (13, 17, 25)[size]), k=2)) for _ in range(2))
    rows = ("Knight", *map(str, at)), ("Goal", *map(str, goal))
    return at, goal, Table(("Square", "Column", "Row"), rows)


def _by_gaps(work: Callable[[int, int], Worked]) -> Callable[[State, State], Worked]:
    return lambda at, goal: work(abs(at[0] - goal[0]), abs(at[1] - goal[1]))


_ONE_JUMP = "With x = 1 and y = 2 it is {}, although one move reaches the goal."
KNIGHT = Puzzle(
    "A knight on an endless chessboard has to reach a goal square. A move goes two squares along a "
    "row or a column and one square across it, and costs 1.",
    _draw_knight,
    (
        Estimate(
            "(x + y) / 3, rounded up",
            _by_gaps(lambda x, y: _share(x + y, 3, f"({x} + {y})")),
            "A move is any walk of up to three steps, each one square up, down, left or right.",
            "There are x + y steps to walk, three in a move.",
        ),
        Estimate(
            "max(x, y) / 2, rounded up",
            _by_gaps(lambda x, y: _share(max(x, y), 2, f"max({x}, {y})")),
            "A move goes to any square that is within two columns and within two rows.",
            "A move shortens both gaps by up to 2, so the larger gap decides.",
        ),
        Estimate(
            "x / 2, rounded up",
            _by_gaps(lambda x, y: _share(x, 2, str(x))),
            "The moves stay the same, but any square in the goal's column will do.",
            "A move crosses one column or two.",
        ),
        Estimate("x + y", _by_gaps(lambda x, y: _total([x, y])), why=_ONE_JUMP.format(3)),
        Estimate(
            "max(x, y)",
            _by_gaps(lambda x, y: (max(x, y), f"max({x}, {y}) = {max(x, y)}")),
            why=_ONE_JUMP.format(2),
        ),
        Estimate(
            "(x + y) / 2, rounded up",
            _by_gaps(lambda x, y: _share(x + y, 2, f"({x} + {y})")),
            why=_ONE_JUMP.format(2),
        ),
    ),
    "Below, x is the number of columns from the knight to the goal, and y the number of rows. "
    "Neither is negative.",
)

# Water jugs


def _draw_jugs(rng: Random, size: int) -> tuple[State, State, Block]:
    sizes = tuple(rng.sample(range(3, (10, 14, 20)[size]), 3))
    now = tuple(rng.randint(0, most) for most in sizes)
    held = list(now)
    for _ in range(2 + size):
        a, b = rng.sample(range(3), 2)
        litres = min(held[a], sizes[b] - held[b])
        held[a], held[b] = held[a] - litres, held[b] + litres
    rows = {"Capacity": sizes, "Now": now, "Goal": tuple(held)}
    table = tuple((name, *map(str, litres)) for name, litres in rows.items())
    return now, rows["Goal"], Table(("Litres", "Jug A", "Jug B", "Jug C"), table)


def _by_errors(work: Callable[[list[int]], Worked]) -> Callable[[State, State], Worked]:
    return lambda now, goal: work([abs(a - b) for a, b in zip(now, goal, strict=True)])


def _wrong_jugs(errors: list[int]) -> Worked:
    return _those("jugs", [jug for jug, error in zip("ABC", errors, strict=True) if error])


def _pours(errors: list[int]) -> Worked:
    wrong = _wrong_jugs(errors)[0]
    return max(wrong - 1, 0), f"{wrong} − 1 = {wrong - 1}" if wrong else "0"


_ONE_LITRE = "Where one pour of 1 litre reaches the goal, it is 2, although the true cost is 1."
JUGS = Puzzle(
    "Three jugs have to hold given amounts of water. A move pours from one jug into another until "
    "the first is empty or the second is full, and costs 1 for each litre poured.",
    _draw_jugs,
    (
        Estimate(
            "half the sum of the three errors",
            _by_errors(lambda e: _share(sum(e), 2, f"({' + '.join(map(str, e))})")),
            "A pour may stop at any moment.",
            "Each litre poured from a jug with too much into one with too little mends two errors.",
        ),
        Estimate(
            "the error of jug A",
            _by_errors(lambda errors: _total(errors[:1])),
            "A pour may stop at any moment, and only jug A has to end up right.",
            "Just the litres that A lacks or has too many are poured.",
        ),
        Estimate(
            "the number of jugs with an error, less 1 (but 0 at the goal)",
            _by_errors(_pours),
            "A pour may stop at any moment, and costs 1 however much is poured.",
            "Each pour puts one jug right, and the last pour two.",
        ),
        Estimate("the sum of the three errors", _by_errors(_total), why=_ONE_LITRE),
        Estimate("the number of jugs with an error", _by_errors(_wrong_jugs), why=_ONE_LITRE),
    ),
    "A jug's error is the number of litres that it holds too many or too few. Amounts and "
    "capacities are whole litres, and no water is added or spilt.",
)

PUZZLES = (TILES, PANCAKES, KNIGHT, JUGS)
