"""Statements about search, in pairs of a true one and a false one that look alike.

Their numbers come from `small_numbers`.
"""

from functools import partial
from typing import NamedTuple

from generators.facts.counterexamples import small_graph
from grader.figures import Figure

ASSUMPTIONS = (
    "A statement is true only if it holds in every case that it covers. “Can” means that it does "
    "in at least one.",
    "A graph that is searched is finite, has arcs that cost more than 0, and has a path to a goal. "
    "A heuristic is never negative, and is 0 at a goal. C* is the cost of a cheapest path.",
    "Unless a statement says otherwise, A* and uniform-cost search test for the goal when they "
    "take an entry from the frontier, and A* reopens a node when it finds a cheaper path to it.",
)


class Refutation(NamedTuple):
    figure: Figure
    text: str


class Pair(NamedTuple):
    true: str
    false: str
    why: str  # settles both
    refutation: Refutation | None = None  # of the false one
    code: str = ""  # the misconception that the false one states


_DIRECT = "Here it returns S → G at cost 5, though S → A → G costs 2."
_SHORT_CUT = ("S", "A", 1), ("A", "G", 1), ("S", "G", 5)
_HASTY = Refutation(small_graph(_SHORT_CUT, {"S": 2, "A": 1, "G": 0}), _DIRECT)
_STEEP = small_graph((("S", "A", 1), ("A", "G", 3)), {"S": 4, "A": 1, "G": 0})
_EXACT = partial(small_graph, (("S", "G", 3),), {"S": 3, "G": 0})

