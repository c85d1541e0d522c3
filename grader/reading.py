"""Reading answers as people type them. Nothing here knows a key, and nothing here raises."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from grader.fields import (
    NONE,
    ChoiceField,
    Field,
    NumberField,
    Option,
    SelectionField,
    SequenceField,
    TableField,
    TraceField,
    WordsField,
)
from grader.numbers import INFINITY, Extended, Number, exact
from grader.solver.problem import Path

# Far above any real answer. Longer text is unreadable, and rows past the limit are not marked.
MAX_TEXT = 1000
MAX_ROWS = 60

_SCALAR = str, int, float
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"⁄": "/", "÷": "/", "×": "*", "·": "*"})
_DECIMAL = r"(?:[0-9]{1,15}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})(?![0-9])"
_POWER = rf"({_DECIMAL}(?:e-?[0-9]{{1,2}})?)(?:\s*\^\s*([0-9]{{1,2}}))?"
_FACTOR = re.compile(rf"([*/]?)\s*{_POWER}")
_TERM = re.compile(rf"(?P<minus>-?)\s*{_POWER}(?:\s*[*/]\s*{_POWER}){{0,7}}\s*(?P<percent>%?)")
_UNIT = re.compile(r"(?<=[0-9])\s*(?:km|states?|nodes?|moves?|steps?)$")
_LARGEST = 10**120
_INFINITE = re.compile(r"(?:\+|([-−]|minus))?\s*(?:∞|oo|inf|infty|infinity|infinite)")
_NOTHING = re.compile(r"[\W_]*(none|empty|nothing|nil|ø)?[\W_]*", re.IGNORECASE)
_WORKING = re.compile(rf"\bg\s*=\s*{_DECIMAL}[\s,]*h\s*=\s*{_DECIMAL}(?:\s*,(?=\s*f\s*=))?")
# Labels of a value that would be read as nodes. A small g or d after a capital is no node.
_LABELS = {
    "g": re.compile(r"(?:(?<=[A-Z])|(?<=[A-Z][0-9]))[\s(\[,:]+g(?=\s*[=:])"),
    "depth": re.compile(r"(?i:\bdepth)|(?:(?<=[A-Z])|(?<=[A-Z][0-9]))[\s(\[,:]+d(?=\s*[=:])"),
}
_ARROWS = r"\s\-<>=→⇒⟶➔↔"
_BRACKETS = r"()\[\]{}⟨⟩\"'"


def text_of(answer: object) -> str:
    """One typed string. Scripts may also give a number, or a list for a sequence."""
    if isinstance(answer, list):
        answer = ", ".join(str(item) for item in answer if isinstance(item, _SCALAR))
    if not isinstance(answer, _SCALAR):
        return ""
    text = str(answer).strip()
    if len(text) > MAX_TEXT:
        return text[:40] + "… (too long)"
    if text.isascii():
        return text
    # Lone surrogates could not be stored or printed in feedback.
    text = text.encode(errors="replace").decode()
    # Normalising alone would turn 2½ into 21/2, and 2² into 22.
    text = re.sub("([¹²³⁰-⁹]+)", r"^\1", re.sub("(?=[¼½¾⅓⅔])", " ", text))
    return unicodedata.normalize("NFKC", text).translate(_DASHES).strip()


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 60 else f"“{text[:60]}…”"


def read_grouped(text: str) -> int | None:
    """A whole number in groups of three digits: 2,000 or 2 000."""
    grouped = re.fullmatch(r"[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,4}", text.split("=")[-1].strip())
    return int(re.sub("[, ]", "", grouped.group())) if grouped else None


def read_number(text: str) -> Extended | None:
    """7, 7.0, 7,0, 14/2, 37%, 2+5, 2*3^2, f = 2+5 = 7, ≤ 7, 7 km, ∞ or -inf."""
    if text.isascii() and text.isdigit() and len(text) <= 15:
        return int(text)
    return _work_out(text)


# An answer is read once for its mark, and again for each trap and each part that follows from it.
@lru_cache(maxsize=1024)
def _work_out(text: str) -> Extended | None:
    text = _UNIT.sub("", re.split("[=≈~≤≥]", text.casefold())[-1].strip().removesuffix("."))
    # One comma alone may be a decimal sign.
    if text.count(",") != 1 and (grouped := read_grouped(text)):
        return grouped
    text = text.replace(",", ".")
    if infinite := _INFINITE.fullmatch(text):
        return -INFINITY if infinite[1] else INFINITY
    text = re.sub(r"^([0-9]+) +(?=[0-9]+/[0-9]+$)", r"\1+", text)  # 2 1/2
    total: Number = 0
    for term in text.removeprefix("+").split("+"):
        match = _TERM.fullmatch(term.strip())
        if not match or (value := _product(term)) is None:
            return None
        total += (-value if match["minus"] else value) * (
            Fraction(1, 100) if match["percent"] else 1
        )
        if max(abs(total.numerator), total.denominator) > _LARGEST:
            return None
    return total if isinstance(total, int) else exact(total)


def _product(term: str) -> Number | None:
    value: Number = 1
    for operator, base, exponent in _FACTOR.findall(term):
        factor = (int(base) if base.isdigit() else Fraction(base)) ** int(exponent or 1)
        if operator == "/" and not factor:
            return None
        value = Fraction(value, factor) if operator == "/" else value * factor
    return value


@lru_cache(maxsize=256)
def read_numbers(text: str) -> tuple[list[Extended], list[str]]:
    """The numbers of a list, and the pieces that are not numbers. The result is shared.

    A comma always separates.
    """
    text = re.sub(r"\s*([+=/])\s*", r"\1", re.sub(r"-+>|=>|\band\b|\bthen\b", ",", text))
    # A number may come with the path that it belongs to, as in "S-A 7" or "A: 7".
    text = re.sub(r"\b(?:[A-Z][0-9]?[-→]?)+(?=[\s:(=]+[0-9])", ",", text)
    # Bounds and f-values are never negative, so a dash between them is a separator too.
    pieces = re.split(rf"(?:[\s,;:<>→⇒|{_BRACKETS}]|(?<=[0-9\s])-)+", text)
    read = [(piece, read_number(piece)) for piece in pieces if piece]
    return [n for _, n in read if n is not None], [piece for piece, n in read if n is None]


@lru_cache(maxsize=256)
def _spelling(names: tuple[str, ...]) -> tuple[str, dict[str, str]]:
    """A pattern for any of the names in lower case, the longest first, and their true spelling."""
    spelled = {name.casefold(): name for name in names}
    return "|".join(map(re.escape, sorted(spelled, key=len, reverse=True))), spelled


@lru_cache(maxsize=256)
def read_path(text: str, names: tuple[str, ...]) -> Path | None:
    """SAC, s a c, S-A-C, S → A → C or S,A,C."""
    name, spelled = _spelling(names)
    text = re.sub(r"\b(to|then)\b", " ", text.casefold())
    if not re.fullmatch(rf"(?:{name}|[{_ARROWS}{_BRACKETS},;.:/_])*+", text):
        return None
    return tuple(spelled[found] for found in re.findall(name, text)) or None


def read_ends_of_paths(text: str, names: tuple[str, ...], start: str) -> Path | None:
    """An order of visits written as a trace takes it: S, S-A, S-A-C, S-B is S, A, C, B."""
    pieces = re.split(r"[,;]" if re.search("[,;]", text) else r"\s+", text.strip(" .,;"))
    paths = [read_path(piece, names) or () for piece in pieces]
    known = {(), (start,), *paths}
    is_tree = all(path[:1] == (start,) and path[:-1] in known for path in paths)
    return tuple(path[-1] for path in paths) if is_tree and len(paths) > 1 else None


class Written(NamedTuple):
    """An entry as a student wrote it. Its path may be only the end of the one that is meant."""

    path: Path
    value: Number | None = None


@dataclass
class Frontier:
    entries: list[Written] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


@lru_cache(maxsize=256)
def _entry_pattern(trace: TraceField) -> re.Pattern[str]:
    """One entry or, failing that, whatever stands there up to a separator or a value."""
    name, spelled = _spelling(trace.names)
    start = re.escape(trace.start.casefold())
    filler = rf"[{_ARROWS}{_BRACKETS}:/_]*+"
    label = "|".join(word for word in ("f", "h", "cost") if word not in spelled)
    with_commas = rf"{start}(?:\s*,\s*(?!{start})(?:{name}))++"
    path = rf"{with_commas}|(?:{name})(?:[{_ARROWS}_]*+(?:{name}))*+"
    # Of several values, as in "5 (2+3)", the last one counts.
    value = rf"{filler}(?:{label})?{filler}(?P<value>{_DECIMAL}(?:\s*[+=/]\s*{_DECIMAL})*+)"
    return re.compile(
        rf"(?P<path>{path})(?:(?:{filler},)?(?:{value})++\.?|{filler}(?=[,;|]|$))"
        rf"|(?P<junk>(?=[^,;|{_ARROWS}{_BRACKETS}])[^,;|0-9]*[0-9.]*\)?)"
    )


def _blanks(found: re.Match[str]) -> str:
    return " " * len(found.group())


def _without_labels(folded: str, typed: str, letter: str) -> str:
    """For an instructor's own names. The f of "S-A f=5" is a label, even if there is a node F."""
    if not re.search("[A-Z-]", typed):  # "s a f=5" may well be a path
        return folded
    return re.sub(
        rf"(?<=\w)([\s(\[,:]+){letter}(?=\s*[=:])",
        lambda found: f"{found[1]} " if typed[: found.end()].endswith(letter) else found[0],
        folded,
    )


