"""Short names for addresses and commands."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

MAX_NAME = 40


def short_name(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain))[:MAX_NAME].strip("-")


def unused_name(title: str, taken: Container[str], otherwise: str) -> str:
    stem = short_name(title)[: MAX_NAME - 5].strip("-") or otherwise
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)
