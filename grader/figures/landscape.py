"""A one-dimensional landscape: a row of states, each a bar as high as its score."""

from dataclasses import dataclass
from typing import Literal

from grader.figures.drawing import Box, Drawing, Label, Shape

PITCH, TALLEST, HEADROOM, FOOT = 38, 190, 30, 32


@dataclass(frozen=True)
class LandscapeFigure:
    scores: tuple[tuple[str, int], ...]  # (state, score), from left to right; scores are above 0
    type: Literal["landscape"] = "landscape"

    def draw(self) -> Drawing:
        ground, top = HEADROOM + TALLEST, max(score for _, score in self.scores)
        shapes: list[Shape] = []
        for place, (state, score) in enumerate(self.scores):
            x, height = PITCH * (place + 0.5), round(TALLEST * score / top)
            shapes += [
                Box((x, ground - height / 2), PITCH - 6, height, 3, "bar", state),
                Label((x, ground - height - 13), str(score), 18, "cost", state),
                Label((x, ground + FOOT / 2), state, 19, "node", state),
            ]
        return Drawing(
            PITCH * len(self.scores),
            ground + FOOT,
            tuple(shapes),
            f"A bar chart of the scores of {len(self.scores)} states in a row.",
            "Letter under a bar: the state. Number above it: its score.",
            (("State", "Score"), *((state, str(score)) for state, score in self.scores)),
        )
