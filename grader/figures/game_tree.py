"""A game tree: MAX as a triangle that points up, MIN as one that points down, leaves as boxes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Self

from grader.figures.drawing import Box, Drawing, Label, Line, Point, Polygon, Shape
from grader.numbers import show
from grader.solver.game_tree import GameTree

LEVEL, MARGIN, SPACE, FAMILY_SPACE = 78, 4, 4, 5
HALF_BASE, TO_APEX, TO_BASE = 22, 24, 13  # a triangle, about its centre
LEAF_HEIGHT, TAG_HEIGHT, CHARACTER = 30, 22, 11
# An edge ends this far from a node's centre, hidden by the node and clear of the other edges.
HIDDEN = 11


@dataclass(frozen=True)
class TreeNode:
    name: str
    parent: str  # empty for the root
    role: Literal["MAX", "MIN", "leaf"]
    value: str = ""  # a leaf's
    tag: str = ""


@dataclass(frozen=True)
class GameTreeFigure:
    nodes: tuple[TreeNode, ...]  # parents before their children, and children from the left
    tag_name: str = ""  # what the tags hold; empty if there are none
    type: Literal["game-tree"] = "game-tree"

    @classmethod
    def of(cls, game: GameTree, max_starts: bool = True) -> Self:
        """The tree under its own names, with its estimates as tags."""
        nodes = []
        for moves, name in game.names.items():
            parent = game.names[moves[:-1]] if moves else ""
            if game.children(moves):
                tag = show(game.estimates[moves]) if moves in game.estimates else ""
                is_max = (len(moves) % 2 == 0) == max_starts
                nodes.append(TreeNode(name, parent, "MAX" if is_max else "MIN", tag=tag))
            else:
                value = show(game.value(moves)).replace("-", "−")
                nodes.append(TreeNode(name, parent, "leaf", value))
        return cls(tuple(nodes), "the estimate e" if game.estimates else "")

    def draw(self) -> Drawing:
        """A node's ref is its name, and an edge's is "parent-child"."""
        children: dict[str, list[TreeNode]] = {node.name: [] for node in self.nodes}
        for node in self.nodes[1:]:
            children[node.parent].append(node)
        at: dict[str, Point] = {}
        right = _place(self.nodes[0], children, at, MARGIN, MARGIN + TO_APEX)
        shapes: list[Shape] = [_edge(node, at) for node in self.nodes[1:]]
        for node in self.nodes:
            shapes += _node(node, at[node.name])
            if node.tag:
                shapes += _tag(node, at, bool(children[node.name]))

        rows = [("Node", "Is", self.tag_name, "Children, from the left")]
        for node in self.nodes:
            what = f"a leaf worth {node.value}" if node.role == "leaf" else node.role
            below = ", ".join(child.name for child in children[node.name])
            rows.append((node.name, what, node.tag, below or "none"))
        return Drawing(
            right - SPACE + MARGIN,
            max(y for _, y in at.values()) + TO_APEX + TAG_HEIGHT + 2 * MARGIN,
            tuple(shapes),
            f"A game tree of {len(self.nodes)} nodes, with {self.nodes[0].name} at the root.",
            self._legend(),
            tuple(row if self.tag_name else (*row[:2], row[3]) for row in rows),
        )

    def _legend(self) -> str:
        legend = "Triangle pointing up: MAX moves. Pointing down: MIN moves."
        if any(node.role == "leaf" for node in self.nodes):
            legend += " Box: a leaf’s value for MAX, with its name below."
        return f"{legend} Shaded tag: {self.tag_name}." if self.tag_name else legend


def _width(text: str) -> int:
    return CHARACTER * max(len(text), 2) + 8


def _place(
    node: TreeNode, children: dict[str, list[TreeNode]], at: dict[str, Point], left: float, y: float
) -> float:
    """Lay out a subtree in columns of its own from `left`, and return where the next may start."""
    below = children[node.name]
    own = max(_width(node.value), _width(node.name)) if node.role == "leaf" else 2 * HALF_BASE
    if not below:
        own = max(own, _width(node.tag))
        at[node.name] = left + own / 2, y
        return left + own + SPACE
    # A node with one child or a tag may need more room than what hangs from it.
    inset = (2 * HALF_BASE - _width("")) / 2 if len(below) == 1 else 0
    right = left + inset
    for place, child in enumerate(below):
        is_new_family = place and (children[child.name] or children[below[place - 1].name])
        right = _place(child, children, at, right + FAMILY_SPACE * bool(is_new_family), y + LEVEL)
    x = (at[below[0].name][0] + at[below[-1].name][0]) / 2
    at[node.name] = x, y
    return max(right + inset, x + HALF_BASE + _width(node.tag) + SPACE if node.tag else 0)


def _edge(node: TreeNode, at: dict[str, Point]) -> Line:
    top, bottom = complex(*at[node.parent]), complex(*at[node.name])
    # Arriving from straight above keeps an edge clear of the child's neighbours and tags.
    bottom -= 1j * {"MAX": TO_APEX, "MIN": TO_BASE, "leaf": LEAF_HEIGHT / 2}[node.role]
    top += HIDDEN * (bottom - top) / abs(bottom - top)
    start = round(top.real, 1), round(top.imag, 1)
    return Line(start, (bottom.real, bottom.imag), "edge", f"{node.parent}-{node.name}")


def _node(node: TreeNode, at: Point) -> Iterator[Shape]:
    x, y = at
    if node.role == "leaf":
        yield Box(at, _width(node.value), LEAF_HEIGHT, 3, "node", node.name)
        yield Label(at, node.value, 18, "node", node.name)
        yield Label((x, y + LEAF_HEIGHT - 3), node.name, 15, "cost", node.name)
        return
    up = 1 if node.role == "MAX" else -1
    base = y + up * TO_BASE
    corners = (x, y - up * TO_APEX), (x + HALF_BASE, base), (x - HALF_BASE, base)
    yield Polygon(corners, "node", node.name)
    yield Label((x, y + up), node.name, 17 if len(node.name) == 1 else 13, "node", node.name)


def _tag(node: TreeNode, at: dict[str, Point], has_children: bool) -> Iterator[Shape]:
    """To the right of a node, or under one that has no children."""
    (x, y), width = at[node.name], _width(node.tag)
    if has_children:
        centre = x + HALF_BASE + width / 2 + 2, y - (2 if node.parent else 10)
    else:
        centre = x, y + (TO_BASE if node.role == "MAX" else TO_APEX) + TAG_HEIGHT / 2 + MARGIN
    yield Box(centre, width, TAG_HEIGHT, 6, "tag", node.name)
    yield Label(centre, node.tag, 17, "tag", node.name)
