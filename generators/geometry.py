"""Finding room for the labels of a drawn graph. Points are complex numbers."""

import math
from collections.abc import Iterable, Sequence

from grader.figures.graph import COST_RADIUS, NODE_RADIUS, TAG_HEIGHT, TAG_WIDTH

Segment = tuple[complex, complex]
Disc = tuple[complex, float]

# The discs that hold a node (even the square start) and a tag, and the air between things.
NODE_ROOM = NODE_RADIUS * 1.3
TAG_ROOM = math.hypot(TAG_WIDTH, TAG_HEIGHT) / 2 - 1
AIR = 3
# Twelve directions, the upper ones first, where a tag is expected.
_AROUND = [
    complex(x, y) / math.hypot(x, y)
    for x, y in [
        *[(0, -1), (-1, -2), (1, -2), (0, 1), (-1, 2), (1, 2)],
        *[(-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 0), (1, 0)],
    ]
]


def distance_to(point: complex, segment: Segment) -> float:
    start, end = segment
    local = (point - start) / (end - start)
    if local.real <= 0:
        return abs(point - start)
    return abs(point - end) if local.real >= 1 else abs(local.imag * (end - start))


def cross(first: Segment, second: Segment) -> bool:
    """Whether two segments meet anywhere but at a shared end."""
    if first[0] in second or first[1] in second:
        return False
    return _separates(first, second) and _separates(second, first)


def _separates(line: Segment, ends: Segment) -> bool:
    a, b = line
    return ((ends[0] - a) / (b - a)).imag * ((ends[1] - a) / (b - a)).imag <= 0


def passes_clear(segment: Segment, points: Iterable[complex]) -> bool:
    return all(distance_to(p, segment) > NODE_ROOM + 4 * AIR for p in points if p not in segment)


def place_labels(
    points: Sequence[complex], segments: Sequence[Segment]
) -> tuple[list[complex], list[complex]] | None:
    """Where each edge's cost and each node's tag go, or None if one of them has no room."""
    taken: list[Disc] = [(point, NODE_ROOM) for point in points]

    def claim(spots: Iterable[complex], radius: float, lines: Sequence[Segment]) -> bool:
        for near in spots:
            spot = complex(round(near.real), round(near.imag))
            if all(abs(spot - at) >= radius + room + AIR for at, room in taken) and all(
                distance_to(spot, line) >= radius + AIR for line in lines
            ):
                taken.append((spot, radius))
                return True
        return False

    for a, b in segments:
        along = (a + (b - a) * share for share in (0.5, 0.42, 0.58, 0.34, 0.66))
        if not claim(along, COST_RADIUS, [other for other in segments if other != (a, b)]):
            return None
    for place, point in enumerate(points):
        # A tag touches nothing but is nearest to its own node, so that node is no obstacle.
        taken[place] = point, 0
        around = (point + way * _tag_distance(way, square=place == 0) for way in _AROUND)
        if not claim(around, TAG_ROOM, segments):
            return None
        taken[place] = point, NODE_ROOM
    spots = [spot for spot, _ in taken[len(points) :]]
    return spots[: len(segments)], spots[len(segments) :]


def _tag_distance(way: complex, square: bool) -> float:
    """How far out a tag must sit to clear its node. The first node may be the square start."""
    node = NODE_RADIUS * (abs(way.real) + abs(way.imag)) if square else NODE_RADIUS
    return node + AIR + (abs(way.real) * TAG_WIDTH + abs(way.imag) * TAG_HEIGHT) / 2
