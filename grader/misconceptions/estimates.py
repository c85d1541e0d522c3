"""Misconceptions about judging heuristics and saving memory."""

LESSONS = {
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
    "disjoint-means-additive": (
        "Adding databases because their tiles differ",
        "You added two databases because they share no tile. "
        "Each must also count only the moves of its own tiles, or one move can be counted twice.",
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
    "breaks-the-premise": (
        "Refuting a claim by breaking its condition",
        "Your heuristic overestimates, so the claim says nothing about it. "
        "A counterexample has to meet every condition of the claim, and still make it fail.",
    ),
    "ignores-delta": (
        "Leaving out the least step",
        "You took the least f cut off as the next bound, as plain IDA* does. "
        "Here the bound rises by at least δ, which saves passes and may cost optimality.",
    ),
    "always-adds-delta": (
        "Always adding δ",
        "You added δ to the bound even when every f cut off was higher still. "
        "Such a pass would only repeat the last, so the bound jumps to the least f cut off.",
    ),
    "delta-on-top": (
        "Adding δ to the least cut-off",
        "You added δ to the least f that was cut off. "
        "δ is added to the old bound, and the next bound is the larger of that and the least f.",
    ),
    "keeps-every-entry": (
        "Keeping more than the memory holds",
        "You let the frontier grow past its limit, which is plain A*. "
        "The entries with the highest f are forgotten, even if one leads to the cheapest path.",
    ),
    "backs-up-largest": (
        "Backing up the largest f",
        "You gave a node the largest f of its forgotten children. "
        "It takes the least, because that is the best that its subtree may still offer.",
    ),
    "keeps-stale-f": (
        "Backing nothing up",
        "You left a node with its own f after its children were forgotten. "
        "It takes the least f among them, or the search would go straight back into that subtree.",
    ),
}
