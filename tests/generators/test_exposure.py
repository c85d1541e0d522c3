"""The quick bound on a wrong trace never promises more than the whole marker takes."""

import pytest

from generators.catalog import generate
from generators.exposure import MOST_FOR_A_WRONG_METHOD, surely_loses_enough
from grader.marking import mark
from grader.question import Trap
from grader.solver.rules import PROFILES, Profile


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
