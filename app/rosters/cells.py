"""What a cell says, without the marks that spreadsheets, keyboards and LMSs leave on it."""

import re
import unicodedata

_COLOUR_OR_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_NOTHING = re.compile(r"[-–—_?]+|#?n/a|#(ref!|value!|name\?|div/0!|null!|num!)", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:[^<@]*<|mailto:)?([^\s@,;:<>]+@[\w-]+(?:\.[\w-]+)+)>?[,;]?")
_WITH_POINT = re.compile(r"(\d+)\.0")
SCIENTIFIC = re.compile(r"\d[.,]\d+E\+?\d+|\dE\+\d+", re.IGNORECASE)


def text(cell: str) -> str:
    tidy = _SPACE.sub(" ", _COLOUR_OR_INVISIBLE.sub("", cell)).strip()
    if tidy.startswith('="') and tidy.endswith('"'):  # keeps a spreadsheet from rewriting it
        tidy = tidy[2:-1]
    return "" if _NOTHING.fullmatch(tidy) else unicodedata.normalize("NFC", tidy)


def identifier(value: str) -> str:
    """A number or a username. Brightspace puts # before both, and data tools put .0 after."""
    bare = unicodedata.normalize("NFKC", value).removeprefix("#")
    return whole[1] if (whole := _WITH_POINT.fullmatch(bare)) else bare


def address(value: str) -> str | None:
    """The email address, if the value is one, perhaps as a mail program writes it."""
    found = _ADDRESS.fullmatch(unicodedata.normalize("NFKC", value).lower().replace("’", "'"))
    return found[1] if found else None


def word(value: str) -> str:
    """A heading or a keyword, whatever its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", value.casefold())))


def words(listed: str) -> list[str]:
    return [word(each) for each in listed.split(",")]


def cited(value: str) -> str:
    return f"“{value[:60]}{'…' * (len(value) > 60)}”"
