"""What is to be printed. All of it is plain data, which can be sent to another process."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Literal

from app.quizzes import Quiz
from generators.catalog import STANDARD
from grader.codec import load_question
from grader.question import Question
from grader.solver.rules import Profile

Paper = Literal["a4", "letter"]
Keys = Literal["none", "compact", "solutions"]
Tasks = list[tuple[Question, Fraction]]  # each with its points


@dataclass(frozen=True)
class Cover:
    title: str
    course: str = ""
    date: str = ""  # as it is to be printed
    minutes: int | None = None
    instructions: str = ""  # the instructor's own, besides those on how to answer


@dataclass(frozen=True)
class Fresh:
    """Questions that are generated as the copy is set."""

    quiz: Quiz
    seed: str
    profile: Profile = STANDARD

    def tasks(self) -> Tasks:
        return self.quiz.generate(self.seed, self.profile)


@dataclass(frozen=True)
class Stored:
    """Questions that were issued before."""

    questions: tuple[tuple[str, Fraction], ...]

    def tasks(self) -> Tasks:
        return [(load_question(text), points) for text, points in self.questions]


@dataclass(frozen=True)
class Copy:
    questions: Fresh | Stored
    code: str  # as it is printed, and as the QR code holds it; a practice sheet has none
    label: str = ""  # "Copy 7" or "Version B"
    # Without a student, the cover has lines for a name and a number.
    name: str = ""
    student_id: str = ""
    email: str = ""
    section: str = ""
    extra_minutes: int = 0  # on top of the cover's


@dataclass(frozen=True)
class Options:
    paper: Paper = "a4"
    large_print: bool = False
    keys: Keys = "compact"
    file_each: bool = False  # a file for each copy, in place of one for the print shop


@dataclass
class Printed:
    sheets: list[Path] = field(default_factory=list)
    keys: Path | None = None
    pages: int = 0  # of the sheets
    warnings: list[str] = field(default_factory=list)  # for the instructor, in whole sentences
