"""Every step of every proof, tried in each situation of its setting that real searches reach."""

from fractions import Fraction
from itertools import product

import networkx as nx
import pytest

from generators.catalog import generate
from generators.facts import proofs
from grader.marking import mark
from tests.generators.kinds.worlds import WORLDS

K = 2
PYTHON = {"h*(": "true(", "g*(": "least(", "C*": "C", "·": "*", "≤": "<=", " = ": " == "}


def compiled(step):
    text = step.format(n="n", m="m", G="G", k=K)
    for symbol, code in PYTHON.items():
        text = text.replace(symbol, code)
    return compile(text, step, "eval")


def situations(proof, w):
    """The names that a step may use. A node is an entry, (path, g)."""
    weight = K if proof is proofs.WEIGHTED else 1
    h = w.consistent if proof in (proofs.RISING, proofs.SETTLING) else w.admissible
    if proof is proofs.SLIGHTLY_OFF:
        h = {node: min(value, w.true[node] + K) for node, value in w.wild.items()}
    names = {
        "C": w.best,
        "g": lambda e: e[1],
        "h": lambda e: h[e[0][-1]],
        "f": lambda e: e[1] + weight * h[e[0][-1]],
        "true": lambda e: w.true[e[0][-1]],
        "least": lambda e: w.from_start[e[0][-1]],
        "c": lambda a, b: w.graph[a[0][-1]][b[0][-1]]["weight"],
    }
    for taken, waiting in w.search({node: weight * value for node, value in h.items()}).turns:
        (path, g), entries = taken, [taken, *waiting]
        if proof is proofs.RISING:
            for node, arc in w.graph[path[-1]].items():
                yield names | {"n": taken, "m": ((*path, node), g + arc["weight"])}
        elif proof is proofs.SETTLING:
            for n in entries:
                d = nx.shortest_path_length(w.graph, n[0][-1], weight="weight").get(path[-1])
                if d is not None and n[1] + d == w.from_start[path[-1]]:
                    yield names | {"n": n, "m": taken, "d": d}
        else:
            dearer = [entry for entry in entries if entry[1] > w.best]
            for n, goal in product(entries, dearer if proof is proofs.BLOCKING else [taken]):
                if goal[0][-1] == "G" and n[1] + w.true[n[0][-1]] == w.best:
                    yield names | {"n": n, "G": goal}


@pytest.mark.parametrize(
    "name", ["BLOCKING", "RETURNING", "RISING", "SETTLING", "WEIGHTED", "SLIGHTLY_OFF"]
)
def test_true_steps_always_hold_and_false_ones_do_not(name):
    proof = getattr(proofs, name)
    cases = [case for world in WORLDS for case in situations(proof, world)]
    terms = [proof.first, *(link.term for link in proof.links)]
    true = [f"{t} {link.relation} {link.term}" for t, link in zip(terms, proof.links, strict=False)]
    assert len(cases) > 50
    for step in (*true, proof.claim, *proof.false_steps):
        code = compiled(step)
        assert all(eval(code, case) for case in cases) == (step not in proof.false_steps), step


def test_a_false_step_costs_once():
    question = generate("optimality-proof", 0, "hard")
    key, (false, *_) = question.key, question.parts[0].check.false_steps
    step = key["facts"]["1"]
    answers = {"chain": key["chain"].replace(step, false), "facts": key["facts"] | {"1": false}}
    parts = mark(question, answers).parts
    assert parts["chain"].score == 1 - Fraction(1, len(key["chain"].split(", ")))
    assert f"Step {false} need not hold" in parts["chain"].notes[0].text
    assert parts["facts"].score == 1