# Each save reads every row twice, and most rows are as they were in the last one.
@lru_cache(maxsize=4096)
def read_frontier(text: str, trace: TraceField) -> Frontier:
    """Entries such as SAC 5, S-A-C: 5, SAC(5), S,A,C 5 or SAC=2+3=5. The result is shared."""
    frontier = Frontier()
    if _NOTHING.fullmatch(text):
        return frontier
    name, spelled = _spelling(trace.names)
    label = _LABELS.get(trace.value_name)
    folded = label.sub(_blanks, text) if label else text
    folded = folded.casefold().replace("\n", ";")
    if "=" in folded and re.search(r"\bf\s*=", folded):
        # Working such as "g=2, h=3, f=5" is blanked out, or its g would be read as the goal.
        folded = _WORKING.sub(_blanks, folded)
    if "F" in trace.names or not all(map(str.isupper, trace.names)):
        folded = _without_labels(folded, text, trace.value_name[0])
    names_in = re.compile(name).findall
    for found in _entry_pattern(trace).finditer(folded):
        if found["junk"]:
            as_typed = text if len(text) == len(folded) else folded
            frontier.unreadable.append(as_typed[found.start() : found.end()].strip())
        else:
            path = tuple(map(spelled.__getitem__, names_in(found["path"])))
            value = read_number(found["value"] or "")
            frontier.entries.append(Written(path, None if isinstance(value, float) else value))
    return frontier


