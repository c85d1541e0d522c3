"""Local search: hill climbing, random restarts and simulated annealing."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count

from generators.audit.students.formulas import NUMBER
from generators.audit.students.sheet import PLAIN, Pen, Sheet, Skill, Value, read, write_path
from grader.figures import LandscapeFigure

Scores = Mapping[str, Value]
Neighbours = Mapping[str, Sequence[str]]


def _climb(start: str, neighbours: Neighbours, scores: Scores, pen: Pen) -> list[str]:
    path = [start]
    while better := [n for n in neighbours[path[-1]] if scores[n] > scores[path[-1]]]:
        hasty = pen.believes("first-not-best-neighbour")
        path.append(better[0] if hasty else max(better, key=scores.__getitem__))
    if pen.believes("climber-backtracks"):
        _climb_on(path, neighbours, scores, goes_back=not pen.method.form)
    return path


def _climb_on(path: list[str], neighbours: Neighbours, scores: Scores, goes_back: bool) -> None:
    """Go on to the best new neighbour, however low, until the summit is reached."""
    trail = list(path)
    while trail and scores[path[-1]] < max(scores.values()):
        if new := [node for node in neighbours[trail[-1]] if node not in path]:
            trail.append(max(new, key=scores.__getitem__))
            path.append(trail[-1])
        else:
            trail = trail[:-1] if goes_back else []


def _hill_climbing(sheet: Sheet, pen: Pen) -> None:
    graph, scores = sheet.graph, sheet.graph.h
    neighbours = {node: list(out) for node, out in graph.children.items()}
    climb = _climb(graph.start, neighbours, scores, pen)
    pen.put("climb", write_path(climb))
    top = scores[climb[-1]]
    level = any(scores[node] == top for node in neighbours[climb[-1]])
    pen.put("stop", "global" if top == max(scores.values()) else "plateau" if level else "local")


def _restarts(sheet: Sheet, pen: Pen) -> None:
    scores = dict(sheet.blocks(LandscapeFigure)[0].scores)
    states = list(scores)
    beside = {s: states[max(i - 1, 0) : i] + states[i + 1 : i + 2] for i, s in enumerate(states)}
    ends = {state: _climb(state, beside, scores, pen)[-1] for state in states}
    starts = pen.ticks("starts", (s for s in states if scores[ends[s]] == max(scores.values())))
    pen.put("climbs", f"{len(states)}/{len(starts)}" if starts else "∞")


def _annealing(sheet: Sheet, pen: Pen) -> None:
    chances: dict[str, Value] = {}
    draws = {}
    for move, row in sheet.rows.items():
        current, proposed, temperature, draws[move] = map(read, row.values())
        worse_by = current - proposed if "maximising" in sheet.text else proposed - current
        if pen.believes("annealing-sign", ""):
            worse_by = -worse_by
        exponent = worse_by if pen.believes("annealing-sign", "no minus") else -worse_by
        chances[move] = round(math.exp(exponent / temperature), 2) if worse_by > 0 else 1
    chances |= pen.table("probabilities", {m: chances[m] for m in sheet.cells("probabilities")})
    pen.put("decisions", {m: "accept" if draws[m] < chances[m] else "reject" for m in draws})


def _cooling(sheet: Sheet, pen: Pen) -> None:
    prompt = sheet.parts["cooling"].prompt
    options = {option.label: option.id for option in sheet.options("cooling")}
    deltas, temperatures, limits, factors = (
        [Fraction(number) for number in re.findall(rf"{words} ({NUMBER})", prompt)]
        for words in ("worse by", "T =", "below", "multiplies T by")
    )
    if factors:
        cooled = (temperatures[0] * factors[0] ** steps for steps in count())
        chances = (math.exp(-deltas[0] / temperature) for temperature in cooled)
        pen.number("cooling", next(k for k, chance in enumerate(chances) if chance < limits[0]))
    elif limits:
        offered = {label: read(label.removeprefix("T = ")) for label in options}
        below = [label for label, t in offered.items() if math.exp(-deltas[0] / t) < limits[0]]
        pen.put("cooling", options[max(below, key=offered.__getitem__)])
    else:
        first, second = (delta / t for delta, t in zip(deltas, temperatures, strict=True))
        word = "More" if second < first else "Less" if second > first else "Just as"
        pen.put("cooling", options[f"{word} likely"])


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("climb", "stop"),
        _hill_climbing,
        lambda sheet: {
            "first-not-best-neighbour": PLAIN,
            "climber-backtracks": ("", "only onwards"),
        },
    ),
    Skill(lambda sheet: sheet.asks("starts", "climbs"), _restarts),
    Skill(
        lambda sheet: sheet.asks("probabilities", "decisions"),
        _annealing,
        lambda sheet: {"annealing-sign": ("", "no minus")},
    ),
    Skill(lambda sheet: sheet.asks("cooling"), _cooling),
)
