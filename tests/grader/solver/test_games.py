from itertools import islice
from math import inf
from random import Random

import pytest

from generators.audit.drawings import drawing_faults
from grader.figures import GameTreeFigure
from grader.solver.game_tree import GameTree
from grader.solver.games import GameSearch


def random_tree(rng, depth):
    children = range(rng.randint(1, 3))
    return [
        random_tree(rng, depth - 1) if depth > 1 and rng.random() < 0.85 else rng.randint(-4, 4)
        for _ in children
    ]


TREES = [random_tree(Random(seed), 1 + seed % 5) for seed in range(200)]


def negamax(tree, sign=1):
    return sign * tree if isinstance(tree, int) else max(-negamax(t, -sign) for t in tree)


def needed_leaves(tree, on_equal, moves=(), floor=-inf, ceiling=inf):
    """Knuth and Moore's criterion, from the true values of the elder siblings along the way."""
    if floor > ceiling or (on_equal and floor == ceiling):
        return
    if isinstance(tree, int):
        yield moves
        return
    for move, child in enumerate(tree):
        yield from needed_leaves(child, on_equal, (*moves, move), floor, ceiling)
        if len(moves) % 2:
            ceiling = min(ceiling, negamax(child))
        else:
            floor = max(floor, -negamax(child, -1))


@pytest.mark.parametrize("on_equal", [True, False])
def test_alpha_beta_finds_the_minimax_move_from_just_the_leaves_it_needs(on_equal):
    for tree in TREES:
        game, values = GameTree(tree), [-negamax(child, -1) for child in tree]
        full = GameSearch(game, (), "minimax").run()
        pruning = GameSearch(game, (), prune_on_equal=on_equal).run()
        for search in (full, pruning):
            assert (search.value, search.best_move) == (max(values), values.index(max(values)))
        assert full.evaluated == game.leaves
        assert pruning.evaluated == list(needed_leaves(tree, on_equal))
        values = [negamax(child) for child in tree]
        by_min = GameSearch(game, (), max_starts=False).run()
        assert (by_min.value, by_min.best_move) == (min(values), values.index(min(values)))


def test_the_steps_carry_alpha_and_beta():
    game = GameTree([[3, 12], [2, 4]])
    steps = [
        (game.names[v.moves], v.alpha, v.beta, v.pruned)
        for v in GameSearch(game, ()).steps()
        if v.event != "evaluate"
    ]
    assert steps == [
        ("A", -inf, inf, ()),
        ("B", -inf, inf, ()),
        ("B", -inf, 3, ()),
        ("B", -inf, 3, ()),
        ("A", 3, inf, ()),
        ("C", 3, inf, ()),
        ("C", 3, 2, (1,)),
        ("A", 3, inf, ()),
    ]


def test_each_node_that_is_visited_returns_once():
    for tree in TREES[:40]:
        visits = list(GameSearch(GameTree(tree), ()).steps())
        assert sorted(v.moves for v in visits if v.is_final) == sorted({v.moves for v in visits})


def test_names_leave_out_i_and_o_and_go_on_after_z():
    game = GameTree([[0]] * 25)
    assert [game.names[m] for m in game.inner] == [*"ABCDEFGHJKLMNPQRSTUVWXYZ", "AA", "AB"]
    assert GameTree(7).names == {(): "A"}


def test_a_depth_limit_uses_the_estimates():
    search = GameSearch(GameTree([[3, 12], [2, 4], 4], {(0,): 1, (1,): 5}), (), depth=1).run()
    assert (search.value, search.best_move, search.nodes) == (5, 1, 4)


class Nim:
    """Take one to three stones, and win by taking the last. A state is (stones, the mover)."""

    def children(self, state):
        return [(state[0] - taken, -state[1]) for taken in (1, 2, 3) if taken <= state[0]]

    def value(self, state):
        return -state[1]


def test_any_game_can_be_searched_and_its_steps_come_lazily():
    for stones in range(1, 12):
        assert GameSearch(Nim(), (stones, 1)).run().value == (1 if stones % 4 else -1)
    assert len(list(islice(GameSearch(Nim(), (100, 1)).steps(), 500))) == 500


def test_trees_of_any_shape_are_drawn_cleanly():
    for tree in (tree for tree in TREES[:60] if len(GameTree(tree).leaves) <= 20):
        assert not drawing_faults(GameTreeFigure.of(GameTree(tree)).draw())
