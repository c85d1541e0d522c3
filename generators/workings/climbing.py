"""What the questions about hill climbing share."""

from collections.abc import Iterable, Mapping

from generators.wording import listed

Scores = Mapping[str, int]

STEEPEST_ASCENT = (
    "Climb by steepest ascent: compare all the neighbours, and move to the one with the highest "
    "score if that is strictly higher than the current score. Otherwise stop. Never step sideways "
    "or down, and never backtrack."
)


def scored(names: Iterable[str], scores: Scores) -> str:
    """A (3), B (7) and C (5)."""
    return listed(f"{name} ({scores[name]})" for name in names)
