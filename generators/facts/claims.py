"""Asking what holds on every graph: a true claim among false ones, and a bound on a cost."""

from collections.abc import Iterable
from random import Random

from generators.parts import lettered
from generators.sampling import repeatedly
from grader.fields import Option
from grader.numbers import Number, show
from grader.question import Level


def one_true_of_four(
    rng: Random, true: Iterable[str], false: Iterable[str]
) -> tuple[str, tuple[Option, ...]]:
    """The true claim, and the options. Its rank by length is drawn first, to say nothing."""
    rank = rng.randrange(4)

    def draw() -> list[str] | None:
        claims = [rng.choice(list(true)), *rng.sample(list(false), 3)]
        lengths = sorted({len(claim) for claim in claims})
        return claims if len(lengths) == 4 and lengths[rank] == len(claims[0]) else None

    claims = next(repeatedly(draw))
    return claims[0], lettered(rng.sample(claims, 4))


def cost_bound(
    rng: Random, level: Level, search: str, symbol: str, best: Number, worst: Number
) -> tuple[str, Number, Number]:
    """Give the least cost or the greatest returned, and ask for the other. Hard asks backwards.

    Returns the end of a prompt, the cost that it gives, and the answer.
    """
    if level == "easy" or (level == "medium" and rng.random() < 0.5):
        prompt = (
            f"a cheapest path costs {show(best)}. What upper bound does {symbol} give for the cost "
            f"of the path that {search} returns?"
        )
        return prompt, best, worst
    prompt = (
        f"{search} returns a path that costs {show(worst)}. What lower bound does {symbol} give "
        "for the cost of a cheapest path?"
    )
    return prompt, worst, best
