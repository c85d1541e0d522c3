"""Tasks about heuristics made from others: combinations of two, and one times a weight."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product

from generators.audit.students.sheet import PLAIN, Forms, Pen, Sheet, Skill, Value, read

NUMBER = r"\d+(?:\.\d+)?"
_SYMBOLS = {"h₁": "a", "h₂": "b", "·": "*", "−": "-"}
_OPERATORS: dict[type, Callable[[Value, Value], Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: Fraction(a) / Fraction(b),
}
_FUNCTIONS: dict[str, Callable[..., Value]] = {"max": max, "min": min, "abs": abs}
_TRUSTING = re.compile(r"always returns a cheapest|is admissible on every|is always consistent")


@cache
def _parse(formula: str) -> ast.expr:
    for printed, plain in _SYMBOLS.items():
        formula = formula.replace(printed, plain)
    return ast.parse(re.sub(r"\|(.*)\|", r"abs(\1)", formula), mode="eval").body


def _evaluate(term: ast.expr, a: Value, b: Value) -> Value:
    match term:
        case ast.Name(name):
            return {"a": a, "b": b}[name]
        case ast.Constant(number):
            return read(number)
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_evaluate(left, a, b), _evaluate(right, a, b))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*(_evaluate(argument, a, b) for argument in arguments))
    raise ValueError(f"cannot work out {ast.unparse(term)}")


@cache
def _is_always_admissible(formula: str) -> bool:
    """Try every pair of admissible values under a true cost of 10."""
    return all(_evaluate(_parse(formula), a, b) <= 10 for a, b in product(range(11), repeat=2))


def _combine(sheet: Sheet, pen: Pen) -> None:
    known = {name: sheet.heuristic(name) for name in ("h₁", "h₂")}
    h1, h2 = known.values()
    formulas = {option.id: option.label for option in sheet.options("here")}
    for part, formula in formulas.items():
        values = {node: _evaluate(_parse(formula), h1[node], h2[node]) for node in h1}
        known[formula] = pen.table(part, values) if sheet.asks(part) else values

    true = {node: sheet.graph.true_cost(node) for node in h1}
    trusted = {"h₁ + h₂"} if pen.believes("sum-is-admissible") else set()
    unchecked = trusted if pen.method.form == "without checking" else set()
    too_high = {f for f, h in known.items() if any(h[node] > true[node] for node in h)}
    pen.ticks("here", (part for part, f in formulas.items() if f in too_high - unchecked))
    pen.ticks(
        "always", (part for part, f in formulas.items() if f in trusted or _is_always_admissible(f))
    )
    verdicts = {}
    for cell, label in sheet.cells("dominance").items():
        first, second = (known[name] for name in label.split(" against "))
        above = all(first[node] >= second[node] for node in first)
        below = all(first[node] <= second[node] for node in first)
        verdicts[cell] = "first" if above else "second" if below else "neither"
    pen.put("dominance", verdicts)


def _sum_misconceptions(sheet: Sheet) -> Forms:
    h1, h2 = sheet.heuristic("h₁"), sheet.heuristic("h₂")
    fails = any(h1[node] + h2[node] > sheet.graph.true_cost(node) for node in h1)
    return {"sum-is-admissible": ("without checking", "against own table") if fails else PLAIN}


def _weighted(sheet: Sheet, pen: Pen) -> None:
    graph, prompt = sheet.graph, sheet.parts["bound"].prompt
    weight = read(re.findall(rf"w = ({NUMBER})", sheet.text)[0])
    trusting, throughout = pen.believes("inflated-stays-optimal"), bool(pen.method.form)
    nodes = [] if throughout else [option.id for option in sheet.options("overestimates")]
    pen.ticks("overestimates", (n for n in nodes if weight * graph.h[n] > graph.true_cost(n)))
    cost = Fraction(re.findall(rf"costs ({NUMBER})", prompt)[0])
    factor = 1 if trusting else weight
    pen.number("bound", cost * factor if "upper bound" in prompt else cost / factor)
    for option in sheet.options("claim") if throughout else ():
        if _TRUSTING.search(option.label):
            pen.put("claim", option.id)


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("here", "always", "dominance"),
        _combine,
        _sum_misconceptions,
    ),
    Skill(
        lambda sheet: sheet.asks("overestimates", "bound", "claim"),
        _weighted,
        lambda sheet: {"inflated-stays-optimal": (*PLAIN, "in every part")},
    ),
)
