"""Finding room for the labels of a drawn graph. Points are complex numbers."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from grader.figures.graph import (
    ARROW_HALF_WIDTH,
    ARROW_LENGTH,
    COST_RADIUS,
    NODE_RADIUS,
    TAG_HEIGHT,
    TAG_WIDTH,
)

Segment = tuple[complex, complex]
# Each begins with the least and the greatest x of a label that could touch it: a quick first test.
Disc = tuple[float, float, complex, float]  # then its centre and radius
Line = tuple[float, float, complex, complex, float]  # then as `_levelled` gives

# The discs that hold a node (even the square start) and a tag, and the air between things.
NODE_ROOM = NODE_RADIUS * 1.3
TAG_ROOM = math.hypot(TAG_WIDTH, TAG_HEIGHT) / 2 - 1
AIR = 3
_REACH = max(TAG_ROOM, COST_RADIUS) + AIR
CLEARANCE = NODE_ROOM + 4 * AIR  # between an edge and the centre of a node that it passes
# The tangent of the least angle between two edges at a node: two half arrowheads, and air.
_LEAST_SLOPE = math.tan(2 * math.atan((ARROW_HALF_WIDTH + 1) / (NODE_RADIUS + ARROW_LENGTH)))
# Twelve directions, the upper ones first, where a tag is expected, and then those between them.
_AROUND = [
    complex(x, y) / math.hypot(x, y)
    for x, y in [
        *[(0, -1), (-1, -2), (1, -2), (0, 1), (-1, 2), (1, 2)],
        *[(-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 0), (1, 0)],
        *[(x * a, y * b) for a, b in ((1, 4), (1, 1), (4, 1)) for y in (-1, 1) for x in (-1, 1)],
    ]
]


def _disc(centre: complex, radius: float) -> Disc:
    return centre.real - radius - _REACH, centre.real + radius + _REACH, centre, radius


def _line(segment: Segment) -> Line:
    left, right = sorted((segment[0].real, segment[1].real))
    return left - _REACH, right + _REACH, *_levelled(segment)


def _levelled(segment: Segment) -> tuple[complex, complex, float]:
    """A segment's start, the turn that lays it along the real axis, and its length."""
    start, end = segment
    length = abs(end - start)
    return start, length / (end - start), length


def cross(first: Segment, second: Segment) -> bool:
    """Whether two segments meet anywhere but at a shared end."""
    if first[0] in second or first[1] in second:
        return False
    return _separates(first, second) and _separates(second, first)


def _separates(line: Segment, ends: Segment) -> bool:
    a, b = line
    return ((ends[0] - a) / (b - a)).imag * ((ends[1] - a) / (b - a)).imag <= 0


def passes_clear(segment: Segment, points: Iterable[complex], room: float = CLEARANCE) -> bool:
    start, turn, length = _levelled(segment)
    for point in points:
        local = (point - start) * turn
        if -room < local.imag < room and point not in segment and _is_near(local, length, room):
            return False
    return True


def _is_near(local: complex, length: float, room: float) -> bool:
    """For a point less than `room` from the real axis: is it that near the stretch from 0?"""
    return 0 < local.real < length or abs(local) < room or abs(local - length) < room


def _arrow_base(segment: Segment) -> complex:
    """Where an arrowhead is widest."""
    start, end = segment
    return end + (start - end) * (NODE_RADIUS + ARROW_LENGTH) / abs(start - end)


def crowds(first: Segment, second: Segment) -> bool:
    """Whether two edges leave a node so close together that their arrowheads could touch."""
    a, b = first
    if a not in second:
        a, b = b, a
        if a not in second:
            return False
    turn = (b - a) / (second[second[0] == a] - a)
    return abs(turn.imag) < _LEAST_SLOPE * turn.real


def place_labels(
    points: Sequence[complex], segments: Sequence[Segment], directed: bool = True
) -> tuple[list[complex], list[complex]] | None:
    """Where each edge's cost and each node's tag go, or None if one of them has no room."""
    taken = [_disc(point, NODE_ROOM) for point in points]
    if directed:
        taken += [_disc(_arrow_base(segment), ARROW_HALF_WIDTH - 1) for segment in segments]
    lines, costs, tags = [_line(segment) for segment in segments], [], []
    for place, (a, b) in enumerate(segments):
        # The last place, as near the tail as a cost may be, is for a short arrow.
        shares = 0.5, 0.42, 0.58, 0.34, 0.66, (NODE_ROOM + COST_RADIUS + AIR + 1) / abs(b - a)
        foreign = lines[:place] + lines[place + 1 :]
        spot = _first_free(a, b - a, shares, COST_RADIUS + AIR, foreign, taken)
        if spot is None:
            return None
        costs.append(spot)
        taken.append(_disc(spot, COST_RADIUS))
    for place, point in enumerate(points):
        # The offsets already clear the tag's own node. The first node may be the square start.
        others = taken[:place] + taken[place + 1 :]
        spot = _first_free(point, 1, _tag_offsets(place == 0), TAG_ROOM + AIR, lines, others)
        if spot is None:
            return None
        tags.append(spot)
        taken.append(_disc(spot, TAG_ROOM))
    return costs, tags


def _first_free(
    origin: complex,
    way: complex,
    steps: Iterable[complex],
    room: float,
    lines: list[Line],
    discs: list[Disc],
) -> complex | None:
    """The first `origin + way * step` that has this much room from every line and disc."""
    for step in steps:
        spot = origin + way * step
        x = spot.real
        for left, right, start, turn, length in lines:
            if left < x < right:
                local = (spot - start) * turn
                if abs(local.imag) < room and _is_near(local, length, room):
                    break
        else:
            for left, right, centre, radius in discs:
                if left < x < right and abs(spot - centre) < room + radius:
                    break
            else:
                return spot
    return None


@cache
def _tag_offsets(square: bool) -> list[complex]:
    """In each direction, the nearest place for a tag that does not touch its node."""
    offsets = []
    for way in _AROUND:
        x, y = abs(way.real), abs(way.imag)
        node = NODE_RADIUS * (x + y) if square else NODE_RADIUS
        offsets.append(way * (node + AIR + (x * TAG_WIDTH + y * TAG_HEIGHT) / 2))
    return offsets
