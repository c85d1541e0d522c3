"""The terms of the course, each with its other names and two clues.

A clue is a sentence with a gap, whose numbers come from `small_numbers`.
"""

from typing import NamedTuple

GAP = "______"


class Term(NamedTuple):
    names: tuple[str, ...]  # the usual one first
    clues: tuple[str, ...]
    rivals: tuple[str, ...]  # terms that it is mistaken for, and words that only look like it


def _term(names: str, *clues: str, rivals: str = "") -> Term:
    filled = tuple(clue.replace("_", GAP) for clue in clues)
    return Term(tuple(names.split(", ")), filled, tuple(filter(None, rivals.split(", "))))


EASY = (
    _term(
        "admissible, optimistic, admissibility, underestimating, underestimate, lower bound",
        "A heuristic that never overestimates the cost of reaching a goal is called _.",
        "The weakest standard condition on h under which A* tree search always returns a cheapest "
        "path is that h is _.",
        rivals="consistent",
    ),
    _term(
        "consistent, monotone, monotonic, consistency, monotonicity, monotonous",
        "A heuristic that is 0 at the goals and has h(x) ≤ c(x, y) + h(y) on every arc is called "
        "_.",
        "If h is 0 at the goals, and f = g + h never decreases along any path, h is called _.",
        rivals="admissible, constant",
    ),
    _term(
        "frontier, fringe, open list, open set, open, agenda, open nodes, frontier nodes, "
        "frontier set, frontier list, frontier queue, fringe list, fringe set, open queue, "
        "priority queue, queue",
        "The nodes that have been generated but still wait to be expanded make up the _.",
        "A search picks the next node to expand from a collection that is called the _.",
        rivals="closed set",
    ),
    _term(
        "closed set, closed list, closed, explored set, explored list, explored, extended set, "
        "extended list, visited set, visited list, visited, expanded set, expanded list, "
        "reached, reached set, reached table, visited nodes, visited states, explored nodes, "
        "explored states, expanded nodes, closed nodes, reached states, reached list, seen set",
        "So as not to expand a state twice, a graph search records those it has expanded in the _.",
        "Graph search differs from tree search by remembering the states it has expanded in the _.",
        rivals="frontier",
    ),
    _term(
        "complete, completeness",
        "An algorithm that is sure to find a solution whenever there is one is called _.",
        "An algorithm may return a dear solution, but always finds one if there is one. It is "
        "called _.",
        rivals="optimal, compete",
    ),
    _term(
        "optimal, cost-optimal, optimality, cost optimality, optimum, admissible",
        "An algorithm whose solution always has the least possible cost is called _.",
        "An algorithm always finds a solution, but returns one of cost {more} where one of cost "
        "{a} exists. So it is not _.",
        rivals="complete",
    ),
    _term(
        "branching factor, branch factor, branching, branching degree, branching rate, "
        "out-degree, fan-out, maximum branching factor, max branching factor, forward branching "
        "factor",
        "In a tree where each inner node has {k} children, the number {k} is called the _.",
        "In the bounds on the time and memory of a search, the letter b stands for the _.",
    ),
    _term(
        "breadth-first search, BFS, breadth-first traversal, level-order",
        "The search whose waiting nodes form a first-in, first-out queue is _.",
        "The search that expands all nodes of depth {k} before any deeper one, in one pass, is _.",
        rivals="depth-first search",
    ),
    _term(
        "depth-first search, DFS, depth-first traversal, backtracking",
        "The search whose waiting nodes form a last-in, first-out stack is _.",
        "The search that always expands a deepest waiting node, with no limit, is _.",
        rivals="breadth-first search",
    ),
    _term(
        "uniform-cost search, UCS, Dijkstra's algorithm, lowest-cost-first, cheapest-first, "
        "least-cost-first, branch and bound, uniform, optimal uniform cost",
        "The search that always expands the path with the least g is _.",
        "With h = 0 everywhere and arcs of differing costs, A* becomes _.",
        rivals="greedy search",
    ),
    _term(
        "greedy search, greedy best-first search, GBFS, greedy BFS, best-first, best-first "
        "greedy, pure heuristic search",
        "The search that keeps all its waiting nodes, and ranks them by h alone, is _.",
        "Leaving g out of the f of A* turns it into _.",
        rivals="uniform-cost search",
    ),
    _term(
        "iterative deepening, IDS, IDDFS, DFID, iterative deepening depth-first, iterative "
        "deepening DFS, depth-first iterative deepening, progressive deepening, ID-DFS",
        "Searching to a depth limit of 0, then 1, then 2, and so on, is called _.",
        "A search that fails with a depth limit of {k}, and starts afresh with a limit one "
        "higher, uses _.",
        rivals="IDA*",
    ),
    _term(
        "hill climbing, hill climber, steepest ascent, steepest-ascent hill climbing, greedy "
        "local search, greedy ascent, greedy descent, steepest descent, iterative best "
        "improvement, simple hill climbing, greedy hill climbing, steepest hill climbing, "
        "first-choice hill climbing, stochastic hill climbing",
        "The local search that keeps one state, and moves to its best neighbour until none is "
        "better, is _.",
        "The local search that only ever moves to a better neighbour, and never starts again, is "
        "_.",
        rivals="simulated annealing",
    ),
    _term(
        "local maximum, local optimum, local max, local maxima, local optima, local peak, foothill",
        "A state that scores higher than all its neighbours, but not highest of all, is called a "
        "_.",
        "A state scores {a}, all its neighbours score less, and a distant state scores {more}. "
        "Where higher is better, the first is called a _.",
        rivals="plateau, local minimum, local minima",
    ),
    _term(
        "plateau, plateaux, flat, flat region, flat area, flat local maximum, shoulder, mesa",
        "A region of a landscape in which neighbouring states all score the same is called a _.",
        "A climber whose state and all its neighbours score {a} stands on a _.",
        rivals="local maximum",
    ),
    _term(
        "Manhattan distance, Manhattan, city-block distance, city-block, taxicab distance, "
        "taxicab, L1 distance, L1, L1 norm, rectilinear distance, Manhattan metric, Manhattan "
        "block distance, taxicab metric, city-block metric, L1 metric",
        "The number of rows plus the number of columns between two squares is called their _.",
        "A tile is {k} rows and 1 column from home. The sum of those two numbers is its _.",
    ),
    _term(
        "minimax, minmax, minimax value, negamax",
        "In a game tree, backing up the largest and the least value in turn, with no pruning, is "
        "called _.",
        "The algorithm that values a game by assuming best play from both sides, and visits every "
        "node, is _.",
        rivals="alpha-beta pruning, minimal, minima",
    ),
)
MEDIUM = (
    _term(
        "IDA*, iterative deepening A*, IDA",
        "The search that repeats a depth-first pass with a rising bound on f = g + h is _.",
        "A depth-first pass cuts off every f above {a}, and the next pass uses the least f cut "
        "off. This algorithm is _.",
        rivals="iterative deepening",
    ),
    _term(
        "weighted A*, WA*, weighted, static weighting, inflated A*",
        "The search that ranks entries by g + {k}·h is called _.",
        "To find a path sooner, at up to {k} times the least cost, multiply h by {k}. That is _.",
    ),
    _term(
        "beam search, local beam search",
        "The search that keeps only its {k} best entries, and forgets the others for good, is _.",
        "The search that goes on from only the {k} most promising nodes of each level is _.",
    ),
    _term(
        "simulated annealing, annealing, SA",
        "The local search that accepts a worse move with probability exp(−Δ/T) is _.",
        "The local search that takes worse moves at random, less often as it cools, is _.",
        rivals="hill climbing",
    ),
    _term(
        "temperature, temperature parameter",
        "In the probability exp(−Δ/T) of accepting a worse move, T is called the _.",
        "The parameter that annealing lowers over time is called the _.",
    ),
    _term(
        "random restarts, restarts, restarting, random restarting, random-restart hill climbing, "
        "hill climbing with random restarts, multi-start, shotgun hill climbing, hill climbing "
        "with restarts",
        "Climbing {a} times, each from a new state drawn by chance, and keeping the best, is _.",
        "A climber that is stuck begins again from a state drawn by chance. That is called _.",
    ),
    _term(
        "dominates, dominance, dominating, dominant, domination, dominate, more informed, more "
        "informed than, more informative than, more informative, weakly dominates, dominates "
        "over, better informed",
        "If h₁ and h₂ never overestimate, and h₂ ≥ h₁ at every node, we say that h₂ _ h₁.",
        "The relation in which one admissible heuristic is at least as large as another at every "
        "node is called _.",
        rivals="dominated, dominated by",
    ),
    _term(
        "relaxation, relaxed problem, relaxed, relaxing, problem relaxation, relaxed version, "
        "constraint relaxation, relaxing the problem, relaxing constraints, relaxed model, "
        "relaxation of constraints, relaxing the rules",
        "Dropping some of a problem's restrictions on moves, to get a heuristic, is called _.",
        "Letting tiles slide through each other makes the 8-puzzle easier. This way to derive a "
        "heuristic is called _.",
        rivals="related, related problem",
    ),
    _term(
        "bidirectional search, two-way search, meet in the middle, bidirectional BFS, "
        "bidirectional breadth-first search",
        "Searching forwards from the start and backwards from the goal at once is called _.",
        "Two searches of depth {k} that meet can replace one of twice that depth. That is _.",
    ),
    _term(
        "alpha-beta pruning, alpha-beta, AB pruning, alpha-beta cut-off, alpha-beta minimax, "
        "minimax with alpha-beta pruning, pruning, alpha cut-off, alpha pruning, a-b pruning",
        "A game search keeps two bounds, and skips the moves that cannot affect the value of the "
        "root. That is called _.",
        "MAX is sure of {a}. One reply holds its next move to {k}, so the other replies are "
        "skipped. This technique is _.",
        rivals="minimax",
    ),
    _term(
        "evaluation function, static evaluation, static evaluator, evaluator, eval, "
        "heuristic function, heuristic, static board evaluator",
        "At its depth limit, a game search estimates what a position is worth with the _.",
        "A game search that stops after {k} moves scores the positions it has reached with the _.",
        rivals="evolution",
    ),
    _term(
        "anytime, anytime A*, interruptible",
        "A search that soon has some solution, and improves it until it is stopped, is called _.",
        "Stopped after {k} seconds, a search returns a fair path; after {a}, a better one. Such "
        "algorithms are called _.",
    ),
    _term(
        "informed, heuristic, heuristic search, directed, guided, heuristically informed",
        "All searches that use an estimate of the cost that remains belong to the class called _.",
        "Greedy search and A* use knowledge beyond the problem's definition. Such searches are "
        "called _.",
        rivals="uninformed",
    ),
    _term(
        "uninformed, blind, brute-force",
        "A search that has no estimate of how far a state is from a goal is called _.",
        "Searches that use nothing but the problem's definition are called _.",
        rivals="informed",
    ),
    _term(
        "reopening, reopen, reopened, re-expansion, re-expanding, re-expand, node reopening, "
        "reopening the node, node re-expansion",
        "A* has expanded a node with g = {more}, finds a path to it with g = {a}, and lets it wait "
        "for its turn once more. That is called _.",
        "Moving an expanded node back among the waiting ones, for a cheaper path, is called _.",
    ),
)
HARD = (
    _term(
        "pattern database, PDB, pattern DB",
        "A stored table of the exact costs of a subproblem, used as a heuristic, is called a _.",
        "The fewest moves that bring {k} chosen tiles home are stored for all their placements. "
        "That table is called a _.",
    ),
    _term(
        "additive, disjoint, disjoint additive, additivity, additive pattern databases, disjoint "
        "pattern databases, additive PDBs, disjoint PDBs",
        "Subproblem costs that count no move twice may be summed. Such heuristics are called _.",
        "Each of {k} stored heuristics counts only the moves of its own tiles, and no two share a "
        "tile. As they may be summed, they are called _.",
    ),
    _term(
        "effective branching factor, EBF, b*, effective branching",
        "A search made N nodes to reach depth d. The b with N = b + b² + … + bᵈ is called the _.",
        "A uniform tree of depth {a} would need 1.{k} children a node to be as large as a certain "
        "search. That number is the search's _.",
        rivals="branching factor",
    ),
    _term(
        "pathmax, pathmax equation, pathmax rule",
        "Raising a child's f to that of its parent, wherever it would be lower, is called _.",
        "A parent has f = {more}, and its child has g + h = {a}. The rule that gives the child "
        "f = {more} is called _.",
    ),
    _term(
        "recursive best-first search, RBFS",
        "The search that keeps one path with its siblings, and backs up the best f of a subtree "
        "when an alternative looks better, is _.",
        "The search in linear memory that unwinds once f passes that of the best alternative, and "
        "remembers the f that it gave up at, is _.",
        rivals="SMA*",
    ),
    _term(
        "SMA*, simplified memory-bounded A*, memory-bounded A*, MA*, simplified MA*, "
        "simple memory-bounded A*, SMA",
        "The search that runs like A* until its store is full, and then drops the worst leaf and "
        "backs up its f, is _.",
        "With room for only {a} nodes, a search forgets its worst leaf and lets the parent "
        "remember that leaf's f. It is _.",
        rivals="recursive best-first search",
    ),
    _term(
        "D*, D* Lite, dynamic A*, focused D*, focussed D*, LPA*, lifelong planning A*, "
        "incremental A*, field D*",
        "A robot finds an arc blocked, and repairs its earlier search instead of starting again. "
        "The classic algorithm for this is _.",
        "The relative of A* that updates only the values affected when arc costs change on the "
        "way is _.",
    ),
    _term(
        "ARA*, anytime repairing A*, anytime A*, anytime weighted A*, AWA*, ATA*, ARA",
        "The relative of A* that searches with h times {k}, then with smaller and smaller factors "
        "while time remains, reusing its work, is _.",
        "The relative of A* that returns a first path early, and then lowers the inflation of h "
        "step by step to improve it, is _.",
        rivals="weighted A*",
    ),
    _term(
        "LRTA*, learning real-time A*, real-time A*, RTA*, real-time learning A*, LRTA",
        "The relative of A* that moves after a look at its neighbours, and stores a better h for "
        "the state it leaves, is _.",
        "The online relative of A* that corrects its table of h on each trip, until it walks a "
        "cheapest path, is _.",
    ),
    _term(
        "features, state features, attributes, predictors, inputs, input features",
        "A learned heuristic c₁·x₁(n) + c₂·x₂(n) weighs measurements of a state. These x are "
        "called _.",
        "To learn h from {a}00 solved puzzles, each state is described by a few numbers, such as "
        "how many tiles are misplaced. These are called _.",
    ),
    _term(
        "Monte Carlo tree search, MCTS, UCT, Monte Carlo",
        "The game search that repeats selection, expansion, simulation and backing up is _.",
        "The game search that grows its tree towards the moves that win most random games is _.",
    ),
    _term(
        "playout, rollout, simulation, random playout, random rollout, random simulation",
        "One game played to its end by quick or random moves, to value a position, is called a _.",
        "A node's tag {k}/{a} says that {k} of {a} quick trial games were won. Each is called a _.",
    ),
    _term(
        "exploration, explore, exploring, exploration term, exploration bonus",
        "In UCB1, the term c·√(ln N / n) favours rarely tried moves. It stands for _.",
        "Trying a move because little is known about it, and not because it has done well, is _.",
        rivals="exploitation",
    ),
    _term(
        "exploitation, exploit, exploiting, exploitation term",
        "In UCB1, the term w/n favours the moves that have won most often. It stands for _.",
        "Choosing the move that has done best so far, and not one that is little known, is _.",
        rivals="exploration",
    ),
    _term(
        "horizon effect, horizon problem, horizon",
        "A game search puts off a sure loss until it lies beyond the depth limit, and believes it "
        "avoided. That is the _.",
        "A program that looks {k} moves ahead stalls, so as to push a certain loss out of sight. "
        "That is the _.",
    ),
)
