from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import log, sqrt
from random import Random
from typing import Final

from generators.kind import Kind
from generators.parts import Wrong, named, node_table, traps
from generators.puzzles.game_trees import player
from generators.sampling import first_good, repeatedly
from generators.wording import arrowed, listed
from grader.checks import ChoiceCheck, TableCheck
from grader.checks.follow import ByOption
from grader.checks.games import BestCell
from grader.content import Frame, Replay, Text
from grader.fields import Answer, Cell, ChoiceField, TableField
from grader.figures.game_tree import GameTreeFigure, TreeNode
from grader.question import Level, Part, Question
from grader.solver.game_tree import letters
from grader.solver.rules import Profile

FAMILIES = {"easy": (2, 2, 2), "medium": (2, 2, 3), "hard": (2, 3, 3)}
CONSTANTS = {"easy": (1, 2), "medium": (1, 1.4, 2), "hard": (0.7, 1.4, 1.5)}
VISITS = range(1, 10)
# The tolerance covers rounding the logarithm and the root. The best child leads by much more.
TOLERANCE, LEAD = Fraction(2, 100), 0.06
ROOT = "A"


@dataclass(frozen=True)
class _Tree:
    children: dict[str, tuple[str, ...]]  # of the root, and of its children
    wins: dict[str, int]  # for the player who moved into the node
    visits: dict[str, int]
    constant: float

    def scores(self, node: str, constant: float) -> dict[str, float]:
        doubt = log(self.visits[node])
        return {
            c: self.wins[c] / self.visits[c] + constant * sqrt(doubt / self.visits[c])
            for c in self.children[node]
        }

    def pick(self, node: str, constant: float) -> str:
        scores = self.scores(node, constant)
        return max(scores, key=scores.__getitem__)

    @property
    def rarest(self) -> str:
        return min(self.children[ROOT], key=self.visits.__getitem__)

    def sums(self, node: str) -> dict[str, str]:
        """UCB1 of each child, written out."""
        return {
            c: f"UCB1({c}) = {self.wins[c]}/{self.visits[c]} + {self.constant}·√((ln "
            f"{self.visits[node]})/{self.visits[c]}) ≈ {score:.2f}."
            for c, score in self.scores(node, self.constant).items()
        }

    def selection(self, constant: float) -> dict[str, Answer]:
        child = self.pick(ROOT, constant)
        scores = {c: f"{score:.2f}" for c, score in self.scores(ROOT, constant).items()}
        return {"scores": scores, "child": child, "grandchild": self.pick(child, constant)}

    def figure(self) -> GameTreeFigure:
        parents = {child: node for node, family in self.children.items() for child in family}
        nodes = (
            TreeNode(
                node,
                parents.get(node, ""),
                "MIN" if parents.get(node) == ROOT else "MAX",
                tag=f"{self.wins[node]}/{self.visits[node]}",
            )
            for node in sorted(self.visits)
        )
        return GameTreeFigure(tuple(nodes), "w/n")


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    tree = first_good(repeatedly(lambda: _draw(rng, level)), _wishes)
    children, chosen = tree.children[ROOT], tree.selection(tree.constant)
    # Drawn freely, so that the path says nothing about what the selection picks.
    path = ROOT, (middle := rng.choice(children)), rng.choice(tree.children[middle])
    max_wins = rng.random() < 0.5
    winners = path[1:2] if max_wins else path[::2]

    def wins(credited: tuple[str, ...]) -> dict[str, Answer]:
        return {"wins": {node: str(tree.wins[node] + (node in credited)) for node in path}}

    limits = {"zero": tree.pick(ROOT, 0), "large": tree.rarest}
    visits = {node: str(tree.visits[node] + 1) for node in path}
    key = chosen | {"limits": limits} | wins(winners) | {"visits": visits}
    why_wins = {
        node: f"{node} counts the wins of {player(node == middle)}, so its w "
        f"{'rises to' if node in winners else 'stays at'} {tree.wins[node] + (node in winners)}."
        for node in path
    }
    parts = [
        *_selection_parts(tree, level),
        Part(
            "wins",
            f"Whatever you chose above, suppose that the next playout runs through {arrowed(path)}"
            f" and {player(max_wins)} wins it. Give w after this result is backed up.",
            node_table(path, "w"),
            TableCheck(why_wins),
            4,
        ),
        Part(
            "visits",
            "Give n after the same playout.",
            node_table(path, "n"),
            TableCheck({n: f"The playout ran through {n}, so its n rises by 1." for n in path}),
        ),
    ]
    key = {part.id: key[part.id] for part in parts}
    wrong: list[Wrong] = [
        ("ignores-exploration", {p: a for p, a in tree.selection(0).items() if p in key}),
        ("credits-wrong-player", wins(tuple(node for node in path if node not in winners))),
    ]
    if max_wins:  # when MIN wins this is off in one box, as anyone might be
        wrong.append(("credits-every-node", wins(path)))

    frames = list(_selection_frames(tree, level))
    for done, node in enumerate(path[::-1], 1):
        text = f"{why_wins[node]} Its n rises to {visits[node]}."
        if done == 1:
            text = f"Now the playout through {arrowed(path)}, won by {player(max_wins)}. {text}"
        tag = f"{node} has {tree.wins[node] + (node in winners)}/{visits[node]}"
        frames.append(Frame(text, ("Backing up", tag), path, done=path[-done:]))
    legend: Final = (("path", "the path"), ("open", "compared"), ("done", "updated"))
    inner = tree.children if "grandchild" in key else (ROOT,)
    logarithms = (f"ln {n} ≈ {log(n):.2f}" for n in sorted({tree.visits[node] for node in inner}))
    return Question(
        statement=(
            Text(
                "This is the top of a Monte Carlo search tree. MAX moves at A. Each node has a tag "
                "w/n: of the n playouts through it, w were won by the player who moved into it."
            ),
            tree.figure(),
            Text(
                f"Use c = {tree.constant} as the weight of exploration. Here {listed(logarithms)}."
            ),
        ),
        conventions=(
            "Selection goes from a node to its child with the highest UCB1 = w/n + c·√((ln N)/n), "
            "where w/n is the child's tag and N is the n of its parent.",
            f"{listed(children)} count the wins of MAX. The row below them counts the wins of MIN, "
            "and so does A. No playout ends in a draw.",
        ),
        parts=tuple(parts),
        key=key,
        solution=(
            Replay(("Phase", "Result"), tuple(frames), legend),
            *[Text(" ".join(_why_limits(tree).values()))] * ("limits" in key),
        ),
        traps=traps(key, wrong),
    )


