"""Finding the way through a maze, and across a road map."""

from generators.audit.students.searching import HandSearch
from generators.audit.students.sheet import PLAIN, RIGHT, Forms, Pen, Sheet, Skill, write_path
from grader.figures import MazeFigure
from grader.solver.rules import Algorithm

# For each search, its misconceptions, with the search that each runs instead.
INSTEAD = {
    "bfs": {"stack-for-queue": "dfs"},
    "dfs": {"queue-for-stack": "bfs", "children-reversed": "dfs"},
    "greedy": {"greedy-adds-g": "astar"},
    "astar": {"ignores-g": "greedy", "ignores-h": "ucs"},
}
STEPS = {"up": -1j, "right": 1, "down": 1j, "left": -1}


def _maze(sheet: Sheet, pen: Pen) -> None:
    (figure,) = sheet.blocks(MazeFigure)
    (_, *letters), *rows = figure.draw().table
    cells = {
        complex(x, int(number)): (f"{letters[x]}{number}", words)
        for number, *row in rows
        for x, words in enumerate(row)
        if "wall" not in words
    }
    start, goal = (next(z for z in cells if role in cells[z][1]) for role in ("start", "goal"))
    moves = figure.maze.order[:: -1 if pen.believes("children-reversed") else 1]
    algorithm = INSTEAD[sheet.algorithm or ""].get(pen.method.code, sheet.algorithm)

    def priority(path: list[complex]) -> float:
        g, h = len(path), abs((goal - path[-1]).real) + abs((goal - path[-1]).imag)
        return {"greedy": h, "astar": g + h}.get(algorithm or "", 0)

    waiting, taken, length = [[start]], [], {start: 1}
    while True:
        path = min(waiting, key=priority)
        waiting = [other for other in waiting if other[-1] != path[-1]]
        taken.append(path[-1])
        if path[-1] == goal:
            break
        onward = [z for z in (path[-1] + STEPS[move] for move in moves) if z in cells]
        if algorithm == "dfs":
            waiting[:0] = [[*path, z] for z in onward if z not in taken]
            continue
        for z in onward:
            if z not in length or (algorithm == "astar" and len(path) + 1 < length[z]):
                length[z] = len(path) + 1
                waiting = [*(other for other in waiting if other[-1] != z), [*path, z]]
    pen.put("order", ", ".join(cells[z][0] for z in taken))
    pen.put("path", write_path(cells[z][0] for z in path))


def _instead(*asked: str | None) -> Forms:
    return {code: PLAIN if name in asked else () for name in INSTEAD for code in INSTEAD[name]}


def _route(sheet: Sheet, pen: Pen) -> None:
    algorithms: tuple[Algorithm, ...] = ("greedy", "astar")
    for algorithm in algorithms:
        errs = pen.method.code in INSTEAD[algorithm]
        search = HandSearch(sheet.graph, algorithm, sheet.rules, pen.method if errs else RIGHT)
        pen.put(f"{algorithm}_order", ", ".join(row.take.node for row in search.run().rows))
        if search.goal:
            pen.put(f"{algorithm}_path", write_path(search.goal.path))
            pen.number(f"{algorithm}_cost", search.goal.g)


def _route_mistakes(sheet: Sheet) -> Forms:
    # A tree search without h goes on for longer than any student does.
    return _instead("greedy", "astar") | (
        {"ignores-h": ()} if sheet.rules.repeats == "path" else {}
    )


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("order") and bool(sheet.blocks(MazeFigure)),
        _maze,
        lambda sheet: _instead(sheet.algorithm),
    ),
    Skill(
        lambda sheet: sheet.asks("greedy_order", "astar_order"),
        _route,
        _route_mistakes,
    ),
)
