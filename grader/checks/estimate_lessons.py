"""The name and the lesson of each misconception about designing and judging heuristics."""

ESTIMATE_LESSONS = {
    "equal-f-is-decided": (
        "Deciding a tie with C*",
        "You were sure of the nodes whose f equals C*. "
        "They tie with the goal, so whether they are expanded depends on how ties are broken.",
    ),
    "one-sided-window": (
        "Forgetting the arcs into a node",
        "You let h go down to 0, as if only the arcs out of the node mattered. "
        "An arc m → n also needs h(m) ≤ c(m, n) + h(n), so h(n) can be too low.",
    ),
    "takes-loosest-limit": (
        "Satisfying one arc only",
        "You took the loosest of the limits that the arcs set. "
        "Every arc has to hold, so the highest lower limit and the lowest upper limit decide.",
    ),
    "dominance-by-total": (
        "Judging dominance on the whole",
        "You let a heuristic dominate because it is higher overall. "
        "It has to be at least as high at every node, and one exception is enough to spoil that.",
    ),
    "lower-dominates": (
        "Taking the lower heuristic as the better",
        "You let the lower heuristic dominate. "
        "Of two admissible heuristics the higher is nearer the true cost, and it dominates.",
    ),
    "counts-last-level-only": (
        "Counting only the deepest level",
        "You took N to be b* to the power d, which counts only the deepest level of the tree. "
        "The definition adds up the nodes of every level.",
    ),
    "nodes-over-depth": (
        "Dividing the nodes by the depth",
        "You took N to be b* times d, as if every level had the same number of nodes. "
        "Each level has b* times as many as the one above it.",
    ),
}