EASY = {
    "bfs-cost": Pair(
        "If every arc costs {k}, breadth-first search always returns a cheapest path.",
        "If every arc costs at least 1, breadth-first search always returns a cheapest path.",
        "It returns a path with the fewest arcs. That is sure to be cheapest if all cost the same.",
        Refutation(small_graph(_SHORT_CUT, {}), _DIRECT),
    ),
    "ucs": Pair(
        "Uniform-cost search always returns a cheapest path.",
        "Uniform-cost search always returns a path with the fewest arcs.",
        "It takes paths in the order of their cost, however many arcs they have.",
    ),
    "greedy": Pair(
        "With an admissible h, greedy best-first search can return a path that costs more than C*.",
        "With an admissible h, greedy best-first search always returns a cheapest path.",
        "It ignores the cost already paid, and no heuristic makes up for that.",
        _HASTY,
    ),
    "zero": Pair(
        "With h = 0 everywhere, A* always takes an entry with the least g.",
        "With h = 0 everywhere, A* always takes an entry with the fewest arcs.",
        "Then f = g, so it is uniform-cost search, and not breadth-first search.",
    ),
    "implies": Pair(
        "Every consistent heuristic is admissible.",
        "Every admissible heuristic is consistent.",
        "Adding up consistency along a cheapest path gives h ≤ h*. The converse fails: h may fall "
        "steeply along one arc and still never overestimate.",
        Refutation(_STEEP, "Here h never overestimates, but falls by 3 along an arc of cost 1."),
        "admissible-implies-consistent",
    ),
    "astar": Pair(
        "With any admissible heuristic, A* returns a cheapest path.",
        "With any heuristic that is 0 at the goals, A* returns a cheapest path.",
        "It takes admissibility: an overestimate can hold back the cheapest path until too late.",
        Refutation(small_graph(_SHORT_CUT, {"S": 2, "A": 9, "G": 0}), _DIRECT),
    ),
    "memory": Pair(
        "On a tree whose inner nodes have {k} children, the frontier of depth-first search grows "
        "only linearly with the depth.",
        "On a tree whose inner nodes have {k} children, the frontier of breadth-first search grows "
        "only linearly with the depth.",
        "Depth-first search keeps the siblings along one path. Breadth-first search keeps a whole "
        "level, and each level is {k} times the last.",
    ),
    "climbing": Pair(
        "Hill climbing that takes only strictly better moves never returns to a state it has left.",
        "Hill climbing that takes only strictly better moves never stops short of a global "
        "optimum.",
        "Its score always improves, so it cannot loop. It stops at any local optimum or plateau.",
    ),
    "cooling": Pair(
        "In simulated annealing, a given worse move is less likely to be accepted as T falls.",
        "In simulated annealing, a given worse move is more likely to be accepted as T falls.",
        "The probability exp(−Δ/T) falls towards 0 as the temperature T does.",
    ),
    "shallowest": Pair(
        "Iterative deepening, with depth limits 0, 1, 2 …, finds a path with the fewest arcs.",
        "Depth-first search, with a check for loops, finds a path with the fewest arcs.",
        "Iterative deepening finishes each depth before the next. Depth-first search returns "
        "whichever path it meets first.",
    ),
    "tiles": Pair(
        "In the 8-puzzle, not counting the blank, the Manhattan distance is never less than the "
        "number of misplaced tiles.",
        "In the 8-puzzle, not counting the blank, the Manhattan distance can be less than the "
        "number of misplaced tiles.",
        "Each misplaced tile is at least one square from home.",
    ),
    "equality": Pair(
        "If the cheapest path from n to a goal costs {a}, an admissible h can have h(n) = {a}.",
        "If the cheapest path from n to a goal costs {a}, an admissible h can have h(n) = {more}.",
        "Admissible means h(n) ≤ h*(n), so h(n) may be anything from 0 to {a}.",
    ),
    "ranking": Pair(
        "A* takes an entry with g = {a} and h = {k} before one with g = {more} and h = 1.",
        "Greedy best-first search takes an entry with g = {a} and h = {k} before one with "
        "g = {more} and h = 1.",
        "A* compares g + h, and {a} + {k} is less than {more} + 1. Greedy search compares h alone.",
    ),
    "beam": Pair(
        "Beam search of width {k} can fail to find a goal that is reachable.",
        "Beam search of width {k} always finds a goal that is reachable.",
        "It may prune the only path that leads to a goal, and it never goes back.",
    ),
    "pruning": Pair(
        "Alpha-beta pruning always gives the root the same value as minimax does.",
        "Alpha-beta pruning can give the root a lower value than minimax does.",
        "It skips only what cannot change the value of the root.",
    ),
    "anytime": Pair(
        "Once an anytime search has a first solution, it can be stopped at any moment and still "
        "return one.",
        "An anytime search must prove that a solution is optimal before it can return one.",
        "It finds some solution quickly, and improves on it for as long as it is allowed to run.",
    ),
    "replanning": Pair(
        "When the cost of an arc changes, D* reuses the work of its earlier search.",
        "When the cost of an arc changes, D* discards its earlier search and starts again.",
        "It repairs only the values that the change affects, which is its gain over rerunning A*.",
    ),
    "learning": Pair(
        "A heuristic that is fitted to the true costs of example states can overestimate.",
        "A heuristic that is fitted to the true costs of example states is always admissible.",
        "A fit errs in both directions, above all on states that it has not seen.",
    ),
}
MEDIUM = {
    "maximum": Pair(
        "If h₁ and h₂ are admissible, then max(h₁, h₂) is always admissible.",
        "If h₁ and h₂ are admissible, then h₁ + h₂ is always admissible.",
        "The maximum is one of the two values, so it is at most h*. The sum may be twice h*.",
        Refutation(_EXACT("h₁ and h₂"), "Here the sum at S is 6, and h* is 3."),
        "sum-is-admissible",
    ),
    "average": Pair(
        "The average of {k} admissible heuristics never overestimates.",
        "The average of {k} admissible heuristics can overestimate.",
        "An average is at most the largest of its values, and each of those is at most h*.",
    ),
    "scaling": Pair(
        "If h is admissible, then h/{k} is always admissible.",
        "If h is admissible, then {k}·h is always admissible.",
        "Dividing keeps h between 0 and h*. Multiplying can lift it above h*.",
        Refutation(_EXACT(), "Here h(S) is already the true cost."),
    ),
    "goal-test": Pair(
        "If A* stops as soon as it generates a goal, it can return a path that costs more than C*, "
        "even with a consistent h.",
        "If A* stops as soon as it generates a goal, it still returns a cheapest path, provided "
        "that h is consistent.",
        "The first path to a goal may end in a dear arc, while a cheaper one is still waiting.",
        _HASTY,
    ),
    "closed": Pair(
        "With a consistent h, A* always returns a cheapest path, even if it never reopens a node.",
        "With an admissible h, A* always returns a cheapest path, even if it never reopens a node.",
        "It takes consistency to be sure that a node is first expanded by a cheapest path.",
        Refutation(
            small_graph(
                (("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("B", "G", 2)),
                {"S": 2, "A": 3, "B": 0, "G": 0},
            ),
            "Here B is expanded before A, so it returns S → B → G at cost 5, though C* is 4.",
        ),
    ),
    "rising": Pair(
        "With a consistent h, f = g + h never decreases along a path.",
        "With an admissible h, f = g + h never decreases along a path.",
        "f falls just where h falls by more than the arc costs. Only consistency rules that out.",
        Refutation(_STEEP, "Here h is admissible, and f falls from 4 at S to 2 at A."),
    ),
    "weighted": Pair(
        "With an admissible h, weighted A* with f = g + {k}·h always returns a path that costs at "
        "most {k}·C*.",
        "With an admissible h, weighted A* with f = g + {k}·h always returns a path that costs at "
        "most C* + {k}.",
        "The guarantee is a factor: some entry on a cheapest path always has f ≤ {k}·C*.",
    ),
    "costs": Pair(
        "Multiplying the cost of every arc by {k} never changes which paths are cheapest.",
        "Adding {k} to the cost of every arc never changes which paths are cheapest.",
        "Multiplying scales all paths alike. Adding costs a path more the more arcs it has.",
    ),
    "bound": Pair(
        "After a pass that fails, IDA* raises its bound to the least f that it cut off.",
        "After a pass that fails, IDA* raises its bound to the largest f that it cut off.",
        "A smaller bound would repeat the pass, and a larger one could admit a dearer goal.",
    ),
    "idastar": Pair(
        "With an admissible h, IDA* never returns a path that costs more than C*.",
        "With a consistent h, IDA* never expands the same node more than once.",
        "Its bound never passes C*, but each pass starts again from the start.",
    ),
    "relaxing": Pair(
        "If a problem is relaxed by allowing more moves, its cheapest solution never costs more.",
        "If a problem is relaxed by allowing more moves, its cheapest solution can cost more.",
        "Every old solution is still there, which is why a relaxed cost is an admissible h.",
    ),
    "falling": Pair(
        "On an arc x → y of cost {k}, a consistent h can have h(x) = {sum} and h(y) = {a}.",
        "On an arc x → y of cost {k}, a consistent h can have h(x) = {more} and h(y) = {a}.",
        "Consistency asks that h(x) ≤ {k} + {a}, and equality is allowed.",
    ),
    "ordering": Pair(
        "The order in which moves are tried can change how many leaves alpha-beta evaluates.",
        "The order in which moves are tried can change the value that alpha-beta gives the root.",
        "Good moves first bring earlier cut-offs, but the root always gets its minimax value.",
    ),
    "weights": Pair(
        "Anytime repairing A* (ARA*) starts with a large weight on h, and lowers it towards 1.",
        "Anytime repairing A* (ARA*) starts with the weight 1 on h, and raises it step by step.",
        "A large weight finds some path soon. Each smaller weight tightens the bound on its cost.",
    ),
    "backwards": Pair(
        "D* Lite searches from the goal towards the robot, so its costs to the goal outlast a "
        "move.",
        "D* Lite must know the true cost of every arc before the robot makes its first move.",
        "It plans backwards from the goal with the costs that it believes, and repairs the plan "
        "when the robot finds them wrong.",
    ),
    "restarts": Pair(
        "If each climb succeeds independently with probability 1/{a}, random restarts take {a} "
        "climbs on average.",
        "If each climb succeeds independently with probability 1/{a}, random restarts take {a} "
        "climbs at most.",
        "The expected number is 1/p, but any number of climbs in a row may fail.",
    ),
    "parity": Pair(
        "For a given goal, exactly half of all boards of the 8-puzzle are solvable.",
        "For a given goal, all boards of the 8-puzzle are solvable, in enough moves.",
        "Moves keep a parity that splits the boards into two halves of 181,440.",
    ),
    "perfect": Pair(
        "If h is the true cost h*, A* expands only nodes that lie on a cheapest path to a goal.",
        "If h is the true cost h*, greedy best-first search always returns a cheapest path.",
        "With h*, f = C* on cheapest paths and is more elsewhere. Greedy search still ignores what "
        "an arc costs.",
        _HASTY,
    ),
}
HARD = {
    "dominance": Pair(
        "If h₁ and h₂ are consistent and h₂ ≥ h₁ everywhere, ties can still make A* expand more "
        "nodes with h₂.",
        "If h₁ and h₂ are consistent and h₂ ≥ h₁ everywhere, A* never expands more nodes with h₂, "
        "however ties are broken.",
        "Dominance settles only the nodes with f < C*. Of those with f = C*, ties decide.",
    ),
    "pathmax": Pair(
        "With an admissible h and pathmax, A* can still have to reopen a node.",
        "With an admissible h and pathmax, A* never has to reopen a node.",
        "Pathmax keeps f from falling along the paths that were followed. It does not make h "
        "consistent, so a node may still be expanded first by a dearer path.",
    ),
    "meeting": Pair(
        "In bidirectional uniform-cost search, every path through the first node that both sides "
        "reach can cost more than C*.",
        "In bidirectional A* with consistent heuristics, the first node that both sides reach "
        "always lies on a cheapest path.",
        "The first meeting gives only an upper bound. The search must go on until nothing on the "
        "frontiers can beat it.",
    ),
    "lowering": Pair(
        "Lowering an admissible h at one node, but not below 0, always keeps it admissible.",
        "Lowering a consistent h at one node, but not below 0, always keeps it consistent.",
        "A lower value cannot overestimate, but it can break an arc into that node.",
        Refutation(_STEEP, "Here h was consistent with h(A) = 3. At 1, the arc S → A is broken."),
    ),
    "contours": Pair(
        "With a consistent h, A* expands every node n whose cheapest path has g + h(n) < C*.",
        "With a consistent h, A* expands every node n, other than a goal, whose cheapest path has "
        "g + h(n) ≤ C*, however ties are broken.",
        "Nodes below C* must be expanded. Those at C* are tied with the goal, which may go first.",
    ),
    "above": Pair(
        "With an admissible h, A* never expands an entry whose f is above C*.",
        "With an admissible h, A* never expands the same node twice.",
        "An entry with f ≤ C* is always waiting. But unless h is consistent, a cheaper path to an "
        "expanded node may turn up.",
    ),
    "both": Pair(
        "If h₁ and h₂ are both consistent, then max(h₁, h₂) is always consistent.",
        "If h₁ is consistent and h₂ is admissible, then max(h₁, h₂) is always consistent.",
        "The maximum keeps what both have. With h₁ = 0 it is just h₂, consistent or not.",
    ),
    "slack": Pair(
        "If h never overestimates by more than {k}, A* returns a path that costs at most C* + {k}.",
        "If h overestimates by {k} at some node, A* never returns a cheapest path.",
        "Some entry on a cheapest path always has f ≤ C* + {k}. An overestimate may do no harm.",
    ),
    "databases": Pair(
        "Pattern databases of disjoint sets of tiles always add up to an admissible h, if each "
        "counts only the moves of its own tiles.",
        "Pattern databases of disjoint sets of tiles always add up to an admissible h, if each "
        "counts the moves of all tiles.",
        "The sum is safe only if no move is counted twice. Otherwise take the maximum.",
    ),
    "root": Pair(
        "If the best move is always tried first, alpha-beta searches about twice as deep as "
        "minimax for the same number of leaves.",
        "In whatever order the moves are tried, alpha-beta searches about twice as deep as "
        "minimax for the same number of leaves.",
        "The best order needs about the square root of all leaves. The worst may prune nothing.",
    ),
    "guarding": Pair(
        "The minimum of any learned heuristic and an admissible one is always admissible.",
        "The maximum of any learned heuristic and an admissible one is always admissible.",
        "The minimum is at most the admissible one. The maximum keeps every learned overestimate.",
    ),
    "real-time": Pair(
        "Learning real-time A* (LRTA*) can start to move before it has found a path to a goal.",
        "With an admissible h, learning real-time A* (LRTA*) always walks a cheapest path on its "
        "first trip.",
        "It looks only a little way ahead, moves, and corrects h as it goes, so it may wander.",
    ),
    "incumbent": Pair(
        "An anytime search has an admissible h and a solution of cost {a}. Dropping all entries "
        "with g + h ≥ {a} never loses a cheaper solution.",
        "An anytime search has an admissible h and a solution of cost {a}. Dropping all entries "
        "with g + {k}·h ≥ {a} never loses a cheaper solution.",
        "g + h is a lower bound on every solution through an entry. The inflated value is not.",
    ),
    "forgetting": Pair(
        "When its memory is full, SMA* drops a leaf with the highest f, and keeps that f in its "
        "parent.",
        "When its memory is full, SMA* drops a leaf with the highest f, and never generates it "
        "again.",
        "The parent remembers the value, so the leaf is made again once all else looks worse.",
    ),
    "exploring": Pair(
        "In Monte Carlo tree search, UCB1 can select the child with the lowest share of wins.",
        "In Monte Carlo tree search, UCB1 always selects a child with the highest share of wins.",
        "Its exploration term grows for a child that is left untried, until that child is picked.",
    ),
    "shrinking": Pair(
        "If h is consistent, then h/{k} is always consistent.",
        "If h is consistent, then {k}·h is always consistent.",
        "Dividing makes every fall of h along an arc smaller. Multiplying makes it larger.",
        Refutation(_EXACT(), "Here h already falls by all that the arc costs."),
    ),
}
