"""Students who slip in up to three rows, and write paths or bare nodes."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

import pytest

from generators.audit.students import Sheet
from generators.audit.students.best_first import hand_search
from generators.audit.students.slips import _CarelessSearch
from generators.catalog import generate
from grader.marking import mark
from grader.solver.rules import Profile

KINDS = ["astar", "ucs", "greedy", "beam", "bfs", "dfs"]
SLIPS = ["a dropped child", "a dropped waiting entry", "a wrong take"]
WRONG_NUMBERS = {"astar": ["a wrong g", "a wrong value"], "ucs": ["a wrong g"]}


@dataclass
class Careless(_CarelessSearch):
    plan: dict = field(default_factory=dict)  # a row → its slip, victim and error
    slipped: set = field(default_factory=set)

    def choose(self):
        self.row = len(self.rows)
        self.slip, self.pick, self.error = self.plan.get(self.row, ("", 0, 0))
        return super().choose()

    def victim(self, slips, candidates):
        if found := super().victim(slips, candidates):
            self.slipped.add(str(self.row + 1))
        return found

    def bare(self):
        return [
            {
                "take": row.take.node,
                "frontier": ", ".join(f"{e.node} {e.value}" for e in row.frontier or []) or "empty",
            }
            for row in self.rows
        ]

    def is_plain(self):
        """Whether no frontier holds a node twice."""
        frontiers = [row.frontier or [] for row in self.rows]
        return all(len({entry.node for entry in each}) == len(each) for each in frontiers)


def students(algorithm, profile):
    rng, slips = Random(0), SLIPS + WRONG_NUMBERS.get(algorithm, ["a wrong value"])
    for seed in range(3):
        question = generate(f"{algorithm}-trace", seed, "medium", Profile(profile))
        right = hand_search(Sheet.of(question))
        for count in (1, 2, 3) * 5:
            rows = rng.sample(range(len(right.rows) - 1), count)
            plan = {row: (rng.choice(slips), rng.random(), rng.choice((-2, 1))) for row in rows}
            yield question, Careless(right.graph, algorithm, right.rules, plan=plan).run()


@pytest.mark.parametrize("profile", ["standard", "paths"])
@pytest.mark.parametrize("algorithm", KINDS)
def test_each_slip_costs_once_however_it_is_written(algorithm, profile):
    most = 0
    for question, student in students(algorithm, profile):
        paths, bare = (
            mark(question, {"trace": rows}, diagnose=False).parts["trace"]
            for rows in (student.written(), student.bare())
        )
        # A slip may be free, or show a row later, but no row without one adds to their number.
        charged = [note for note in paths.notes if note.lost and note.place]
        assert len(charged) <= len(student.slipped), student.written()
        most = max(most, len(charged))
        length, written = len(question.key["trace"]), len(student.rows)
        ends_well = student.goal and str(written) not in student.slipped
        wrong_takes = sum(slip == "a wrong take" for slip, _, _ in student.plan.values())
        if ends_well and wrong_takes <= 1 and written >= max(3, length / 2, 2 * len(charged)):
            assert (1 - paths.score) * length == Fraction(len(charged), 2), student.written()
        if student.is_plain():
            assert bare.score >= paths.score, student.written()
    assert most > 1
