from bisect import bisect
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from random import Random
from string import ascii_uppercase

from generators.kind import Kind
from generators.parts import node_selection
from generators.sampling import first_good, repeatedly
from generators.wording import listed
from generators.workings.climbing import STEEPEST_ASCENT, scored
from grader.checks import NumberCheck, SelectionCheck
from grader.checks.follow import Reciprocal
from grader.content import Frame, Replay, Text
from grader.fields import NumberField
from grader.figures import LandscapeFigure
from grader.numbers import rounded, show
from grader.question import Level, Part, Question
from grader.solver.problem import Path
from grader.solver.rules import Profile

STATES = {"easy": (8, 9), "medium": (11, 12), "hard": (13, 14)}
PEAKS = {"easy": 2, "medium": 3, "hard": 3}
BASINS = {"easy": (3, 4, 5, 6), "medium": (3, 4, 5, 6, 7), "hard": (3, 4, 5, 6)}
HIGHEST = 24  # above this, bars that differ by one look alike


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    count, size = rng.choice(STATES[level]), rng.choice(BASINS[level])
    heights = first_good(
        repeatedly(lambda: _try_heights(rng, count, PEAKS[level], shoulder=level == "hard")),
        lambda heights: _wishes(heights, size),
    )
    names = ascii_uppercase[:count]
    scores = dict(zip(names, heights, strict=True))
    summit = max(scores, key=scores.__getitem__)
    climbs = [tuple(names[i] for i in _climb(heights, start)) for start in range(count)]
    basin = [climb[0] for climb in climbs if climb[-1] == summit]
    expected = Fraction(count, len(basin))
    reasons = {climb[0]: _explain(climb, scores, summit) for climb in climbs}
    about = "=" if (100 * expected).denominator == 1 else "≈"
    working = (
        f"{len(basin)} of the {count} starts succeed ({listed(basin)}), so one climb succeeds with "
        f"probability p = {len(basin)}/{count}. The expected number of climbs is "
        f"1/p = {count}/{len(basin)} {about} {rounded(expected)}."
    )
    return Question(
        statement=(
            Text(
                "Random-restart hill climbing searches this landscape for the highest score. It "
                "climbs from a random state, and starts again until a climb ends on the global "
                "maximum."
            ),
            LandscapeFigure(tuple(scores.items())),
        ),
        conventions=(
            "A state's neighbours are the states just left and right of it. The two ends have one "
            "neighbour each.",
            STEEPEST_ASCENT,
            f"Each climb starts at any of the {count} states with equal probability, whatever the "
            "earlier starts were. A climb that starts on the global maximum ends there.",
        ),
        parts=(
            Part(
                "starts",
                "From which starts does one climb end on the global maximum?",
                node_selection(names),
                SelectionCheck(reasons),
                weight=2,
            ),
            Part(
                "climbs",
                "What is the expected number of climbs, counting the successful one? Give a "
                "fraction, or round to one or two decimals.",
                NumberField(),
                NumberCheck(working, tolerance=Fraction(1, 20)),
                follow=Reciprocal(("starts",)),
            ),
        ),
        key={"starts": basin, "climbs": show(expected)},
        solution=(_replay(climbs, reasons, basin), Text(working)),
    )


def _try_heights(rng: Random, count: int, peaks: int, shoulder: bool) -> list[int] | None:
    """Hills with one highest state, and no valley whose two sides tie."""
    turns = sorted(rng.sample(range(count), 2 * peaks - 1))  # peak, valley, peak …
    rises = [(1 + int(4 * rng.random())) * (-1) ** bisect(turns, i) for i in range(count - 1)]
    if shoulder:
        slopes = [i for i in range(1, count - 2) if i not in turns and i + 1 not in turns]
        if not slopes:
            return None
        rises[rng.choice(slopes)] = 0
    walk = list(accumulate(rises, initial=0))
    lift = rng.randint(1, 3) - min(walk)
    heights = [height + lift for height in walk]
    tied = any(heights[valley - 1] == heights[valley + 1] for valley in turns[1::2])
    top = max(heights)
    return None if tied or top > HIGHEST or heights.count(top) > 1 else heights


def _wishes(heights: list[int], size: int) -> Iterator[bool]:
    summit = heights.index(max(heights))
    reaches = [_climb(heights, start)[-1] == summit for start in range(len(heights))]
    yield sum(reaches) == size
    # A shoulder is there to stop climbs that seem to be on their way to the top.
    flats = [i for i in range(len(heights) - 1) if heights[i] == heights[i + 1]]
    yield all(reaches[i] != reaches[i + 1] for i in flats)


def _climb(heights: list[int], start: int) -> list[int]:
    left, right = max(start - 1, 0), min(start + 1, len(heights) - 1)
    best = left if heights[left] > heights[right] else right
    return [start, *_climb(heights, best)] if heights[best] > heights[start] else [start]


def _explain(climb: Path, scores: dict[str, int], summit: str) -> str:
    steps = " → ".join(scored([state], scores) for state in climb)
    route = f"The climb goes {steps}" if climb[1:] else f"The climb starts at {steps}"
    if climb[-1] == summit:
        return f"{route}, which is the global maximum."
    return (
        f"{route} and stops, since no neighbour is higher. The top is {scored([summit], scores)}."
    )


def _replay(climbs: list[Path], reasons: dict[str, str], basin: list[str]) -> Replay:
    starts = [climb[0] for climb in climbs]
    frames = tuple(
        Frame(
            reasons[climb[0]],
            (climb[0], climb[-1]),
            path=climb,
            done=tuple(start for start in starts[: place + 1] if start in basin),
        )
        for place, climb in enumerate(climbs)
    )
    return Replay(
        ("Start", "Ends at"), frames, (("path", "this climb"), ("done", "starts that succeed"))
    )


KIND = Kind(
    "Random restarts",
    "Beam and local search",
    "finds which starts reach the global maximum, and the expected number of climbs",
    generate,
)
