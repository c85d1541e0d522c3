"""Reading a story for its states, actions, goal test and cost."""

import re
from collections.abc import Callable
from math import prod
from typing import NamedTuple

from generators.audit.students.sheet import PLAIN, Pen, Sheet, Skill
from grader.content import Bullets


class Clue(NamedTuple):
    matters: str  # words that show that a state needs it
    acts: str  # words that show that it takes an action of its own
    variable: str  # words of its option, among the variables and among the actions
    action: str
    values: Callable[[list[int]], int]  # from the numbers in its sentence


CLUES = (
    Clue("must bring", "told to", "picked up", "Pick up", lambda n: 2 ** n[0]),
    Clue("way of its last|way that it faces", "90°", "faces", "Turn", lambda n: 4),
    Clue("each move needs", "told to", "battery", "Recharge", lambda n: n[1] - n[0] + 1),
    Clue("block the way", "told to", "are open", "Press", lambda n: 2 ** n[0]),
    Clue("never share", "may wait", r"Where the .* is$", "Wait", lambda n: n[0]),
)
AIMS = {"commands": "^1,", "as early": "The time", "little noise": "The noise"}


def _formulate(sheet: Sheet, pen: Pen) -> None:
    def option(part: str, pattern: str) -> str:
        (found,) = (o.id for o in sheet.options(part) if re.search(pattern, o.label))
        return found

    lines = sheet.blocks(Bullets)[0].items
    told = {clue: line for clue in CLUES for line in lines if re.search(clue.matters, line)}
    ticked = pen.ticks("state", (option("state", clue.variable) for clue in told))
    pen.ticks("actions", (option("actions", c.action) for c in told if c.acts in told[c]))
    rows, columns, walls = _numbers(sheet.text)
    counts = [rows * columns - walls]
    counts += [c.values(_numbers(told[c])) for c in told if option("state", c.variable) in ticked]
    pen.number("count", (sum if pen.believes("adds-state-counts") else prod)(counts))
    test = r"with every \w+$" if CLUES[0] in told else "^(?!.*(with every|cheapest))"
    pen.put("goal_test", option("goal_test", test))
    pen.put("step_cost", next(option("step_cost", AIMS[aim]) for aim in AIMS if aim in sheet.text))


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("state", "actions", "goal_test"),
        _formulate,
        lambda sheet: {"adds-state-counts": PLAIN},
    ),
)
