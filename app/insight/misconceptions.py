"""Which misconceptions the grader recognised in a class, and where to see each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy.orm import Session

from app.attempts.marked import MarkedTask, marked_task
from app.attempts.outlines import Outline, TaskLine
from grader.misconceptions import MISCONCEPTIONS
from grader.reading import unreadable


class Case(NamedTuple):
    attempt_id: str
    line: TaskLine


@dataclass
class Finding:
    code: str
    cases: list[Case] = field(default_factory=list)

    @property
    def students(self) -> int:
        return len({case.attempt_id for case in self.cases})

    @property
    def tasks(self) -> list[tuple[int, int]]:
        """Each task's number, with how many students showed it there."""
        return sorted(Counter(case.line.number for case in self.cases).items())

    @property
    def topic(self) -> str:
        return Counter(case.line.topic for case in self.cases).most_common(1)[0][0]


def findings(attempts: Iterable[Outline]) -> dict[str, Finding]:
    """By code, the most widespread first. A stored code that this release lacks is passed over."""
    cases = defaultdict(list)
    for attempt in attempts:
        for line in attempt.tasks:
            for code in line.misconceptions if line.codes else ():
                cases[code].append(Case(attempt.id, line))
    found = [Finding(code, cases[code]) for code in MISCONCEPTIONS if code in cases]
    return {each.code: each for each in sorted(found, key=lambda each: -each.students)}


def by_topic(found: Iterable[Finding]) -> dict[str, list[Finding]]:
    topics = defaultdict(list)
    for finding in found:
        topics[finding.topic].append(finding)
    return topics


def example(db: Session, finding: Finding, start: int) -> tuple[int, MarkedTask] | None:
    """The first case that is fit to show, from this position round, and its position."""
    cases = sorted(finding.cases, key=_clearest_first)
    for step in range(len(cases)):
        position = (start + step) % len(cases)
        task = marked_task(db, cases[position].attempt_id, cases[position].line.number)
        if task and not _has_free_text(task):
            return position, task
    return None


def _clearest_first(case: Case) -> tuple[object, ...]:
    """A whole answer with no other fault. Ids are random, so the order tells nothing of names."""
    line = case.line
    was_changed = line.source == "override" or bool(line.ruling)
    faults = (line.progress != "answered", len(line.misconceptions), was_changed)
    return *faults, -(line.share or 0), case.attempt_id


def _has_free_text(task: MarkedTask) -> bool:
    """What the grader cannot read could be anything, such as a name or a plea."""
    answers = task.answers
    typed = (part for part in task.question.parts if part.id in answers)
    return any(any(unreadable(part.field, answers[part.id])) for part in typed)
