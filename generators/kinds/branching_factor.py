from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import NamedTuple

from generators.kind import Kind
from generators.parts import Wrong, number_part, traps
from generators.sampling import first_good, repeatedly
from generators.wording import added
from grader.checks import ChoiceCheck, TableCheck
from grader.checks.follow_estimates import Ranked
from grader.content import Bullets, Table, Text
from grader.fields import Answer, Cell, ChoiceField, Option, TableField
from grader.numbers import Number, exact, rounded, show
from grader.question import Level, Part, Question
from grader.solver.rules import Profile

NAMES = {"h1": "h₁", "h2": "h₂", "h3": "h₃"}
TENTHS = {"easy": range(20, 71, 10), "medium": range(15, 56, 5), "hard": range(13, 36)}
DEPTHS = {"easy": (2, 3, 4), "medium": (2, 3, 4, 5), "hard": (3, 4, 5, 6, 7)}
MOST_NODES = 1500
HALF_A_TENTH = Fraction(1, 20)
POWERS = " ²³⁴⁵⁶⁷"


class Run(NamedTuple):
    factor: Number  # b*, to one decimal place
    depth: int

    @property
    def nodes(self) -> int:
        return round(_tree(self.factor, self.depth))


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # The best heuristic's rank, by its nodes and by its depth. It is drawn first, to say nothing.
    place = rng.randrange(len(NAMES))
    drawn = first_good(repeatedly(lambda: _draw(rng, level)), lambda runs: _wishes(runs, place))
    runs = dict(zip(NAMES, drawn, strict=True))
    best = min(runs, key=runs.__getitem__)
    trees = [(b, d) for b in range(2, 6) for d in range(3, 8) if 20 < b**d < 800]
    in_the_table = {run.nodes for run in drawn}
    factor, depth = rng.choice([tree for tree in trees if _tree(*tree) not in in_the_table])
    levels = [factor**power for power in range(1, depth + 1)]
    key: dict[str, Answer] = {
        "factors": {name: show(run.factor) for name, run in runs.items()},
        "strongest": best,
        "predicted": str(sum(levels)),
    }
    working = {name: _working(NAMES[name], run) for name, run in runs.items()}
    lowest = (
        f"{NAMES[best]} has the lowest b*, {show(runs[best].factor)}. N alone cannot say, because "
        "the solutions lie at different depths."
    )
    predicted = f"N = {_series(str(factor), depth)} = {added(levels)}."
    wrong: list[Wrong] = [
        (
            "counts-last-level-only",
            {
                "factors": {name: f"{r.nodes ** (1 / r.depth):.1f}" for name, r in runs.items()},
                "predicted": str(levels[-1]),
            },
        ),
        (
            "nodes-over-depth",
            {
                "factors": {name: rounded(Fraction(r.nodes, r.depth)) for name, r in runs.items()},
                "predicted": str(factor * depth),
            },
        ),
    ]
    rows = tuple((NAMES[name], str(run.depth), str(run.nodes)) for name, run in runs.items())
    return Question(
        statement=(
            Text("A* was run with three heuristics, each on its own instance of one puzzle."),
            Table(("Heuristic", "Depth d of the solution", "Nodes N generated"), rows),
        ),
        conventions=(
            "N does not count the start. The effective branching factor b* is the branching "
            "factor of a uniform tree of depth d with as many nodes: "
            "N + 1 = 1 + b* + (b*)² + … + (b*)ᵈ.",
        ),
        parts=(
            Part(
                "factors",
                "Find b* for each run, to one decimal place.",
                TableField(tuple(Cell(name, f"b* of {label}") for name, label in NAMES.items())),
                TableCheck(working, HALF_A_TENTH),
                weight=3,
            ),
            Part(
                "strongest",
                "Judged by b*, which heuristic is the best?",
                ChoiceField(tuple(Option(*name) for name in NAMES.items())),
                ChoiceCheck(lowest),
                follow=Ranked(("factors",), 0, "cell"),
            ),
            number_part(
                "predicted",
                f"A fourth heuristic has b* = {factor}. What N does that predict for a solution at "
                f"depth {depth}?",
                predicted,
            ),
        ),
        key=key,
        solution=(
            Text("The sum grows with b*, so try a value, and go up or down until it comes to N."),
            Bullets((*working.values(), lowest, f"For the fourth heuristic, {predicted}")),
        ),
        traps=traps(key, wrong),
    )


def _tree(factor: Number, depth: int) -> Number:
    """The nodes of a uniform tree, without its root."""
    return sum(factor**power for power in range(1, depth + 1))


def _draw(rng: Random, level: Level) -> list[Run]:
    tenths, depths = rng.sample(TENTHS[level], len(NAMES)), rng.sample(DEPTHS[level], len(NAMES))
    return [Run(exact(Fraction(t, 10)), depth) for t, depth in zip(tenths, depths, strict=True)]


def _wishes(runs: list[Run], place: int) -> Iterator[bool]:
    counts = sorted(run.nodes for run in runs)
    yield counts[-1] <= MOST_NODES and len(set(counts)) == len(runs)
    yield counts[place] == min(runs).nodes
    yield sorted(run.depth for run in runs)[place] == min(runs).depth
    # N is whole, so b* is seldom an exact tenth. It must be far from a doubt about rounding.
    near = Fraction(1, 50)
    for run in runs:
        yield _tree(run.factor - near, run.depth) < run.nodes < _tree(run.factor + near, run.depth)


def _series(base: str, depth: int) -> str:
    return " + ".join(base + power.strip() for power in POWERS[:depth])


def _working(name: str, run: Run) -> str:
    factor, total = show(run.factor), _tree(run.factor, run.depth)
    if total == run.nodes:
        return f"For {name}, {_series(factor, run.depth)} = {total}, so b* = {factor}."
    below, above = (
        f"{show(other)} gives {rounded(_tree(other, run.depth), 1)}"
        for other in (run.factor - HALF_A_TENTH, run.factor + HALF_A_TENTH)
    )
    return (
        f"For {name}, {_series(factor, run.depth)} ≈ {rounded(total, 1)}, while {below} and "
        f"{above}. So N = {run.nodes} gives b* ≈ {factor}."
    )


KIND = Kind(
    "Effective branching factor",
    "Heuristics",
    "finds the effective branching factor from N and d, and compares heuristics by it",
    generate,
    targets=("counts-last-level-only", "nodes-over-depth"),
)
