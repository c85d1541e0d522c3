"""A drawing for paper: its shapes as black-and-white SVG, and its labels for Typst to set."""

from typing import Any

from grader.figures.drawing import Box, Circle, Drawing, Label, Line, Point, Polygon, Shape

# Room for strokes that lie on the drawing's very edge.
MARGIN = 2
_INK = 'fill="white" stroke="black" stroke-width="1.6"'
_SHADED = 'fill="#e4e4e4" stroke-width="0.9"'
# By role. Any other shape is white, with a black outline.
_PAINT = {
    "edge": 'fill="black" stroke-width="1.3"',
    "cost": 'stroke="none"',
    "tag": _SHADED,
    "tile": _SHADED,
    "bar": _SHADED,
    "wall": 'fill="#444"',
    "blank": 'stroke-dasharray="5 4" stroke-width="1"',
}


def svg(attributes: str, shapes: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{shapes}</svg>'


def figure_data(drawing: Drawing) -> dict[str, Any]:
    """Cropped to its shapes, since a sheet has no height to spare."""
    lefts, tops, rights, bottoms = zip(*map(_extent, drawing.shapes), strict=True)
    left, top = min(lefts) - MARGIN, min(tops) - MARGIN
    width, height = max(rights) + MARGIN - left, max(bottoms) + MARGIN - top
    labels = [shape for shape in drawing.shapes if isinstance(shape, Label)]
    shapes = "".join(
        f"<{_outline(shape)} {_PAINT.get(shape.style, '')}/>"
        for shape in drawing.shapes
        if not isinstance(shape, Label)
    )
    return {
        "type": "figure",
        "width": width,
        "height": height,
        "svg": svg(f'viewBox="{left} {top} {width} {height}" {_INK}', shapes),
        "labels": [
            (s.centre[0] - left, s.centre[1] - top, s.text, s.size, s.style != "cost")
            for s in labels
        ],
        "legend": drawing.legend,
    }


def _extent(shape: Shape) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    if isinstance(shape, Line | Polygon):
        xs, ys = zip(*_corners(shape), strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    if isinstance(shape, Circle):
        across = down = shape.radius
    elif isinstance(shape, Box):
        across, down = shape.width / 2, shape.height / 2
    else:
        across, down = 0.3 * shape.size * len(shape.text), shape.size / 2
    x, y = shape.centre
    return x - across, y - down, x + across, y + down


def _corners(shape: Line | Polygon) -> tuple[Point, ...]:
    return (shape.start, shape.end) if isinstance(shape, Line) else shape.points


def _outline(shape: Circle | Box | Line | Polygon) -> str:
    match shape:
        case Circle((x, y), radius):
            return f'circle cx="{x}" cy="{y}" r="{radius}"'
        case Box((x, y), w, h, corner):
            return f'rect x="{x - w / 2}" y="{y - h / 2}" width="{w}" height="{h}" rx="{corner}"'
        case _:
            points = " ".join(f"{x},{y}" for x, y in _corners(shape))
            return f'{"polyline" if isinstance(shape, Line) else "polygon"} points="{points}"'
