"""Single values of a job, and the error that says where one is wrong."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import TypeVar

from grader.numbers import Number, exact, show

MAX_NAME = 100
# The bounds keep a number such as 1e999999999 from being worked out in full.
_DIGITS = "[0-9]{1,40}"
_NUMBER = re.compile(
    rf"[+-]?(?:{_DIGITS}/(?=0*[1-9]){_DIGITS}"
    rf"|(?:{_DIGITS}\.?|(?:{_DIGITS})?\.{_DIGITS})(?:[eE][+-]?0?[0-9]{{1,2}})?)"
)
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

Choice = TypeVar("Choice", bound=str)


class InputError(ValueError):
    """Input that cannot be used. The message is one line: the place, then the cause."""


class at:
    """Put a place in front of any error from inside. A class is quicker than `contextmanager`."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self.place and isinstance(error, InputError):
            raise InputError(f"{self.place}: {error}") from error


def cited(value: object) -> str:
    """A piece of the input, short and on one line."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:61])
    return text if len(text) <= 60 else text[:60] + "…"


def some(names: Iterable[str], most: int = 12) -> str:
    listed = list(names)
    rest = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def read_signed(value: object, what: str) -> Number:
    """An exact number: 7, -10.4, 1e3 or 52/5."""
    text = str(value).strip().replace("−", "-") if isinstance(value, str | int | float) else ""
    if not is_number(text):
        size = " of a usable size" if re.fullmatch(r"[-+]?[0-9.]+([eE][-+]?[0-9]+)?", text) else ""
        raise InputError(f"{what} must be a finite number{size}, not {cited(value)}")
    return int(text) if text.isdigit() else exact(text)


def read_amount(value: object, what: str) -> Number:
    """An exact number that is not negative."""
    amount = read_signed(value, what)
    if amount < 0:
        raise InputError(f"{what} is negative ({show(amount)})")
    return amount


def read_flag(value: object, what: str) -> bool:
    text = str(value).strip().casefold() if isinstance(value, str | int) else ""
    if text not in _FLAGS:
        raise InputError(f"{what} must be true or false, not {cited(value)}")
    return _FLAGS[text]


def read_name(value: object) -> str:
    """A node's name. A number stands for its digits, because JSON's keys can only be text."""
    text = " ".join(str(value).split()) if type(value) in (str, int) else ""
    if not text or not text.isprintable() or len(text) > MAX_NAME:
        raise InputError(f"a node's name is 1 to {MAX_NAME} visible characters, not {cited(value)}")
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """What is left of a keyword without its case and punctuation, so that A* is astar."""
    return re.sub(r"[\W_]", "", text.casefold().replace("*", "star"))


def read_choice(value: object, choices: Collection[Choice], what: str) -> Choice:
    spelled = {folded(choice): choice for choice in choices}
    text = folded(value) if isinstance(value, str) else ""
    if text in spelled:
        return spelled[text]
    close = get_close_matches(text[:MAX_NAME], spelled, 1, 0.75)
    guess = f" (did you mean {spelled[close[0]]}?)" if close else ""
    raise InputError(f"unknown {what} {cited(value)}{guess}; choose from {', '.join(choices)}")