def read_take(text: str, trace: TraceField) -> Written | None:
    """The one entry in a row's first cell, with or without its value."""
    read = read_frontier(text, trace)
    return read.entries[0] if len(read.entries) == 1 and not read.unreadable else None


def read_rows(answer: object) -> list[tuple[int, str, str]]:
    """The rows of a trace that are not empty: their numbers from 1, and their two cells."""
    rows = answer[:MAX_ROWS] if isinstance(answer, list) else []
    cells = [
        (number, text_of(row.get("take")), text_of(row.get("frontier")))
        for number, row in enumerate(rows, 1)
        if isinstance(row, dict)
    ]
    return [row for row in cells if row[1] or row[2]]


def read_cells(answer: object, table: TableField) -> dict[str, str]:
    """The text of each of the table's cells, empty where nothing was typed."""
    given = answer if isinstance(answer, dict) else {}
    typed = {str(name).strip().casefold(): value for name, value in given.items()}
    return {cell.id: text_of(typed.get(cell.id.casefold())) for cell in table.cells}


def _bare(text: str) -> str:
    return re.sub(rf"[{_ARROWS},]", "", text.casefold())


def read_option(text: str, options: tuple[Option, ...]) -> str | None:
    """The id of the option that the text names, by its id or by its label."""
    if text in [option.id for option in options]:
        return text
    if not options:
        return None
    bare = _bare(text)
    by_id = [option.id for option in options if _bare(option.id) == bare]
    by_label = [option.id for option in options if _bare(text_of(option.label)) == bare]
    named = by_id or by_label
    return named[0] if len(named) == 1 else None


