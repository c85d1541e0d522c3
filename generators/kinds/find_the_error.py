from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from generators.graphs.numbering import Graph, graphs, relaxed
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import number_part, path_part
from generators.sampling import first_good
from generators.wording import path_cost, route, search_rules
from generators.workings import tracing
from grader.checks import ChoiceCheck
from grader.checks.case import dashed
from grader.checks.follow_estimates import PathValue
from grader.content import Table, Text
from grader.fields import Answer, ChoiceField, Option
from grader.question import Level, Part, Question
from grader.solver.problem import Path, Problem
from grader.solver.rules import Profile, Rules
from grader.solver.search import Detail, Entry, Search, Step

PLANS = {
    "easy": Plan(inner=5, edges=10, columns=(2, 3)),
    "medium": Plan(inner=7, edges=13, columns=(3,)),
    "hard": Plan(inner=8, edges=15, columns=(3,)),
}
# Where a node may be expanded again, fewer edges make the same work.
TREE_EDGES = {"easy": 10, "medium": 12, "hard": 13}
ROWS = {"easy": 5, "medium": 6, "hard": 7}
FAULTS = (
    Option("take", "The entry taken does not have the least f."),
    Option("last-edge", "A child's g counts only its last edge."),
    Option("parent-h", "A child's f includes its parent's h too."),
    Option("child", "A child that belongs on the frontier is left out."),
    Option("waiting", "An entry that was waiting is lost."),
)


class Careless(Search):
    """A* that makes one mistake in one row, and goes on rightly from its own frontier."""

    def __init__(self, problem: Problem, rules: Rules, row: int, fault: str, pick: float) -> None:
        super().__init__(problem, "astar", rules)
        self.row, self.fault, self.pick = row, fault, pick
        self.victim: Entry | None = None  # the entry concerned, with its right f
        self.written = self.root  # what stands in its place, if anything does
        self.made: list[str] = []  # the node of every child so far

    def again(self) -> "Careless":
        return Careless(self.problem, self.rules, self.row, self.fault, self.pick)

    def expand(
        self, entries: Iterable[Entry], detail: Detail, own: Callable[[Path], Entry] | None = None
    ) -> Iterator[Step]:
        return map(self._careless_step, entries)

    def _right_step(self, taken: Entry) -> Step:
        return next(super().expand([taken], "full"))

    def _careless_step(self, taken: Entry) -> Step:
        row = len(self.expanded) + 1
        if row == self.row and self.fault == "take":
            others = [e for e in self.frontier[1:] if e.node not in self.problem.goals]
            self.victim, self.written = taken if others else None, self._one_of(others) or taken
            return self._right_step(self.written)
        step = self._right_step(taken)
        self.made += [child.path[-1] for child in step.added + step.dropped]
        if row != self.row:
            return step
        among = [e for e in self.frontier if (e in step.added) != (self.fault == "waiting")]
        if self.fault in ("child", "waiting"):
            # A lost entry with a rival for its node could pass for a repeat, rightly dropped.
            among = [entry for entry in among if self.made.count(entry.node) == 1]
        if victim := self._one_of(among):
            self.victim, kept = victim, [entry for entry in self.frontier if entry != victim]
            error = {"last-edge": -taken.g, "parent-h": self.problem.h[taken.node]}.get(self.fault)
            if error:
                self.written = victim._replace(rank=victim.rank + error, value=victim.value + error)
                kept.append(self.written)
            self.resume(kept)
        return step

    def _one_of(self, entries: list[Entry]) -> Entry | None:
        return entries[int(self.pick * len(entries))] if entries else None


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # With an early goal test, an entry lost in the last expansion would be no mistake.
    rules, length = profile.rules("astar", goal_test="expand"), ROWS[level]
    # Drawn first, so that no step and no sort of mistake is likelier than another.
    row, fault = rng.randrange(2, length), rng.choice(FAULTS).id
    plan = PLANS[level]
    if rules.repeats in ("path", "none"):
        plan = replace(plan, edges=TREE_EDGES[level])
    candidates = (
        (graph, Careless(graph.problem, rules, row, fault, rng.random()))
        for graph in graphs(rng, plan, relaxed, dearest=7, dearest_to_goal=12, reuse=15)
    )
    graph, search = first_good(candidates, lambda pair: _wishes(*pair, length))
    problem, victim = graph.problem, search.victim
    assert victim
    replay, path = tracing.replay(search.again()), dashed(victim.path)
    value = (
        f"{path} has g = {path_cost(problem, victim.path)}, so its f is "
        f"{victim.g} + {problem.h[victim.node]} = {victim.value}."
    )
    why = f"In step {row}, {_what_happened(search, victim)} {value}"
    frames = list(replay.frames)
    frames[row - 1] = replace(
        frames[row - 1], text=why, flagged=(victim.node, dashed(victim.path[-2:]))
    )
    steps = tuple(Option(str(n), f"Step {n}") for n in range(2, length))
    key: dict[str, Answer] = {
        "step": str(row),
        "fault": fault,
        "entry": path,
        "right_f": str(victim.value),
    }
    own_entry = PathValue(("entry", "step"))
    return Question(
        statement=(
            Text(f"Someone traced A* {route(problem)}, and made exactly one mistake."),
            graph.figure,
            Table(
                ("Step", *replay.head), tuple((str(n), *f.cells) for n, f in enumerate(frames, 1))
            ),
        ),
        conventions=(
            "The first step and the last have no mistake. After the mistake, each step goes on "
            "correctly from the frontier above it, and adds up each child's g afresh from the "
            "graph.",
            "A* takes the entry with the least f = g + h.",
            *search_rules(rules),
        ),
        parts=(
            Part(
                "step",
                "Which step has the mistake?",
                ChoiceField(steps),
                ChoiceCheck(
                    why,
                    {
                        o.id: f"{o.label} follows from the one before it."
                        for o in steps
                        if o.id != str(row)
                    },
                ),
                weight=3,
            ),
            Part("fault", "What is the mistake?", ChoiceField(FAULTS), ChoiceCheck(why), 3),
            path_part(
                "entry",
                "Give the path concerned: the one that should have been taken, that is missing, "
                "or that has the wrong f.",
                problem,
                why,
                weight=2,
            ),
            number_part("right_f", "What is the right f of that path?", value, 2, own_entry),
        ),
        key=key,
        solution=(
            Text("Check each step against the frontier above it."),
            replace(
                replay, frames=tuple(frames), legend=(*replay.legend, ("flagged", "the mistake"))
            ),
        ),
        problem=problem,
        algorithm="astar",
        rules=rules,
    )


