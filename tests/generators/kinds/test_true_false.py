"""Each statement that brute force can settle, on small graphs and trees."""

from functools import cache
from itertools import combinations, pairwise, permutations, product
from math import exp, log, sqrt
from random import Random

import networkx as nx
import pytest

from generators.audit.drawings import drawing_faults
from generators.facts.statements import EASY, HARD, MEDIUM
from generators.sampling import small_numbers
from grader.solver.game_tree import GameTree
from grader.solver.games import GameSearch
from grader.solver.problem import Problem
from grader.solver.rules import Rules
from grader.solver.search import Search
from grader.solver.tiles import manhattan, misplaced, moves
from tests.generators.kinds.worlds import WORLDS
from tests.grader.solver.test_games import TREES, negamax

PAIRS = EASY | MEDIUM | HARD
NUMBERS = [small_numbers(Random(seed)) for seed in range(200)]
BOARDS = [tuple(Random(seed).sample(range(9), 9)) for seed in range(200)]
GOAL = tuple(range(9))


def always(holds, cases=WORLDS):
    return all(map(holds, cases))


def can(holds, cases=WORLDS):
    return any(map(holds, cases))


def mix(combine, *hs):
    return {node: combine([h[node] for h in hs]) for node in hs[0]}


def times(k, h):
    return {node: k * value for node, value in h.items()}


def optimal(w, *how, **more):
    return w.search(*how, **more).cost == w.best


def fewest(w, path):
    return len(path) == min(map(len, w.paths))


def solver(w, algorithm, h=None, cost=None):
    edges = tuple((a, b, cost or c) for a, b, c in w.arcs)
    return Search(Problem("S", ("G",), edges, h or {}), algorithm, Rules()).run()


def nodes(run):
    return [path[-1] for path, _ in run.expanded]


def no_repeats(items):
    return len(set(items)) == len(items)


def takes_least(w, size):
    turns = w.search(w.zero).turns
    return all(size(taken) <= size(other) for taken, waiting in turns for other in waiting)


def rises(w, h):
    return all(w.from_start[a] + h[a] <= w.from_start[a] + c + h[b] for a, b, c in w.arcs)


def cheapest(w, recost):
    costs = {p: sum(recost(w.cost(p[i : i + 2])) for i in range(len(p) - 1)) for p in w.paths}
    return {path for path, cost in costs.items() if cost == min(costs.values())}


def lowered(h):
    return (h | {node: 0} for node in h)


def contour(w, within):
    wanted = {n for n, g in w.from_start.items() if within(g + w.consistent[n]) and n != "G"}
    return wanted <= set(nodes(w.search(w.consistent)))


def dominating_expands_more(w):
    better = mix(max, w.consistent, w.consistent2)
    return len(w.search(better, goal_last=True).expanded) > len(w.search(w.consistent).expanded)


