"""A whole question that traces one search, and what the uninformed ones wish of their graph."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from generators.graphs.numbering import Graph
from generators.graphs.shapes import Plan
from generators.parts import traps
from generators.wording import path_cost, route, search_rules
from generators.workings import tracing
from generators.workings.estimates import cheapest_path
from grader.checks import TraceCheck
from grader.checks.case import dashed
from grader.checks.traces.check import trace_of
from grader.checks.traces.wrong_searches import forms_of
from grader.content import Text
from grader.fields import TraceField
from grader.question import Question
from grader.reading import MAX_ROWS
from grader.solver.heuristics import true_costs
from grader.solver.rules import Algorithm, Profile, Rules
from grader.solver.search import Search

NAMES: dict[Algorithm, str] = {
    "bfs": "breadth-first search",
    "dfs": "depth-first search",
    "ucs": "uniform-cost search",
    "greedy": "greedy best-first search",
    "astar": "A*",
}
DEPTH = "The depth of a path is its number of edges, so the start is at depth 0."
ANY_GOAL = {
    "expand": "The search ends at whichever goal it takes first.",
    "generate": "Any goal will do. Of two that are made together, take the first alphabetically.",
}
WIDEST = 6  # a longer frontier is only more copying


def trace_task(
    graph: Graph, algorithm: Algorithm, rules: Rules, takes: str, targets: Iterable[str]
) -> Question:
    """`takes` says which entry goes next."""
    problem, name = graph.problem, NAMES[algorithm]
    search = Search(problem, algorithm, rules)
    key = tracing.trace_answers(search)
    goal = tracing.goal_of(search)
    verdict = f"returns {key['path']}, which costs {path_cost(problem, goal.path)}."
    true = true_costs(problem)
    if algorithm in ("bfs", "dfs") and true[problem.start] < goal.g:
        best = cheapest_path(problem, problem.start, true)
        verdict += f" It misses {dashed(best)}, which costs {path_cost(problem, best)}."
    any_goal = (ANY_GOAL[rules.goal_test],) * (len(problem.goals) > 1)
    return Question(
        statement=(Text(f"Run {name} {route(problem)}."), graph.figure),
        conventions=(takes, *search_rules(rules), *any_goal),
        parts=(tracing.trace_part(search, 8), *tracing.result_parts(search, 3, 2)),
        key=key,
        solution=(
            tracing.replay(Search(problem, algorithm, rules)),
            Text(f"{name[0].upper()}{name[1:]} {verdict}"),
        ),
        traps=traps(key, tracing.wrong_answers(targets, search)),
        problem=problem,
        algorithm=algorithm,
        rules=rules,
    )


def depth_task(
    algorithm: Algorithm, targets: Iterable[str], graph: Graph, profile: Profile
) -> Question:
    takes = f"Take the entry of {'least' if algorithm == 'bfs' else 'greatest'} depth. {DEPTH}"
    return trace_task(graph.without_h(), algorithm, by_depth(profile, algorithm), takes, targets)


def by_depth(profile: Profile, algorithm: Algorithm) -> Rules:
    """In a search by depth nearly every step is a tie, so ties cannot be left free."""
    rules = profile.rules(algorithm)
    return replace(rules, ties="alphabetical") if rules.ties == "any" else rules


def under(rules: Rules, plan: Plan) -> Plan:
    """A search that never checks for repeats needs a graph without cycles."""
    return replace(plan, directed=True, back_arcs=0) if rules.repeats == "none" else plan


def is_short(search: Search, expansions: tuple[int, ...]) -> Iterator[bool]:
    """Run the search: it finds a goal, in so many steps, with a frontier that fits on a line."""
    yield search.run(max(expansions)).solution is not None
    yield len(search.expanded) in expansions
    # Few get this far, so only those are watched step by step.
    again = Search(search.problem, search.algorithm, search.rules)
    steps = [(step, len(again.frontier)) for step in again.steps(brief=True)]
    # To stop at the first goal that is made means little if two are made together.
    goals = (sum(child.node in search.problem.goals for child in step.added) for step, _ in steps)
    yield next(filter(None, goals)) == 1
    yield max(width for _, width in steps) <= WIDEST


def end_elsewhere(codes: tuple[str, ...], right: Search) -> Iterator[bool]:
    """Whether each wrong order ends at another cost, and shows in more than one slip would."""
    problem, traces = right.problem, []
    known = [("", right), *tracing.wrong_searches(("early-goal-test",), right)]
    known += [(code, form) for code in codes for form in forms_of(code, right, aimed_at=False)]
    for code, other in tracing.wrong_searches(codes, right):
        traces.append(trace_of(other, tracing.LONGEST))
        yield other.solution is None or other.solution.g != tracing.goal_of(right).g
        rivals = (search.run(tracing.LONGEST) for name, search in known if name != code)
        yield all(search.expanded != other.expanded for search in rivals)
        known.append((code, other))
    check = TraceCheck(right.algorithm, right.rules)
    field = TraceField(problem.nodes, problem.start, tracing.value_name(right))
    yield from (check.loses(Fraction(1), trace, field, problem) for trace in traces)
    # One that was cut off above may still wander to the right answer.
    for _, other in tracing.wrong_searches(codes, right):
        found = other.run(MAX_ROWS).solution
        yield found is None or found.g != tracing.goal_of(right).g