def _wishes(graph: Graph, search: Careless, length: int) -> Iterator[bool]:
    steps = list(search.steps(length))
    victim = search.victim
    yield bool(victim and search.solution) and len(steps) == length
    assert victim
    # Whether a later path to the same node is a repeat would depend on the mistake.
    later = (child for step in steps[search.row :] for child in (*step.added, *step.dropped))
    yield search.fault == "take" or all(child.node != victim.node for child in later)
    yield not tracing.count_ties(search.again())
    yield len(set(search.expanded)) == len(search.expanded)


def _what_happened(search: Careless, victim: Entry) -> str:
    path, parent, written = dashed(victim.path), victim.path[-2], search.written
    edge, h = search.problem.cost(victim.path[-2:]), search.problem.h
    return {
        "take": f"{dashed(written.path)} is taken at f = {written.value}, although {path} is "
        "waiting with less.",
        "last-edge": f"{path} is given f = {edge} + {h[victim.node]} = {written.value}, with only "
        "its last edge as g.",
        "parent-h": f"{path} is given f = {written.value}, which has h({parent}) = {h[parent]} in "
        "it as well.",
        "child": f"{parent} is expanded, but its child {path} is left out.",
        "waiting": f"{path} vanishes from the frontier, although it is neither taken nor replaced.",
    }[search.fault]


KIND = Kind(
    "Find the error",
    "Best-first search",
    "finds and names the one mistake in someone else's trace of A*",
    generate,
)
