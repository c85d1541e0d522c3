from collections.abc import Iterator
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from generators.kind import Kind
from generators.parts import Wrong, beyond_a_slip, number_part, shown, traps
from generators.puzzles.boards import GOALS, drawn
from generators.puzzles.patterns import Database, Squares, near
from generators.sampling import first_good, repeatedly
from generators.wording import listed
from grader.checks import SelectionCheck, TableCheck
from grader.checks.follow_estimates import BestSum
from grader.content import Bullets, Frame, Replay, Table, Text
from grader.fields import Answer, Cell, Option, SelectionField, TableField
from grader.figures.grid import Board, GridFigure
from grader.question import Level, Part, Question
from grader.solver.rules import Profile
from grader.solver.tiles import Tiles, is_solvable

TILES_EACH = {"easy": (2, 2, 2), "medium": (2, 3, 3), "hard": (2, 2, 3, 3)}
LETTERS = "pqrstvwxz"  # no vowels, since an entry's heading would spell words
SQUARES = Board("Squares", tuple(tuple(LETTERS[at : at + 3]) for at in (0, 3, 6)))
NEAR = 8  # moves from the goal, within which each sum that is refused has to overestimate
BOARDS = 400  # to choose among: with some databases no sum ever wins

Databases = dict[str, Database]


class Pair(NamedTuple):
    a: str
    b: str

    @property
    def id(self) -> str:
        return f"{self.a}+{self.b}"

    def __str__(self) -> str:
        return f"{self.a} + {self.b}"


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    goal = tuple(map(int, rng.choice(GOALS["easy" if level == "easy" else "medium"])))
    count = rng.choice((0, 1, 1, 1, 1, 2, 2, 2))
    # How many pairs should share no tile and still not add up. Two are more than a slip.
    tempting = 2 * (count < len(TILES_EACH[level]) - 1 and rng.random() < 0.7)
    databases = first_good(
        repeatedly(lambda: _draw(rng, goal, level, count, tempting)),
        lambda drawn: (_adds(drawn, p) or bool(_refutation(drawn, p)) for p in _pairs(drawn)),
    )
    pairs = _pairs(databases)
    additive = [pair for pair in pairs if _adds(databases, pair)]
    # Left to chance, a database of all moves would nearly always beat every sum.
    winners = additive if rng.random() < 0.8 else []
    boards = islice(repeatedly(lambda: tuple(rng.sample(goal, len(goal)))), BOARDS)
    board = first_good(boards, lambda board: _wishes(board, goal, databases, winners))
    values = {name: database.h(board) for name, database in databases.items()}
    lookups = {
        name: f"Tiles {listed(d.tiles)} stand on {listed(_spelled(d.squares(board)))}, so "
        f"{name} gives {values[name]}."
        for name, d in databases.items()
    }
    reasons = {pair.id: _reason(databases, pair) for pair in pairs}
    terms = [*map(str, values.values()), *(f"{values[a]} + {values[b]}" for a, b in additive)]
    best = (
        "The maximum of admissible estimates is admissible, so take the largest of the single "
        f"values and the admissible sums: max({', '.join(terms)}) = {_best(values, additive)}."
    )

    def answers(trusted: list[Pair], estimate: int) -> dict[str, Answer]:
        return {"additive": [pair.id for pair in trusted], "estimate": str(estimate)}

    key = {"lookups": shown(values), **answers(additive, _best(values, additive))}
    wrong: list[Wrong] = [("sum-is-admissible", answers(pairs, sum(values.values())))]
    disjoint = [pair for pair in pairs if not _shared(databases, pair)]
    if beyond_a_slip(map(str, additive), map(str, disjoint)):
        wrong.append(("disjoint-means-additive", answers(disjoint, _best(values, disjoint))))
    frames = tuple(
        Frame(lookups[n], (n, _spelled(d.squares(board)), str(values[n])), tuple(map(str, d.tiles)))
        for n, d in databases.items()
    )
    return Question(
        statement=(
            Text(
                "Here is a state of the 8-puzzle, and a few entries from each of "
                f"{len(databases)} pattern databases for its goal. The third board names the "
                "squares."
            ),
            GridFigure((drawn("State", board), drawn("Goal", goal), SQUARES)),
            *(_excerpt(rng, name, database, board) for name, database in databases.items()),
        ),
        conventions=(
            "A move slides a tile into the blank beside it, and costs 1.",
            "An entry's heading names the squares of the database's tiles, in order: “sp” would "
            "mean that its first tile is on s and its second on p.",
            "The entry is the least cost of bringing just these tiles and the blank to their goal "
            "squares, with the blank starting wherever that is cheapest.",
            "A database counts either all moves, or only those of its own tiles, while the "
            "other tiles move for free.",
        ),
        parts=(
            Part(
                "lookups",
                "What does each database give for this state?",
                TableField(tuple(Cell(name, name) for name in databases)),
                TableCheck(lookups),
                weight=3,
            ),
            Part(
                "additive",
                "Which of these sums are admissible, in every state?",
                SelectionField(tuple(Option(pair.id, str(pair)) for pair in pairs)),
                SelectionCheck(reasons),
                weight=4,
            ),
            number_part(
                "estimate",
                "Combine the databases by maxima and by admissible sums. What is the highest "
                "estimate that this gives for the state?",
                best,
                weight=3,
                follow=BestSum(("lookups", "additive")),
            ),
        ),
        key=key,
        solution=(
            Replay(("Database", "Squares", "Cost"), frames, (("path", "its tiles"),)),
            Bullets((*reasons.values(), best)),
        ),
        traps=traps(key, wrong),
    )


