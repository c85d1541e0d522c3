"""Claims about A*, each with the weakest condition on h under which it holds on every graph."""

from typing import NamedTuple

from grader.fields import Option

# Each implies those before it.
CONDITIONS = (
    Option("nothing", "h is never negative"),
    Option("admissible", "h is admissible"),
    Option("consistent", "h is consistent"),
    Option("exact", "h is the true cost"),
)


class Claim(NamedTuple):
    text: str
    needs: str
    why: str


OPTIMALITY = {
    "closed": Claim(
        "A* with a closed set returns a cheapest path",
        "consistent",
        "A closed set keeps the first path that expands a node. A consistent h makes sure that "
        "this path is the cheapest. The h in this task is admissible, which is too weak.",
    ),
    "reopen": Claim(
        "A* with reopening returns a cheapest path",
        "admissible",
        "With reopening, a node on a cheapest path is always waiting with its best g. An "
        "admissible h keeps its f at most the optimal cost, so no dearer goal is taken first.",
    ),
}
OTHERS = {
    "closed_finds": Claim(
        "A* with a closed set returns some path",
        "nothing",
        "h only orders the frontier. A closed set drops repeats and no new node, so every node "
        "that can be reached has its turn.",
    ),
    "closed_once": Claim(
        "A* with a closed set expands no node twice",
        "nothing",
        "The closed set itself forbids a second expansion, whatever h is.",
    ),
    "reopen_once": Claim(
        "A* with reopening expands no node twice",
        "consistent",
        "With a consistent h a node is first expanded by a cheapest path, so nothing reopens it. "
        "The h in this task is admissible, and a node is expanded again.",
    ),
    "reopen_rising": Claim(
        "A* with reopening never takes a lower f after a higher one",
        "consistent",
        "A consistent h drops by no more than an edge costs, so no child has a lower f than its "
        "parent. An h that is only admissible can drop by more.",
    ),
    "reopen_within": Claim(
        "A* with reopening takes no f above the optimal cost",
        "admissible",
        "An admissible h keeps an entry on a cheapest path waiting with an f of at most the "
        "optimal cost, so nothing higher is taken. An overestimate at the start is already higher.",
    ),
    "reopen_direct": Claim(
        "A* with reopening expands only nodes on cheapest paths",
        "exact",
        "With the true cost as h, f is the optimal cost on a cheapest path and more elsewhere. "
        "A consistent h is too weak: h = 0 is consistent, and expands in every direction.",
    ),
}
CLAIMS = OPTIMALITY | OTHERS
