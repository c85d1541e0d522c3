"""Quizzes, and the built-in ones: the TOML files beside this one."""

from functools import cache
from importlib.resources import files

from app.quizzes.quiz import Quiz, QuizTask
from app.quizzes.quiz_file import read_quiz, write_quiz

__all__ = ["Quiz", "QuizTask", "built_in_quizzes", "read_quiz", "write_quiz"]


@cache
def built_in_quizzes() -> dict[str, Quiz]:
    return {
        file.name.removesuffix(".toml"): read_quiz(file.read_text(encoding="utf-8"))
        for file in sorted(files(__name__).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }
