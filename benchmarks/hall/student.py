"""One student, who does what the pages' scripts do and remembers what was acknowledged."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from sqlalchemy import func, select

from app.models import Attempt, Draft, Marking, Submission, Task
from app.rendering.forms import inputs_for
from benchmarks.hall.browser import Browser
from benchmarks.hall.setting import EXAM, PASSWORD, database, questions_by_student
from grader.codec import load_question

_ASSETS = re.compile(r'"(/static/[^"]+)"')


class Student:
    def __init__(self, port: int, name: str, questions: list[str]) -> None:
        self.browser, self.name, self.questions = Browser(port), name, questions
        self.attempt, self.number, self.sequence = "", 1, 0
        self.answers: list[dict[str, Any]] = []  # for the open task: each save sends the next
        self.sent: dict[int, dict[int, dict[str, Any]]] = defaultdict(dict)  # by task and sequence
        self.acknowledged: dict[int, int] = {}  # the newest sequence, by task
        self.cached: set[str] = set()

    @property
    def path(self) -> str:
        return f"/attempts/{self.attempt}/tasks/{self.number}"

    async def sign_in(self) -> None:
        await self.browser.open("/sign-in")
        await self.browser.post("/sign-in", {"username": self.name, "password": PASSWORD})

    async def start(self) -> str:
        """From the exam's front page to the text of the first task."""
        reply = await self.browser.post(f"{EXAM}/start", {"number": 1})
        path, text = await self.browser.open(reply.location)
        self.attempt = path.split("/")[2]
        return text

    async def load_assets(self, page: str) -> None:
        for path in set(_ASSETS.findall(page)) - self.cached:
            await self.browser.send("GET", path)
            self.cached.add(path)

    def think(self) -> None:
        """Every save differs from the last: the answers grow part by part, then start again."""
        question = load_question(self.questions[self.number - 1])
        view, parts = question.view(), list(question.key.items())
        self.answers = [inputs_for(view, dict(parts[:count])) for count in range(len(parts) + 1)]

    def _next_fields(self) -> dict[str, Any]:
        self.sequence += 1
        typed = self.answers[self.sequence % len(self.answers)]
        self.sent[self.number][self.sequence] = typed
        return typed | {"page": "tab", "sequence": self.sequence, "seconds": self.sequence}

    async def save(self) -> bool:
        """False once the task is handed in."""
        reply = await self.browser.post(self.path, self._next_fields(), "application/json")
        receipt = json.loads(reply.text)
        if receipt["state"] == "closed":
            return False
        if receipt["state"] != "saved":
            raise RuntimeError(f"a save came back as {receipt['state']}")
        self.acknowledged[self.number] = self.sequence
        self.browser.form |= {f"seen-{part}": seen for part, seen in receipt["seen"].items()}
        return True

    async def turn_the_page(self) -> None:
        here, fields = self.path, self._next_fields()
        onward = self.number % len(self.questions) + 1
        reply = await self.browser.post(
            here, fields | {"go": f"{here.rpartition('/')[0]}/{onward}"}
        )
        await self.browser.open(reply.location or here)
        self.number = onward

    async def is_finished(self) -> bool:
        reply = await self.browser.send("GET", f"/attempts/{self.attempt}/clock")
        return bool(json.loads(reply.text)["finished"])


def seat(data: Path, port: int) -> list[Student]:
    return [Student(port, *each) for each in questions_by_student(data).items()]


def faults(data: Path, students: list[Student]) -> list[str]:
    """Once all is handed in: each acknowledged save, or a later one, was marked exactly once."""
    marked = (
        select(Task.number, Draft.work, func.max(Submission.answers), func.count(Marking.id))
        .select_from(Task)
        .join(Draft)
        .outerjoin(Submission, Submission.task_id == Task.id)
        .outerjoin(Marking, Marking.submission_id == Submission.id)
        .group_by(Task.id)
    )
    found = []
    with database(data) as db:
        for student in students:
            if not db.get_one(Attempt, student.attempt).finished_at:
                found.append(f"{student.name} was not handed in")
            for number, work, answers, marks in db.execute(
                marked.where(Task.attempt_id == student.attempt)
            ):
                if marks != 1:
                    found.append(f"{student.name}, task {number}: marked {marks} times")
                elif not _holds_what_was_sent(
                    student, number, json.loads(work), json.loads(answers)
                ):
                    found.append(f"{student.name}, task {number}: an acknowledged save is lost")
    return found


def _holds_what_was_sent(student: Student, number: int, work: Any, answers: Any) -> bool:
    if number not in student.acknowledged:
        return True
    stored = work.get("sequences", {}).get("tab", 0)
    view = load_question(student.questions[number - 1]).view()
    is_recent = stored >= student.acknowledged[number]
    sent = student.sent[number].get(stored, {})
    return is_recent and _unordered(inputs_for(view, answers)) == _unordered(sent)


def _unordered(inputs: dict[str, Any]) -> dict[str, Any]:
    """Ticks are stored in the order of the options, and a key has an order of its own."""
    return {name: set(v) if isinstance(v, list) else v for name, v in inputs.items()}
