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
Disc = tuple[complex, float]
Line = tuple[complex, complex, float]  # a segment's start, the turn that levels it, and its length

# The discs that hold a node (even the square start) and a tag, and the air between things.
NODE_ROOM = NODE_RADIUS * 1.3
TAG_ROOM = math.hypot(TAG_WIDTH, TAG_HEIGHT) / 2 - 1
AIR = 3
# The tangent of the least angle between two edges at a node: two half arrowheads, and air.
_LEAST_SLOPE = math.tan(2 * math.atan((ARROW_HALF_WIDTH + 1) / (NODE_RADIUS + ARROW_LENGTH)))
# Twelve directions, the upper ones first, where a tag is expected.
_AROUND = [
    complex(x, y) / math.hypot(x, y)
    for x, y in [
        *[(0, -1), (-1, -2), (1, -2), (0, 1), (-1, 2), (1, 2)],
        *[(-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 0), (1, 0)],
    ]
]


def _line(segment: Segment) -> Line:
    start, end = segment
    length = abs(end - start)
    return start, length / (end - start), length


def _is_clear(point: complex, room: float, lines: Iterable[Line]) -> bool:
    """Whether there is this much room between the point and each line."""
    for start, turn, length in lines:
        # Turned so that the line runs along the real axis from 0.
        local = (point - start) * turn
        if -room < local.imag < room and abs(local - min(max(local.real, 0), length)) < room:
            return False
    return True


def cross(first: Segment, second: Segment) -> bool:
    """Whether two segments meet anywhere but at a shared end."""
    if first[0] in second or first[1] in second:
        return False
    return _separates(first, second) and _separates(second, first)


def _separates(line: Segment, ends: Segment) -> bool:
    a, b = line
    return ((ends[0] - a) / (b - a)).imag * ((ends[1] - a) / (b - a)).imag <= 0


def passes_clear(segment: Segment, points: Iterable[complex]) -> bool:
    (start, turn, length), room = _line(segment), NODE_ROOM + 4 * AIR
    for point in points:
        local = (point - start) * turn
        near = -room < local.imag < room and point not in segment
        if near and abs(local - min(max(local.real, 0), length)) < room:
            return False
    return True


def _arrow_base(segment: Segment) -> complex:
    """Where an arrowhead is widest."""
    start, end = segment
    return end + (start - end) * (NODE_RADIUS + ARROW_LENGTH) / abs(start - end)


def crowds(first: Segment, second: Segment) -> bool:
    """Whether two edges leave a node so close together that their arrowheads could touch."""
    for a, b in (first, first[::-1]):
        if a in second:
            turn = (b - a) / (second[second[0] == a] - a)
            return abs(turn.imag) < _LEAST_SLOPE * turn.real
    return False


def place_labels(
    points: Sequence[complex], segments: Sequence[Segment], directed: bool = True
) -> tuple[list[complex], list[complex]] | None:
    """Where each edge's cost and each node's tag go, or None if one of them has no room."""
    taken: list[Disc] = [(point, NODE_ROOM) for point in points]
    if directed:
        taken += [(_arrow_base(segment), ARROW_HALF_WIDTH - 1) for segment in segments]
    lines, fixed = [_line(segment) for segment in segments], len(taken)

    def claim(spots: Iterable[complex], radius: float, foreign: list[Line]) -> bool:
        reach = radius + AIR
        for spot in spots:
            if not _is_clear(spot, reach, foreign):
                continue
            for at, room in taken:
                if abs(spot - at) < reach + room:
                    break
            else:
                taken.append((spot, radius))
                return True
        return False

    for place, (a, b) in enumerate(segments):
        # The last place, as near the tail as a cost may be, is for a short arrow.
        shares = 0.5, 0.42, 0.58, 0.34, 0.66, (NODE_ROOM + COST_RADIUS + AIR + 1) / abs(b - a)
        along = (a + (b - a) * share for share in shares)
        if not claim(along, COST_RADIUS, lines[:place] + lines[place + 1 :]):
            return None
    for place, point in enumerate(points):
        # The offsets already clear the tag's own node. The first node may be the square start.
        taken[place] = point, 0
        if not claim((point + way for way in _tag_offsets(square=place == 0)), TAG_ROOM, lines):
            return None
        taken[place] = point, NODE_ROOM
    spots = [spot for spot, _ in taken[fixed:]]
    return spots[: len(segments)], spots[len(segments) :]


@cache
def _tag_offsets(square: bool) -> list[complex]:
    """In each direction, the nearest place for a tag that does not touch its node."""
    offsets = []
    for way in _AROUND:
        x, y = abs(way.real), abs(way.imag)
        node = NODE_RADIUS * (x + y) if square else NODE_RADIUS
        offsets.append(way * (node + AIR + (x * TAG_WIDTH + y * TAG_HEIGHT) / 2))
    return offsets
