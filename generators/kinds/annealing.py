import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

from generators.kind import Kind
from generators.parts import lettered, traps
from generators.sampling import repeatedly
from generators.wording import listed
from grader.checks import ChoiceCheck, NumberCheck, TableCheck
from grader.checks.follow import Accepted
from grader.content import Bullets, Table, Text
from grader.fields import Answer, Cell, ChoiceField, NumberField, Option, TableField
from grader.numbers import Number, rounded, show
from grader.question import Level, Part, Question
from grader.solver.rules import Profile

MOVES = {"easy": 4, "medium": 5, "hard": 6}
DECISIONS = (Option("accept", "Accept"), Option("reject", "Reject"))
# In hundredths. Nothing that is compared with a probability is nearer, so rounding never decides.
MARGIN = 4


@dataclass(frozen=True)
class Move:
    name: str
    current: int
    proposed: int
    delta: int  # how much worse the proposed state is; negative if it is better
    temperature: int
    draw: Fraction

    @property
    def probability(self) -> float:
        return min(_chance(self.delta, self.temperature), 1)

    @property
    def decision(self) -> str:
        return "accept" if self.draw < self.probability else "reject"


class Cooling(NamedTuple):
    prompt: str
    options: tuple[Option, ...]  # none for a number
    key: str
    why: str


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    maximise = rng.random() < 0.5
    value, aim = ("score", "maximising") if maximise else ("cost", "minimising")
    moves = _moves(rng, level, maximise)
    # The better move is not asked for, or 1 in every box would earn credit. One of the worse moves
    # is left out with it, so that being left out does not settle a decision.
    asked = [move for move in moves if move.delta > 0]
    asked.remove(rng.choice(asked))
    cooling = {"easy": _compare, "medium": _pick_temperature, "hard": _count_steps}[level](rng)
    key: dict[str, Answer] = {
        "probabilities": {move.name: _two_places(move.probability) for move in asked},
        "decisions": {move.name: move.decision for move in moves},
        "cooling": cooling.key,
    }
    taken_as_better = {move.name: "1" for move in asked}
    without_minus = {move.name: _two_places(1 / move.probability) for move in asked}
    working = {move.name: _explain_probability(move, value) for move in moves}
    decided = {move.name: f"{working[move.name]} {_explain_decision(move)}" for move in moves}
    rows = tuple(
        (m.name, str(m.current), str(m.proposed), str(m.temperature), _two_places(m.draw))
        for m in moves
    )
    return Question(
        statement=(
            Text(
                f"Simulated annealing is {aim} a {value}. Each row is a separate proposed move, "
                "with the temperature T and the random number drawn for it. Use a calculator."
            ),
            Table(("Move", f"Current {value}", f"Proposed {value}", "T", "Draw"), rows),
        ),
        conventions=(
            "The probability of accepting a move is 1 if the proposed state is better, and "
            "exp(−Δ/T) if it is worse by Δ.",
            "A move is accepted if its draw is less than its probability, and rejected otherwise.",
        ),
        parts=(
            Part(
                "probabilities",
                f"Give the probability of accepting moves {listed(m.name for m in asked)}, each "
                "to two decimals or as a whole percentage with its % sign.",
                TableField(_cells(asked)),
                TableCheck({m.name: working[m.name] for m in asked}, tolerance=Fraction(1, 100)),
                weight=2,
            ),
            Part(
                "decisions",
                "With these draws, what happens to each move?",
                TableField(_cells(moves), DECISIONS),
                TableCheck(decided),
                follow=Accepted(("probabilities",), {move.name: move.draw for move in asked}),
            ),
            Part(
                "cooling",
                cooling.prompt,
                ChoiceField(cooling.options) if cooling.options else NumberField(),
                ChoiceCheck(cooling.why) if cooling.options else NumberCheck(cooling.why),
            ),
        ),
        key=key,
        solution=(Bullets(tuple(decided.values())), Text(cooling.why)),
        traps=traps(
            key,
            [("annealing-sign", {"probabilities": p}) for p in (taken_as_better, without_minus)],
        ),
    )


def _chance(delta: Number, temperature: Number) -> float:
    return math.exp(-delta / temperature)


def _two_places(number: float | Fraction) -> str:
    return f"{float(number):.2f}"


def _formula(delta: Number, temperature: Number) -> str:
    chance = _chance(delta, temperature)
    return f"exp(−{show(delta)}/{rounded(temperature)}) ≈ {_two_places(chance)}"


def _cells(moves: list[Move]) -> tuple[Cell, ...]:
    return tuple(Cell(move.name, f"Move {move.name}") for move in moves)


