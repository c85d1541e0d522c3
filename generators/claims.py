"""Choosing one true claim among false ones."""

from collections.abc import Iterable
from random import Random

from generators.parts import lettered
from generators.sampling import repeatedly
from grader.fields import Option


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
