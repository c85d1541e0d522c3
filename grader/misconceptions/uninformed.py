"""Misconceptions about uninformed search."""

LESSONS = {
    "stack-for-queue": (
        "Going deep in a breadth-first search",
        "You went on from the newest entries, as a stack does, which is depth-first search. "
        "Breadth-first search uses a queue, and finishes each depth before it starts the next.",
    ),
    "queue-for-stack": (
        "Going level by level in a depth-first search",
        "You finished each depth before the next, as a queue does, which is breadth-first search. "
        "Depth-first search follows one branch as far as it may go before it tries another.",
    ),
    "orders-by-cost": (
        "Letting the costs decide",
        "You chose what to expand by the costs of the edges. "
        "Breadth-first and depth-first search go by depth and the stated order, never by cost.",
    ),
    "children-reversed": (
        "Trying the children in reverse",
        "You tried each node's children in the opposite of the stated order. "
        "A stack gives back the last one pushed, so push last the child that is to go first.",
    ),
    "limit-counts-nodes": (
        "Stopping one level short",
        "You stopped each pass one level too early. "
        "Depth counts edges, so the start is at depth 0, and a node at the limit is visited.",
    ),
    "skips-visited": (
        "Skipping nodes seen on another branch",
        "You skipped nodes that the pass had visited by another path. "
        "Iterative deepening remembers only its current path, which is why it needs little memory.",
    ),
    "stops-at-first-meeting": (
        "Stopping where two searches first meet",
        "You took the path through the first meeting point to be the cheapest. "
        "A cheaper one can cross from one side to the other by an edge that avoids that node.",
    ),
    "halves-the-nodes": (
        "Halving the nodes instead of the depth",
        "You took two searches to do half the work of one. "
        "Each goes half as deep, which takes the square root of the number of nodes.",
    ),
    "adds-state-counts": (
        "Adding where choices multiply",
        "You added up the numbers of values of the parts of a state. "
        "Every value of one part can go with every value of the others, so the numbers multiply.",
    ),
}