def meets_on_a_cheapest_path(w):
    """Uniform cost from both ends in turn, which is also A* with the consistent h = 0."""
    sides = [(w.graph, w.from_start, {"S"}), (w.graph.reverse(False), w.true, {"G"})]
    for turn in range(12):
        graph, cost, reached = sides[turn % 2]
        reached.update(graph[sorted(cost, key=cost.get)[turn // 2]])
        if both := sides[0][2] & sides[1][2]:
            return any(w.from_start[node] + w.true[node] == w.best for node in both)
    raise AssertionError("the two sides never met")


def first_trip(w):
    h, node, walked = dict(w.admissible), "S", 0
    while node != "G":
        h[node], cost, node = min((c + h[b], c, b) for a, b, c in w.arcs if a == node)
        walked += cost
    return walked


def keeps_the_better_solution(w, k):
    path = min(w.paths, key=w.paths.get)
    return all(w.cost(path[:i]) + k * w.admissible[n] < w.best + 1 for i, n in enumerate(path, 1))


def relaxed(w):
    graph = nx.compose(nx.DiGraph([("S", "D", {"weight": 1}), ("B", "G", {"weight": 1})]), w.graph)
    return nx.shortest_path_length(graph, "S", "G", "weight")


def pruned(tree):
    return GameSearch(GameTree(tree), ()).run()


def mirrored(tree):
    return tree if isinstance(tree, int) else [mirrored(child) for child in tree[::-1]]


def ordered(depth, order, value=0, sign=1):
    """Three moves everywhere, with the best first (order 1) or last (order -1)."""
    children = (ordered(depth - 1, order, value - sign * i * 3**depth, -sign) for i in range(3))
    return list(children)[::order] if depth else value


@cache
def small_puzzle():
    boards = list(permutations(range(4)))
    return nx.Graph((board, after) for board in boards for after in moves(board).values())


def databases_add_up(own_moves_only):
    graph, goal = small_puzzle(), (1, 2, 3, 0)

    def database(board, tiles):
        def cost(a, b, _):
            return not own_moves_only or a[b.index(0)] in tiles

        reached = nx.single_source_dijkstra_path_length(graph, board, weight=cost)
        return min(c for b, c in reached.items() if all(b.index(t) == goal.index(t) for t in tiles))

    true = nx.shortest_path_length(graph, goal)
    return all(database(board, {1}) + database(board, {2, 3}) <= true[board] for board in true)


def widest_frontiers(algorithm):
    for depth in (2, 3, 4):
        edges = tuple((str(a), str(b), 1) for a, b in nx.balanced_tree(3, depth).edges)
        search = Search(Problem("0", ("none",), edges), algorithm, Rules())
        yield max(len(search.frontier) for _ in search.steps())


def is_linear(sizes):
    a, b, c = sizes
    return c - b == b - a


def climbs(w):
    path = ["S"]
    while w.wild[best := max(w.graph[path[-1]], key=w.wild.get)] > w.wild[path[-1]]:
        path.append(best)
    return path


def bounds_go_to(w, pick):
    passes = solver(w, "idastar", w.admissible).passes
    return all(b.bound == pick(e.value for e in a.cut) for a, b in pairwise(passes))


def ucb_picks_the_worse(children):
    total = sum(n for _, n in children)
    picked = max(children, key=lambda c: c[0] / c[1] + 1.4 * sqrt(log(total) / c[1]))
    return picked[0] / picked[1] < max(wins / n for wins, n in children)


RECORDS = list(combinations([(wins, n) for wins, n in product(range(6), (1, 5)) if wins <= n], 2))
# Whether each of a pair's two statements holds, the true one first.
VERDICTS = {
    "bfs-cost": lambda: (
        always(lambda w: fewest(w, solver(w, "bfs", cost=3).solution.path)),
        always(lambda w: solver(w, "bfs").solution.g == w.best),
    ),
    "ucs": lambda: (
        always(lambda w: optimal(w, w.zero)),
        always(lambda w: fewest(w, w.search(w.zero).path)),
    ),
    "greedy": lambda: (
        can(lambda w: w.search(w.admissible, 0).cost > w.best),
        always(lambda w: optimal(w, w.admissible, 0)),
    ),
    "zero": lambda: (
        always(lambda w: takes_least(w, lambda entry: entry[1])),
        always(lambda w: takes_least(w, lambda entry: len(entry[0]))),
    ),
    "implies": lambda: (
        always(
            lambda w: all(map(w.is_admissible, filter(w.is_consistent, (w.wild, w.consistent))))
        ),
        always(lambda w: w.is_consistent(w.admissible)),
    ),
    "astar": lambda: (
        always(lambda w: optimal(w, w.admissible)),
        always(lambda w: optimal(w, w.wild)),
    ),
    "memory": lambda: (is_linear(widest_frontiers("dfs")), is_linear(widest_frontiers("bfs"))),
    "climbing": lambda: (
        always(lambda w: no_repeats(climbs(w))),
        always(lambda w: w.wild[climbs(w)[-1]] == max(w.wild.values())),
    ),
    "cooling": lambda: (
        always(lambda n: exp(-n["k"] / n["a"]) < exp(-n["k"] / n["more"]), NUMBERS),
        always(lambda n: exp(-n["k"] / n["a"]) > exp(-n["k"] / n["more"]), NUMBERS),
    ),
    "shallowest": lambda: tuple(
        always(lambda w, a=a: fewest(w, solver(w, a).solution.path)) for a in ("iddfs", "dfs")
    ),
    "tiles": lambda: (
        always(lambda b: manhattan(b, GOAL) >= misplaced(b, GOAL), BOARDS),
        can(lambda b: manhattan(b, GOAL) < misplaced(b, GOAL), BOARDS),
    ),
    "equality": lambda: (
        always(lambda w: w.is_admissible(w.true)),
        can(lambda w: w.is_admissible(w.true | {"S": w.best + 3})),
    ),
    "ranking": lambda: (
        always(lambda n: n["a"] + n["k"] < n["more"] + 1, NUMBERS),
        can(lambda n: n["k"] <= 1, NUMBERS),
    ),
    "pruning": lambda: (
        always(lambda tree: pruned(tree).value == negamax(tree), TREES),
        can(lambda tree: pruned(tree).value < negamax(tree), TREES),
    ),
    "maximum": lambda: tuple(
        always(lambda w, f=f: w.is_admissible(mix(f, w.admissible, w.admissible2)))
        for f in (max, sum)
    ),
    "average": lambda: (
        holds := always(lambda w: w.is_admissible(times(0.5, mix(sum, w.admissible, w.true)))),
        not holds,
    ),
    "scaling": lambda: tuple(
        always(lambda w, k=k: w.is_admissible(times(k, w.admissible))) for k in (0.5, 2)
    ),
    "goal-test": lambda: (
        can(lambda w: w.search(w.consistent, early=True).cost > w.best),
        always(lambda w: optimal(w, w.consistent, early=True)),
    ),
    "closed": lambda: (
        always(lambda w: optimal(w, w.consistent, reopen=False)),
        always(lambda w: optimal(w, w.admissible, reopen=False)),
    ),
    "rising": lambda: (
        always(lambda w: rises(w, w.consistent)),
        always(lambda w: rises(w, w.admissible)),
    ),
    "weighted": lambda: (
        always(lambda w: w.search(times(2, w.admissible)).cost <= 2 * w.best),
        always(lambda w: w.search(times(2, w.admissible)).cost <= w.best + 2),
    ),
    "costs": lambda: (
        always(lambda w: cheapest(w, lambda c: 3 * c) == cheapest(w, int)),
        always(lambda w: cheapest(w, lambda c: c + 3) == cheapest(w, int)),
    ),
    "bound": lambda: tuple(always(lambda w, f=f: bounds_go_to(w, f)) for f in (min, max)),
    "idastar": lambda: (
        always(lambda w: solver(w, "idastar", w.admissible).solution.g == w.best),
        always(lambda w: no_repeats(solver(w, "idastar", w.consistent).expanded)),
    ),
    "relaxing": lambda: (holds := always(lambda w: relaxed(w) <= w.best), not holds),
    "falling": lambda: (
        always(lambda n: n["sum"] <= n["k"] + n["a"], NUMBERS),
        can(lambda n: n["more"] <= n["k"] + n["a"], NUMBERS),
    ),
    "ordering": lambda: (
        can(lambda t: len(pruned(t).evaluated) != len(pruned(mirrored(t)).evaluated), TREES),
        can(lambda t: pruned(t).value != pruned(mirrored(t)).value, TREES),
    ),
    "parity": lambda: tuple(
        len(nx.node_connected_component(small_puzzle(), (1, 2, 3, 0))) == n for n in (12, 24)
    ),
    "perfect": lambda: (
        always(lambda w: all(g + w.true[p[-1]] == w.best for p, g in w.search(w.true).expanded)),
        always(lambda w: optimal(w, w.true, 0)),
    ),
    "dominance": lambda: (holds := can(dominating_expands_more), not holds),
    "pathmax": lambda: (
        holds := can(lambda w: not no_repeats(nodes(w.search(w.admissible, pathmax=True)))),
        not holds,
    ),
    "meeting": lambda: (holds := not always(meets_on_a_cheapest_path), not holds),
    "lowering": lambda: (
        always(lambda w: all(map(w.is_admissible, lowered(w.admissible)))),
        always(lambda w: all(map(w.is_consistent, lowered(w.consistent)))),
    ),
    "contours": lambda: (
        always(lambda w: contour(w, lambda f: f < w.best)),
        always(lambda w: contour(w, lambda f: f <= w.best)),
    ),
    "above": lambda: (
        always(
            lambda w: all(
                g + w.admissible[p[-1]] <= w.best for p, g in w.search(w.admissible).expanded
            )
        ),
        always(lambda w: no_repeats(nodes(w.search(w.admissible)))),
    ),
    "both": lambda: (
        always(lambda w: w.is_consistent(mix(max, w.consistent, w.consistent2))),
        always(lambda w: w.is_consistent(mix(max, w.consistent, w.admissible))),
    ),
    "slack": lambda: (
        always(
            lambda w: (
                w.search({n: min(h, w.true[n] + 2) for n, h in w.wild.items()}).cost <= w.best + 2
            )
        ),
        always(lambda w: not optimal(w, w.true | {"A": w.true["A"] + 2})),
    ),
    "databases": lambda: (databases_add_up(True), databases_add_up(False)),
    "root": lambda: tuple(
        len(pruned(ordered(4, order)).evaluated) <= 2 * 3**2 for order in (1, -1)
    ),
    "guarding": lambda: tuple(
        always(lambda w, f=f: w.is_admissible(mix(f, w.wild, w.admissible))) for f in (min, max)
    ),
    "incumbent": lambda: tuple(
        always(lambda w, k=k: keeps_the_better_solution(w, k)) for k in (1, 2)
    ),
    "exploring": lambda: (holds := can(ucb_picks_the_worse, RECORDS), not holds),
    "shrinking": lambda: tuple(
        always(lambda w, k=k: w.is_consistent(times(k, w.consistent))) for k in (0.5, 2)
    ),
}


@pytest.mark.parametrize("name", VERDICTS)
def test_the_true_statement_holds_and_the_false_one_does_not(name):
    assert name in PAIRS
    assert VERDICTS[name]() == (True, False)


def test_a_first_trip_of_lrta_star_can_be_dear():
    assert can(lambda w: first_trip(w) > w.best)


@pytest.mark.parametrize("width", [2, 3, 4, 5])
def test_a_beam_of_any_width_can_fail(width):
    decoys = dict.fromkeys("BCDEF", 1)
    edges = (*(("S", node, 1) for node in ("A", *decoys)), ("A", "G", 1))
    problem = Problem("S", ("G",), edges, decoys | {"S": 2, "A": 2, "G": 0})
    assert not Search(problem, "beam", Rules(width=width)).run().solution


@pytest.mark.parametrize(
    ("name", "algorithm", "rules"),
    [
        ("bfs-cost", "bfs", Rules()),
        ("greedy", "greedy", Rules()),
        ("perfect", "greedy", Rules()),
        ("astar", "astar", Rules("reopen")),
        ("goal-test", "astar", Rules("reopen", "generate")),
        ("closed", "astar", Rules("closed")),
    ],
)
def test_a_drawn_counterexample_misleads_the_search_as_it_says(name, algorithm, rules):
    figure, text = PAIRS[name].refutation
    edges = tuple((edge.start, edge.end, int(edge.cost)) for edge in figure.edges)
    problem = Problem("S", ("G",), edges, {n.name: int(n.tag or 0) for n in figure.nodes})
    found, best = (
        Search(problem, *how).run().solution for how in ((algorithm, rules), ("ucs", Rules()))
    )
    assert found.g > best.g
    assert f"{' → '.join(found.path)} at cost {found.g}" in text
    assert text.endswith(f" {best.g}.")
    assert not drawing_faults(figure.draw())
