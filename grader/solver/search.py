"""Every graph search, as one step function.

`choices()` says what may go next and `step(entry)` expands it. The solver feeds it the first
choice, the marker steps from a student's own frontier, and a misconception overrides one method.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from copy import copy, deepcopy
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import count, islice
from typing import Any, Literal, NamedTuple, Self

from grader.numbers import Number
from grader.solver.folding import Folds
from grader.solver.problem import Path, Problem
from grader.solver.rules import CAPPED, DEEPENING, Algorithm, Rules

# A search that passes either limit is taken to be endless. Both grow with a larger graph.
MAX_ENTRIES = 250_000
MAX_DEPTH = 500
# These bound memory and time on a large graph, where paths are long and a beam may be wide.
MAX_PATH_NODES = 150_000_000
MAX_RANKED = 3_000_000
_DEEPEST_FIRST = ("dfs", "hill-climbing", *DEEPENING)
# How much is told of each step. A brief one lists children in any order, and not those it drops,
# which saves most of the work on a large graph.
Detail = Literal["full", "brief", "none"]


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


# `_new(Entry, fields)` is `Entry(*fields)` in half the time.
_new = tuple.__new__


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
        self._reopens, self._closes = rules.repeats == "reopen", rules.repeats == "closed"
        self._by_name, self._in_turn = rules.ties == "alphabetical", rules.ties in ("fifo", "lifo")
        self._tests_children = rules.goal_test == "generate"
        self._by_level = algorithm == "beam" and rules.beam == "level"
        keeps_all = rules.backtrack and not rules.must_improve
        self._forgets = algorithm in CAPPED or (algorithm == "hill-climbing" and not keeps_all)
        ranks_itself = self._by_level or type(self).rank is not Search.rank
        self._by_value = not ranks_itself and algorithm not in _DEEPEST_FIRST
        # Each algorithm's value is g_weight·g + h_weight·h, or the depth where both are 0.
        self.g_weight = int(
            algorithm in ("ucs", "astar", "weighted-astar", "bounded-astar", "idastar")
        )
        self.h_weight: Number = int(algorithm not in ("ucs", "bfs", "dfs", "iddfs"))
        if algorithm == "weighted-astar":
            self.h_weight = rules.weight
        self._adds_h = bool(self.h_weight and problem.h)

        self._turns = count(step=-1 if rules.ties == "lifo" else 1)
        self._made, self._path_nodes, self._ranked = 1, 0, 0
        self._max_entries = max(MAX_ENTRIES, 20 * len(problem.edges))
        self._max_depth = max(MAX_DEPTH, len(problem.successors))
        # No entry is kept once it is expanded, since long paths would fill the memory.
        self._closed: dict[str, Number] = {}  # the least g with which each node was expanded
        self._reached: dict[str, Number] = {}  # the least g of each node, expanded or not
        self._heap: list[Entry] = []
        self.root = self.entry((problem.start,), 0)
        self._add(self.root)
        if algorithm in DEEPENING:
            self.passes.append(Pass(self.root.value))

    # How entries are valued and ordered

    def value(self, path: Path, g: Number) -> Number:
        if self._adds_h:
            return self.g_weight * g + self.h_weight * self.problem.h.get(path[-1], 0)
        return g if self.g_weight else 0 if self.h_weight else len(path) - 1

    def rank(self, path: Path, g: Number, value: Number) -> Any:
        if self._by_value:
            return value
        if self._by_level:
            return len(path), value
        return (-len(path), value) if self.algorithm == "hill-climbing" else -len(path)

    def entry(self, path: Path, g: Number, parent: Entry | None = None) -> Entry:
        """A new entry. Its `parent`, where that is at hand, saves spelling out a long path."""
        tie: Any
        if parent is not None and self._by_name:
            tie = f"{parent.tie}\0{path[-1].casefold()}"
        elif self._in_turn:
            tie = next(self._turns)
        else:
            tie = _spelled(path)
            if self.rules.ties == "alphabetical-last":
                tie = path[-1].casefold(), tie
        value = self.value(path, g)
        rank = value if self._by_value else self.rank(path, g, value)
        return _new(Entry, (rank, tie, path, g, value))

    def revalued(self, entry: Entry, value: Number) -> Entry:
        """The entry as someone sees it who wrote `value` beside it."""
        g = entry.g + self.g_weight * (value - entry.value)
        return Entry(self.rank(entry.path, g, value), entry.tie, entry.path, g, value)

    # The frontier

    @property
    def frontier(self) -> list[Entry]:
        """The entries that the repeats rule still allows, the next one first."""
        if self._reopens or self._closes:
            self._heap[:] = [*filter(self._is_live, self._heap)]
        self._heap.sort()  # a sorted list is a heap too, and is soon sorted again
        return self._heap.copy()

    def contenders(self, frontier: list[Entry] | None = None) -> list[Entry]:
        """The frontier, which may be at hand, less the entries that are sure never to be taken."""
        if self.generated_goal:
            return [self.generated_goal]
        frontier = frontier or self.frontier
        if not self._by_level or not frontier:
            return frontier
        this_level = sum(len(entry.path) == len(frontier[0].path) for entry in frontier)
        return frontier[: this_level + self.rules.width]

    def resume(self, frontier: Iterable[Entry], pruned: Iterable[Entry] = ()) -> None:
        """Go on from another frontier, listed oldest first, keeping what has been expanded.

        What was `pruned` on the way there still counts as reached.
        """
        self._heap.clear()
        self._reached.clear()
        self._reached.update(self._closed)
        self.generated_goal = None
        for entry in frontier:
            self._add(entry)
            if self._tests_children and entry.node in self._goals:
                self.generated_goal = self.generated_goal or entry
        for entry in pruned:
            self._reached[entry.node] = min(entry.g, self._reached.get(entry.node, entry.g))

    def twin(self) -> Self:
        """A copy that goes on by itself from here. Both number their entries in one series."""
        twin = copy(self)
        twin.expanded, twin._heap = self.expanded.copy(), self._heap.copy()
        twin._closed, twin._reached = self._closed.copy(), self._reached.copy()
        twin.passes = deepcopy(self.passes) if self.passes else []
        return twin

    def _add(self, entry: Entry) -> None:
        path, g = entry.path, entry.g
        least = self._reached.get(path[-1])
        if least is None or g < least:
            self._reached[path[-1]] = g
        elif self._reopens:
            return
        heappush(self._heap, entry)

    def _is_live(self, entry: Entry) -> bool:
        # Outdated entries stay in the heap until they surface, which keeps each step logarithmic.
        if self._reopens:  # a wrong method may bring back an entry that is on no record
            g = entry.g
            return self._reached.get(entry.path[-1], g) == g
        return not self._closes or entry.path[-1] not in self._closed

    # The step function

    def choices(self) -> list[Entry]:
        """What may be taken next: nothing once the search is over, several only in a free tie."""
        if self.solution:
            return []
        if self.generated_goal:
            return [self.generated_goal]
        frontier = self.frontier
        if self.rules.ties == "any":
            return [entry for entry in frontier if entry.rank == frontier[0].rank]
        return frontier[:1]

    def step(self, taken: Entry, own: Callable[[Path], Entry] | None = None) -> Step:
        """Take an entry and expand it. `own` lets the marker supply a student's own children."""
        [step] = self.expand([taken], "full", own)
        return step

    def expand(
        self, entries: Iterable[Entry], detail: Detail, own: Callable[[Path], Entry] | None = None
    ) -> Iterator[Step]:
        """The step function, for one entry after another so that it is set up only once."""
        heap, reached, closed, goals = self._heap, self._reached, self._closed, self._goals
        successors, expanded, entry = self.problem.successors, self.expanded, self.entry
        repeats, reopens, tests_children = self.rules.repeats, self._reopens, self._tests_children
        # The nodes at which a child is a repeat are those on its path, or those seen.
        on_path = repeats == "path"
        seen = closed if self._closes else () if repeats == "none" else reached
        is_full, is_deepening = detail == "full", bool(self.passes)
        in_any_order = not is_full and self._heap_orders_all()
        is_silent = in_any_order and detail == "none"
        keeps_closed = self._closes or not (is_silent and self._is_worth_folding())
        added: list[Entry] = []
        dropped: list[Entry] = []
        cut: list[Entry] = []
        for taken in entries:
            if heap and heap[0] is taken:
                heappop(heap)
            else:
                self._remove(taken)
            path, so_far = taken.path, taken.g
            node = path[-1]
            if node in goals:
                self.solution = taken
                yield Step(taken, [], [], [])
                return
            expanded.append(node)
            if keeps_closed and so_far < closed.setdefault(node, so_far):
                closed[node] = so_far

            costs, met = successors[node], path if on_path else seen
            self._made += len(costs)
            for neighbour, cost in costs.items() if in_any_order else self.neighbours(node):
                g = so_far + cost
                if own:
                    child = own((*path, neighbour))
                    g = child.g
                if neighbour in met and (not reopens or reached[neighbour] <= g):
                    if is_full:
                        dropped.append(child if own else entry((*path, neighbour), g, taken))
                    continue
                if not own:
                    # Unpacking a long path would copy it twice.
                    child = entry(path + (neighbour,), g, taken)  # noqa: RUF005
                if tests_children and neighbour in goals:
                    self._generate_goal(child)
                elif is_deepening and self.exceeds_bound(child):
                    cut.append(child)
                    continue
                else:
                    if reopens or neighbour not in reached or g < reached[neighbour]:
                        reached[neighbour] = g
                    heappush(heap, child)
                if not is_silent:
                    added.append(child)
                self._path_nodes += len(path) + 1

            if is_silent:
                continue
            step = _new(Step, (taken, added, dropped, cut))
            added, dropped, cut = [], [], []
            if is_deepening:
                self._deepen(step)
            elif self._forgets and not self.generated_goal:
                self._forget(step)
            yield step

    def _heap_orders_all(self) -> bool:
        """Whether it makes no difference to the search in which order children are made."""
        return not (self._forgets or self._tests_children or self.passes)

    def neighbours(self, node: str) -> Iterable[tuple[str, Number]]:
        """Each with its cost, in the order in which children are made."""
        problem = self.problem
        return problem.successors[node].items() if self._in_turn else problem.alphabetical(node)

    def _remove(self, entry: Entry) -> None:
        self._heap[:] = [other for other in self._heap if other.path != entry.path]
        heapify(self._heap)

    def _generate_goal(self, child: Entry) -> None:
        self._add(child)
        # Of two goal children the first counts, but a deepening lifo search tries the last first.
        if not self.generated_goal or (self.passes and self.rules.ties == "lifo"):
            self.generated_goal = child

    # Searches that forget: beam, hill climbing and the deepening ones

    def _forget(self, step: Step) -> None:
        frontier, kept = self.frontier, self.survivors(step)
        if kept != frontier:
            staying = set(map(id, kept))
            step.cut.extend([entry for entry in frontier if id(entry) not in staying])
        self._heap[:] = sorted(kept)
        self._ranked += len(frontier)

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

    def _first_choices(self, limit: int | None = None, stride: int = 1) -> Iterator[Entry]:
        """Each is expanded before the next is chosen. Limits are checked every `stride` steps."""
        heap, expanded, is_live = self._heap, self.expanded, self._is_live
        while not self.solution and (taken := self.generated_goal or (heap and heap[0])):
            if not is_live(taken) and not self.generated_goal:
                heappop(heap)
            elif (
                len(expanded) % stride
                or not (len(expanded) == limit or self.limit_reached())
                or taken.node in self._goals
            ):
                yield taken
            else:
                self.gave_up = True
                return

    def steps(self, limit: int | None = None, brief: bool = False) -> Iterator[Step]:
        """Take the first choice until the search ends, or gives up after `limit` expansions."""
        return self.expand(self._first_choices(limit), "brief" if brief else "full")

    def run(self, limit: int | None = None) -> Self:
        """The outcome alone. On a large graph, the search cannot be resumed afterwards."""
        if limit is None and self._is_worth_folding():
            self._run_folded()
        else:
            deque(self.expand(self._first_choices(limit), "none"), maxlen=0)
        return self

    # Large graphs, where copying and comparing long paths would be most of the work

    def _is_worth_folding(self) -> bool:
        """Whether the graph is large, and the search needs no more of a path than its end."""
        if len(self.problem.successors) <= MAX_DEPTH or self.rules.repeats in ("path", "none"):
            return False
        return self._by_value and self._heap_orders_all() and bool(self.g_weight or self.h_weight)

    def _run_folded(self) -> None:
        """Only the solution is unfolded, and not the frontier that is left over."""
        folds, choices = Folds(), self._first_choices(stride=64)
        while True:
            # Folding less often leaves more to copy; this many steps balance the two.
            deque(self.expand(islice(choices, 16 * (len(self._heap) + 2)), "none"), maxlen=0)
            if self.solution or self.gave_up or not self._heap:
                break
            entries = sorted(self._heap, key=lambda entry: _spelled(entry.path))
            paths = folds.fold([entry.path for entry in entries])
            self._heap[:] = [
                entry._replace(path=path) if self._in_turn else self.entry(path, entry.g)
                for entry, path in zip(entries, paths, strict=True)
            ]
            heapify(self._heap)
        if self.solution:
            self.solution = self.solution._replace(path=folds.unfold(self.solution.path))


def _spelled(path: Path) -> str:
    """NUL sorts before every character, so these texts compare paths name by name."""
    return "\0".join(path).casefold()
