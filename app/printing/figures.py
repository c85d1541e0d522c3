"""A drawing for paper: its shapes as black-and-white SVG, and its labels for Typst to set."""

from typing import Any

from grader.figures.drawing import Box, Circle, Drawing, Label, Line, Polygon, Shape

# Room for strokes that lie on the drawing's very edge.
MARGIN = 2
_SHADED = 'fill="#e4e4e4" stroke-width="0.9"'
# By role. Any other shape is white, with a black outline.
_PAINT = {
    "edge": 'fill="black" stroke-width="1.3"',
    "cost": 'stroke="none"',
    "tag": _SHADED,
    "tile": _SHADED,
    "bar": _SHADED,
    "blank": 'stroke-dasharray="5 4" stroke-width="1"',
}


def figure_data(drawing: Drawing) -> dict[str, Any]:
    width, height = drawing.width + 2 * MARGIN, drawing.height + 2 * MARGIN
    shapes = "".join(
        f"<{_outline(shape)} {_PAINT.get(shape.style, '')}/>"
        for shape in drawing.shapes
        if not isinstance(shape, Label)
    )
    return {
        "type": "figure",
        "width": width,
        "height": height,
        "svg": '<svg xmlns="http://www.w3.org/2000/svg" fill="white" stroke="black" '
        f'stroke-width="1.6" viewBox="{-MARGIN} {-MARGIN} {width} {height}">{shapes}</svg>',
        "labels": [_label(shape) for shape in drawing.shapes if isinstance(shape, Label)],
        "summary": drawing.summary,
        "legend": drawing.legend,
    }


def _label(label: Label) -> tuple[float, float, str, float, bool]:
    x, y = label.centre
    return x + MARGIN, y + MARGIN, label.text, label.size, label.style != "cost"


def _outline(shape: Shape) -> str:
    match shape:
        case Circle((x, y), radius):
            return f'circle cx="{x}" cy="{y}" r="{radius}"'
        case Box((x, y), w, h, corner):
            return f'rect x="{x - w / 2}" y="{y - h / 2}" width="{w}" height="{h}" rx="{corner}"'
        case Line(start, end):
            points: tuple[tuple[float, float], ...] = (start, end)
        case Polygon(corners):
            points = corners
    return f'polygon points="{" ".join(f"{x},{y}" for x, y in points)}"'
