"""Tasks about games: minimax, alpha-beta and a step of Monte Carlo tree search."""

import re
from collections.abc import Callable
from math import inf, log, sqrt

from generators.audit.students.sheet import PLAIN, Pen, Sheet, Skill, Value, read
from grader.figures.game_tree import GameTreeFigure


class _Tree:
    """A tree as it is read off its figure."""

    def __init__(self, sheet: Sheet, pen: Pen) -> None:
        nodes = sheet.blocks(GameTreeFigure)[0].nodes
        self.root, self.pen, self.nodes = nodes[0].name, pen, {node.name: node for node in nodes}
        self.below = {n.name: [c.name for c in nodes if c.parent == n.name] for n in nodes}

    def maximises(self, node: str) -> bool:
        mover = self.root if self.pen.believes("ignores-the-opponent") else node
        return (self.nodes[mover].role == "MAX") != self.pen.believes("swaps-min-max")

    def best(self, node: str, values: dict[str, Value]) -> str:
        return (max if self.maximises(node) else min)(self.below[node], key=values.__getitem__)


def _minimax(sheet: Sheet, pen: Pen) -> None:
    tree = _Tree(sheet, pen)

    def back_up(table: str, move: str, limit: float) -> None:
        values: dict[str, Value] = {}

        def visit(node: str, depth: int) -> None:
            if not tree.below[node]:
                values[node] = read(tree.nodes[node].value)
            elif depth == limit:
                values[node] = read(sheet.rows["e"][node])
            else:
                for child in tree.below[node]:
                    visit(child, depth + 1)
                values[node] = values[tree.best(node, values)]

        visit(tree.root, 0)
        written = pen.table(table, {node: values[node] for node in sheet.cells(table)})
        pen.put(move, tree.best(tree.root, written))

    back_up("values", "move", inf)
    if sheet.asks("limited"):
        (limit,) = re.findall(r"(\d+) moves ahead", sheet.parts["limited"].prompt)
        back_up("limited", "limited_move", int(limit))


def _alpha_beta(sheet: Sheet, pen: Pen) -> None:
    """Carries no window: α and β are looked up among the best values of the nodes above."""
    tree, on_equal = _Tree(sheet, pen), any("α ≥ β" in rule for rule in sheet.conventions)
    windows: dict[str, Value] = {}
    values: dict[str, Value] = {}

    def bounds(nodes: list[str]) -> tuple[Value, Value]:
        known = [node for node in nodes if node in values]
        return (
            max((values[node] for node in known if tree.maximises(node)), default=-inf),
            min((values[node] for node in known if not tree.maximises(node)), default=inf),
        )

    def note(node: str, window: tuple[Value, Value]) -> None:
        """For all below it too. A node that is entered then gets its own."""
        windows[f"α of {node}"], windows[f"β of {node}"] = window
        for child in tree.below[node]:
            note(child, window)

    def visit(node: str, above: list[str]) -> None:
        heeded = above[pen.believes("alpha-not-shared") :]
        heeded = heeded[-1:] if pen.believes("no-deep-cut-off") else heeded
        note(node, bounds(heeded))
        if not tree.below[node]:
            values[node] = read(tree.nodes[node].value)
        for child in tree.below[node]:
            visit(child, [*above, node])
            so_far = values[child], values.get(node, values[child])
            values[node] = max(so_far) if tree.maximises(node) else min(so_far)
            alpha, beta = bounds([*heeded, node])
            if alpha > beta or (on_equal and alpha == beta):
                for skipped in set(tree.below[node]) - set(values):
                    note(skipped, (alpha, beta))
                break

    visit(tree.root, [])
    pen.table("windows", {cell: windows[label] for cell, label in sheet.cells("windows").items()})
    pen.ticks("pruned", (leaf.id for leaf in sheet.options("pruned") if leaf.id not in values))
    pen.number("value", values[tree.root])
    if sheet.asks("move"):
        pen.put("move", tree.best(tree.root, values))


def _monte_carlo(sheet: Sheet, pen: Pen) -> None:
    tree = _Tree(sheet, pen)
    w, n = ({k: int(v.tag.split("/")[i]) for k, v in tree.nodes.items()} for i in (0, 1))
    printed = {int(x): float(ln) for x, ln in re.findall(r"ln (\d+) ≈ (\d\.\d+)", sheet.text)}
    given = float(re.findall(r"c = ([\d.]+\d|\d)", sheet.text)[0])
    given *= not pen.believes("ignores-exploration")

    def scores(node: str, c: float) -> dict[str, Value]:
        """Rounded at each step, as with a pocket calculator."""
        ln = printed.get(n[node], log(n[node]))
        return {
            k: round(round(w[k] / n[k], 2) + c * round(sqrt(ln / n[k]), 2), 2)
            for k in tree.below[node]
        }

    def highest(values: dict[str, Value]) -> str:
        return max(values, key=values.__getitem__)

    pen.put("child", highest(pen.table("scores", scores(tree.root, given))))
    pen.put("grandchild", highest(scores(str(pen.answers["child"]), given)))
    limits = {"zero": 0, "large": 1e6}
    pen.put("limits", {cell: highest(scores(tree.root, c)) for cell, c in limits.items()})

    (winner,) = re.findall(r"(MAX|MIN) wins", sheet.parts["wins"].prompt)

    def gains(node: str) -> bool:
        moved_in = tree.nodes[node].role != winner
        return moved_in != pen.believes("credits-wrong-player") or pen.believes(
            "credits-every-node"
        )

    pen.table("wins", {node: w[node] + gains(node) for node in sheet.cells("wins")})
    pen.table("visits", {node: n[node] + 1 for node in sheet.cells("visits")})


def _skill(parts: str, work: Callable[[Sheet, Pen], None], *codes: str) -> Skill:
    return Skill(
        lambda sheet: sheet.asks(*parts.split()) and bool(sheet.blocks(GameTreeFigure)),
        work,
        lambda sheet: dict.fromkeys(codes, PLAIN),
    )


SKILLS = (
    _skill("values move", _minimax, "swaps-min-max", "ignores-the-opponent"),
    _skill("windows pruned", _alpha_beta, "swaps-min-max", "alpha-not-shared", "no-deep-cut-off"),
    _skill(
        "scores wins",
        _monte_carlo,
        *("ignores-exploration", "credits-wrong-player", "credits-every-node"),
    ),
)
