"""Students who know nothing, and try for credit all the same."""

from collections.abc import Iterator
from itertools import islice

from generators.audit.students.best_first import hand_search, has_trace
from generators.audit.students.searching import write_frontier
from generators.audit.students.sheet import Sheet, write_path
from grader.fields import (
    NONE,
    Answer,
    ChoiceField,
    NumberField,
    SelectionField,
    SequenceField,
    TableField,
    TraceField,
    WordsField,
)

JUNK = "qq ?? zz"
OTHER_TERM = "backjumping"
REPEATS = 12
MOST_PATHS = 25
SAME_NUMBERS = ("0", "1", "2", "3", "4", "5", "0.5")


def junk(sheet: Sheet) -> dict[str, dict[str, Answer]]:
    """Each trick, with its answers to all the parts that it can be tried on."""
    tricks: dict[str, dict[str, Answer]] = {}
    for part in sheet.parts:
        for name, answer in _tricks(sheet, part):
            tricks.setdefault(name, {})[part] = answer
    if has_trace(sheet):
        tricks |= {name: {"trace": rows} for name, rows in _padded_traces(sheet)}
    return tricks


def same_number(sheet: Sheet, number: str) -> dict[str, Answer]:
    """One number in each box of every table of numbers."""
    tables = (part for part in sheet.parts if sheet.cells(part) and not sheet.options(part))
    return {part: dict.fromkeys(sheet.cells(part), number) for part in tables}


def jumps(sheet: Sheet) -> Iterator[tuple[str, list[dict[str, str]]]]:
    """The right first row, and then the goal, by the path that the search finds if there is one."""
    if not has_trace(sheet):
        return
    search = hand_search(sheet)
    first, graph = search.written()[0], sheet.graph
    for path in [search.goal.path] if search.goal else graph.solutions[:1]:
        last = {"take": write_path(path), "frontier": ""}
        yield "to the goal", [first, last]
        planted = f"{first['frontier']}, {search.entry(path, graph.cost(path))}"
        yield "to a goal put in the first row", [first | {"frontier": planted}, last]
    if not search.goal:
        yield "to an empty frontier", [first, search.written()[1] | {"frontier": "empty"}]


def _tricks(sheet: Sheet, part: str) -> Iterator[tuple[str, Answer]]:
    ids = [option.id for option in sheet.options(part)]
    integers = ", ".join(map(str, range(60)))
    match sheet.parts[part].field:
        case NumberField():
            yield "junk", JUNK
            yield "every integer", integers
        case WordsField():
            yield "junk", JUNK
            yield "hedging", f"{sheet.key[part]} or {OTHER_TERM}"
        case ChoiceField():
            yield "junk", JUNK
            yield "ticking everything", ids
        case SelectionField():
            yield "junk", [JUNK]
            yield "ticking everything", ids
            yield "ticking everything and none", [*ids, NONE]
        case SequenceField("numbers"):
            yield "junk", JUNK
            yield "every integer", integers
            yield "every integer to 25", ", ".join(map(str, range(1, 26)))
        case SequenceField(names=names):
            yield "junk", JUNK
            yield "every node, three times", ", ".join(names * 3)
            yield "the start, repeated", ", ".join(names[:1] * REPEATS)
        case TableField(cells):
            yield "junk", {cell.id: JUNK for cell in cells}
            yield "empty boxes", {cell.id: "" for cell in cells}
            if any(cell.default for cell in cells):
                yield "an all-zero repair", {cell.id: "0" for cell in cells}
                yield "an untouched repair", {cell.id: cell.default for cell in cells}
        case TraceField(names, start):
            yield "junk", [{"take": JUNK, "frontier": JUNK}] * REPEATS
            yield "the start, repeated", [{"take": start, "frontier": ""}] * REPEATS
            everything = ", ".join(f"{name} 1" for name in names)
            yield "every node in every row", [{"take": n, "frontier": everything} for n in names]


def _padded_traces(sheet: Sheet) -> Iterator[tuple[str, list[dict[str, str]]]]:
    search, graph = hand_search(sheet), sheet.graph
    yield "the first row, repeated", search.written()[:1] * REPEATS
    paths = sorted(islice(graph.paths((graph.start,)), MOST_PATHS), key=len)
    entries = [search.entry(path, graph.cost(path)) for path in paths]
    yield (
        "every path in every row",
        [{"take": write_path(path), "frontier": write_frontier(entries[1:])} for path in paths],
    )
    yield (
        "every path, taken in turn",
        [
            {"take": write_path(path), "frontier": write_frontier(entries[place:])}
            for place, path in enumerate(paths, 1)
        ],
    )
