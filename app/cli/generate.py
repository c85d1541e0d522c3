"""`frontier generate`: fresh questions of one kind."""

import secrets
import sys
from collections.abc import Iterator
from itertools import count as counting
from itertools import islice
from typing import Any, get_args

import click

from app.cli.inputs import json_option, profile_option, read_by, rule_option
from app.cli.question_text import question_text
from app.cli.terminal import progress
from generators import catalog
from grader.question import Level, Question
from grader.solver.jobs.values import read_choice
from grader.solver.rules import Profile

# After this many repeats in a row a kind is taken to have nothing new, and one is let through.
MOST_SKIPPED = 20


@click.command()
@click.argument("kind", callback=read_by(lambda v: read_choice(v, catalog.kind_names(), "kind")))
@click.option(
    "--level",
    type=click.Choice(get_args(Level), case_sensitive=False),
    default="medium",
    show_default=True,
)
@profile_option
@rule_option
@click.option("--seed", type=int, help="The first question's seed.  [default: random]")
@click.option(
    "--count", type=click.IntRange(1, 1_000_000), default=1, help="How many.  [default: 1]"
)
@click.option("--solution", is_flag=True, help="Add the key and the worked solution to the text.")
@json_option
def generate(
    kind: str,
    level: Level,
    profile: str | None,
    rules: dict[str, Any],
    seed: int | None,
    count: int,
    solution: bool,
    as_json: bool,
) -> None:
    """Generate questions of one KIND.

    `frontier kinds` lists the kinds. Each question shows the seed that makes it again.
    """
    first = secrets.randbelow(10**9) if seed is None else seed
    course = Profile(profile or "standard", rules)
    questions: Iterator[Question] = islice(_different(kind, first, level, course), count)
    # Questions that appear on the terminal are their own sign of progress.
    if not sys.stdout.isatty():
        questions = progress(questions, count, "Generating")
    if as_json:
        from grader.codec import dump_question  # only JSON has to wait for pydantic

        for question in questions:
            click.echo(dump_question(question))
    else:
        for number, question in enumerate(questions):
            click.echo("\n\n" * bool(number) + question_text(question, solution))


def _different(kind: str, first: int, level: Level, profile: Profile) -> Iterator[Question]:
    """The questions of consecutive seeds, without those that repeat an earlier one."""
    seen, skipped = set(), 0
    for seed in counting(first):
        question = catalog.generate(kind, seed, level, profile)
        look = hash(repr(question.view()))
        skipped = skipped + 1 if look in seen else 0
        seen.add(look)
        if not 0 < skipped <= MOST_SKIPPED:
            yield question
