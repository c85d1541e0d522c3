"""The primitives that every figure reduces to. The origin is at the top left.

`style` names a role, and each medium chooses its colours. `ref` names the node ("A") or edge
("A-B") that a shape belongs to, so that it can be clicked and highlighted.
"""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Style = Literal[
    "node", "start", "goal", "edge", "cost", "tag", "tile", "blank", "bar", "wall", "caption"
]


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float
    style: Style
    ref: str = ""


@dataclass(frozen=True)
class Box:
    centre: Point
    width: float
    height: float
    corner: float
    style: Style
    ref: str = ""


@dataclass(frozen=True)
class Line:
    start: Point
    end: Point
    style: Style
    ref: str = ""


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    style: Style
    ref: str = ""


@dataclass(frozen=True)
class Label:
    centre: Point
    text: str
    size: float
    style: Style
    ref: str = ""


Shape = Circle | Box | Line | Polygon | Label


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    shapes: tuple[Shape, ...]  # back to front
    summary: str  # one sentence for those who cannot see it
    legend: str
    table: tuple[tuple[str, ...], ...]  # the same facts as text; the first row is the head