def _draw(rng: Random, goal: Tiles, level: Level, count: int, tempting: int) -> Databases | None:
    """Databases of which `count` pairs add up. That is too few for any three to."""
    sizes = rng.sample(TILES_EACH[level], len(TILES_EACH[level]))
    databases = {
        name: Database(tuple(sorted(rng.sample(range(1, 9), size))), rng.random() < 0.65, goal)
        for name, size in zip("ABCD", sizes, strict=False)
    }
    pairs = _pairs(databases)
    shared = [len(_shared(databases, pair)) for pair in pairs]
    # One pattern inside another would be of no use to anyone.
    if max(shared) > 1 or shared.count(0) < count + tempting:
        return None
    return databases if sum(_adds(databases, pair) for pair in pairs) == count else None


def _pairs(databases: Databases) -> list[Pair]:
    return [Pair(*names) for names in combinations(databases, 2)]


def _adds(databases: Databases, pair: Pair) -> bool:
    return databases[pair.a].adds_to(databases[pair.b])


def _shared(databases: Databases, pair: Pair) -> set[int]:
    return set(databases[pair.a].tiles) & set(databases[pair.b].tiles)


def _best(values: dict[str, int], sums: list[Pair]) -> int:
    return max([*values.values(), *(values[a] + values[b] for a, b in sums)])


def _wishes(board: Tiles, goal: Tiles, databases: Databases, winners: list[Pair]) -> Iterator[bool]:
    yield is_solvable(board, goal)
    values = {name: database.h(board) for name, database in databases.items()}
    yield min(values.values()) >= 2 and len(set(values.values())) == len(values)
    yield not winners or _best(values, winners) > max(values.values())


def _refutation(databases: Databases, pair: Pair) -> str:
    """A state on which the sum overestimates, or nothing if there is none near the goal."""
    first, second = databases[pair.a], databases[pair.b]
    for board, slides in near(first.goal, NEAR).items():
        if first.h(board) + second.h(board) > len(slides):
            return (
                f"From the goal, slide {', then '.join(map(str, slides))}: the true cost is "
                f"{len(slides)}, but {pair} = {first.h(board)} + {second.h(board)}."
            )
    return ""


def _reason(databases: Databases, pair: Pair) -> str:
    if _adds(databases, pair):
        return (
            f"{pair.a} and {pair.b} share no tile and count only their own moves, so no move is "
            "counted twice, and they may be added."
        )
    faults = [f"both count the moves of tile {tile}" for tile in _shared(databases, pair)]
    faults += [
        f"{a} counts the moves of {b}'s tiles too"
        for a, b in (pair, pair[::-1])
        if not databases[a].own_moves
    ]
    return f"{pair} can overestimate, because {faults[0]}. {_refutation(databases, pair)}"


def _spelled(squares: Squares) -> str:
    return "".join(LETTERS[square] for square in squares)


def _excerpt(rng: Random, name: str, database: Database, board: Tiles) -> Table:
    """Two sets of squares, each in two orders, so that the entry needed does not stand out."""
    right = database.squares(board)
    moved, elsewhere = rng.choice(right), rng.choice([s for s in range(9) if s not in right])
    other = tuple(elsewhere if square == moved else square for square in right)
    keys = sorted((right, right[::-1], other, other[::-1]))
    head = f"{name}: tiles {', '.join(map(str, database.tiles))}"
    counts = "Own moves only" if database.own_moves else "All moves"
    return Table((head, *map(_spelled, keys)), ((counts, *(str(database.entry(k)) for k in keys)),))


KIND = Kind(
    "Pattern databases",
    "Heuristics",
    "looks up subproblem costs, and decides which may be added and which only maximised",
    generate,
    targets=("sum-is-admissible",),
    varied_targets=("disjoint-means-additive",),
)
