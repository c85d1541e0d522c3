"""A drawn graph with room for what people type: long names and numbers, loops, two-way arcs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from math import hypot
from typing import Literal
from unicodedata import east_asian_width

from grader.figures.drawing import Box, Circle, Drawing, Label, Shape
from grader.figures.graph import NODE_RADIUS, DrawnEdge, DrawnNode, GraphFigure

LANE = 6  # how far each of two opposite arcs keeps to its side
LOOP_RADIUS = 16


def extra_width(text: str) -> int:
    """The width of a label beyond the two characters that every shape has room for."""
    widths = (17 if east_asian_width(c) == "W" else 13 if c.isupper() else 10 for c in text)
    return max(sum(widths) - 22, 0)


@dataclass(frozen=True)
class RoomyFigure(GraphFigure):
    # With its parent's type, it would load from a stored question as a plain figure.
    type: Literal["roomy-graph"] = "roomy-graph"  # type: ignore[assignment]

    def draw(self) -> Drawing:
        drawing = super().draw()
        texts = {(s.ref, s.style): s.text for s in drawing.shapes if isinstance(s, Label)}
        shapes = (_widened(s, extra_width(texts.get((s.ref, s.style), ""))) for s in drawing.shapes)
        return replace(drawing, shapes=tuple(shapes))

    @cached_property
    def _arcs(self) -> set[tuple[str, str]]:
        return {(edge.start, edge.end) for edge in self.edges}

    def _edge(self, edge: DrawnEdge, a: DrawnNode, b: DrawnNode) -> Iterator[Shape]:
        tail, tip = complex(*a.at), complex(*b.at)
        if a == b:
            cost = complex(*edge.cost_at)
            centre = cost + LOOP_RADIUS * (tail - cost) / abs(tail - cost)
            yield Circle(spot(centre), LOOP_RADIUS, "edge", edge.ref)
            stub = super()._edge(edge, a, replace(a, at=edge.cost_at))
            yield from (shape for shape in stub if shape.style == "cost")
            return
        along = (tip - tail) / abs(tip - tail)
        aside = LANE * along * 1j if (b.name, a.name) in self._arcs else 0
        yield from super()._edge(edge, _end(a, along, aside), _end(b, -along, aside))


def _end(node: DrawnNode, along: complex, aside: complex) -> DrawnNode:
    """A plain node, moved along the edge until the edge meets it on the widened node's outline."""
    half = extra_width(node.name) / 2

    def is_outside(z: complex) -> bool:
        x, y = max(abs(z.real) - half, 0), abs(z.imag)
        return (max(x, y) if node.role == "start" else hypot(x, y)) >= NODE_RADIUS

    reach = next(step for step in count() if is_outside(aside + along * step))
    at = complex(*node.at) + aside + along * (reach - NODE_RADIUS)
    return replace(node, at=spot(at), role="node")


def _widened(shape: Shape, extra: int) -> Shape:
    match shape:
        case Circle(centre, radius, style, ref) if extra:
            return Box(centre, 2 * radius + extra, 2 * radius, radius, style, ref)
        case Box():
            return replace(shape, width=shape.width + extra)
    return shape


def spot(z: complex) -> tuple[int, int]:
    return round(z.real), round(z.imag)
