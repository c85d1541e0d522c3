import csv
import io

import pytest

from app.exports.exporting import Options, prepare, template_for
from app.quizzes import Quiz, QuizTask
from tests.app.cli.conftest import refuse, run
from tests.app.rosters.files import as_bytes

__all__ = ["refuse", "run"]


@pytest.fixture
def set_exam(school):
    """Two quick tasks, of 13 and 7 points."""

    def set_exam(title="Midterm"):
        tasks = (QuizTask("greedy-trace", 13, "easy"), QuizTask("admissibility", 7, "easy"))
        return school.set_exam(Quiz(title, tasks))

    return set_exam


@pytest.fixture
def exam(set_exam):
    return set_exam()


@pytest.fixture
def sitter(school, exam):
    """Adds a student who has 13 of the exam's 20 points."""

    def sitter(**details):
        member = school.add(**details)
        school.sit(exam, member, right=[1])
        return member

    return sitter


@pytest.fixture
def export(school):
    def export(format, only=None, template=None, **options):
        filled = template and template_for(format, as_bytes(template))
        return prepare(school.db, school.course, only, Options(format, template=filled, **options))

    return export


@pytest.fixture
def rows():
    return lambda export: list(csv.reader(io.StringIO(export.write().decode("utf-8-sig"))))
