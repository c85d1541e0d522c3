"""A bar chart for counts that differ by powers of ten."""

from dataclasses import dataclass
from math import log10

from grader.figures.drawing import Box, Drawing, Label, Line, Shape

DECADES, DECADE, ROW, LEFT = 5, 84, 46, 8


@dataclass(frozen=True)
class LogBars:
    bars: tuple[tuple[str, float, str], ...]  # a name, a count, and the count as written
    what: str
    type: str = "bars"

    def draw(self) -> Drawing:
        bottom = ROW * len(self.bars) + 6
        shapes: list[Shape] = []
        for power in range(DECADES + 1):
            x = LEFT + DECADE * power
            shapes += (
                Line((x, 0), (x, bottom), "edge"),
                Label((x, bottom + 14), f"{10**power:,}", 14, "cost"),
            )
        for row, (name, count, written) in enumerate(self.bars):
            y, length = ROW * row, DECADE * log10(max(count, 1))
            shapes.append(Label((LEFT + 4, y + 14), f"{name}: {written}", 15, "caption"))
            shapes.append(Box((LEFT + length / 2, y + 34), length, 16, 2, "bar"))
        return Drawing(
            LEFT + DECADE * DECADES + 32,
            bottom + 26,
            tuple(shapes),
            f"A bar chart: {self.what.lower()} by each search.",
            f"{self.what}. Each line marks ten times as many as the one before.",
            (("Search", self.what), *((name, written) for name, _, written in self.bars)),
        )
