"""Classical item analysis.

Scores are scaled to whole numbers, whose sums are exact. Floats would leave a trace of variance
where there is none, and then a correlation made of rounding errors.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import copysign, lcm, sqrt
from operator import mul, sub

Scores = Sequence[int]  # one for each student


class Items:
    """Each task's shares of its points, student by student, with the points that it is worth."""

    def __init__(self, shares: Sequence[Sequence[Fraction]], points: Sequence[Fraction]) -> None:
        ratios = [[share.as_integer_ratio() for share in task] for task in shares]
        self._unit = lcm(*{denominator for task in ratios for _, denominator in task})
        self._shares = [[n * (self._unit // d) for n, d in task] for task in ratios]
        point = lcm(*(worth.denominator for worth in points))
        weights = [int(worth * point) for worth in points]
        self._earned = [
            [weight * share for share in task]
            for weight, task in zip(weights, self._shares, strict=True)
        ]
        self._totals: Scores = list(map(sum, zip(*self._earned, strict=True)))

    def mean(self, task: int) -> Fraction:
        """As a share of the task's points."""
        return Fraction(sum(self._shares[task]), self._unit * len(self._totals))

    def discrimination(self, task: int) -> float | None:
        """The item-rest correlation."""
        rest = list(map(sub, self._totals, self._earned[task]))
        return _correlation(self._shares[task], rest)

    def alpha(self, tasks: int) -> Fraction | None:
        """Cronbach's, given how many of the tasks are scored. The others must not vary."""
        whole = _covariation(self._totals, self._totals)
        if tasks < 2 or not whole:
            return None
        parts = sum(_covariation(earned, earned) for earned in self._earned)
        return Fraction(tasks, tasks - 1) * (1 - Fraction(parts, whole))


def _covariation(xs: Scores, ys: Scores) -> int:
    """The covariance times n², a factor that cancels in every ratio."""
    products: int = sum(map(mul, xs, ys))
    return len(xs) * products - sum(xs) * sum(ys)


def _correlation(xs: Scores, ys: Scores) -> float | None:
    spread, shared = _covariation(xs, xs) * _covariation(ys, ys), _covariation(xs, ys)
    return copysign(sqrt(shared**2 / spread), -1 if shared < 0 else 1) if spread else None
