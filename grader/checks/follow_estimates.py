"""Follow-through for the tasks that work with estimates: f-values, databases and bounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.checks.case import Case
from grader.checks.follow import HALF, FollowRule
from grader.fields import Answer
from grader.numbers import Number, show
from grader.reading import read_numbers, read_selection, text_of


@dataclass(frozen=True)
class Contours(FollowRule):
    """Each node's class, by the student's own table of f and their own C*."""

    best: Number  # the true C*, for one who gives none
    type: Literal["contours"] = "contours"

    def applies(self, case: Case) -> bool:
        return case.scores[self.sources[0]] >= HALF

    def answers(self, case: Case) -> Iterator[Answer]:
        table, optimal = self.sources
        best = case.number(optimal) or self.best
        yield case.key | {
            node: "must" if f < best else "may" if f == best else "never"
            for node, f in case.numbers(table).items()
        }


@dataclass(frozen=True)
class Ranked(FollowRule):
    """The cell of the student's table that has this place from the least up, or its number."""

    place: int  # counted from 0
    gives: Literal["cell", "number"]
    type: Literal["ranked"] = "ranked"

    def answers(self, case: Case) -> Iterator[Answer]:
        own = case.numbers(self.sources[0])
        for wanted in sorted(own.values())[self.place :][:1]:
            cells = [cell for cell, number in own.items() if number == wanted]
            yield from cells if self.gives == "cell" else [show(wanted)]


@dataclass(frozen=True)
class BestSum(FollowRule):
    """The largest of the student's numbers, and of the sums "A+B" that they ticked."""

    type: Literal["best-sum"] = "best-sum"

    def applies(self, case: Case) -> bool:
        return all(case.scores[part] for part in self.sources) and super().applies(case)

    def answers(self, case: Case) -> Iterator[Answer]:
        table, sums = self.sources
        own, (ticked, _) = (
            case.numbers(table),
            read_selection(case.answers[sums], case.fields[sums]),
        )
        totals = (sum(own.get(cell, 0) for cell in option.split("+")) for option in ticked)
        yield show(max([*own.values(), *totals]))


@dataclass(frozen=True)
class LastPass(FollowRule):
    """The path that IDA* finds under the last of the student's bounds."""

    finds: tuple[tuple[Number, str], ...]  # each path with the least bound that finds it, rising
    type: Literal["last-pass"] = "last-pass"
    credit = HALF

    def answers(self, case: Case) -> Iterator[Answer]:
        for bound in read_numbers(text_of(case.answers.get(self.sources[0])))[0][-1:]:
            yield from [path for least, path in self.finds if least <= bound][-1:]


@dataclass(frozen=True)
class PathValue(FollowRule):
    """f of the path that the student gave in the first source, less `less`."""

    less: Number = 0
    type: Literal["path-value"] = "path-value"

    def answers(self, case: Case) -> Iterator[Answer]:
        path, problem = case.path(self.sources[0]), case.problem
        if len(path) > 1 and not problem.missing_arc(path):
            yield show(problem.cost(path) + problem.h[path[-1]] - self.less)


EstimateFollow = Contours | Ranked | BestSum | LastPass | PathValue
