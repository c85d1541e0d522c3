"""A search done by hand: a list of paths, sorted again at every step."""

from dataclasses import dataclass, field
from typing import NamedTuple

from generators.audit.students.sheet import RIGHT, Graph, Method, Path, Value, write, write_path
from grader.solver.rules import Algorithm, Rules

ALGORITHMS = ("bfs", "dfs", "ucs", "greedy", "astar", "weighted-astar", "bounded-astar", "beam")
OTHER_STRUCTURE = ("stack-for-queue", "queue-for-stack")
# A wrong method may go round in circles, and any student gives up.
MOST_ROWS = 20


class Entry(NamedTuple):
    path: Path
    g: Value
    value: Value  # what is written beside the path
    age: int

    @property
    def node(self) -> str:
        return self.path[-1]

    def __str__(self) -> str:
        return f"{write_path(self.path)} {write(self.value)}"


class Row(NamedTuple):
    take: Entry
    frontier: list[Entry] | None  # None once the goal is taken
    dead: list[Entry]  # struck, since they can no longer be expanded


@dataclass
class HandSearch:
    graph: Graph
    algorithm: Algorithm
    rules: Rules
    method: Method = RIGHT
    rows: list[Row] = field(default_factory=list)
    goal: Entry | None = None

    def __post_init__(self) -> None:
        self.made = 0
        self.frontier = [self.entry((self.graph.start,), 0)]
        self.best_g = {self.graph.start: self.frontier[0].g}
        self.expanded: list[str] = []
        self.pruned: list[Entry] = []
        self.dead: list[Entry] = []
        self.repeats = self.rules.repeats
        if self.method.code == "misses-cheaper-path":
            self.repeats = "reached"

    def run(self) -> "HandSearch":
        while len(self.rows) < MOST_ROWS:
            if not self.frontier and self.method.code == "revives-pruned":
                best = self.in_order(self.pruned)
                self.frontier, self.pruned = best[:1], best[1:]
            if not self.frontier:
                break
            taken = self.choose()
            if taken.node in self.graph.goals:
                self.goal = taken
                self.rows.append(Row(taken, None, []))
                break
            self.expand(taken)
            self.rows.append(Row(taken, self.in_order(self.frontier), list(self.dead)))
        return self

    def written(self) -> list[dict[str, str]]:
        return [
            {
                "take": write_path(row.take.path),
                "frontier": "" if row.frontier is None else write_frontier(row.frontier),
            }
            for row in self.rows
        ]

    def entry(self, path: Path, g: Value) -> Entry:
        self.made += 1
        return Entry(path, g, self.value(path, g), self.made)

    def value(self, path: Path, g: Value) -> Value:
        h, last_edge = self.graph.h[path[-1]], self.graph.cost(path[-2:])
        match self.method:
            case ("ignores-g", ""):
                return h
            case ("ignores-h", ""):
                return g
            case ("last-edge-as-g", _):
                return last_edge + h
            case ("accumulates-h", form):
                return g + sum(self.graph.h[node] for node in path[bool(form) :])
            case ("greedy-by-edge-cost", ""):
                return last_edge
            case ("greedy-adds-g", _):
                return g + h
        if self.algorithm in ("bfs", "dfs"):
            return len(path) - 1
        weight = self.rules.weight if self.algorithm == "weighted-astar" else 1
        if self.algorithm in ("astar", "weighted-astar", "bounded-astar"):
            return g + weight * h
        return h if self.algorithm in ("greedy", "beam") else g

    def rank(self, entry: Entry) -> tuple[Value, ...]:
        """What decides before the tie rule does."""
        if self.method == ("greedy-by-edge-cost", "writes h"):
            return (self.graph.cost(entry.path[-2:]),)
        if self.algorithm in ("bfs", "dfs"):
            deep = (self.algorithm == "dfs") != (self.method.code in OTHER_STRUCTURE)
            if self.method.code == "orders-by-cost":
                return (-len(entry.path) * deep, entry.g)
            return (-len(entry.path) if deep else len(entry.path),)
        if self.algorithm == "beam" and self.rules.beam == "level":
            return len(entry.path), entry.value
        return (entry.value,)

    def in_order(self, entries: list[Entry]) -> list[Entry]:
        match self.rules.ties:
            case "fifo" | "lifo":
                tied = sorted(entries, key=lambda e: e.age, reverse=self.rules.ties == "lifo")
            case "alphabetical-last":
                tied = sorted(entries, key=lambda e: (e.node, e.path))
            case _:
                tied = sorted(entries, key=lambda e: e.path)
        if self.method.code in ("wrong-tie-break", "children-reversed"):
            tied.reverse()
        return sorted(tied, key=self.rank)

    def choose(self) -> Entry:
        waiting = self.in_order(self.frontier)
        if self.rules.goal_test == "generate" or self.method.code == "early-goal-test":
            goals = [entry for entry in waiting if entry.node in self.graph.goals]
            return min(goals, key=lambda entry: entry.age, default=waiting[0])
        return waiting[0]

    def children(self, parent: Entry) -> list[Entry]:
        costs = self.graph.children[parent.node].items()
        made = [self.entry((*parent.path, node), parent.g + cost) for node, cost in costs]
        if self.algorithm in ("bfs", "dfs"):
            made = [child._replace(value=parent.value + 1) for child in made]
        return [child for child in made if not self.is_repeat(child)]

    def is_repeat(self, child: Entry) -> bool:
        seen = child.node in self.best_g
        return {
            "none": False,
            "path": child.node in child.path[:-1],
            "closed": child.node in self.expanded,
            "reached": seen,
            "reopen": seen and self.best_g[child.node] <= child.g,
        }[self.repeats]

    def expand(self, taken: Entry) -> None:
        self.frontier.remove(taken)
        self.expanded.append(taken.node)
        if self.repeats == "closed":
            self.strike(taken.node)
        for child in self.children(taken):
            if self.repeats == "reopen":
                self.strike(child.node)
            self.best_g[child.node] = child.g
            self.frontier.append(child)
        if self.algorithm == "beam":
            self.prune(taken)
        if self.algorithm == "bounded-astar" and self.method.code != "keeps-every-entry":
            self.frontier = self.in_order(self.frontier)[: self.rules.width]

    def strike(self, node: str) -> None:
        self.dead += [entry for entry in self.frontier if entry.node == node]
        self.frontier = [entry for entry in self.frontier if entry.node != node]

    def prune(self, taken: Entry) -> None:
        level = [e for e in self.frontier if len(e.path) <= len(taken.path)]
        by_level = self.rules.beam == "level"
        if self.rules.goal_test == "generate" and self.sees_goal():
            return
        if self.method == ("prunes-too-early", ""):
            # The beam fills with whatever comes first, and later children are never compared.
            first = sorted(self.frontier, key=lambda entry: entry.age)
            room = self.rules.width + by_level * len(level)
            self.frontier = first[:room]
        elif self.method.code == "prunes-too-early" or not (by_level and level):
            best = self.in_order(self.frontier)
            self.frontier = best[: self.rules.width]
            self.pruned += best[self.rules.width :]

    def sees_goal(self) -> bool:
        return any(entry.node in self.graph.goals for entry in self.frontier)


def write_frontier(entries: list[Entry]) -> str:
    return ", ".join(map(str, entries)) or "empty"
