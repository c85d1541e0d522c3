"""The ways in which people type the same answer."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from generators.audit.students.sheet import INFINITIES, Sheet, read, write
from grader.fields import Answer, NumberField, SequenceField, TableField, WordsField

PATHS: dict[str, Callable[[list[str]], str]] = {
    "SAC": "".join,
    "s a c": lambda nodes: " ".join(nodes).lower(),
    "S-A-C": "-".join,
    "S → A → C": " → ".join,
    "S,A,C": ",".join,
}
NUMBERS: dict[str, Callable[[Fraction], str]] = {
    "7.0": lambda number: _decimal(number),
    "7,0": lambda number: _decimal(number).replace(".", ","),
    "14/2": lambda number: f"{2 * number.numerator}/{2 * number.denominator}",
}
TERMS: dict[str, Callable[[str], str]] = {
    "IN CAPITALS": str.upper,
    "without hyphens": lambda term: term.replace("-", " "),
    "with hyphens": lambda term: term.replace(" ", "-"),
    "A star": lambda term: term.replace("*", " star"),
    "with an article": lambda term: f"The {term}.",
    "without “search”": lambda term: term.removesuffix(" search"),
    "with two letters swapped": lambda term: re.sub(
        r"\b([a-z]{2})(\w)(\w)(?=[a-z]{4})", r"\1\3\2", term, count=1
    ),
}
LISTS = {"4,7": ",", "4 7": " "}


def items_of(text: str) -> list[str]:
    """The nodes or numbers of a list, as a key writes them."""
    return re.findall(r"[^\s,-]+", text)


def spelled_number(text: str, spelling: str) -> str:
    return str(INFINITIES[text]) if text in INFINITIES else NUMBERS[spelling](Fraction(read(text)))


def spellings(sheet: Sheet) -> Iterator[tuple[str, dict[str, Answer]]]:
    """Each spelling, with the key's answers to all the parts that it applies to."""
    by_spelling: dict[str, dict[str, Answer]] = {}
    for part in sheet.parts:
        for spelling, answer in _respelled(sheet, part):
            by_spelling.setdefault(spelling, {})[part] = answer
    yield from by_spelling.items()


def _respelled(sheet: Sheet, part: str) -> Iterator[tuple[str, Answer]]:
    key, prompt = sheet.key[part], sheet.parts[part].prompt
    match sheet.parts[part].field, key:
        case NumberField(), str():
            yield from ((spelling, spelled_number(key, spelling)) for spelling in NUMBERS)
            if "round to one or two decimals" in prompt:
                yield from ((f"rounded to {n}", f"{float(read(key)):.{n}f}") for n in (1, 2))
        case WordsField(), str():
            yield from ((spelling, respell(key)) for spelling, respell in TERMS.items())
        case TableField(options=()), dict():
            for spelling in NUMBERS:
                yield spelling, {cell: spelled_number(text, spelling) for cell, text in key.items()}
            if "probability" in prompt:
                yield "37%", {cell: f"{write(100 * read(text))}%" for cell, text in key.items()}
        case SequenceField("numbers"), str():
            yield from ((spelling, comma.join(items_of(key))) for spelling, comma in LISTS.items())
            for spelling in ("7.0", "14/2"):
                yield spelling, ", ".join(spelled_number(item, spelling) for item in items_of(key))
        case SequenceField(), str():
            yield from ((spelling, join(items_of(key))) for spelling, join in PATHS.items())


def _decimal(number: Fraction) -> str:
    return f"{number}.0" if number.denominator == 1 else write(number)
