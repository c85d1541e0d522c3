"""A graph's shape: what is left of it without names, roles, numbers and coordinates."""

from collections import Counter

from grader.figures import GraphFigure

Shape = tuple[tuple[int, int], ...]
Arcs = list[tuple[str, str]]
Colours = dict[str, int]


def shape_of(figure: GraphFigure) -> tuple[int, Shape]:
    """A canonical form: two figures have the same one exactly if their graphs are isomorphic."""
    arcs = [(edge.start, edge.end) for edge in figure.edges]
    if not figure.directed:
        arcs += [(b, a) for a, b in arcs]
    return len(figure.nodes), _least_form(arcs, {node: 0 for arc in arcs for node in arc})


def _least_form(arcs: Arcs, colours: Colours) -> Shape:
    """Where refinement leaves nodes alike, single out each in turn and keep the least result."""
    colours = _refined(arcs, colours)
    shared = [colour for colour, size in Counter(colours.values()).items() if size > 1]
    if not shared:
        return tuple(sorted((colours[a], colours[b]) for a, b in arcs))
    alike = (node for node, colour in colours.items() if colour == min(shared))
    return min(_least_form(arcs, colours | {node: -1}) for node in alike)


def _refined(arcs: Arcs, colours: Colours) -> Colours:
    """Split the colours by those of each node's neighbours, until nothing splits."""
    while True:
        signatures = {
            node: (
                colour,
                tuple(sorted(colours[b] for a, b in arcs if a == node)),
                tuple(sorted(colours[a] for a, b in arcs if b == node)),
            )
            for node, colour in colours.items()
        }
        order = sorted(set(signatures.values()))
        settled = len(order) == len(set(colours.values()))
        colours = {node: order.index(signature) for node, signature in signatures.items()}
        if settled:
            return colours
