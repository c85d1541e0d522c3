"""What a file in `kinds` provides."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal

from generators.graphs.numbering import Graph
from grader.question import Level, Question
from grader.solver.rules import Profile

Topic = Literal[
    "Uninformed search",
    "Best-first search",
    "Beam and local search",
    "Heuristics",
    "IDA*",
    "Games",
    "Comparing algorithms",
]


@dataclass(frozen=True)
class Kind:
    title: str
    topic: Topic
    summary: str  # what the student does
    generate: Callable[[Random, Level, Profile], Question]
    # Misconceptions that every instance exposes, unless the course's rules make them no mistake.
    targets: tuple[str, ...] = ()
    # Those that only some instances expose, because always doing so would fix an answer.
    varied_targets: tuple[str, ...] = ()
    # For a kind that can also be asked about a graph that several tasks share.
    on_graph: Callable[[Graph, Profile], Question] | None = None
