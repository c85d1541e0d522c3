from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Final

from generators.kind import Kind
from generators.parts import traps
from generators.sampling import first_good
from generators.wording import listed
from generators.workings import orders, tracing
from generators.workings.trace_tasks import NAMES
from grader.checks.case import dashed
from grader.content import Frame, Replay, Text
from grader.fields import Answer
from grader.figures import MazeFigure
from grader.numbers import show
from grader.question import Level, Part, Question
from grader.solver.grids import MOVES, Maze, cell_name
from grader.solver.rules import Algorithm, Profile
from grader.solver.search import Entry, Search, Step

SIZES = {"easy": (4, 4, 4), "medium": (5, 4, 5), "hard": (6, 5, 9)}  # columns, rows and walls
EXPANSIONS = {"easy": (7, 8), "medium": (9, 10), "hard": (12, 13)}

_H = "h is the Manhattan distance to the goal: the columns plus the rows to go, ignoring walls."
_QUEUE = "Children join the frontier in that order."
_OLDEST = "In a tie, take the cell that has waited longest."
_ONCE = "A cell joins the frontier only once, and keeps the path by which it joined."
# The easy level asks only for the first two, which need no heuristic.
RULES: dict[Algorithm, tuple[str, ...]] = {
    "bfs": ("Take the cell that has waited longest.", _ONCE),
    "dfs": (
        "From the cell just taken, go on to its first child that has not been taken yet, even if "
        "that cell was seen before.",
        "If there is none, back up along the path to the nearest cell that has one. Backing up "
        "does not take a cell again.",
    ),
    "greedy": (f"Take the cell with the least h. {_OLDEST}", _H, _ONCE),
    "astar": (
        f"Take the cell with the least f = g + h, where g counts its path's moves. {_OLDEST}",
        _H,
        "Drop a child whose cell has been on the frontier, unless its g is less than before. "
        "Then it replaces the old entry, and waits as a new one.",
    ),
}
# Each misconception is the search that the student runs instead.
INSTEAD: dict[Algorithm, dict[str, Algorithm]] = {
    "bfs": {"stack-for-queue": "dfs"},
    "dfs": {"queue-for-stack": "bfs", "children-reversed": "dfs"},
    "greedy": {"greedy-adds-g": "astar"},
    "astar": {"ignores-g": "greedy", "ignores-h": "ucs"},
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    algorithm = rng.choice(list(RULES)[:2] if level == "easy" else list(RULES))
    maze = first_good(_mazes(rng, level), lambda maze: _wishes(maze, algorithm, level))
    search = maze.search(algorithm)
    replay, goal = _replay(search), tracing.goal_of(search)
    key: dict[str, Answer] = {"order": orders.order_of(search), "path": dashed(goal.path)}
    order = _order_part(search)
    shortest = tracing.goal_of(maze.search("bfs")).g
    verdict = "No path is shorter." if goal.g == shortest else f"The shortest has {shortest}."
    wrong = [(code, {"order": orders.order_of(s)}) for code, s in _wrong(maze, algorithm).items()]
    return Question(
        statement=(
            Text(f"Run {NAMES[algorithm]} from {maze.start} to {maze.goal} in this maze."),
            MazeFigure(maze, notes=tuple((cell, cell) for cell in maze.free)),
        ),
        conventions=(
            "A move goes to a neighbouring cell, never into a wall or off the grid. Make a cell's "
            f"children in this order: {', '.join(maze.order)}."
            + f" {_QUEUE}"
            * (algorithm != "dfs"),
            *RULES[algorithm],
            "The search ends when it takes the goal, not when it first sees it.",
        ),
        parts=(order, orders.results_of(order, search, 3)[0]),
        key=key,
        solution=(replay, Text(f"It returns {key['path']}, of {goal.g} moves. {verdict}")),
        traps=traps(key, wrong),
        problem=maze.problem,
        algorithm=algorithm,
        rules=search.rules,
    )


def _order_part(search: Search) -> Part:
    prompt = f"List the cells in the order in which the search takes them. {orders.GOAL_OPTIONAL}"
    return orders.order_part("order", prompt, search, RULES[search.algorithm][0], 7)


def _mazes(rng: Random, level: Level) -> Iterator[Maze]:
    """Mazes without a sealed pocket, in which the goal is not close by."""
    width, height, count = SIZES[level]
    cells = [cell_name(x, y) for y in range(height) for x in range(width)]
    while True:
        start, *walls = rng.sample(cells, count + 1)
        order = tuple(MOVES) if level == "easy" else tuple(rng.sample(list(MOVES), len(MOVES)))
        maze = Maze(width, height, tuple(sorted(walls)), start, start, order)
        moves = _moves_from_start(maze)
        if len(moves) == len(maze.free):
            far = [cell for cell in moves if moves[cell] > 2]
            yield from (replace(maze, goal=goal) for goal in rng.sample(far, min(len(far), 3)))


def _moves_from_start(maze: Maze) -> dict[str, int]:
    search = Search(replace(maze.problem, goals=()), "bfs", maze.search("bfs").rules)
    return {step.taken.node: len(step.taken.path) - 1 for step in search.steps()}


def _wrong(maze: Maze, algorithm: Algorithm) -> dict[str, Search]:
    backwards = replace(maze, order=maze.order[::-1])
    return {
        code: (backwards if other == algorithm else maze).search(other)
        for code, other in INSTEAD[algorithm].items()
    }


def _wishes(maze: Maze, algorithm: Algorithm, level: Level) -> Iterator[bool]:
    search = maze.search(algorithm).run(max(EXPANSIONS[level]))
    yield search.solution is not None and len(search.expanded) in EXPANSIONS[level]
    # It has to go astray, or the order would be the path.
    yield len(search.expanded) > len(tracing.goal_of(search).path)
    others = _wrong(maze, algorithm).values()
    yield from orders.are_told_apart(_order_part(search), search, others, Fraction(5, 7))


def _replay(search: Search) -> Replay:
    frames: list[Frame] = []
    informed = bool(search.h_weight)
    for step in search.steps():
        waiting: dict[str, Entry] = {}
        for entry in [] if search.solution else search.frontier:
            waiting.setdefault(entry.node, entry)
        cells = (f"{c} {show(e.value)}" if informed else c for c, e in waiting.items())
        frames.append(
            Frame(
                " ".join(_sentences(search, step, frames[-1].path if frames else ())),
                (step.taken.node, ", ".join(cells)),
                step.taken.path,
                tuple(waiting),
                tuple(search.expanded),
            )
        )
    values = f", with {tracing.value_name(search)}" * informed
    legend: Final = ("path", "path taken"), ("open", "on the frontier"), ("done", "expanded")
    return Replay(("Take", f"Frontier afterwards, next first{values}"), tuple(frames), legend)


def _sentences(search: Search, step: Step, last: tuple[str, ...]) -> Iterator[str]:
    taken, name = step.taken, tracing.value_name(search)
    if not last:
        yield f"Start with {taken.node}."
    elif search.algorithm == "dfs":
        back = "From" if taken.path[:-1] == last else "Back up to"
        yield f"{back} {taken.path[-2]}: its first child not yet taken is {taken.node}."
    elif search.algorithm == "bfs":
        yield f"{taken.node} has waited longest."
    elif tied := [entry.node for entry in _rivals(search, step)]:
        value = show(taken.value)
        yield f"{taken.node} ties with {listed(tied)} at {name} = {value}, and has waited longer."
    else:
        yield f"{taken.node} has the least {name}, {show(taken.value)}."
    if search.solution:
        yield "It is the goal, so the search ends."
    elif step.added:
        yield f"Add {listed(_with_working(search, child) for child in step.added)}."
    else:
        yield "It has no child to add."


def _rivals(search: Search, step: Step) -> list[Entry]:
    return [e for e in search.frontier if e.rank == step.taken.rank and e not in step.added]


def _with_working(search: Search, child: Entry) -> str:
    return tracing.with_working(search, child, child.node) if search.h_weight else child.node


KIND = Kind(
    "Search a maze",
    "Uninformed search",
    "searches a grid with walls by BFS, DFS, greedy search or A*, with a given order of moves",
    generate,
    # Each instance has those that go with its algorithm.
    targets=tuple(code for codes in INSTEAD.values() for code in codes),
)