def read_selection(answer: object, selection: SelectionField) -> tuple[set[str], list[str]]:
    """The ticked options (NONE among them, if it is ticked), and the pieces that name none."""
    if answer == []:
        return {NONE}, []
    listed = answer[:MAX_ROWS] if isinstance(answer, list) else re.split("[,;\n]", text_of(answer))
    options = selection.options
    ticked, unreadable = set(), []
    for text in filter(None, map(text_of, listed)):
        option = read_option(text, options)
        if option is None and selection.of == "edges":
            backwards = tuple(Option(o.id, " ".join(o.id.split("-")[::-1])) for o in options)
            option = read_option(text, backwards)
        words = [read_option(word, options) for word in text.split()]
        if option:
            ticked.add(option)
        elif _NOTHING.fullmatch(text):
            ticked.add(NONE)
        elif all(words):
            ticked.update(filter(None, words))
        else:
            unreadable.append(text)
    return ticked, unreadable


def is_blank(form: Field, answer: object) -> bool:
    match form:
        case SelectionField():
            return not any(read_selection(answer, form))
        case TableField():
            return not any(read_cells(answer, form).values())
        case TraceField():
            return not read_rows(answer)
        case _:
            return not text_of(answer)


def unreadable(form: Field, answer: object) -> Iterator[tuple[str, str]]:
    """Each place that cannot be read, with a message that gives nothing away.

    A place is "" for the whole field, a cell's id, or "3.take" or "3.frontier" for row 3.
    """
    text = text_of(answer)
    match form:
        case NumberField() if text and read_number(text) is None:
            yield "", f"Could not read {quoted(text)} as a number."
        case WordsField() if text and not any(map(str.isalpha, text)):
            yield "", f"Could not read {quoted(text)} as words."
        case SequenceField(of="numbers"):
            if pieces := read_numbers(text)[1]:
                yield "", f"Could not read {quoted(pieces[0])}. Separate numbers with commas."
        case SequenceField(of, names) if text and read_path(text, names) is None:
            noun = "steps" if of == "steps" else "nodes"
            yield "", f"Could not read {quoted(text)}. The {noun} are {', '.join(names)}."
        case ChoiceField(options=options) if text and read_option(text, options) is None:
            yield "", f"{quoted(text)} is not one of the options."
        case SelectionField():
            if pieces := read_selection(answer, form)[1]:
                yield "", f"{quoted(pieces[0])} is not one of the options."
        case TableField():
            inner = ChoiceField(form.options) if form.options else NumberField()
            for place, cell in read_cells(answer, form).items():
                yield from ((place, message) for _, message in unreadable(inner, cell))
        case TraceField():
            nodes = f"The nodes are {', '.join(form.names)}."
            for number, take, frontier in read_rows(answer):
                if take and read_take(take, form) is None:
                    yield f"{number}.take", f"Could not read {quoted(take)} as one path. {nodes}"
                if pieces := read_frontier(frontier, form).unreadable:
                    how = f"Write each entry as a path and its {form.value_name}."
                    yield f"{number}.frontier", f"Could not read {quoted(pieces[0])}. {how} {nodes}"


def describe(form: Field, answer: object) -> str:
    """An answer on one line, with options by their labels."""
    match form:
        case ChoiceField(options=options):
            chosen = read_option(text_of(answer), options)
            typed_text = text_of(answer).replace("-∞", "−∞")
            return next((o.label for o in options if o.id == chosen), typed_text)
        case SelectionField(options=options):
            ticked, pieces = read_selection(answer, form)
            labels = [option.label for option in options if option.id in ticked]
            return ", ".join([*labels, *pieces, *(ticked & {NONE})])
        case TableField(cells=cells, options=options):
            typed, inner = read_cells(answer, form), ChoiceField(options)
            return ", ".join(f"{c.name}: {describe(inner, typed[c.id]) or '–'}" for c in cells)
        case TraceField():
            return "; ".join(f"{take} ⇒ {frontier}" for _, take, frontier in read_rows(answer))
        case _:
            return text_of(answer)
