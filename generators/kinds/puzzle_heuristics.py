from collections import Counter
from collections.abc import Iterator
from random import Random

from generators.kind import Kind
from generators.parts import traps
from generators.puzzles.boards import GOALS, drawn
from generators.sampling import first_good, repeatedly, shuffled
from generators.wording import added, listed
from grader.checks import NumberCheck, SelectionCheck, TableCheck
from grader.checks.follow import Total
from grader.content import Block, Bullets, Frame, Replay, Text
from grader.fields import Answer, Cell, NumberField, Option, SelectionField, TableField
from grader.figures.grid import GridFigure
from grader.question import Level, Part, Question
from grader.solver.rules import Profile
from grader.solver.tiles import (
    BLANK,
    Tiles,
    distance,
    is_solvable,
    manhattan,
    misplaced,
    moves,
    square,
)

TILES = range(1, 9)
MISPLACED = {"easy": (5, 6, 7), "medium": (5, 6, 7, 8), "hard": (5, 6, 7, 8)}
FARTHEST = {"easy": (2, 3), "medium": (3, 4), "hard": (3, 4)}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # At the hard level the goal follows no pattern, so every tile has to be found twice.
    layout = rng.choice(GOALS[level]) if level in GOALS else rng.sample(range(9), 9)
    goal, count = tuple(map(int, layout)), rng.choice(MISPLACED[level])
    board = first_good(
        repeatedly(lambda: _try_board(rng, goal, count)),
        lambda board: _wishes(board, goal, level),
    )
    distances = {str(tile): distance(board, goal, tile) for tile in TILES}
    count, total = misplaced(board, goal), manhattan(board, goal)
    key: dict[str, Answer] = {
        "misplaced": str(count),
        "distances": {tile: str(steps) for tile, steps in distances.items()},
        "manhattan": str(total),
    }
    counting = (
        f"Tiles {listed(tile for tile in distances if distances[tile])} are not on their goal "
        f"squares. The blank is not counted, so h₁ = {count}."
    )
    working = {str(tile): _explain_distance(board, goal, tile) for tile in TILES}
    summing = f"Over tiles 1 to 8, without the blank, h₂ = {added(distances.values())}."
    parts = [
        Part(
            "misplaced",
            "What is h₁, the number of misplaced tiles?",
            NumberField(),
            NumberCheck(counting),
            weight=3,
        ),
        Part(
            "distances",
            "Give each tile's Manhattan distance.",
            TableField(tuple(Cell(tile, f"Tile {tile}") for tile in distances)),
            TableCheck(working),
            weight=4,
        ),
        Part(
            "manhattan",
            "What is h₂, the Manhattan distance of the whole state?",
            NumberField(),
            NumberCheck(summing),
            weight=3,
            follow=Total(("distances",)),
        ),
    ]
    solution: list[Block] = [_replay(distances, working), Text(counting), Text(summing)]
    if level == "hard":
        slides = {str(tile): _explain_slide(board, goal, tile) for tile in sorted(moves(board))}
        options = tuple(Option(tile, f"Tile {tile}") for tile in slides)
        prompt = "Each of these tiles can slide into the blank. Which of the slides lower h₂?"
        parts.append(Part("slides", prompt, SelectionField(options), SelectionCheck(slides), 2))
        key["slides"] = [str(tile) for tile in _helpful_slides(board, goal)]
        solution.append(Bullets(tuple(slides.values())))

    with_blank = {
        "misplaced": str(count + 1),
        "manhattan": str(total + distance(board, goal, BLANK)),
    }
    return Question(
        statement=(
            Text("Estimate how far this state of the 8-puzzle is from the goal beside it."),
            GridFigure((drawn("State", board), drawn("Goal", goal))),
        ),
        conventions=(
            "A tile is misplaced if it is not on the square that it has in the goal.",
            "A tile's Manhattan distance is how many squares it must go up or down, plus how many "
            "left or right, to reach its goal square, ignoring the other tiles. That of a state is "
            "the sum over its tiles.",
            "The blank is not a tile.",
        ),
        parts=tuple(parts),
        key=key,
        solution=tuple(solution),
        traps=traps(key, [("counts-the-blank", with_blank)]),
    )


def _try_board(rng: Random, goal: Tiles, count: int) -> Tiles | None:
    """A solvable board on which the blank and `count` tiles are out of place."""
    out = [BLANK, *shuffled(rng, TILES)[:count]]
    swapped = dict(zip(out, shuffled(rng, out), strict=True))
    if any(tile == other for tile, other in swapped.items()):
        return None
    board = tuple(swapped.get(tile, tile) for tile in goal)
    return board if is_solvable(board, goal) else None


def _wishes(board: Tiles, goal: Tiles, level: Level) -> Iterator[bool]:
    if level == "hard":
        yield len(moves(board)) >= 3
        yield len(_helpful_slides(board, goal)) < len(moves(board))
    # No one number, written in every box, should be worth much.
    tally = Counter(distance(board, goal, tile) for tile in TILES)
    yield max(tally.values()) <= 3
    yield tally[1] <= 2
    yield max(tally) in FARTHEST[level]


def _helpful_slides(board: Tiles, goal: Tiles) -> list[int]:
    slid = moves(board).items()
    return sorted(t for t, after in slid if distance(after, goal, t) < distance(board, goal, t))


def _replay(distances: dict[str, int], working: dict[str, str]) -> Replay:
    """Each tile in turn, lit on both boards, with the two sums so far."""
    frames, out, total = [], [], 0
    for tile, steps in distances.items():
        out += [tile] * bool(steps)
        total += steps
        cells = tile, str(steps), str(len(out)), str(total)
        frames.append(
            Frame(working[tile], cells, (tile,), flagged=tuple(t for t in out if t != tile))
        )
    return Replay(
        ("Tile", "Distance", "h₁ so far", "h₂ so far"),
        tuple(frames),
        (("path", "this tile"), ("flagged", "found misplaced")),
    )


def _explain_distance(board: Tiles, goal: Tiles, tile: int) -> str:
    (row, column), (goal_row, goal_column) = square(board, tile), square(goal, tile)
    legs = (
        (abs(goal_row - row), "down" if goal_row > row else "up"),
        (abs(goal_column - column), "right" if goal_column > column else "left"),
    )
    ways = [f"{steps} {way}" for steps, way in legs if steps]
    place = f"has to go {listed(ways)}" if ways else "is on its goal square"
    return f"Tile {tile} {place}, so its distance is {distance(board, goal, tile)}."


def _explain_slide(board: Tiles, goal: Tiles, tile: int) -> str:
    after = moves(board)[tile]
    return (
        f"Sliding tile {tile} changes its distance from {distance(board, goal, tile)} to "
        f"{distance(after, goal, tile)}, so h₂ goes from {manhattan(board, goal)} to "
        f"{manhattan(after, goal)}."
    )


KIND = Kind(
    "8-puzzle heuristics",
    "Heuristics",
    "computes misplaced tiles and Manhattan distance for an 8-puzzle",
    generate,
    targets=("counts-the-blank",),
)
