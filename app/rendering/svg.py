"""A drawing as inline SVG. Each shape has a class, and the stylesheet colours it."""

from html import escape
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup

from grader.figures.drawing import Box, Circle, Drawing, Label, Line, Polygon, Shape


def svg(drawing: Drawing) -> Markup:
    """Plain strings, as Markup's formatting is ten times slower. All text goes through `escape`."""
    width, height = _short(drawing.width), _short(drawing.height)
    pieces = [
        f'<svg viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'class="drawing" role="img" aria-label="{escape(drawing.summary)}">'
    ]
    for ref, shapes in groupby(drawing.shapes, attrgetter("ref")):
        pieces += (f'<g data-ref="{escape(ref)}">' if ref else "<g>", *map(_shape, shapes), "</g>")
    return Markup("".join(pieces) + "</svg>")


def _shape(shape: Shape) -> str:
    style = f'class="{escape(shape.style)}"'
    match shape:
        case Label():
            x, y = shape.centre
            place = f'x="{x:.1f}" y="{y:.1f}" font-size="{_short(shape.size)}"'
            # The space keeps a node's name and its tag two words for a screen reader.
            return f"<text {place} {style}>{escape(shape.text)}</text> "
        case Box((x, y), w, h, corner):
            size = f'width="{w:.1f}" height="{h:.1f}" rx="{corner:.1f}"'
            return f'<rect x="{x - w / 2:.1f}" y="{y - h / 2:.1f}" {size} {style}/>'
        case Line((x1, y1), (x2, y2)):
            return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" {style}/>'
        case Circle((x, y), radius):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {style}/>'
        case Polygon(points):
            corners = " ".join([f"{x:.1f},{y:.1f}" for x, y in points])
            return f'<polygon points="{corners}" {style}/>'


def _short(value: float) -> str:
    return f"{round(value, 1):g}"
