"""A graph as it was written, and the checks that make a problem of it."""

from dataclasses import dataclass, field

from grader.numbers import Number, show
from grader.solver.jobs.values import InputError, cited, some
from grader.solver.problem import Arc, Edge, Heuristic, Problem


@dataclass
class Outline:
    """Each fact comes with its place in the input, such as "line 3" or "edges[2]"."""

    directed: bool = True
    starts: dict[str, str] = field(default_factory=dict)  # node → place
    goals: dict[str, str] = field(default_factory=dict)
    edges: list[tuple[Edge, str]] = field(default_factory=list)
    estimates: list[tuple[str, Number, str]] = field(default_factory=list)
    declared: list[str] = field(default_factory=list)  # nodes that need be on no edge

    def nodes(self) -> dict[str, None]:
        """The nodes on edges and the declared ones, in the order of the input."""
        on_edges = (node for edge, _ in self.edges for node in edge[:2])
        return dict.fromkeys((*on_edges, *self.declared))

    def problem(self) -> Problem:
        start, *others = self.starts
        if others:
            raise InputError(f"{self.starts[others[0]]}: the start is already {cited(start)}")
        nodes = self.nodes()
        estimated = {node for node, _, _ in self.estimates}
        for role, places in (("start", self.starts), ("goal", self.goals)):
            for node, place in places.items():
                if not (node in nodes or node in estimated or node == start in self.goals):
                    raise _unknown(place, f"the {role} {cited(node)}", nodes)
        nodes |= dict.fromkeys((start, *self.goals))
        return Problem(start, tuple(self.goals), self._edges(), self._h(nodes), self.directed)

    def _edges(self) -> tuple[Edge, ...]:
        first: dict[Arc, tuple[Edge, str]] = {}
        for edge, place in self.edges:
            a, b, cost = edge
            ends = (a, b) if self.directed or a < b else (b, a)
            (_, _, other_cost), other_place = first.setdefault(ends, (edge, place))
            if cost != other_cost:
                raise InputError(
                    f"{place}: the edge from {a} to {b} is listed twice with different costs: "
                    f"{show(cost)} here and {show(other_cost)} at {other_place}"
                )
        return tuple(edge for edge, _ in first.values())

    def _h(self, nodes: dict[str, None]) -> Heuristic:
        if not self.estimates:
            # A problem knows of an isolated node only through its h.
            return dict.fromkeys(nodes, 0) if self.declared else {}
        h: Heuristic = {}
        for node, value, place in self.estimates:
            if node not in nodes:
                raise _unknown(place, f"{cited(node)} has an h but", nodes)
            if h.setdefault(node, value) != value:
                raise InputError(f"{place}: h({node}) is both {show(h[node])} and {show(value)}")
        if missing := [node for node in nodes if node not in h]:
            raise InputError(f"h is missing for {some(missing)}; give it for every node or none")
        return h


def _unknown(place: str, subject: str, nodes: dict[str, None]) -> InputError:
    known = f"the nodes are {some(nodes)}; " if nodes else ""
    return InputError(
        f'{place}: unknown node: {subject} is on no edge ({known}list an isolated one in "nodes")'
    )