def _draw(rng: Random, level: Level) -> _Tree:
    names = letters()
    children = {next(names): tuple(next(names) for _ in FAMILIES[level])}
    for child, size in zip(children[ROOT], rng.sample(FAMILIES[level], 3), strict=True):
        children[child] = tuple(next(names) for _ in range(size))
    visits = {n: rng.choice(VISITS) for child in children[ROOT] for n in children[child]}
    wins = {node: rng.randint(0, n) for node, n in visits.items()}
    for node, family in reversed(children.items()):
        visits[node] = sum(visits[child] for child in family)
        wins[node] = visits[node] - sum(wins[child] for child in family)
    return _Tree(children, wins, visits, rng.choice(CONSTANTS[level]))


def _wishes(tree: _Tree) -> Iterator[bool]:
    for node in tree.children:
        for constant in (tree.constant, 0):
            *_, second, best = sorted(tree.scores(node, constant).values())
            yield best - second >= LEAD
    yield len({tree.visits[child] for child in tree.children[ROOT]}) == len(tree.children[ROOT])
    # The best record and the largest bonus pull in different directions.
    yield tree.pick(ROOT, 0) != tree.rarest
    yield all(0 < tree.wins[child] < tree.visits[child] for child in tree.children[ROOT])


def _why_pick(tree: _Tree, node: str) -> str:
    return f"{' '.join(tree.sums(node).values())} {tree.pick(node, tree.constant)} is the highest."


def _why_limits(tree: _Tree) -> dict[str, str]:
    return {
        "zero": f"With c = 0 only w/n counts, and it is highest at {tree.pick(ROOT, 0)}.",
        "large": f"With a very large c only the bonus counts, and {tree.rarest} has the least n.",
    }


def _selection_parts(tree: _Tree, level: Level) -> Iterator[Part]:
    children = tree.children[ROOT]
    yield Part(
        "scores",
        "Give UCB1 for each child of A, to two decimals.",
        node_table(children, "UCB1"),
        TableCheck(tree.sums(ROOT), TOLERANCE),
        3,
    )
    yield Part(
        "child",
        "Which child of A does selection go to?",
        ChoiceField(named(children), "nodes"),
        ChoiceCheck(_why_pick(tree, ROOT)),
        follow=BestCell(("scores",)),
    )
    if level != "easy":
        yield Part(
            "grandchild",
            "Which node does it go to from there?",
            ChoiceField(
                named(node for child in children for node in tree.children[child]), "nodes"
            ),
            ChoiceCheck(_why_pick(tree, tree.pick(ROOT, tree.constant))),
            2,
            ByOption(("child",), {child: tree.pick(child, tree.constant) for child in children}),
        )
    if level != "medium":
        cells = Cell("zero", "c = 0"), Cell("large", "c very large")
        yield Part(
            "limits",
            "Which child of A would selection go to with another c?",
            TableField(cells, named(children)),
            TableCheck(_why_limits(tree)),
        )


def _selection_frames(tree: _Tree, level: Level) -> Iterator[Frame]:
    path: tuple[str, ...] = (ROOT,)
    for _ in range(1 if level == "easy" else 2):
        node = path[-1]
        path += (tree.pick(node, tree.constant),)
        yield Frame(_why_pick(tree, node), ("Selection", arrowed(path)), path, tree.children[node])


KIND = Kind(
    "A step of Monte Carlo tree search",
    "Games",
    "picks a child by UCB1, and backs up the result of a playout",
    generate,
    targets=("ignores-exploration", "credits-wrong-player"),
    varied_targets=("credits-every-node",),
)
