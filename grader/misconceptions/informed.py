"""Misconceptions about informed and local search."""

LESSONS = {
    # Best-first search
    "ignores-g": (
        "Leaving out g",
        "You ranked entries by h alone, which is greedy search. "
        "A* ranks them by f = g + h, so the cost already paid counts too.",
    ),
    "ignores-h": (
        "Leaving out h",
        "You ranked entries by g alone, which is uniform-cost search. "
        "An informed search uses the estimate h of the cost that remains.",
    ),
    "last-edge-as-g": (
        "Taking the last edge as g",
        "You counted only the last edge of a path. "
        "g is the sum of every edge on it, all the way from the start.",
    ),
    "accumulates-h": (
        "Adding up h along the path",
        "You carried the h of earlier nodes forward. "
        "Only edge costs add up: f is the path's g plus the h of its last node.",
    ),
    "early-goal-test": (
        "Stopping when the goal first appears",
        "You stopped as soon as a goal joined the frontier. "
        "It must wait its turn like any entry: where costs count, a cheaper path may yet turn up.",
    ),
    "misses-cheaper-path": (
        "Keeping the first path to a node",
        "You kept the first path to a node when a cheaper one turned up. "
        "Under these rules the cheaper path goes on the frontier, even to a node seen before.",
    ),
    "greedy-by-edge-cost": (
        "Following the cheapest edge",
        "You chose by the cost of the next edge. "
        "This search looks only at h, the estimate of what remains, and ignores edge costs.",
    ),
    "greedy-adds-g": (
        "Adding g in a greedy search",
        "You ranked entries by g + h, which is A*. "
        "This search ranks them by h alone, whatever the path has cost so far.",
    ),
    "order-as-path": (
        "Giving the order of expansion as the path",
        "You listed every node that was expanded. "
        "The path is the one entry that reached the goal, without the side branches.",
    ),
    "wrong-tie-break": (
        "Breaking a tie the wrong way",
        "You took an entry that was tied for best, but not the one that the tie rule picks. "
        "Courses settle ties differently, so read the rule that the question gives.",
    ),
    # Beam and local search
    "prunes-too-early": (
        "Pruning before comparing",
        "You cut the beam before all its candidates had been compared. "
        "Add every child first, and only then keep the best.",
    ),
    "revives-pruned": (
        "Going back to a pruned entry",
        "You returned to an entry that had been cut from the beam. "
        "Pruned entries are forgotten for good, which is why beam search can fail.",
    ),
    "climber-backtracks": (
        "Climbing on past the top",
        "You went on from a node that has no better neighbour. "
        "This climber remembers nothing and never steps down or sideways, so it stops there.",
    ),
    "first-not-best-neighbour": (
        "Taking the first better neighbour",
        "You moved to the first neighbour that was an improvement. "
        "Steepest ascent looks at all the neighbours and moves to the best.",
    ),
    "annealing-sign": (
        "Getting the sign of Δ wrong",
        "You treated worse moves as better ones, or dropped the minus in exp(−Δ/T). "
        "A better move is always taken, and a worse one has a probability below 1.",
    ),
    # Heuristics
    "direct-edge-as-true-cost": (
        "Taking the direct edge as h*",
        "You used the edge straight to the goal as the true cost. "
        "h* is the cost of the cheapest path, and a detour can cost less than one edge.",
    ),
    "equality-as-violation": (
        "Counting equality as a violation",
        "You marked a place where the two sides are equal. "
        "Admissibility and consistency both say ≤, so only a strictly larger h breaks them.",
    ),
    "reversed-inequality": (
        "Testing the inequality backwards",
        "You tested the condition the wrong way round. "
        "An arc a → b is broken when h falls by more than it costs: h(a) > c(a, b) + h(b).",
    ),
    "one-direction-only": (
        "Checking an edge one way only",
        "You checked each undirected edge in one direction. "
        "It can be travelled both ways, so h may differ across it by at most its cost.",
    ),
    "admissible-implies-consistent": (
        "Taking admissible to mean consistent",
        "You treated an admissible heuristic as if it had to be consistent. "
        "Admissibility compares h with the whole way to the goal; consistency tests every arc.",
    ),
    "sum-is-admissible": (
        "Trusting a sum of heuristics",
        "You took the sum of admissible heuristics to be admissible. "
        "Each may already equal the true cost, and then the sum counts it twice.",
    ),
    "counts-the-blank": (
        "Counting the blank",
        "You counted the blank as a tile. "
        "One move shifts a tile and the blank together, so counting both can overestimate.",
    ),
    "repair-breaks-other-arc": (
        "Mending one arc and breaking another",
        "Your edit mends the broken arcs but breaks a neighbouring one. "
        "After raising a node check the arcs out of it, and after lowering one the arcs into it.",
    ),
    "inflated-stays-optimal": (
        "Trusting an inflated heuristic",
        "You kept the guarantees of A* after h was multiplied by a weight above 1. "
        "w·h can overestimate, so the path returned may cost up to w times the optimum.",
    ),
    # IDA*
    "bound-plus-one": (
        "Raising the bound by one",
        "You added 1 to the bound after each pass, as iterative deepening does with depth. "
        "IDA* jumps to the least f that was cut off, since anything less repeats the same pass.",
    ),
    "largest-cut-off": (
        "Jumping to the largest cut-off",
        "You took the largest f that was cut off as the next bound. "
        "IDA* takes the least, or it could accept a goal while a cheaper one is still unseen.",
    ),
    "cuts-off-on-equal": (
        "Cutting off at f = bound",
        "You cut off nodes whose f equals the bound. "
        "Only f > bound is cut off; the bound was raised precisely to let those nodes in.",
    ),
    "goal-beyond-bound": (
        "Accepting a goal beyond the bound",
        "You accepted a goal whose f was above the bound. "
        "Under these rules it is cut off like any node, because a cheaper path may exist.",
    ),
}
