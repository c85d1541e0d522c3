"""Brief steps leave out work, and change nothing in the search."""

from random import Random

import pytest

from grader.solver.search import Search
from tests.grader.solver.problems import random_problem
from tests.grader.solver.test_search import ALGORITHMS, every_rule


def watched(search, brief):
    steps = [
        (step.taken, sorted(step.added), sorted(step.cut), search.frontier)
        for step in search.steps(12, brief)
    ]
    # Entries are numbered as they are made, and a brief step makes fewer.
    return [
        [[entry[2:] for entry in entries] for entries in ([taken], *rest)] for taken, *rest in steps
    ], [[entry.path for entry in each.cut] for each in search.passes]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_search_goes_the_same_way_in_brief_and_in_full(algorithm):
    rng = Random(algorithm)
    for rules in every_rule(algorithm):
        problem = random_problem(rng)
        brief, full = (watched(Search(problem, algorithm, rules), b) for b in (True, False))
        assert brief == full, (problem, rules)
