from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from generators.graphs.shapes import LETTERS, Plan, Shape, shapes
from generators.kind import Kind
from generators.parts import traps
from generators.sampling import first_good
from generators.wording import arrowed
from generators.workings.climbing import STEEPEST_ASCENT, scored
from grader.checks import ChoiceCheck, OrderCheck
from grader.checks.case import dashed
from grader.checks.follow import ByLastNode
from grader.content import Frame, Replay, Text
from grader.fields import Answer, ChoiceField, Option, SequenceField
from grader.figures import GraphFigure
from grader.question import Level, Part, Question
from grader.solver.problem import Path, Problem
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=6, edges=10, columns=(3,), directed=False),
    "medium": Plan(inner=8, edges=13, columns=(3, 4), directed=False),
    "hard": Plan(inner=10, edges=16, columns=(4,), directed=False),
}
MOVES = {"easy": 2, "medium": 3, "hard": 4}
STOPS = (
    Option("global", "The global maximum"),
    Option("local", "Only a local maximum"),
    Option("plateau", "A plateau"),
)
DEFINITIONS = (
    "The stop is the global maximum if no node in the graph scores higher. Otherwise it is a "
    "plateau if one of its neighbours has the same score, and only a local maximum if they all "
    "score lower."
)
Neighbours = dict[str, list[str]]


@dataclass(frozen=True)
class Terrain:
    shape: Shape
    neighbours: Neighbours  # in alphabetical order
    scores: dict[str, int]
    planned: Path  # the climb that the scores were chosen for

    @property
    def summit(self) -> str:
        return max(self.scores, key=self.scores.__getitem__)

    def best_neighbour(self, node: str) -> str:
        return max(self.neighbours[node], key=self.scores.__getitem__)

    def stop_at(self, node: str) -> str | None:
        """What kind of stop a node is, or None if a climber would go on."""
        rise = self.scores[self.best_neighbour(node)] - self.scores[node]
        if rise > 0:
            return None
        return "global" if node == self.summit else "local" if rise else "plateau"


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    stop = rng.choice(STOPS).id
    terrain = first_good(_terrains(rng, level, stop), _wishes)
    shape, scores = terrain.shape, terrain.scores
    h = {node: scores[terrain.summit] - score for node, score in sorted(scores.items())}
    edges = tuple((a, b, 1) for a, b in shape.arcs)
    problem = Problem(shape.start, (terrain.summit,), edges, {**h}, False, shape.positions)
    # The stops only mean something for this climber, so a course's own rules do not apply.
    rules = Rules(backtrack=False, must_improve=True)
    climb = _visited(problem, rules)
    stops = {node: kind for node in h if (kind := terrain.stop_at(node))}
    key: dict[str, Answer] = {"climb": dashed(climb), "stop": stops[climb[-1]]}

    wrong = [("first-not-best-neighbour", _hasty_climb(terrain))]
    if climb[-1] != terrain.summit:
        for backtrack in (True, False):
            onwards = _visited(problem, Rules(backtrack=backtrack, must_improve=False))
            wrong.append(("climber-backtracks", onwards))
    working = " ".join(_explain_step(terrain, node) for node in climb)
    verdict = _explain_stop(terrain, climb[-1])
    return Question(
        statement=(
            Text(f"Each node has a score, and higher is better. Climb from {shape.start}."),
            _figure(terrain, problem),
        ),
        conventions=(STEEPEST_ASCENT, DEFINITIONS),
        parts=(
            Part(
                "climb",
                f"List the nodes that the climber stands on, from {shape.start} to where it stops.",
                SequenceField("path", (shape.start, *(n for n in h if n != shape.start))),
                OrderCheck(working, goal_optional=False),
                weight=3,
            ),
            Part(
                "stop",
                "What kind of place does it stop at?",
                ChoiceField(STOPS),
                ChoiceCheck(verdict),
                follow=ByLastNode(("climb",), stops),
            ),
        ),
        key=key,
        solution=(_replay(terrain, climb), Text(f"The climb is {arrowed(climb)}. {verdict}")),
        traps=traps(key, [(code, {"climb": dashed(path)}) for code, path in dict.fromkeys(wrong)]),
        problem=problem,
        algorithm="hill-climbing",
        rules=rules,
    )


def _visited(problem: Problem, rules: Rules) -> Path:
    """The nodes in the order in which the reference solver first stands on them."""
    steps = Search(problem, "hill-climbing", rules).steps(2 * len(problem.nodes))
    return tuple(dict.fromkeys(step.taken.node for step in steps))


def _hasty_climb(terrain: Terrain) -> Path:
    """The climb of one who takes the first better neighbour in alphabetical order."""
    path, scores = [terrain.shape.start], terrain.scores
    while better := [n for n in terrain.neighbours[path[-1]] if scores[n] > scores[path[-1]]]:
        path.append(better[0])
    return tuple(path)


def _wishes(terrain: Terrain) -> Iterator[bool]:
    # A third of the climb is a quarter of the task.
    missed = set(terrain.planned) - set(_hasty_climb(terrain))
    yield 3 * len(missed) >= len(terrain.planned) - 1


