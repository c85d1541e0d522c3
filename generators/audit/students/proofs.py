"""Proofs about A*: telling which steps follow, and chaining them."""

import re
from fractions import Fraction

from generators.audit.students.sheet import PLAIN, Forms, Pen, Sheet, Skill

# The steps that this student knows to be sound, each with words of the fact that it rests on.
# A sum is written without spaces, and a weight as W.
SOUND = {
    r"f\((.)\) = g\(\1\)\+W?h\(\1\)|g\((.)\)\+h\(\2\) = f\(\2\)": "definition",
    r"g\(([GTZ])\) = f\(\1\)": "0 at a goal",
    r"f\(.\) ≤ f\(.\)": "least f",
    r"(g\(.\)\+W?h)(\(.\)) ≤ \1\*\2": "admissible",
    r"(g\(.\)\+h)(\(.\)) ≤ \1\*\2\+\d": "overestimates",
    r"(g\(.\))\+h\(.\) ≤ \1\+(c\(., .\)|d)\+h\(.\)": "consistent",
    r"(W?)g\(.\)\+\1h\*\(.\)(\+\d|) = \1C\*\2": "reached along",
    r"g\(.\)\+d\+h\(.\) = g\*\(.\)\+h\(.\)": "reached along",
    r"g\(.\)\+c\(., .\)\+h\((.)\) = g\(\1\)\+h\(\1\)": "one more arc",
    r"g\(.\)\+Wh\*\(.\) ≤ Wg\(.\)\+Wh\*\(.\)": "weight",
    r"C\* < g\(.\)": "not a cheapest",
}


def _prove(sheet: Sheet, pen: Pen) -> None:
    steps = {letter: row["Says"] for letter, row in sheet.rows.items()}
    ((term, last),) = re.findall(r"from (.+) to (.+)\.$", sheet.parts["chain"].prompt)
    weight = re.findall(r"f = g \+ ([\d.]+)·h", sheet.text)
    facts = {}
    for letter, step in steps.items():
        bare = re.sub(r"[\d.]+·", "W", step).replace(" + ", "+")
        for pattern, fact in SOUND.items():
            unfounded = fact == "admissible" and fact not in sheet.text
            unweighted = weight and fact == "definition" and "W" not in bare
            if re.fullmatch(pattern, bare) and not unfounded and not unweighted:
                facts[letter] = fact

    chain: list[str] = []
    while term != last:
        ((letter, term),) = (
            (letter, sides[1])
            for letter in facts
            if (sides := re.split(" [=≤<] ", steps[letter]))[0] == term
        )
        chain.append(letter)
    pen.put("chain", ", ".join(chain))

    def step_for(label: str) -> str:
        at = "".join(re.findall(r", at (.)$", label))
        (letter,) = (s for s in chain if facts[s] in label and (not at or f"f({at})" in steps[s]))
        return letter

    pen.put("facts", {cell: step_for(label) for cell, label in sheet.cells("facts").items()})

    first, *second = map(int, re.findall(r"= (\d+)", sheet.parts["number"].prompt))
    if second:
        pen.number("number", first - second[0])
    elif weight:
        pen.number(
            "number", first * (1 if pen.believes("inflated-stays-optimal") else Fraction(weight[0]))
        )
    else:
        pen.number("number", first + int(re.findall(r"more than (\d)", sheet.text)[0]))


def _misconceptions(sheet: Sheet) -> Forms:
    return {"inflated-stays-optimal": PLAIN} if "Weighted" in sheet.text else {}


SKILLS = (Skill(lambda sheet: sheet.asks("chain", "facts"), _prove, _misconceptions),)
