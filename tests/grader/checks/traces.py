"""Small graphs with their right traces, and short ways to write and mark others."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from generators.workings import tracing
from grader.marking import mark
from grader.question import Question
from grader.solver.problem import Problem
from grader.solver.rules import Rules
from grader.solver.search import Search

PROBLEM = Problem(
    "S",
    ("G",),
    (
        *[("S", "A", 1), ("S", "B", 3), ("S", "D", 6), ("A", "C", 5), ("A", "G", 11)],
        *[("B", "A", 2), ("B", "C", 1), ("C", "G", 4), ("D", "G", 9)],
    ),
    {"S": 5, "A": 4, "B": 3, "C": 3, "D": 4, "G": 0},
)
RIGHT = [
    "S | SA 5, SB 6, SD 10",
    "SA | SB 6, SAC 9, SD 10, SAG 12",
    "SB | SBC 7, SD 10, SAG 12",
    "SBC | SBCG 8, SD 10",
    "SBCG |",
]
BY_G = [
    "S | SA 1, SB 3, SD 6",
    "SA | SB 3, SD 6, SAC 6, SAG 12",
    "SB | SBC 4, SD 6, SAG 12",
    "SBC | SD 6, SBCG 8",
    "SD | SBCG 8",
    "SBCG |",
]
SLIP = Fraction(1, 10)  # half of one of five rows


TIED = Problem(
    "S",
    ("G",),
    (("S", "A", 1), ("S", "B", 1), ("A", "G", 2), ("B", "G", 2)),
    {"S": 3, "A": 2, "B": 2, "G": 0},
)
BY_B = ["S | SA 3, SB 3", "SB | SA 3, SBG 3", "SBG |"]


DEAD_ENDS = Problem(
    "S",
    ("G",),
    tuple((a, b, 1) for a, b in ("SA", "SB", "SC", "AD", "CG")),
    {"S": 9, "A": 2, "B": 3, "C": 4, "D": 1, "G": 0},
)
FAILING_BEAM = ["S | SA 2, SB 3", "SA | SAD 1, SB 3", "SAD | SB 3", "SB | empty"]


def question(algorithm="astar", problem=PROBLEM, **changes):
    search = Search(problem, algorithm, replace(Rules(repeats="reopen"), **changes))
    key = tracing.trace_answers(search)
    results = tracing.result_parts(search, 3, 2) if search.solution else ()
    parts = (tracing.trace_part(search, 8), *results)
    return Question(statement=(), parts=parts, key=key, solution=(), problem=problem)


def rows(lines):
    return [dict(zip(("take", "frontier"), line.split("|"), strict=True)) for line in lines]


def marked(lines, asked=None, **answers):
    return mark(asked or question(), {"trace": rows(lines), **answers})


def edited(**lines):
    return [lines.get(f"row{number}", line) for number, line in enumerate(RIGHT, 1)]


def flagged(result):
    return [note.place for note in result.parts["trace"].notes if note.lost]


def costs(lines, asked=None):
    """What each row loses, in rows. The place "" is the trace as a whole."""
    asked, lost = asked or question(), Counter()
    for note in marked(lines, asked).parts["trace"].notes:
        lost[note.place] += note.lost * len(asked.key["trace"])
    return dict(+lost)
