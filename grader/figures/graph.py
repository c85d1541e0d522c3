"""A drawn graph: a square start, double-ringed goals, costs on the edges and tags by the nodes."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Literal, Self

from grader.figures.drawing import Box, Circle, Drawing, Label, Line, Point, Polygon, Shape

NODE_RADIUS = 20
COST_RADIUS = 12
TAG_WIDTH, TAG_HEIGHT = 30, 22
ARROW_LENGTH, ARROW_HALF_WIDTH = 12, 5


@dataclass(frozen=True)
class DrawnNode:
    name: str
    at: tuple[int, int]
    role: Literal["node", "start", "goal"] = "node"
    tag: str = ""
    tag_at: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class DrawnEdge:
    start: str
    end: str
    cost: str = ""
    cost_at: tuple[int, int] = (0, 0)

    @property
    def ref(self) -> str:
        return f"{self.start}-{self.end}"


@dataclass(frozen=True)
class GraphFigure:
    width: int
    height: int
    nodes: tuple[DrawnNode, ...]
    edges: tuple[DrawnEdge, ...]
    directed: bool = True
    tag_name: str = ""  # what the tags hold, such as "h"; empty if there are none
    type: Literal["graph"] = "graph"

    def hiding(self, refs: Container[str]) -> Self:
        """The figure with a question mark for the tags and the costs of these nodes and edges."""
        nodes = tuple(replace(n, tag="?") if n.name in refs else n for n in self.nodes)
        edges = tuple(replace(e, cost="?") if e.ref in refs else e for e in self.edges)
        return replace(self, nodes=nodes, edges=edges)

    def draw(self) -> Drawing:
        nodes = {node.name: node for node in self.nodes}
        shapes = [
            *(s for e in self.edges for s in self._edge(e, nodes[e.start], nodes[e.end])),
            *(s for node in self.nodes for s in _node(node)),
        ]
        kind = "A directed" if self.directed else "An undirected"
        summary = f"{kind} graph of {len(self.nodes)} nodes and {len(self.edges)} edges."
        return Drawing(
            self.width, self.height, tuple(shapes), summary, self._legend(), self._table()
        )

    def _edge(self, edge: DrawnEdge, a: DrawnNode, b: DrawnNode) -> Iterator[Shape]:
        tail, tip = complex(*a.at), complex(*b.at)
        along = (tip - tail) / abs(tip - tail)
        tail, tip = tail + along * _reach(a, along), tip - along * _reach(b, along)
        base = tip - along * ARROW_LENGTH * self.directed
        yield Line(_point(tail), _point(base), "edge", edge.ref)
        if self.directed:
            across = along * 1j * ARROW_HALF_WIDTH
            corners = (tip, base + across, base - across)
            yield Polygon(tuple(map(_point, corners)), "edge", edge.ref)
        if edge.cost:
            yield Circle(edge.cost_at, COST_RADIUS, "cost", edge.ref)
            yield Label(edge.cost_at, edge.cost, 18, "cost", edge.ref)

    def _legend(self) -> str:
        roles = {node.role for node in self.nodes}
        meanings = {
            "Square: start.": "start" in roles,
            "Double ring: goal.": "goal" in roles,
            "On an edge: its cost.": any(edge.cost for edge in self.edges),
            f"Shaded tag: {self.tag_name}.": bool(self.tag_name),
            "Edges go both ways.": not self.directed,
        }
        return " ".join(meaning for meaning, shown in meanings.items() if shown)

    def _table(self) -> tuple[tuple[str, ...], ...]:
        out: dict[str, list[str]] = {node.name: [] for node in self.nodes}
        for edge in self.edges:
            cost = f" (cost {edge.cost})" if edge.cost else ""
            out[edge.start].append(edge.end + cost)
            if not self.directed:
                out[edge.end].append(edge.start + cost)
        rows = [("Node", self.tag_name, "Leads to")]
        for node in self.nodes:
            name = node.name if node.role == "node" else f"{node.name} ({node.role})"
            rows.append((name, node.tag, ", ".join(sorted(out[node.name])) or "nowhere"))
        return tuple(row if self.tag_name else row[::2] for row in rows)


def _node(node: DrawnNode) -> Iterator[Shape]:
    if node.role == "start":
        yield Box(node.at, 2 * NODE_RADIUS, 2 * NODE_RADIUS, 6, "start", node.name)
    else:
        yield Circle(node.at, NODE_RADIUS, node.role, node.name)
    if node.role == "goal":
        yield Circle(node.at, NODE_RADIUS - 4, "goal", node.name)
    yield Label(node.at, node.name, 19 if len(node.name) == 1 else 16, node.role, node.name)
    if node.tag:
        yield Box(node.tag_at, TAG_WIDTH, TAG_HEIGHT, 6, "tag", node.name)
        yield Label(node.tag_at, node.tag, 17, "tag", node.name)


def _reach(node: DrawnNode, along: complex) -> float:
    """The distance from a node's centre to its outline, in one direction."""
    if node.role == "start":
        return NODE_RADIUS / max(abs(along.real), abs(along.imag))
    return NODE_RADIUS


def _point(z: complex) -> Point:
    return round(z.real, 1), round(z.imag, 1)
