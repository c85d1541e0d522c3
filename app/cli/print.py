"""`frontier print`: exam sheets and their keys."""

import secrets
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from app.cli.inputs import opened, profile_option
from app.paper.plan import MOST, Plan, label
from app.paper.sheet_codes import new_sheet_code
from app.printing.order import Copy, Cover, Fresh, Keys, Options, Paper
from app.quizzes import Quiz, built_in_quizzes, read_quiz
from app.refusal import Refusal
from grader.question import Level
from grader.solver.jobs.values import InputError
from grader.solver.rules import Profile


@click.command("print")
@click.argument("quiz")
@click.option(
    "--copies", type=click.IntRange(1, MOST["copy"]), help="Numbered copies, all different."
)
@click.option("--versions", type=click.IntRange(1, MOST["version"]), help="Versions A, B, C…")
@click.option("--course", help="Store the sheets in this course; by default, one for each student.")
@click.option("--section", help="Only the students of this section.")
@click.option("--on-paper", is_flag=True, help="Only the students who sit it on paper.")
@click.option("--by-section", is_flag=True, help="Order the students by section, then name.")
@click.option("--paper", type=click.Choice(get_args(Paper), False), default="a4", show_default=True)
@click.option(
    "--keys", type=click.Choice(get_args(Keys), False), default="compact", show_default=True
)
@click.option("--date", help="For the cover, as it is to be printed.")
@click.option("--minutes", type=click.IntRange(1), help="For the cover: the time allowed.")
@click.option("--large-print", is_flag=True)
@click.option("--file-each", is_flag=True, help="A file for each sheet, in FOLDER/sheets.")
@click.option("--level", type=click.Choice(get_args(Level), False), help="Without --course.")
@profile_option
@click.option("--seed", help="Without --course: the same seed gives the same questions.")
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
)
def print(quiz: str, course: str | None, folder: Path, **given: Any) -> None:
    """Write FOLDER/sheets.pdf and FOLDER/keys.pdf.

    QUIZ is a built-in quiz's name, a quiz file or, with --course, one of its assessments.
    """
    plan = _plan(given, bool(course))
    try:
        if course:
            _for_a_course(quiz, course, given, plan, folder)
        else:
            _alone(quiz, given, plan, folder)
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from refusal
    except OSError as error:
        raise click.ClickException(f"cannot write to {folder}: {error.strerror}") from error


def _plan(given: dict[str, Any], has_course: bool) -> Plan:
    copies, versions = given["copies"], given["versions"]
    if (copies and versions) or not (copies or versions or has_course):
        raise click.UsageError("Give one of --copies N, --versions N and --course COURSE.")
    if has_course and (given["level"] or given["profile"] or given["seed"]):
        raise click.UsageError("A course's assessment has its own level, profile and seed.")
    if not (copies or versions):
        return Plan(
            by_section=given["by_section"], section=given["section"], on_paper=given["on_paper"]
        )
    if given["section"] or given["by_section"] or given["on_paper"]:
        raise click.UsageError("Numbered copies and versions have no sections or students.")
    return Plan("copy" if copies else "version", copies or versions)


def _find_quiz(name: str, others: Iterable[str] = ()) -> Quiz:
    if quiz := built_in_quizzes().get(name.casefold()):
        return quiz
    if not Path(name).exists():
        known = ", ".join([*others, *built_in_quizzes()])
        raise Refusal(f"{name} is neither a file nor a quiz's name. The names are {known}.")
    with opened(name, most_megabytes=1) as text:
        try:
            return read_quiz(text)
        except Refusal as refusal:
            raise InputError(str(refusal)) from refusal


def _alone(name: str, given: dict[str, Any], plan: Plan, folder: Path) -> None:
    quiz, profile = _find_quiz(name), Profile(given["profile"] or "standard")
    quiz.check(profile)
    quiz, seed = (
        replace(quiz, level=given["level"] or quiz.level),
        given["seed"] or secrets.token_hex(8),
    )
    copies = (
        Copy(
            Fresh(quiz, f"{seed}/{n}", profile), new_sheet_code(f"{seed}/{n}"), label(plan.kind, n)
        )
        for n in plan.numbers
    )
    _write(Cover(quiz.title, instructions=quiz.summary), copies, plan.count, given, folder)
    click.echo(f"To print the same again, add --seed {seed}. Keep it from students.")


def _for_a_course(
    name: str, course_name: str, given: dict[str, Any], plan: Plan, folder: Path
) -> None:
    from app.assessments import editing
    from app.cli.stored import AUTHOR, database
    from app.courses.catalog import find_course
    from app.paper import sheets

    with database() as db:
        course = find_course(db, course_name)
        known = {each.name: each for each in editing.assessments_of(db, course)}
        assessment = known.get(name.casefold())
        total = len(sheets.wanted(db, course.id, assessment, plan))
        folder.mkdir(parents=True, exist_ok=True)
        if not assessment:
            quiz = _find_quiz(name, known)
            # Marks need an assessment to belong to. Printing again finds the same one.
            same = (each for each in known.values() if read_quiz(each.quiz) == quiz)
            assessment = next(same, None) or editing.create(
                db, course, quiz, AUTHOR, {"mode": "paper"}
            )
        _write(
            sheets.cover_of(db, assessment),
            sheets.copies(db, assessment, plan),
            total,
            given,
            folder,
        )
        click.echo(
            f"The sheets are stored in the assessment {assessment.name}, ready to be keyed in."
        )


def _write(
    cover: Cover, copies: Iterable[Copy], total: int, given: dict[str, Any], folder: Path
) -> None:
    from app.printing.pdf import print_exam

    options = Options(given["paper"], given["large_print"], given["keys"], given["file_each"])
    cover = replace(
        cover, date=given["date"] or cover.date, minutes=given["minutes"] or cover.minutes
    )
    folder.mkdir(parents=True, exist_ok=True)
    is_quiet = total < 20 or not sys.stderr.isatty()
    with click.progressbar(length=total, label="Printing", file=sys.stderr, hidden=is_quiet) as bar:
        printed = print_exam(
            cover, copies, options, folder, lambda done: bar.update(done - bar.pos)
        )
    sheets = folder / "sheets" if options.file_each else printed.sheets[0]
    click.echo(f"Sheets: {sheets} ({total:,} in all, {printed.pages:,} pages)")
    if printed.keys:
        click.echo(f"Keys:   {printed.keys}")
    for warning in printed.warnings:
        click.echo(f"Warning: {warning}", err=True)
