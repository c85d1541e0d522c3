"""Costs and tags around placed nodes. Where nothing is clear, the least crowded place will do."""

from cmath import rect
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import pi

from generators.graphs.geometry import AIR, Segment
from generators.graphs.shapes import Shape
from grader.figures.graph import COST_RADIUS, NODE_RADIUS, TAG_HEIGHT, TAG_WIDTH
from grader.figures.roomy import LOOP_RADIUS, RoomyFigure, extra_width, spot
from grader.numbers import show
from grader.solver.problem import Arc, Problem

Area = tuple[complex, complex]  # a centre, and half the width and height
SHARES = 0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74
AROUND = [rect(1, -pi / 2 + k * pi / 6) for k in (0, 1, -1, 6, 5, 7, 2, -2, 4, 8, 3, 9)]
MARGIN = 6


def labelled(problem: Problem, points: Mapping[str, complex]) -> tuple[Problem, RoomyFigure]:
    """The problem with its positions, and its figure."""
    sizes = {node: _half(node, 2 * NODE_RADIUS, 2 * NODE_RADIUS) for node in points}
    taken: list[Area] = [(points[node], size) for node, size in sizes.items()]
    lines = {(a, b): (points[a], points[b]) for a, b, _ in problem.edges if a != b}

    def claim(places: Iterable[complex], size: complex, own: Arc = ("", "")) -> complex:
        foreign = [line for arc, line in lines.items() if arc not in (own, own[::-1])]
        tried = []
        for place in places:
            tried.append((_crowding((place, size), taken, foreign), place))
            if not tried[-1][0]:
                break
        taken.append((min(tried, key=lambda pair: pair[0])[1], size))
        return taken[-1][0]

    costs = {}
    for a, b, cost in problem.edges:
        size = _half(show(cost), 2 * COST_RADIUS, 2 * COST_RADIUS)
        if a == b:
            places = _around(points[a], sizes[a] + LOOP_RADIUS * (1.3 + 1.3j))
        else:
            way = points[b] - points[a]
            aside = 1j * way / abs(way) * (COST_RADIUS + 1) * ((b, a) in lines)
            places = [points[a] + way * share + aside for share in SHARES]
        costs[a, b] = claim(places, size, (a, b))
    tags = dict(points)
    for node, h in problem.h.items():
        size = _half(show(h), TAG_WIDTH, TAG_HEIGHT)
        tags[node] = claim(_around(points[node], sizes[node] + size + AIR * (1 + 1j)), size)

    xs, ys = zip(*(spot(at + sign * size) for at, size in taken for sign in (1, -1)), strict=True)
    corner = complex(min(xs) - MARGIN, min(ys) - MARGIN)
    shape = Shape(
        problem.start,
        problem.goals,
        tuple(costs),
        problem.directed,
        {node: spot(z - corner) for node, z in points.items()},
        {arc: spot(z - corner) for arc, z in costs.items()},
        {node: spot(z - corner) for node, z in tags.items()},
    )
    width, height = spot(complex(max(xs) + MARGIN, max(ys) + MARGIN) - corner)
    plain = shape.figure(problem)
    figure = RoomyFigure(width, height, plain.nodes, plain.edges, plain.directed, plain.tag_name)
    return replace(problem, positions=shape.positions), figure


def _half(text: str, width: int, height: int) -> complex:
    return complex(width + extra_width(text), height) / 2


def _around(centre: complex, half: complex) -> list[complex]:
    """Places on the outline of a box, the upper ones first."""
    return [
        centre + way / max(abs(way.real) / half.real, abs(way.imag) / half.imag) for way in AROUND
    ]


def _crowding(area: Area, taken: list[Area], lines: list[Segment]) -> int:
    at, half = area
    covered = sum(
        abs((at - other).real) < (half + size).real and abs((at - other).imag) < (half + size).imag
        for other, size in taken
    )
    return 3 * covered + sum(_touches(line, area) for line in lines)


def _touches(line: Segment, area: Area) -> bool:
    (start, end), (at, half) = line, area
    way = (end - start) / abs(end - start)
    local = (at - start) / way
    room = abs(way.imag) * half.real + abs(way.real) * half.imag + AIR
    return abs(local.imag) < room and 0 < local.real < abs(end - start)
