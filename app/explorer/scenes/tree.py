"""Minimax or alpha-beta on a game tree, with α, β and each value so far on the figure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from app.explorer.scene import Lane, Piece, Scene, Settings, signed
from app.layout.limits import MAX_DIGITS, at_most
from generators.puzzles.game_trees import names_along, player
from generators.wording import listed
from grader.content import Frame, Replay
from grader.figures import GameTreeFigure
from grader.figures.drawing import Drawing, Label, Shape
from grader.numbers import Extended, show
from grader.solver.game_tree import GameTree, Tree
from grader.solver.games import GameSearch, Moves, Visit
from grader.solver.jobs.documents import read_documents
from grader.solver.jobs.json_games import read_tree
from grader.solver.jobs.values import InputError

MAX_NODES, MAX_DEPTH = 130, 8
TEXTBOOK = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
SHAPES = (3, 2, 2), (2, 2, 3), (2, 2, 2, 2)  # the number of moves at each level


class WithWindows(GameTreeFigure):
    def draw(self) -> Drawing:
        """Above each inner node is an empty label, where the replay writes α and β."""
        drawing = super().draw()
        inner = {node.name for node in self.nodes if node.role != "leaf"}
        shapes: list[Shape] = []
        for shape in drawing.shapes:
            shapes.append(shape)
            if isinstance(shape, Label) and shape.style == "node" and shape.ref in inner:
                x, y = shape.centre
                shapes.append(Label((x, y - 36), "", 16, "caption", shape.ref))
        return replace(drawing, shapes=tuple(shapes))


def example(settings: Settings) -> str:
    rng = Random(settings["seed"])

    def grown(branching: Sequence[int]) -> Tree:
        return (
            [grown(branching[1:]) for _ in range(branching[0])] if branching else rng.randint(1, 19)
        )

    return str(grown(rng.choice(SHAPES))) if settings["example"] == "random" else TEXTBOOK


def scene(text: str, settings: Settings) -> Scene:
    documents = [value for _, value in read_documents(text)]
    if len(documents) != 1:
        raise InputError(f"write one tree as nested lists, such as {TEXTBOOK}")
    typed, max_starts = read_tree(documents[0]), settings["root"] == "max"
    at_most(MAX_NODES, len(typed.subtrees), "nodes")
    at_most(MAX_DEPTH, max(map(len, typed.leaves)), "levels of moves")
    room = max(2, *(len(signed(typed.value(leaf))) for leaf in typed.leaves))
    at_most(MAX_DIGITS, room, "characters in a leaf")
    game = GameTree(_ordered(typed.tree, settings["order"], max_starts))
    on_equal = settings["prune"] == "equal"
    search = GameSearch[Moves](game, (), settings["algorithm"], None, on_equal, max_starts)
    visits, prunes = list(search.steps()), search.algorithm == "alpha-beta"

    # What the script writes at each step: a node's value so far, and its α and β while it is open.
    writing = [
        (game.names[v.moves], signed(v.value), _window(v) * (prunes and not v.is_final))
        for v in visits
    ]
    last = {name: value for name, value, _ in writing}
    nodes = tuple(
        node if node.role == "leaf" else replace(node, tag=last.get(node.name, "–").center(room))
        for node in GameTreeFigure.of(game, max_starts).nodes
    )
    lane = Lane(
        "Alpha-beta" if prunes else "Minimax",
        f"The root is worth {signed(search.value)}, by moving to "
        f"{game.names[(search.best_move or 0,)]}. It looks at {len(search.evaluated)} of the "
        f"{len(game.leaves)} leaves.",
        WithWindows(nodes, "the best value so far"),
        Replay(
            ("At", "Value", *("α", "β") * prunes),
            tuple(_frames(game, visits, prunes)),
            (("path", "the way here"), ("done", "finished"), ("flagged", "pruned")),
        ),
        (
            "α is the most that MAX can be sure of on the way to a node, and β the least for MIN.",
            f"A node's other children are pruned once α {'≥' if on_equal else '>'} β. Its value "
            "is then only a bound.",
        )
        * prunes,
        adds_up=True,
    )
    return Scene((lane,), editing={"pieces": list(_pieces(game, ())), "writing": writing})


def _ordered(tree: Tree, order: str, is_max: bool) -> Tree:
    if order == "written" or not isinstance(tree, Sequence):
        return tree
    children = [_ordered(child, order, not is_max) for child in tree]
    if order == "reversed":
        return children[::-1]

    def worth(child: Tree) -> Extended:
        return GameSearch[Moves](GameTree(child), (), max_starts=not is_max).run().value

    return sorted(children, key=worth, reverse=is_max == (order == "best"))


def _frames(game: GameTree, visits: list[Visit[Moves]], prunes: bool) -> Iterator[Frame]:
    pruned: list[str] = []
    for visit in visits:
        name, cut = game.names[visit.moves], [(*visit.moves, move) for move in visit.pruned]
        for moves in sorted(game.subtrees):
            if moves[: len(visit.moves) + 1] in cut:
                pruned += game.names[moves], f"{game.names[moves[:-1]]}-{game.names[moves]}"
        yield Frame(
            _sentences(game, visit),
            (name, *map(signed, (visit.value, *(visit.alpha, visit.beta) * prunes))),
            names_along(game, visit.moves),
            done=(name,) * visit.is_final,
            flagged=tuple(pruned),
        )


def _sentences(game: GameTree, visit: Visit[Moves]) -> str:
    name, value = game.names[visit.moves], signed(visit.value)
    if visit.event == "evaluate":
        return f"The leaf {name} is worth {value}."
    if visit.event == "enter":
        return f"Enter {name}, where {player(visit.is_max)} moves."
    text = (
        f"{game.names[(*visit.moves, visit.child)]} returns {signed(visit.returned)}, so the "
        f"{'highest' if visit.is_max else 'lowest'} at {name} is {value}."
    )
    if visit.pruned:
        cut = listed(game.names[(*visit.moves, move)] for move in visit.pruned)
        return f"{text} Now α {'>' if visit.alpha > visit.beta else '='} β, so prune {cut}."
    return f"{text} That was its last child." if visit.is_final else text


def _window(visit: Visit[Moves]) -> str:
    return f"α = {signed(visit.alpha)}, β = {signed(visit.beta)}"


def _pieces(game: GameTree, moves: Moves) -> Iterator[Piece]:
    """The tree as text, in pieces that end in a leaf."""
    if not (children := game.children(moves)):
        name = game.names[moves]
        yield Piece("", name, show(game.value(moves)), f"leaf {name}")
        return
    for place, child in enumerate(children):
        yield Piece(", " if place else "[")
        yield from _pieces(game, child)
    yield Piece("]")
