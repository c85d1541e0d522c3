"""`frontier grade`: mark answers to generated questions."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import click

from app.cli.inputs import json_option, opened
from app.cli.terminal import paragraph, progress
from grader.codec import FormatError, load_question
from grader.marking import mark
from grader.marks import Mark, Note
from grader.numbers import Number, rounded
from grader.question import Question
from grader.solver.jobs.documents import read_documents
from grader.solver.jobs.json_problem import read_object
from grader.solver.jobs.values import InputError, at, cited

MAX_MEGABYTES = 500


@dataclass(frozen=True)
class _Marked:
    place: str
    kind: str
    seed: str
    mark: Mark


@click.command()
@click.argument("file")
@json_option
def grade(file: str, as_json: bool) -> None:
    """Mark answers to generated questions.

    Each line of FILE (- for standard input) is {"question": …, "answers": {…}}, with a line of
    `frontier generate --json` as the question, and the answers by the ids of its parts.
    """
    # Nothing is printed until every line is marked, so a script never gets half of a class.
    with opened(file, MAX_MEGABYTES) as text:
        marked = list(progress(_mark_all(text), text.count('"question"'), "Marking"))
        if not marked:
            raise InputError("there is nothing to mark")
    click.echo("\n".join(map(_json, marked)) if as_json else "\n\n".join(map(_text, marked)))


def _mark_all(text: str) -> Iterator[_Marked]:
    for line, document in read_documents(text):
        is_list = isinstance(document, list)
        for number, item in enumerate(document if is_list else [document], 1):
            with at(place := f"line {line}, item {number}" if is_list else f"line {line}"):
                question, answers = _read(item)
                yield _Marked(place, question.kind, question.seed, _mark(question, answers))


def _read(item: object) -> tuple[Question, dict[str, Any]]:
    given = read_object(item, "a line")
    for key in ("question", "answers"):
        if not isinstance(given.get(key), dict):
            raise InputError(f'"{key}" must be an object: {{"question": {{…}}, "answers": {{…}}}}')
    question = _question(json.dumps(given["question"]))
    parts = [part.id for part in question.parts]
    for name in given["answers"]:
        if name not in parts:
            raise InputError(f"answers: no part is {cited(name)}; the parts are {', '.join(parts)}")
    return question, given["answers"]


@lru_cache(maxsize=256)
def _question(text: str) -> Question:
    """A question that is fit to mark by, though its JSON may have been edited."""
    with at("question"):
        try:
            question = load_question(text)
        except FormatError as error:
            raise InputError(f"{error}; give a whole line of `frontier generate --json`") from error
        parts = {part.id: part for part in question.parts}
        if not parts or len(parts) < len(question.parts):
            raise InputError("it needs at least one part, and a different id for each")
        for name, part in parts.items():
            if name not in question.key:
                raise InputError(f"the key has no answer for the part {cited(name)}")
            if part.weight < 1:
                raise InputError(f"the weight of the part {cited(name)} must be at least 1")
    for name, result in _mark(question, question.key, diagnose=False).parts.items():
        if result.score != 1:
            raise InputError(f"question: its own key is not right for the part {cited(name)}")
    return question


def _mark(question: Question, answers: dict[str, Any], diagnose: bool = True) -> Mark:
    try:
        return mark(question, answers, diagnose)
    except Exception as error:
        # No answer makes the marker raise, but a question whose pieces do not fit can, anywhere.
        raise InputError(
            f"question: its parts, key and graph do not fit together ({error!r:.100})"
        ) from error


def _feedback(note: Note) -> str:
    labels = {"Yours": note.yours, "Right": note.right}
    return " ".join([note.text, *(f"{label}: {text}." for label, text in labels.items() if text)])


def _json(marked: _Marked) -> str:
    parts = {
        name: {
            "score": float(part.score),
            "feedback": " ".join(map(_feedback, part.notes)),
            "notes": [
                {"text": _feedback(note), "lost": float(note.lost), "place": note.place}
                for note in part.notes
            ],
        }
        for name, part in marked.mark.parts.items()
    }
    result = {
        "kind": marked.kind,
        "seed": marked.seed,
        "score": float(marked.mark.score),
        "parts": parts,
        "misconceptions": marked.mark.misconceptions,
    }
    return json.dumps(result, ensure_ascii=False)


def _percent(share: Number) -> str:
    return f"{rounded(100 * share, 1)}%"


def _text(marked: _Marked) -> str:
    result = marked.mark
    title = f"{marked.place.capitalize()} ({marked.kind}, seed {marked.seed})"
    lines = [f"{title}: {_percent(result.score)}"]
    for name, part in result.parts.items():
        lines.append(f"  {name}: {_percent(part.score)}")
        for note in part.notes:
            cost = f"(−{_percent(note.lost)}) " if note.lost else ""
            lines.append(paragraph(cost + _feedback(note), "    - "))
    if result.misconceptions:
        lines.append(f"  Misconceptions: {', '.join(result.misconceptions)}")
    return "\n".join(lines)
