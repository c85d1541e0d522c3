"""Tasks that are answered by running a best-first or beam search."""

import re
from dataclasses import replace

from generators.audit.students.searching import ALGORITHMS, HandSearch
from generators.audit.students.sheet import (
    PLAIN,
    RIGHT,
    Forms,
    Method,
    Pen,
    Sheet,
    Skill,
    write_path,
)
from grader.solver.rules import Repeats

WIDEST = 12


def has_trace(sheet: Sheet) -> bool:
    return sheet.asks("trace") and sheet.algorithm in ALGORITHMS


def hand_search(sheet: Sheet, method: Method = RIGHT) -> HandSearch:
    assert sheet.algorithm
    return HandSearch(sheet.graph, sheet.algorithm, sheet.rules, method).run()


def write_up(search: HandSearch, pen: Pen) -> None:
    """The trace, and the parts that are read off it."""
    graph, goal, rows = search.graph, search.goal, search.written()
    pen.put("trace", rows[:-1] if pen.believes("early-goal-test", "no last row") else rows)
    pen.put("found", "yes" if goal else "no")
    if goal:
        order = pen.believes("order-as-path")
        pen.put("path", write_path((*search.expanded, goal.node) if order else goal.path))
        pen.number("cost", graph.cost(goal.path))


def _trace(sheet: Sheet, pen: Pen) -> None:
    search = hand_search(sheet, pen.method)
    write_up(search, pen)
    if sheet.asks("cheaper"):
        pen.put("cheaper", write_path(sheet.graph.solutions[0]))
    if sheet.asks("least_width"):
        for width in range(1, WIDEST):
            rules = replace(sheet.rules, width=width)
            if HandSearch(sheet.graph, "beam", rules, pen.method).run().goal:
                pen.number("least_width", width)
                break


def _trace_misconceptions(sheet: Sheet) -> Forms:
    rules = sheet.rules
    forms: Forms = {
        "early-goal-test": ("", "no last row") if rules.goal_test == "expand" else (),
        "wrong-tie-break": PLAIN if rules.ties != "any" else (),
    }
    if sheet.asks("path"):
        forms["order-as-path"] = PLAIN
    if sheet.algorithm in ("ucs", "astar", "weighted-astar"):
        forms["misses-cheaper-path"] = PLAIN if rules.repeats != "reached" else ()
    if sheet.algorithm == "astar":
        forms |= dict.fromkeys(("ignores-g", "ignores-h", "last-edge-as-g"), PLAIN)
        forms["accumulates-h"] = ("", "without the start")
    if sheet.algorithm in ("greedy", "beam"):
        forms |= {"greedy-by-edge-cost": ("", "writes h"), "greedy-adds-g": PLAIN}
    if sheet.algorithm == "beam":
        forms["revives-pruned"] = PLAIN
        forms["prunes-too-early"] = ("", "in mid-level") if rules.beam == "level" else PLAIN
    return forms


def _both_ways(sheet: Sheet, pen: Pen) -> None:
    """A* with a closed set, then with reopening."""
    versions: tuple[Repeats, ...] = ("closed", "reopen")
    for version in versions:
        # The mildest form of the mistake is never to reopen, and otherwise to do all right.
        mild = pen.believes("misses-cheaper-path", "never reopens")
        rules = replace(sheet.rules, repeats="closed" if mild else version)
        search = HandSearch(sheet.graph, "astar", rules, RIGHT if mild else pen.method).run()
        pen.put(f"{version}_order", ", ".join(search.expanded))
        if search.goal:
            pen.number(f"{version}_cost", search.goal.g)
    enough = "admissible" if pen.believes("admissible-implies-consistent") else "consistent"
    known = {
        "some path|closed set expands no node twice": "nothing",
        "reopening returns a cheapest|no f above": "admissible",
        "closed set returns a cheapest|reopening expands no node twice|lower f": enough,
        "only nodes on cheapest paths": "exact",
    }
    pen.put(
        "needs",
        {
            cell: next(need for words, need in known.items() if re.search(words, claim))
            for cell, claim in sheet.cells("needs").items()
        },
    )


SKILLS = (
    Skill(has_trace, _trace, _trace_misconceptions),
    Skill(
        lambda sheet: sheet.asks("closed_order", "reopen_order"),
        _both_ways,
        lambda sheet: {
            "misses-cheaper-path": ("", "never reopens"),
            "admissible-implies-consistent": PLAIN,
        },
    ),
)
