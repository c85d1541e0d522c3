"""Relaxed problems and pattern databases, each solved by brute force."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise, permutations, product

import networkx as nx
import pytest

from generators.catalog import generate
from generators.puzzles.patterns import Database
from generators.puzzles.relaxed_problems import JUGS, KNIGHT, PANCAKES, PUZZLES, TILES
from grader.content import Table
from grader.marking import mark

LEVELS = ("easy", "medium", "hard")


def distances(states, cost, goals):
    """From each state to a goal, where `cost` gives that of a move, or None if there is none."""
    back = nx.DiGraph()
    back.add_weighted_edges_from((b, a, c) for a, b in permutations(states, 2) if (c := cost(a, b)))
    return nx.multi_source_dijkstra_path_length(back, goals)


def assert_keys_hold(puzzle, goal, true, relaxed):
    """`relaxed` has the costs of the relaxed problems, in the order in which they are listed."""
    exact = [estimate for estimate in puzzle.estimates if estimate.relaxed]
    for estimate, costs in zip(exact, relaxed, strict=True):
        assert all(estimate.work(state, goal)[0] == costs[state] for state in true)
    tables = [[e.work(state, goal)[0] for state in true] for e in puzzle.estimates]
    assert len(set(map(tuple, tables))) == len(tables)
    for estimate, table in zip(puzzle.estimates, tables, strict=True):
        admissible = all(h <= cost for h, cost in zip(table, true.values(), strict=True))
        assert admissible == bool(estimate.relaxed)


def slides(board):
    blank = board.index(0)
    for at in range(9):
        if abs(at // 3 - blank // 3) + abs(at % 3 - blank % 3) == 1:
            yield board[at], tuple({board[at]: 0, 0: board[at]}.get(t, t) for t in board)


@cache
def near(goal, depth=9):
    true, level = {goal: 0}, {goal}
    for cost in range(1, depth + 1):
        level = {after for board in level for _, after in slides(board)} - true.keys()
        true |= dict.fromkeys(level, cost)
    return true


def test_tiles():
    goal, squares = (1, 2, 3, 8, 0, 4, 7, 6, 5), list(product(range(3), repeat=2))
    relaxed = []
    for allowed in (
        lambda y, x: True,
        lambda y, x: y + x == 1,
        lambda y, x: y <= 1 and x <= 1,
        lambda y, x: not y or not x,
    ):
        graph = nx.Graph(
            (a, b)
            for a, b in combinations(squares, 2)
            if allowed(abs(a[0] - b[0]), abs(a[1] - b[1]))
        )
        way = dict(nx.shortest_path_length(graph))
        relaxed.append(
            {
                board: sum(
                    way[squares[board.index(t)]][squares[goal.index(t)]] for t in range(1, 9)
                )
                for board in near(goal)
            }
        )
    assert_keys_hold(TILES, goal, near(goal), relaxed)


def fewest_cuts(stack):
    """Cut 4 is the plate's. A piece that is not cut from the plate cannot move."""
    for count in range(5):
        for cuts in combinations(range(1, 5), count):
            *loose, fixed = [stack[a:b] for a, b in pairwise((0, *cuts, 4))]
            for order in permutations(loose):
                turned = product(*((piece, piece[::-1]) for piece in order))
                if any(sum(pieces, ()) + fixed == (1, 2, 3, 4) for pieces in turned):
                    return count
    raise AssertionError("four cuts always do")


def test_pancakes():
    goal, stacks = (1, 2, 3, 4), list(permutations((1, 2, 3, 4)))

    def flip(a, b):
        return any(b == a[:k][::-1] + a[k:] for k in range(5))

    relaxed = [
        {stack: fewest_cuts(stack) for stack in stacks},
        distances(stacks, flip, {stack for stack in stacks if stack[-1] == 4}),
        distances(stacks, lambda a, b: 1, {goal}),
    ]
    assert_keys_hold(PANCAKES, goal, distances(stacks, flip, {goal}), relaxed)


def test_knight():
    goal, squares = (0, 0), list(product(range(-2, 9), repeat=2))

    def by(allowed, goals=(goal,)):
        return distances(squares, lambda a, b: allowed(abs(a[0] - b[0]), abs(a[1] - b[1])), goals)

    relaxed = [
        by(lambda x, y: x + y <= 3),
        by(lambda x, y: x <= 2 and y <= 2),
        by(lambda x, y: x * y == 2, {square for square in squares if square[0] == 0}),
    ]
    assert_keys_hold(KNIGHT, goal, by(lambda x, y: x * y == 2), relaxed)