def _moves(rng: Random, level: Level, maximise: bool) -> list[Move]:
    """One better move among worse ones. On average half of them are accepted."""
    count = MOVES[level]
    if level == "easy":
        temperatures = [rng.choice((5, 10, 20))] * count
    else:
        temperatures = sorted(rng.sample(range(4, 21 if level == "medium" else 41), count))[::-1]
    accepted = rng.sample(range(count), rng.randint(2, count - 2))
    moves: list[Move] = []
    for place, temperature in enumerate(temperatures):
        # Probabilities from 0.13 to 0.82 leave room for a draw on either side. Draws are
        # close to them, so that a draw's size alone says little.
        gaps = range(math.ceil(temperature / 5), 2 * temperature + 1)
        used = [_chance(abs(move.delta), move.temperature) for move in moves]
        gap = rng.choice(
            [g for g in gaps if all(abs(_chance(g, temperature) - p) > 0.025 for p in used)]
        )
        percent = round(100 * _chance(gap, temperature))
        is_better = place == accepted[0]
        # The better move gets a draw that would reject it if it were taken for a worse one.
        low = place in accepted and not is_better
        draw = percent + rng.randint(MARGIN, 12) * (-1 if low else 1)
        delta, current = -gap if is_better else gap, gap + rng.randint(10, 60)
        proposed = current - delta if maximise else current + delta
        name = "ABCDEF"[place]
        moves.append(Move(name, current, proposed, delta, temperature, Fraction(draw, 100)))
    return moves


def _explain_probability(move: Move, value: str) -> str:
    way = "raises" if move.proposed > move.current else "lowers"
    change = f"Move {move.name} {way} the {value} from {move.current} to {move.proposed}"
    if move.delta < 0:
        return f"{change}, which is better, so its probability is 1."
    formula = _formula(move.delta, move.temperature)
    return f"{change}, which is worse by Δ = {move.delta}, so its probability is {formula}."


def _explain_decision(move: Move) -> str:
    side = "below" if move.decision == "accept" else "above"
    return f"The draw {_two_places(move.draw)} is {side} that: {move.decision}."


def _compare(rng: Random) -> Cooling:
    options = lettered(("More likely", "Just as likely", "Less likely"))
    answer, factor = rng.randrange(3), rng.randint(2, 4)
    cold, even = rng.randint(3, 9), rng.randint(3, 7)
    # The later move is always the smaller one, so neither Δ nor T alone settles it.
    later = even + (answer - 1) * rng.randint(1, 2)
    hot, early = factor * cold, factor * even
    return Cooling(
        f"In another run, a move that is worse by {early} is proposed at T = {hot}. After cooling "
        f"to T = {cold}, a move that is worse by {later} is proposed. Compared with the first "
        "move, how likely is the second to be accepted?",
        options,
        options[answer].id,
        f"Only Δ/T matters. The first move has probability {_formula(early, hot)} and the second "
        f"{_formula(later, cold)}, so the second is {options[answer].label.lower()}.",
    )


def _pick_temperature(rng: Random) -> Cooling:
    answer, coldest = rng.randrange(4), rng.randint(2, 9)
    temperatures = [coldest * 2**halvings for halvings in (3, 2, 1, 0)]
    delta, limit = _threshold(rng, 2 * temperatures[answer], temperatures[answer])
    options = lettered(f"T = {temperature}" for temperature in temperatures)
    chances = listed(_formula(delta, temperature) for temperature in temperatures)
    return Cooling(
        f"Another run cools through T = {listed(temperatures)}, in that order. At which of these "
        f"does a move that is worse by {delta} first have a probability below {show(limit)}?",
        options,
        options[answer].id,
        f"Cooling makes a worse move less likely: {chances}. The first of these below "
        f"{show(limit)} is at T = {temperatures[answer]}.",
    )


def _count_steps(rng: Random) -> Cooling:
    steps, first = rng.randint(2, 7), rng.choice((200, 300, 400, 500, 600, 800, 1000))
    factor = Fraction(rng.choice((50, 60, 70)), 100)
    before, after = first * factor ** (steps - 1), first * factor**steps
    delta, limit = _threshold(rng, before, after)
    return Cooling(
        f"Another run starts at T = {first}, and each cooling step multiplies T by {show(factor)}. "
        f"After how many cooling steps does a move that is worse by {delta} first have a "
        f"probability below {show(limit)}?",
        (),
        str(steps),
        f"After k steps T = {first} × {show(factor)}ᵏ. At k = {steps - 1} the probability is still "
        f"{_formula(delta, before)}, and at k = {steps} it is {_formula(delta, after)}, which is "
        f"below {show(limit)}.",
    )


def _threshold(rng: Random, hot: Number, cold: Number) -> tuple[int, Fraction]:
    """A Δ, and a round probability that its own falls through between two temperatures."""

    def draw() -> tuple[int, Fraction] | None:
        delta, percent = rng.randint(1, math.ceil(3 * cold)), rng.randrange(10, 65, 5)
        falling = 100 * _chance(delta, hot), percent, 100 * _chance(delta, cold)
        clear = all(above - below >= MARGIN for above, below in pairwise(falling))
        return (delta, Fraction(percent, 100)) if clear else None

    return next(repeatedly(draw))


KIND = Kind(
    "Simulated annealing",
    "Beam and local search",
    "computes exp(−Δ/T), decides moves from given random draws, and reasons about cooling",
    generate,
    targets=("annealing-sign",),
)
