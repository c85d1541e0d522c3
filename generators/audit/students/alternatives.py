"""Students who are right, and write something other than the key."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from generators.audit.students import work
from generators.audit.students.best_first import hand_search, has_trace
from generators.audit.students.estimates import asks_for_fewest_changes, fewest_change_repairs
from generators.audit.students.refuting import other_fillings
from generators.audit.students.searching import Entry, HandSearch, write_frontier
from generators.audit.students.sheet import Method, Sheet, read, write, write_path
from generators.audit.students.spellings import PATHS, items_of, spelled_number, spellings
from grader.fields import Answer, SelectionField, SequenceField, TableField
from grader.solver.rules import Ties

Alternative = tuple[str, dict[str, Answer]]
Rows = list[dict[str, str]]

TIE_RULES: tuple[Ties, ...] = ("alphabetical", "alphabetical-last", "fifo", "lifo")
ENTRIES: dict[str, Callable[[Entry], str]] = {
    "{} 5": lambda e: f" {write(e.value)}",
    "{}:5": lambda e: f":{write(e.value)}",
    "{}(5)": lambda e: f"({write(e.value)})",
    "{}=2+3=5": lambda e: f"={write(g := min(e.g, e.value))}+{write(e.value - g)}={write(e.value)}",
    "{} 5.0": lambda e: f" {spelled_number(write(e.value), '7.0')}",
    "{} 10/2": lambda e: f" {spelled_number(write(e.value), '14/2')}",
}


def alternatives(sheet: Sheet) -> Iterator[Alternative]:
    """Each is named, and holds the parts in which it departs from the key."""
    yield from other_answers(sheet)
    yield from ((f"spelled {spelling}", answers) for spelling, answers in spellings(sheet))
    for part in sheet.parts:
        yield from ((name, {part: answer}) for name, answer in _rearranged(sheet, part))
    if sheet.algorithm and sheet.rules.ties == "any":
        free = [work(replace(sheet, rules=replace(sheet.rules, ties=ties))) for ties in TIE_RULES]
        free.append(work(sheet, Method("wrong-tie-break")))
        first = work(sheet)
        yield from (("a free tie", answers) for answers in free if answers != first)
    if has_trace(sheet):
        for name, rows in _traces(hand_search(sheet)):
            yield name, {"trace": rows}


def other_answers(sheet: Sheet) -> Iterator[Alternative]:
    """Every answer to a part that asks only for a property."""
    if asks_for_fewest_changes(sheet):
        for h in fewest_change_repairs(sheet.graph):
            yield "another least repair", {"h": {node: write(value) for node, value in h.items()}}
    if sheet.asks("filling"):
        yield from (("another counterexample", answers) for answers in other_fillings(sheet))
    if sheet.asks("cheaper", "cost"):
        for path in sheet.graph.solutions:
            if sheet.graph.cost(path) < read(sheet.key["cost"]):
                yield "another cheaper path", {"cheaper": write_path(path)}


def _rearranged(sheet: Sheet, part: str) -> Iterator[tuple[str, Answer]]:
    key = sheet.key[part]
    match sheet.parts[part].field, key:
        case SelectionField(), list() if len(key) > 1:
            yield "ticks in another order", key[::-1]
        case SequenceField("numbers"), str() if "any order" in sheet.parts[part].prompt:
            yield "a list in another order", ", ".join(items_of(key)[::-1])
        case SequenceField("nodes"), str() if "leave out the goal" in sheet.parts[part].prompt:
            yield "an order without its goal", ", ".join(items_of(key)[:-1])
        case SequenceField("nodes"), str() if sheet.algorithm == "iddfs":
            yield "an order without its goal", ", ".join(n for n in items_of(key) if n[0] != "G")
        case SequenceField("nodes"), str() if sheet.algorithm and len(sheet.graph.goals) == 1:
            yield "an order with its goal", f"{key}, {sheet.graph.goals[0]}"
        case TableField(cells), dict() if any(cell.default for cell in cells):
            kept = {cell.id: "" for cell in cells if cell.default == key[cell.id]}
            yield "unchanged boxes left empty", key | kept


def _traces(search: HandSearch) -> Iterator[tuple[str, Rows]]:
    def rewritten(frontier: Callable[[list[Entry], list[Entry]], str]) -> Rows:
        return [
            text | {"frontier": frontier(row.frontier, row.dead)} if row.frontier else text
            for row, text in zip(search.rows, search.written(), strict=True)
        ]

    yield "frontiers in another order", rewritten(lambda live, _: write_frontier(live[::-1]))
    if any(row.dead for row in search.rows) and search.algorithm != "beam":
        yield "dead entries kept", rewritten(lambda live, dead: write_frontier(live + dead))
    yield "bare states", _with_bare_states(search)
    for (path_name, join), (entry_name, value) in product(PATHS.items(), ENTRIES.items()):
        # Each spelling of a path is tried with one of an entry, and the other way round.
        if path_name == "SAC" or entry_name == "{} 5":
            rows = search.written()
            for text, row in zip(rows, search.rows, strict=True):
                text["take"] = join(list(row.take.path))
                if row.frontier:
                    text["frontier"] = ", ".join(
                        join(list(e.path)) + value(e) for e in row.frontier
                    )
            yield f"spelled {entry_name.format(path_name)}", rows


def _with_bare_states(search: HandSearch) -> Rows:
    """Only the last node of a path, wherever no other path in sight ends there."""
    rows = search.written()
    before: list[Entry] = []
    for text, row in zip(rows, search.rows, strict=True):
        in_sight = [entry.node for entry in before]
        if in_sight.count(row.take.node) == 1:
            text["take"] = row.take.node
        in_sight += search.graph.children[row.take.node]
        if row.frontier:
            text["frontier"] = write_frontier(
                [
                    e._replace(path=(e.node,)) if in_sight.count(e.node) == 1 else e
                    for e in row.frontier
                ]
            )
        before = row.frontier or []
    return rows
