"""Questions and marks as JSON. Whole numbers are JSON numbers; fractions are strings ("52/5")."""

from functools import cache
from typing import Any

from pydantic_core import SchemaSerializer, SchemaValidator, ValidationError, core_schema

from grader.marks import Mark
from grader.question import Question


class FormatError(ValueError):
    """The JSON is not a question in a format that this release knows."""


# Importing pydantic and building a schema take a tenth of a second, so both wait for a use.
@cache
def _codec(stored: type) -> tuple[SchemaValidator, SchemaSerializer]:
    from pydantic import TypeAdapter

    schema: Any = TypeAdapter(stored).core_schema
    tagged = _tagged(schema, {each["ref"]: each for each in schema.get("definitions", ())})
    return SchemaValidator(tagged), SchemaSerializer(tagged)


def _tagged(schema: Any, named: dict[str, Any]) -> Any:
    """Each union picks its member by `type`, which is four times as fast as trying them all.

    Saying so in the annotations would make every command import pydantic.
    """
    if isinstance(schema, list):
        return [_tagged(item, named) for item in schema]
    if not isinstance(schema, dict):
        return schema
    members = schema["choices"] if schema.get("type") == "union" else []
    classes = [named.get(member.get("schema_ref"), member).get("cls") for member in members]
    if members and all(hasattr(each, "type") for each in classes):
        tags = {c.type: member for c, member in zip(classes, _tagged(members, named), strict=True)}
        return core_schema.tagged_union_schema(tags, "type", ref=schema.get("ref"))
    return {key: _tagged(value, named) for key, value in schema.items()}


def dump_question(question: Question) -> str:
    return _codec(Question)[1].to_json(question, exclude_none=True).decode()


def load_question(text: str) -> Question:
    try:
        question: Question = _codec(Question)[0].validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][:3]))
        raise FormatError(f"{place}: {first['msg']}" if place else first["msg"]) from error
    return question


def dump_mark(mark: Mark) -> str:
    return _codec(Mark)[1].to_json(mark).decode()


def load_mark(text: str) -> Mark:
    mark: Mark = _codec(Mark)[0].validate_json(text)
    return mark
