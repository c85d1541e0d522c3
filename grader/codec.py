"""Questions and marks as JSON. Whole numbers are JSON numbers; fractions are strings ("52/5")."""

from functools import cache

from pydantic import TypeAdapter, ValidationError

from grader.marks import Mark
from grader.question import Question


class FormatError(ValueError):
    """The JSON is not a question in a format that this release knows."""


# Building an adapter takes tens of milliseconds, so each waits until it is needed.
@cache
def _questions() -> TypeAdapter[Question]:
    return TypeAdapter(Question)


@cache
def _marks() -> TypeAdapter[Mark]:
    return TypeAdapter(Mark)


def dump_question(question: Question) -> str:
    return _questions().dump_json(question, exclude_none=True).decode()


def load_question(text: str) -> Question:
    try:
        return _questions().validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][:3]))
        raise FormatError(f"{place}: {first['msg']}" if place else first["msg"]) from error


def dump_mark(mark: Mark) -> str:
    return _marks().dump_json(mark).decode()


def load_mark(text: str) -> Mark:
    return _marks().validate_json(text)
