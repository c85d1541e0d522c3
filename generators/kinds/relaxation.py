from collections.abc import Iterator
from random import Random

from generators.kind import Kind
from generators.parts import Wrong, traps
from generators.puzzles.relaxed_problems import (
    PUZZLES,
    TILES,
    EachTile,
    Estimate,
    Puzzle,
    State,
    offsets,
)
from generators.sampling import first_good, repeatedly
from generators.wording import listed
from grader.checks import SelectionCheck, TableCheck
from grader.content import Block, Bullets, Frame, Replay, Text
from grader.fields import Answer, Cell, Option, SelectionField, TableField
from grader.question import Level, Part, Question
from grader.solver.rules import Profile
from grader.solver.tiles import BLANK

NAMES = {"h1": "h₁", "h2": "h₂", "h3": "h₃", "h4": "h₄", "h5": "h₅"}
SIZES = {"easy": (0, 3), "medium": (1, 4), "hard": (2, 5)}  # of the puzzle, and of its heuristics
# Every puzzle has more, so a heuristic that is left unmatched may be admissible all the same.
MATCHED = 2


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    puzzle, (size, offered) = rng.choice(PUZZLES), SIZES[level]
    asked = rng.sample([estimate for estimate in puzzle.estimates if estimate.relaxed], MATCHED)
    others = rng.sample([e for e in puzzle.estimates if e not in asked], offered - MATCHED)
    estimates = dict(zip(NAMES, rng.sample(asked + others, offered), strict=False))
    state, goal, shown = first_good(
        repeatedly(lambda: puzzle.draw(rng, size)),
        lambda drawn: _wishes(puzzle, estimates, *drawn[:2]),
    )
    worked = {name: estimate.work(state, goal) for name, estimate in estimates.items()}
    values = {name: f"Here {NAMES[name]} comes to {text}." for name, (_, text) in worked.items()}
    ids = {estimate: name for name, estimate in estimates.items()}
    problems = {f"p{number}": estimate for number, estimate in enumerate(asked, 1)}
    matches = {cell: f"{e.why} So the cost is {NAMES[ids[e]]}." for cell, e in problems.items()}
    verdicts = {name: _verdict(NAMES[name], estimate) for name, estimate in estimates.items()}
    key: dict[str, Answer] = {
        "values": {name: str(value) for name, (value, _) in worked.items()},
        "relaxed": {cell: ids[estimate] for cell, estimate in problems.items()},
        "inadmissible": [name for name, estimate in estimates.items() if not estimate.relaxed],
    }
    options = tuple(Option(name, NAMES[name]) for name in estimates)
    solution: list[Block] = [
        Bullets(tuple(values.values())),
        Text(
            "Every real solution also solves a relaxed problem, at no greater cost. So the exact "
            "cost of a relaxed problem never overestimates."
        ),
        Bullets(tuple(verdicts.values())),
    ]
    wrong: list[Wrong] = []
    if puzzle is TILES:
        terms = {n: e.work.term for n, e in estimates.items() if isinstance(e.work, EachTile)}
        solution.insert(0, _replay(state, goal, estimates))
        blank = offsets(state, goal, BLANK)
        counted = {name: str(worked[name][0] + term(*blank)) for name, term in terms.items()}
        wrong.append(("counts-the-blank", {"values": counted}))
    return Question(
        statement=(
            Text(f"{puzzle.rules} {puzzle.terms}"),
            shown,
            Bullets(tuple(f"{NAMES[name]} is {e.definition}." for name, e in estimates.items())),
        ),
        conventions=(
            "A heuristic overestimates where it is above the cost of a cheapest solution.",
        ),
        parts=(
            Part(
                "values",
                "Work out each heuristic for this state.",
                TableField(tuple(Cell(option.id, option.label) for option in options)),
                TableCheck(values),
                weight=2,
            ),
            Part(
                "relaxed",
                "Each of these changes relaxes the puzzle. Which heuristic is the cost of a "
                "cheapest solution of the relaxed puzzle, from every state?",
                TableField(
                    tuple(Cell(cell, e.relaxed.rstrip(".")) for cell, e in problems.items()),
                    options,
                ),
                TableCheck(matches),
                weight=2,
            ),
            Part(
                "inadmissible",
                "Under the real rules, which heuristics can overestimate, in this or any other "
                "puzzle of this sort?",
                SelectionField(options),
                SelectionCheck(verdicts),
            ),
        ),
        key=key,
        solution=tuple(solution),
        traps=traps(key, wrong),
    )


def _wishes(
    puzzle: Puzzle, estimates: dict[str, Estimate], state: State, goal: State
) -> Iterator[bool]:
    values = [estimate.work(state, goal)[0] for estimate in estimates.values()]
    yield all(values)
    # With no two alike, solving a relaxed problem for this state is enough to match it.
    yield len(set(values)) == len(values)
    yield puzzle is not TILES or any(offsets(state, goal, BLANK))


def _verdict(name: str, estimate: Estimate) -> str:
    if not estimate.relaxed:
        return f"{name} can overestimate. {estimate.why}"
    return (
        f"{name} is admissible, as the exact cost under this relaxation: “{estimate.relaxed}” "
        f"{estimate.why}"
    )


def _replay(board: State, goal: State, estimates: dict[str, Estimate]) -> Replay:
    """What each tile adds to each sum."""
    frames = []
    for tile in range(1, len(board)):
        rows, columns = offsets(board, goal, tile)
        legs = [f"{n} {w}{'s' * (n > 1)}" for n, w in ((rows, "row"), (columns, "column")) if n]
        text = f"has {listed(legs)} to go" if legs else "is on its goal square"
        sums = (e.work for e in estimates.values() if isinstance(e.work, EachTile))
        cells = str(tile), *(f"+{each.term(rows, columns)}" for each in sums)
        frames.append(Frame(f"Tile {tile} {text}.", cells, (str(tile),)))
    return Replay(
        ("Tile", *map(NAMES.__getitem__, estimates)), tuple(frames), (("path", "this tile"),)
    )


KIND = Kind(
    "Relaxed problems",
    "Heuristics",
    "computes heuristics for a puzzle, and matches them to its relaxed problems",
    generate,
    varied_targets=("counts-the-blank",),
)
