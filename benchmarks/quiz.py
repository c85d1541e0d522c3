"""How long the 19-task quiz takes to generate and to mark, on seeds that nobody has tuned to."""

import secrets
import time
from collections import defaultdict
from functools import partial
from random import Random
from typing import get_args

import click
from timing import milliseconds, report

from app.quizzes import built_in_quizzes
from generators.catalog import generate
from grader.fields import Answers
from grader.marking import mark
from grader.question import Level, Question
from grader.solver.rules import PROFILES, Profile


def mistaken(rng: Random, question: Question) -> Answers:
    """The key, spoiled by one of the question's own wrong methods, which takes diagnosing."""
    return question.key | (rng.choice(question.traps).answers if question.traps else {})


def mark_all(questions: list[Question], answers: list[Answers]) -> None:
    for question, given in zip(questions, answers, strict=True):
        mark(question, given)


@click.command()
@click.option("--quizzes", default=200, show_default=True, help="How many for each level.")
@click.option("--profile", type=click.Choice(list(PROFILES)), default="standard")
@click.option("--kinds", is_flag=True, help="Also time each kind.")
def main(quizzes: int, profile: str, kinds: bool) -> None:
    names = [task.kind for task in built_in_quizzes()["informed-search"].tasks]
    for name in names:
        generate(name, "imports and caches")
    whole: dict[str, list[float]] = defaultdict(list)
    each: dict[str, list[float]] = defaultdict(list)
    for level in get_args(Level):
        for _ in range(quizzes):
            seed, questions, total = secrets.token_hex(8), [], 0.0
            for name in names:
                start = time.perf_counter()
                questions.append(generate(name, seed, level, Profile(profile)))
                spent = 1000 * (time.perf_counter() - start)
                each[f"{name}, {level}"].append(spent)
                total += spent
            whole[f"Generate, {level}"].append(total)
            rng = Random(seed)
            for label, answers in {
                "all right": [question.key for question in questions],
                "a wrong method in every task": [mistaken(rng, q) for q in questions],
            }.items():
                whole[f"Mark, {label}"].append(milliseconds(partial(mark_all, questions, answers)))
    report("Whole quiz", whole)
    if kinds:
        report("Generating one task", each)


if __name__ == "__main__":
    main()
