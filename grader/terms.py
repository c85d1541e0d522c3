"""Telling whether typed words name a term. Spelling is not what is being examined."""

import re
import unicodedata
from collections.abc import Iterable

from grader.edits import edit_distance

Words = tuple[str, ...]

_SMALL_WORDS = {"a", "an", "the", "it", "is", "of"}
# These matter only where they are the whole term.
_GENERIC = {"search", "algorithm", "heuristic", "function", "method", "strategy"}
_GENERIC |= {"searche", "strategie"}  # their plurals, once the s is gone
_MANY = 99
# A word of at least so many letters may have one typing error, or two.
ONE_ERROR, TWO_ERRORS = 6, 10


def words_of(text: str) -> Words:
    """The words that matter, without case, accents, plurals, or British or American endings."""
    text = unicodedata.normalize("NFKD", text.casefold())
    text = text.replace("α", " alpha ").replace("β", " beta ")
    text = re.sub(r"[\u0300-\u036f]|['’]s\b", "", text)
    text = re.sub(r"[\s-]*(?:[*∗⋆★]|\bstar\b)", "star ", text)
    found = re.findall(r"[^\W_]+", text.replace("iz", "is").replace("our", "or"))
    words = [re.sub(r"(?<=\w{3})(?<!s)s$", "", word) for word in found if word not in _SMALL_WORDS]
    return tuple([word for word in words if word not in _GENERIC] or words)


def names_term(text: str, spellings: Iterable[str], rivals: Iterable[str] = ()) -> bool:
    """Several names, as in "consistent (monotone)", must all be right, so hedging earns nothing.

    `rivals` are other terms, which are never taken for typing errors.
    """
    right, wrong = [*map(words_of, spellings)], [*map(words_of, rivals)]

    def fits(piece: str) -> bool:
        typed = words_of(piece)
        errors = min((_errors(typed, words) for words in right), default=_MANY)
        return errors < min((_errors(typed, words) for words in wrong), default=_MANY)

    pieces = [
        piece for piece in re.split(r"[,;/()]|\bor\b|\s[-–—]\s", text.casefold()) if words_of(piece)
    ]
    return bool(pieces) and (fits(text) or all(map(fits, pieces)))


def _errors(typed: Words, meant: Words) -> int:
    if "".join(typed) == "".join(meant):
        return 0
    if len(typed) != len(meant):
        return _MANY
    return min(sum(map(_errors_in_word, typed, meant)), _MANY)


def _errors_in_word(typed: str, meant: str) -> int:
    if typed == meant:
        return 0
    # The start of a word can negate it, and one letter tells IDA* from LPA*.
    if typed[0] != meant[0] or meant.endswith("star") or abs(len(typed) - len(meant)) > 2:
        return _MANY
    errors = edit_distance(typed, meant)
    return errors if errors <= (len(meant) >= ONE_ERROR) + (len(meant) >= TWO_ERRORS) else _MANY