def test_jugs():
    sizes, goal = (8, 5, 3), (4, 1, 3)
    states = [s for s in product(*(range(size + 1) for size in sizes)) if sum(s) == sum(goal)]

    def poured(a, b):
        changes = [after - before for before, after in zip(a, b, strict=True)]
        return max(changes) if changes.count(0) == 1 else None

    def to_the_end(a, b):
        ends = (x != y and y in (0, size) for x, y, size in zip(a, b, sizes, strict=True))
        return any(ends) and poured(a, b)

    relaxed = [
        distances(states, poured, {goal}),
        distances(states, poured, {state for state in states if state[0] == goal[0]}),
        distances(states, lambda a, b: bool(poured(a, b)), {goal}),
    ]
    assert_keys_hold(JUGS, goal, distances(states, to_the_end, {goal}), relaxed)


def test_a_question_matches_each_relaxed_problem_with_its_own_heuristic():
    known = {e.definition: e.relaxed for puzzle in PUZZLES for e in puzzle.estimates}
    for seed in range(40):
        question = generate("relaxation", seed, LEVELS[seed % 3])
        items = enumerate(question.statement[2].items, 1)
        relaxed = {f"h{n}": known[item.split(" is ", 1)[1][:-1]] for n, item in items}
        for cell in question.parts[1].field.cells:
            assert relaxed[question.key["relaxed"][cell.id]] == cell.label + "."
        assert question.key["inadmissible"] == [name for name in relaxed if not relaxed[name]]


@pytest.mark.parametrize("own_moves", [True, False])
def test_a_database_holds_the_least_costs_of_its_subproblem(own_moves):
    goal, tiles, graph = (1, 2, 3, 4, 5, 6, 7, 8, 0), (2, 7), nx.Graph()
    for places in permutations(range(9), 3):
        board = tuple(dict(zip(places, (*tiles, 0), strict=True)).get(at, 9) for at in range(9))
        blank = board.index(0)
        for at in range(9):
            if abs(at // 3 - blank // 3) + abs(at % 3 - blank % 3) == 1:
                after = list(board)
                after[at], after[blank] = 0, board[at]
                graph.add_edge(board, tuple(after), weight=int(board[at] != 9 or not own_moves))
    home, least = tuple(t if t in (*tiles, 0) else 9 for t in goal), {}
    for board, cost in nx.single_source_dijkstra_path_length(graph, home).items():
        least.setdefault(tuple(map(board.index, tiles)), cost)
    assert {squares: Database(tiles, own_moves, goal).entry(squares) for squares in least} == least


@pytest.mark.parametrize("level", LEVELS)
def test_just_the_sums_in_the_key_never_overestimate(level):
    for seed in range(4):
        question = generate("pattern-database", seed, level)
        goal = tuple(int(tile or 0) for row in question.statement[1].boards[1].rows for tile in row)
        databases = {
            table.head[0][0]: Database(
                tuple(int(c) for c in table.head[0] if c.isdigit()), "Own" in table.rows[0][0], goal
            )
            for table in question.statement
            if isinstance(table, Table)
        }
        above = Counter(
            f"{a}+{b}"
            for board, cost in near(goal).items()
            for a, b in combinations(databases, 2)
            if databases[a].h(board) + databases[b].h(board) > cost
        )
        offered = {option.id for option in question.parts[1].field.options}
        assert offered - above.keys() == set(question.key["additive"])


def test_the_best_estimate_is_often_a_sum():
    keys = [generate("pattern-database", seed, "easy").key for seed in range(20)]
    is_sum = [key["estimate"] not in key["lookups"].values() for key in keys]
    assert 10 <= sum(is_sum) < 20


def test_the_estimate_follows_a_wrong_lookup():
    question = generate("pattern-database", 0)
    lookups = question.key["lookups"]
    others = [
        int(lookups[name])
        for pair in question.key["additive"]
        for name in pair[::2]
        if "A" in pair and name != "A"
    ]
    slip = {"lookups": lookups | {"A": "50"}, "estimate": str(50 + max(others, default=0))}
    assert mark(question, question.key | slip).parts["estimate"].score == 1
