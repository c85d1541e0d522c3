"""The `problem` of a JSON job that is a tile puzzle or a game tree."""

from collections import Counter
from itertools import count
from typing import Any

from grader.solver.game_tree import GameTree, Tree
from grader.solver.jobs.values import InputError, at, cited, read_signed
from grader.solver.tiles import Tiles

BOARD_SIZES = (4, 9, 16, 25)
MAX_TREE_DEPTH, MAX_TREE_NODES = 100, 200_000


def read_boards(given: dict[str, Any]) -> tuple[Tiles, Tiles]:
    """The start and the goal."""
    if "goal" not in given:
        raise InputError('the puzzle has no "goal"; courses differ on where the blank belongs')
    with at("tiles"):
        tiles = _board(given["tiles"])
    with at("goal"):
        goal = _board(given["goal"])
        if len(goal) != len(tiles):
            raise InputError(f"it has {len(goal)} squares, but tiles has {len(tiles)}")
    return tiles, goal


def _board(value: object) -> Tiles:
    if not isinstance(value, list):
        raise InputError(f"a board is a list, such as [1, 2, 3, 0], not {cited(value)}")
    if value and all(isinstance(row, list) for row in value):
        if any(len(row) != len(value) for row in value):
            raise InputError("a board is square: it has as many tiles in each row as it has rows")
        value = [tile for row in value for tile in row]
    if len(value) not in BOARD_SIZES:
        raise InputError(f"a board has 4, 9, 16 or 25 squares, not {len(value):,}")
    for tile in value:
        if type(tile) is not int or not 0 <= tile < len(value):
            raise InputError(
                f"the tiles are 1 to {len(value) - 1}, with 0 for the blank, not {cited(tile)}"
            )
    if missing := set(range(len(value))).difference(value):
        ((repeated, _),) = Counter(value).most_common(1)
        raise InputError(
            f"{repeated} is on the board more than once, and {min(missing)} is missing"
        )
    return tuple(value)


def read_tree(value: object) -> GameTree:
    if not isinstance(value, list):
        raise InputError(f"tree must be a list, such as [[3, 12], [2, 4]], not {cited(value)}")
    nodes = count(1)

    def read(node: object, place: str, depth: int) -> Tree:
        if next(nodes) > MAX_TREE_NODES:
            raise InputError(f"the tree has more than the limit of {MAX_TREE_NODES:,} nodes")
        if depth > MAX_TREE_DEPTH:
            raise InputError(f"the tree is deeper than the limit of {MAX_TREE_DEPTH} moves")
        if not isinstance(node, list):
            return read_signed(node, f"the leaf {place}")
        if not node:
            raise InputError(f"{place} is empty; a node has children, and a leaf is a number")
        return [read(child, f"{place}[{n}]", depth + 1) for n, child in enumerate(node)]

    return GameTree(read(value, "tree", 0))