def _terrains(rng: Random, level: Level, stop: str) -> Iterator[Terrain]:
    for drawn in shapes(rng, PLANS[level]):
        shape = _without_goal(drawn)
        neighbours: Neighbours = {node: [] for node in shape.positions}
        for a, b in sorted([*shape.arcs, *(arc[::-1] for arc in shape.arcs)]):
            neighbours[a].append(b)
        routes = list(_routes(neighbours, (shape.start,), MOVES[level]))
        for route in rng.sample(routes * 6, 6 * len(routes)):
            if scores := _try_scores(rng, neighbours, route, stop):
                yield Terrain(shape, neighbours, scores, route)


def _without_goal(shape: Shape) -> Shape:
    """The goal becomes a node like any other, under the next letter."""
    name = {node: node for node in shape.positions} | {
        shape.goals[0]: LETTERS[len(shape.positions) - 2]
    }
    cost_spots = {(name[a], name[b]): spot for (a, b), spot in shape.cost_spots.items()}
    return replace(
        shape,
        goals=(),
        arcs=tuple(sorted(cost_spots)),
        positions={name[node]: spot for node, spot in shape.positions.items()},
        cost_spots=cost_spots,
        tag_spots={name[node]: spot for node, spot in shape.tag_spots.items()},
    )


def _routes(neighbours: Neighbours, path: Path, moves: int) -> Iterator[Path]:
    """The paths without a shortcut, since steepest ascent would take one."""
    if not moves:
        yield path
        return
    for node in neighbours[path[-1]]:
        if node not in path and not any(node in neighbours[earlier] for earlier in path[:-1]):
            yield from _routes(neighbours, (*path, node), moves - 1)


def _try_scores(
    rng: Random, neighbours: Neighbours, route: Path, stop: str
) -> dict[str, int] | None:
    """Scores under which the route is the climb, and ends in the wanted kind of stop."""
    passed = {node for earlier in route[:-1] for node in neighbours[earlier]}
    beyond = [node for node in neighbours[route[-1]] if node not in passed and node not in route]
    unseen = [node for node in neighbours if node not in (*route, *passed, *beyond)]
    if not beyond or not unseen:
        return None

    scores, top = {}, rng.randint(4, 20)
    for node in route:
        top = scores[node] = top + rng.randint(4, 8)
    for node, best in zip(route, (*route[1:], route[-1]), strict=True):
        for other in neighbours[node]:
            scores.setdefault(other, scores[best] - rng.randint(1, 6))
    scores |= {node: top - rng.randint(2, 12) for node in unseen}
    # A rival for the top and a level edge are always there, so that neither betrays the stop.
    rival = rng.choice(unseen)
    scores[rival] = top + rng.randint(1, 4) * (-1 if stop == "global" else 1)
    if stop == "plateau":
        scores[rng.choice(beyond)] = top
        return scores
    aside = [node for node in neighbours if node not in route and scores[node] < top]
    level = [(a, b) for a in aside for b in neighbours[a] if b in aside]
    if not level:
        return None
    a, b = rng.choice(level)
    scores[a] = scores[b] = min(scores[a], scores[b])
    return scores


def _figure(terrain: Terrain, problem: Problem) -> GraphFigure:
    figure = terrain.shape.figure(replace(problem, goals=()), terrain.scores, "score")
    return replace(figure, edges=tuple(replace(edge, cost="") for edge in figure.edges))


def _explain_step(terrain: Terrain, node: str) -> str:
    here, best = (scored([n], terrain.scores) for n in (node, terrain.best_neighbour(node)))
    if terrain.stop_at(node):
        return f"At {here} the best neighbour, {best}, is no higher, so the climb stops."
    return f"At {here} the best neighbour is {best}, which is higher."


def _explain_stop(terrain: Terrain, node: str) -> str:
    here, best, summit = (
        scored([n], terrain.scores) for n in (node, terrain.best_neighbour(node), terrain.summit)
    )
    if terrain.stop_at(node) == "global":
        return f"No node in the graph scores higher than {here}, so it is the global maximum."
    if terrain.stop_at(node) == "plateau":
        return f"{here} is level with its neighbour {best} and below {summit}, so it is a plateau."
    return f"{here} is above all its neighbours but below {summit}, so it is only a local maximum."


def _replay(terrain: Terrain, climb: Path) -> Replay:
    frames = tuple(
        Frame(
            _explain_step(terrain, node),
            (scored([node], terrain.scores), scored(terrain.neighbours[node], terrain.scores)),
            path=climb[: place + 1],
            open=tuple(n for n in terrain.neighbours[node] if n not in climb[:place]),
        )
        for place, node in enumerate(climb)
    )
    return Replay(
        ("At", "Neighbours"), frames, (("path", "the climb so far"), ("open", "other neighbours"))
    )


KIND = Kind(
    "Hill climbing",
    "Beam and local search",
    "climbs a graph of scores and names the stop: global maximum, local maximum or plateau",
    generate,
    targets=("first-not-best-neighbour",),
    varied_targets=("climber-backtracks",),
)
