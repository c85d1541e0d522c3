"""The quick bound on a wrong trace never promises more than the whole marker takes."""

import pytest

from generators.catalog import generate
from generators.exposure import MOST_FOR_A_WRONG_METHOD, surely_loses_enough
from generators.graphs.numbering import Graph
from generators.graphs.shapes import Shape
from generators.workings.trace_tasks import trace_task
from generators.workings.tracing import trace_answers
from grader.marking import mark
from grader.question import Trap
from grader.solver.problem import Problem
from grader.solver.rules import PROFILES, Profile, Rules
from grader.solver.search import Search


@pytest.mark.parametrize("kind", ["astar-trace", "greedy-trace", "beam-trace", "memory-bounded"])
def test_the_bound_is_sound(kind):
    verdicts = set()
    for seed, name in enumerate(PROFILES):
        question = generate(kind, seed, "medium", Profile(name))
        right = question.key["trace"]
        for trap in question.traps:
            # With fewer and fewer of its wrong rows, a trap comes to cost too little.
            for rows in range(len(right) + 1):
                trace = right[:rows] + trap.answers.get("trace", right)[rows:]
                for answers in ({"trace": trace}, trap.answers | {"trace": trace}):
                    sure = surely_loses_enough(question, Trap(trap.code, answers))
                    score = mark(question, question.key | answers, diagnose=False).score
                    assert not sure or score <= MOST_FOR_A_WRONG_METHOD
                    verdicts.add(sure)
            if seed:
                break
    assert verdicts == {True, False}


@pytest.mark.parametrize(("ties", "is_wrong"), [("alphabetical", True), ("any", False)])
def test_another_end_is_a_sure_loss_unless_ties_are_free(ties, is_wrong):
    edges = ("S", "A", 1), ("S", "B", 1), ("A", "G", 1), ("B", "G", 5)
    problem = Problem("S", ("G",), edges, {"S": 2, "A": 1, "B": 1, "G": 0})
    arcs, spots = tuple(edge[:2] for edge in edges), dict.fromkeys("SABG", (0, 0))
    shape = Shape("S", ("G",), arcs, True, spots, dict.fromkeys(arcs, (0, 0)), spots)
    question = trace_task(Graph(shape, problem), "greedy", Rules(ties=ties), "", ())
    answers = trace_answers(Search(problem, "greedy", Rules(ties="lifo")))
    assert (question.key["path"], answers["path"]) == ("S-A-G", "S-B-G")
    assert surely_loses_enough(question, Trap("", answers)) == is_wrong
    assert (mark(question, answers).score <= MOST_FOR_A_WRONG_METHOD) == is_wrong
