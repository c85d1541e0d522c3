"""Faults in a drawing, found from its primitives alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from math import hypot

from grader.figures.drawing import Box, Circle, Drawing, Label, Line, Polygon, Shape

# The width of a character and the height of a line, as shares of the font size. Digits and
# capitals in the usual system fonts stay within both.
CHARACTER_WIDTH, TEXT_HEIGHT = 0.65, 0.8
# Outlines have a width, so shapes touch before their geometry does.
TOUCHING = 1.0

Segment = tuple[complex, complex]


@dataclass(frozen=True)
class _Outline:
    """All points within `radius` of a convex polygon, which may be one point or one segment."""

    shape: Shape
    corners: tuple[complex, ...]
    radius: float
    low: complex
    high: complex

    @property
    def sides(self) -> list[Segment]:
        return list(pairwise((*self.corners, self.corners[0])))

    def __str__(self) -> str:
        noun = "arrowhead" if isinstance(self.shape, Polygon) else self.shape.style
        return f"{noun} {self.shape.ref}".strip()


def drawing_faults(drawing: Drawing) -> list[str]:
    """Edges that cross, labels and nodes that touch anything foreign, and shapes off the page."""
    return list(dict.fromkeys(_faults(drawing)))


def _faults(drawing: Drawing) -> Iterator[str]:
    outlines = [_outline(shape) for shape in drawing.shapes]
    for one in outlines:
        beyond = one.high.real > drawing.width or one.high.imag > drawing.height
        if beyond or min(one.low.real, one.low.imag) < 0:
            yield f"{one} is off the page"
    for a, b in combinations(outlines, 2):
        if _are_near(a, b) and not _may_touch(a.shape, b.shape) and _gap(a, b) < TOUCHING:
            yield f"{a} {'crosses' if a.shape.style == b.shape.style == 'edge' else 'touches'} {b}"


def _may_touch(a: Shape, b: Shape) -> bool:
    if a.ref == b.ref and a.style == b.style:
        return True
    # A cell of a maze holds its sign or its note.
    if a.ref == b.ref and isinstance(a, Box) and a.style in ("node", "tile"):
        return True
    for edge, other in ((a, b), (b, a)):
        if edge.style == "edge":
            is_end = other.style in ("node", "start", "goal") and other.ref in edge.ref.split("-")
            # A cost sits on its own line, but must not hide the arrowhead.
            is_cost = other.style == "cost" and other.ref == edge.ref and isinstance(edge, Line)
            if is_end or is_cost:
                return True
    return False


def _outline(shape: Shape) -> _Outline:
    corners: tuple[complex, ...]
    radius = 0.0
    match shape:
        case Circle(centre, radius):
            corners = (complex(*centre),)
        case Box(centre, width, height, radius):
            corners = _rectangle(complex(*centre), width - 2 * radius, height - 2 * radius)
        case Label(centre, text, size):
            width = CHARACTER_WIDTH * size * len(text)
            corners = _rectangle(complex(*centre), width, TEXT_HEIGHT * size)
        case Line(start, end):
            corners = complex(*start), complex(*end)
        case Polygon(points):
            corners = tuple(complex(*point) for point in points)
    xs, ys = [z.real for z in corners], [z.imag for z in corners]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    return _Outline(shape, corners, radius, low - radius * (1 + 1j), high + radius * (1 + 1j))


def _rectangle(centre: complex, width: float, height: float) -> tuple[complex, ...]:
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple(centre + complex(x * width / 2, y * height / 2) for x, y in signs)


def _are_near(a: _Outline, b: _Outline) -> bool:
    one, other = a.low - b.high, b.low - a.high
    return max(one.real, one.imag, other.real, other.imag) < TOUCHING


def _gap(a: _Outline, b: _Outline) -> float:
    if _contains(a, b.corners[0]) or _contains(b, a.corners[0]):
        return 0
    return min(_between(s, t) for s, t in product(a.sides, b.sides)) - a.radius - b.radius


def _contains(outline: _Outline, point: complex) -> bool:
    turns = [_turn(side, point) for side in outline.sides]
    return len(turns) > 2 and (min(turns) > 0 or max(turns) < 0)


def _turn(segment: Segment, point: complex) -> float:
    """Positive on one side of the segment's line, and negative on the other."""
    return ((segment[1] - segment[0]).conjugate() * (point - segment[0])).imag


def _between(s: Segment, t: Segment) -> float:
    if _turn(s, t[0]) * _turn(s, t[1]) < 0 and _turn(t, s[0]) * _turn(t, s[1]) < 0:
        return 0
    return min(*(_distance(point, t) for point in s), *(_distance(point, s) for point in t))


def _distance(point: complex, segment: Segment) -> float:
    along, offset = segment[1] - segment[0], point - segment[0]
    share = min(max((offset / along).real, 0), 1) if along else 0
    rest = offset - share * along
    return hypot(rest.real, rest.imag)
