"""How long the 19-task quiz takes to generate and to mark, on seeds that nobody has tuned to."""

import json
import re
import secrets
from random import Random
from typing import get_args

import click

from app.quizzes import built_in_quizzes
from benchmarks.timing import Timings
from generators.catalog import generate
from grader.fields import Answers
from grader.marking import mark
from grader.question import Level, Question
from grader.solver.rules import PROFILES, Profile


def mistaken(rng: Random, question: Question) -> Answers:
    """The key, spoiled by one of the question's own wrong methods, which takes diagnosing."""
    return question.key | (rng.choice(question.traps).answers if question.traps else {})


def hurried(rng: Random, question: Question) -> Answers:
    """A trace of bare nodes with one wrong value, so that the marker tries other readings."""
    rows = question.key.get("trace")
    if not rows:
        return question.key
    bare = re.sub(r"\w+-", "", json.dumps(rows))
    value = rng.choice(list(re.finditer(r"\d+", bare)))
    slipped = f"{bare[: value.start()]}{int(value[0]) + 1}{bare[value.end() :]}"
    return question.key | {"trace": json.loads(slipped)}


@click.command()
@click.option("--quizzes", default=200, show_default=True, help="How many for each level.")
@click.option("--profile", type=click.Choice(list(PROFILES)), default="standard")
@click.option("--kinds", is_flag=True, help="Also time each kind.")
def main(quizzes: int, profile: str, kinds: bool) -> None:
    names = [task.kind for task in built_in_quizzes()["informed-search"].tasks]
    for name in names:
        generate(name, "imports and caches")
    whole, each = Timings(), Timings()
    for level in get_args(Level):
        for _ in range(quizzes):
            seed, questions = secrets.token_hex(8), []
            with whole.of(f"Generate, {level}"):
                for name in names:
                    with each.of(f"{name}, {level}"):
                        questions.append(generate(name, seed, level, Profile(profile)))
            rng = Random(seed)
            for label, answers in {
                "all right": [question.key for question in questions],
                "a wrong method in every task": [mistaken(rng, q) for q in questions],
                "bare nodes and a slip in every trace": [hurried(rng, q) for q in questions],
            }.items():
                with whole.of(f"Mark, {label}"):
                    for question, given in zip(questions, answers, strict=True):
                        mark(question, given)
    whole.report("Whole quiz")
    if kinds:
        each.report("Generating one task")


if __name__ == "__main__":
    main()
