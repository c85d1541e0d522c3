"""Every graph search, as one step function.

`choices()` says what may go next and `step(entry)` expands it. The solver loops on the first
choice, the marker steps from a student's own frontier, and a misconception overrides one method.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple, Self

from grader.numbers import Number
from grader.solver.problem import Path, Problem
from grader.solver.rules import CAPPED, DEEPENING, Algorithm, Rules

# A search that passes either limit is taken to be endless. Both grow with a larger graph.
MAX_ENTRIES = 250_000
MAX_DEPTH = 500
# These bound memory and time on a large graph, where paths are long and a beam may be wide.
MAX_PATH_NODES = 150_000_000
MAX_RANKED = 3_000_000


class Entry(NamedTuple):
    """A path on the frontier. Entries sort in the order in which they are taken."""

    rank: Any
    tie: Any
    path: Path
    g: Number
    value: Number  # what is written beside it: f, g, h or the depth

    @property
    def node(self) -> str:
        return self.path[-1]


class Step(NamedTuple):
    taken: Entry
    added: list[Entry]
    dropped: list[Entry]  # children refused as repeats
    cut: list[Entry]  # entries lost to a bound, a beam or a climber's choice


@dataclass
class Pass:
    """One depth-first pass of a deepening search."""

    bound: Number
    expanded: list[Entry] = field(default_factory=list)
    cut: list[Entry] = field(default_factory=list)


class Search:
    def __init__(self, problem: Problem, algorithm: Algorithm, rules: Rules) -> None:
        self.problem, self.algorithm, self.rules = problem, algorithm, rules
        self.expanded: list[str] = []
        self.passes: list[Pass] = []
        self.solution: Entry | None = None
        self.gave_up = False
        self.generated_goal: Entry | None = None

        self._goals = frozenset(problem.goals)
        self._by_level = algorithm == "beam" and rules.beam == "level"
        keeps_all = rules.backtrack and not rules.must_improve
        self._forgets = algorithm in CAPPED or (algorithm == "hill-climbing" and not keeps_all)
        self._depth_first = algorithm == "dfs" or algorithm in DEEPENING
        # Each algorithm's value is g_weight·g + h_weight·h, or the depth where both are 0.
        self.g_weight = int(
            algorithm in ("ucs", "astar", "weighted-astar", "bounded-astar", "idastar")
        )
        self.h_weight: Number = int(algorithm not in ("ucs", "bfs", "dfs", "iddfs"))
        if algorithm == "weighted-astar":
            self.h_weight = rules.weight

        self._made = self._path_nodes = self._ranked = 0
        self._max_entries = max(MAX_ENTRIES, 20 * len(problem.edges))
        self._max_depth = max(MAX_DEPTH, len(problem.successors))
        # Text compares faster, but a second copy of every long path would double the memory.
        self._paths_as_ties = self._max_depth > MAX_DEPTH and problem.sorts_plainly
        self._closed: dict[str, Entry] = {}  # the cheapest expanded entry of each node
        self._reached: dict[str, Entry] = {}  # the cheapest entry of each node, expanded or not
        self._heap: list[Entry] = []
        self.root = self.entry((problem.start,), 0)
        self._add(self.root)
        if algorithm in DEEPENING:
            self.passes.append(Pass(self.root.value))

    # How entries are valued and ordered

    def value(self, path: Path, g: Number) -> Number:
        if self.h_weight:
            return self.g_weight * g + self.h_weight * self.problem.h.get(path[-1], 0)
        return g if self.g_weight else len(path) - 1

    def rank(self, path: Path, g: Number, value: Number) -> Any:
        if self._depth_first:
            return -len(path)
        if self.algorithm == "hill-climbing":
            return -len(path), value
        return (len(path), value) if self._by_level else value

    def entry(self, path: Path, g: Number) -> Entry:
        self._made += 1
        tie: Any
        if self.rules.ties == "fifo":
            tie = self._made
        elif self.rules.ties == "lifo":
            tie = -self._made
        else:
            # NUL sorts before every character, so this compares paths name by name.
            tie = path if self._paths_as_ties else "\0".join(path).casefold()
            if self.rules.ties == "alphabetical-last":
                tie = path[-1].casefold(), tie
        value = self.value(path, g)
        return Entry(self.rank(path, g, value), tie, path, g, value)

    def revalued(self, entry: Entry, value: Number) -> Entry:
        """The entry as someone sees it who wrote `value` beside it."""
        g = entry.g + self.g_weight * (value - entry.value)
        return Entry(self.rank(entry.path, g, value), entry.tie, entry.path, g, value)

    # The frontier

    @property
    def frontier(self) -> list[Entry]:
        """The entries that the repeats rule still allows, the next one first."""
        return sorted(filter(self._is_live, self._heap))

    def contenders(self) -> list[Entry]:
        """The frontier, less the entries that are already sure never to be taken."""
        if self.generated_goal:
            return [self.generated_goal]
        frontier = self.frontier
        if not self._by_level or not frontier:
            return frontier
        this_level = sum(len(entry.path) == len(frontier[0].path) for entry in frontier)
        return frontier[: this_level + self.rules.width]

    def resume(self, frontier: Iterable[Entry]) -> None:
        """Go on from another frontier, listed oldest first, keeping what has been expanded."""
        self._heap, self._reached, self.generated_goal = [], dict(self._closed), None
        for entry in frontier:
            self._add(entry)
            if self.rules.goal_test == "generate" and entry.node in self._goals:
                self.generated_goal = self.generated_goal or entry

    def _add(self, entry: Entry) -> None:
        heappush(self._heap, entry)
        self._path_nodes += len(entry.path)
        rival = self._reached.get(entry.path[-1])
        if rival is None or entry.g < rival.g:
            self._reached[entry.path[-1]] = entry

    def _is_live(self, entry: Entry) -> bool:
        # Outdated entries stay in the heap until they surface, which keeps each step logarithmic.
        if self.rules.repeats == "reopen":
            return self._reached[entry.path[-1]] is entry
        return self.rules.repeats != "closed" or entry.path[-1] not in self._closed

    def _is_repeat(self, child: Entry) -> bool:
        node, repeats = child.path[-1], self.rules.repeats
        if repeats == "reopen":
            return node in self._reached and self._reached[node].g <= child.g
        if repeats == "path":
            return child.path.count(node) > 1
        if repeats == "closed":
            return node in self._closed
        return repeats == "reached" and node in self._reached

    # The step function

    def choices(self) -> list[Entry]:
        """What may be taken next: nothing once the search is over, several only in a free tie."""
        first = self._first_choice()
        if first and self.rules.ties == "any" and not self.generated_goal:
            return [entry for entry in self.frontier if entry.rank == first.rank]
        return [first] if first else []

    def _first_choice(self) -> Entry | None:
        if self.solution:
            return None
        if self.generated_goal:
            return self.generated_goal
        heap = self._heap
        while heap and not self._is_live(heap[0]):
            heappop(heap)
        return heap[0] if heap else None

    def step(self, taken: Entry, revise: Callable[[Entry], Entry] | None = None) -> Step:
        """Take an entry and expand it. `revise` lets the marker put in a student's own values."""
        self._remove(taken)
        step, node = Step(taken, [], [], []), taken.path[-1]
        if node in self._goals:
            self.solution = taken
            return step
        self.expanded.append(node)
        if node not in self._closed or taken.g < self._closed[node].g:
            self._closed[node] = taken

        for neighbour, cost in self._neighbours(node):
            child = self.entry((*taken.path, neighbour), taken.g + cost)
            if revise:
                child = revise(child)
            if self._is_repeat(child):
                step.dropped.append(child)
            elif self.rules.goal_test == "generate" and neighbour in self._goals:
                self._generate_goal(child)
                step.added.append(child)
            elif self.passes and self.exceeds_bound(child):
                step.cut.append(child)
            else:
                self._add(child)
                step.added.append(child)

        if self.passes:
            self._deepen(step)
        elif self._forgets and not self.generated_goal:
            frontier, kept = self.frontier, self.survivors(step)
            staying = set(map(id, kept))
            step.cut.extend(entry for entry in frontier if id(entry) not in staying)
            self._heap = sorted(kept)
            self._ranked += len(frontier)
        return step

    def _remove(self, entry: Entry) -> None:
        if self._heap and self._heap[0] is entry:
            heappop(self._heap)
        else:
            self._heap = [other for other in self._heap if other.path != entry.path]
            heapify(self._heap)

    def _neighbours(self, node: str) -> Iterable[tuple[str, Number]]:
        if self.rules.ties in ("fifo", "lifo"):
            return self.problem.successors[node].items()
        return self.problem.alphabetical(node)

    def _generate_goal(self, child: Entry) -> None:
        self._add(child)
        # Of two goal children the first counts, but a deepening lifo search tries the last first.
        if not self.generated_goal or (self.passes and self.rules.ties == "lifo"):
            self.generated_goal = child

    # Searches that forget: beam, hill climbing and the deepening ones

    def survivors(self, step: Step) -> list[Entry]:
        """What a beam or a climber keeps of the frontier after a step."""
        frontier, rules = self.frontier, self.rules
        if self.algorithm in CAPPED:
            return frontier if self.mid_level(step) else frontier[: rules.width]
        best = min(step.added, default=None)
        if best and rules.must_improve and best.value >= step.taken.value:
            return []
        return frontier if rules.backtrack else frontier[:1]

    def mid_level(self, step: Step) -> bool:
        """Whether a beam that works by levels has more of this level to expand."""
        depth = len(step.taken.path)
        return self._by_level and any(len(entry.path) <= depth for entry in self.frontier)

    def exceeds_bound(self, child: Entry) -> bool:
        return child.value > self.passes[-1].bound

    def next_bound(self, last: Pass) -> Number:
        least = min(entry.value for entry in last.cut)
        return max(least, last.bound + self.rules.delta) if self.algorithm == "idastar" else least

    def _deepen(self, step: Step) -> None:
        current = self.passes[-1]
        current.expanded.append(step.taken)
        current.cut.extend(step.cut)
        if current.cut and not self._heap:
            self.passes.append(Pass(self.next_bound(current)))
            self._add(self.root)

    # The solver

    def limit_reached(self) -> str:
        """The limit, in words, that taking the next entry would pass. Empty if there is none."""
        if self._made > self._max_entries:
            return f"{self._max_entries:,} paths made"
        if self._heap and len(self._heap[0].path) > self._max_depth:
            return f"{self._max_depth:,} nodes on one path"
        if self._path_nodes > MAX_PATH_NODES:
            return f"{MAX_PATH_NODES:,} nodes on all paths together"
        if self._ranked > MAX_RANKED:
            return f"{MAX_RANKED:,} entries ranked for pruning"
        return ""

    def steps(self, limit: int | None = None) -> Iterator[Step]:
        """Take the first choice until the search ends, or gives up after `limit` expansions."""
        while taken := self._first_choice():
            if taken.path[-1] not in self._goals and (
                len(self.expanded) == limit or self.limit_reached()
            ):
                self.gave_up = True
                return
            yield self.step(taken)

    def run(self, limit: int | None = None) -> Self:
        for _ in self.steps(limit):
            pass
        return self
