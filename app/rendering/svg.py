"""A drawing as inline SVG. Each shape has a class, and the stylesheet colours it."""

from itertools import groupby
from operator import attrgetter

from markupsafe import Markup

from grader.figures.drawing import Box, Circle, Drawing, Label, Line, Polygon, Shape


def svg(drawing: Drawing) -> Markup:
    width, height = _short(drawing.width), _short(drawing.height)
    frame = {"viewBox": f"0 0 {width} {height}", "width": width, "height": height}
    role = {"class": "drawing", "role": "img", "aria-label": drawing.summary}
    groups = (
        _element("g", {"data-ref": ref} if ref else {}, Markup().join(map(_shape, shapes)))
        for ref, shapes in groupby(drawing.shapes, attrgetter("ref"))
    )
    return _element("svg", frame | role, Markup().join(groups))


def _shape(shape: Shape) -> Markup:
    name, geometry = _geometry(shape)
    text = shape.text if isinstance(shape, Label) else ""
    return _element(name, geometry | {"class": shape.style}, text)


def _geometry(shape: Shape) -> tuple[str, dict[str, str]]:
    match shape:
        case Circle((x, y), radius):
            return "circle", _numbers(cx=x, cy=y, r=radius)
        case Box((x, y), w, h, corner):
            return "rect", _numbers(x=x - w / 2, y=y - h / 2, width=w, height=h, rx=corner)
        case Line((x1, y1), (x2, y2)):
            return "line", _numbers(x1=x1, y1=y1, x2=x2, y2=y2)
        case Polygon(points):
            return "polygon", {"points": " ".join(f"{_short(x)},{_short(y)}" for x, y in points)}
        case Label():
            x, y = shape.centre
            return "text", _numbers(x=x, y=y) | {"font-size": _short(shape.size)}


def _numbers(**values: float) -> dict[str, str]:
    return {name: _short(value) for name, value in values.items()}


def _short(value: float) -> str:
    return f"{round(value, 1):g}"


def _element(name: str, attributes: dict[str, str], content: str) -> Markup:
    written = Markup().join(Markup(' {}="{}"').format(*pair) for pair in attributes.items())
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, content)
