"""How much searching anyone may ask of the explorer."""

from time import process_time

from generators.wording import arrowed
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Search

MAX_EXPANSIONS = 10_000
MAX_SECONDS = 0.2  # of processor time, so that a busy server gives the same answer
MAX_FRAMES = 250
MAX_FRONTIER_CHARACTERS = 1_000  # in one frame


class Bounded(Search):
    """The solver, with less patience."""

    def __init__(self, problem: Problem, algorithm: Algorithm, rules: Rules) -> None:
        super().__init__(problem, algorithm, rules)
        self._deadline = process_time() + MAX_SECONDS

    def limit_reached(self) -> str:
        if len(self.expanded) >= MAX_EXPANSIONS:
            return f"{MAX_EXPANSIONS:,} expansions"
        if process_time() > self._deadline:
            return f"{MAX_SECONDS} seconds of work"
        return super().limit_reached()

    def why_stopped(self) -> str:
        path, cause = self.choices()[0].path, "There are too many paths to try."
        if again := next((i for i, node in enumerate(path) if node in path[:i]), 0):
            cycle = arrowed(path[path.index(path[again]) : again + 1])
            cause = (
                f"It keeps going round cycles such as {cycle}, since nothing checks for repeats."
            )
        return f"Stopped at the limit of {self.limit_reached()}. {cause}"


class Opening(Search):
    """As much of a search as can be read step by step."""

    def limit_reached(self) -> str:
        if len(self.expanded) >= MAX_FRAMES:
            return f"{MAX_FRAMES} steps"
        written = sum(len(node) + 1 for entry in self.frontier for node in entry.path)
        return "a frontier too long to read" if written > MAX_FRONTIER_CHARACTERS else ""
