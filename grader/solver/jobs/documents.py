"""JSON values one after another, as in JSON Lines, with no digit of a number lost."""

import json
import re
from collections.abc import Iterator
from typing import Any

from grader.solver.jobs.values import InputError, cited

_CONTENT = re.compile(r"[^\s\ufeff]")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged = dict(pairs)
    if len(merged) < len(pairs):
        for key, value in pairs:
            if value != merged[key]:
                raise InputError(f"the key {cited(key)} is given twice with different values")
    return merged


def _number(text: str) -> int | str:
    """Decimals and huge integers stay text, until a reader that knows their place checks them."""
    whole = text.removesuffix(".0")
    return int(whole) if len(whole) < 40 and whole.lstrip("-").isdigit() else text


_DECODER = json.JSONDecoder(parse_float=_number, parse_int=_number, object_pairs_hook=_object)


def read_documents(text: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value in the text, with the line on which it starts."""
    line, start, end = 1, 0, 0
    while content := _CONTENT.search(text, end):
        line += text.count("\n", start, content.start())
        start = content.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(_syntax_error(error, line)) from error
        except RecursionError:
            raise InputError(f"line {line}: the JSON is nested too deeply") from None
        except InputError as error:
            raise InputError(f"line {line}: {error}") from error
        yield line, value


def _syntax_error(error: json.JSONDecodeError, first_line: int) -> str:
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    cause = cause[0].lower() + cause[1:]
    if not error.doc[error.pos :].strip():
        cause = "it ends too early"
    # A line that is cut short is noticed only on the next.
    began = f" in the value that starts on line {first_line}" if error.lineno > first_line else ""
    return f"line {error.lineno}, column {error.colno}: broken JSON{began}: {cause}"
