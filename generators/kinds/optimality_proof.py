from collections.abc import Iterator
from itertools import pairwise
from random import Random
from string import ascii_uppercase

from generators.facts import proofs
from generators.kind import Kind
from generators.parts import Wrong, named, traps
from generators.sampling import first_good, repeatedly
from grader.checks import NumberCheck, TableCheck
from grader.checks.concepts import InItsPlace, StepsCheck
from grader.content import Table, Text
from grader.fields import Answer, Cell, NumberField, SequenceField, TableField
from grader.numbers import exact, show
from grader.question import Level, Part, Question
from grader.solver.rules import Profile

PROOFS = {
    "easy": (proofs.BLOCKING, proofs.RETURNING),
    "medium": (proofs.BLOCKING, proofs.RETURNING, proofs.RISING, proofs.SETTLING),
    "hard": (proofs.WEIGHTED, proofs.SLIGHTLY_OFF),
}
STEPS_SHOWN = {"easy": 6, "medium": 7, "hard": 8}
NODES = (("n", "m"), ("x", "y"), ("u", "v"), ("p", "q"))
# No step is called G, and no goal is called after a step.
GOALS, LETTERS = "GTZ", ascii_uppercase.replace("G", "").replace("I", "")
MEANINGS = {
    "h*": "h*({n}) is the least cost from {n} to a goal, and C* the least from the start.",
    "h(": "Costs are positive. h is never negative, and is 0 at every goal.",
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    proof, (n, m) = rng.choice(PROOFS[level]), rng.choice(NODES)
    a, b = rng.randrange(10, 31, 2), rng.randint(3, 8)
    k = rng.choice((exact("1.5"), 2, 3) if proof is proofs.WEIGHTED else (2, 3, 4, 5))
    words = {"n": n, "m": m, "G": rng.choice(GOALS), "k": show(k), "a": a, "b": b}

    def fill(text: str) -> str:
        return text.format_map(words)

    terms = proof.first, *(link.term for link in proof.links)
    true = {
        f"{t} {link.relation} {link.term}": link
        for t, link in zip(terms, proof.links, strict=False)
    }
    false = rng.sample(list(proof.false_steps), STEPS_SHOWN[level] - len(true))
    shuffles = repeatedly(lambda: rng.sample([*true, *false], STEPS_SHOWN[level]))
    shown = first_good(shuffles, lambda steps: _is_mixed(steps, list(true)))
    letter = dict(zip(shown, LETTERS, strict=False))
    asked = [step for step, link in true.items() if link.is_asked]
    facts = {str(cell): step for cell, step in enumerate(rng.sample(asked, len(asked)), 1)}

    answer = show(proof.answer(a, b, k))
    key: dict[str, Answer] = {
        "chain": ", ".join(letter[step] for step in true),
        "facts": {cell: letter[step] for cell, step in facts.items()},
        "number": answer,
    }
    chain = fill(" ".join([proof.first, *(f"{link.relation} {link.term}" for link in proof.links)]))
    why_not = {letter[step]: fill(proof.false_steps[step]) for step in shown if step in false}
    working = f"{fill(proof.working)} = {answer}."
    wrong: list[Wrong] = [("inflated-stays-optimal", {"number": str(a)})] * (
        proof is proofs.WEIGHTED
    )
    some = "One step in the table does" if len(false) == 1 else "Some steps in the table do"
    return Question(
        statement=(
            Text(fill(proof.setting)),
            Text(
                fill(f"The claim is that {proof.claim}. Its proof is one chain, in which each ")
                + f"step starts with the term that the step before ends on. {some} not follow from "
                "what is given, and must be left out."
            ),
            Table(("Step", "Says"), tuple((letter[step], fill(step)) for step in shown)),
        ),
        conventions=tuple(fill(text) for symbol, text in MEANINGS.items() if symbol in chain),
        parts=(
            Part(
                "chain",
                fill(f"List the steps of the proof in order, from {terms[0]} to {terms[-1]}."),
                SequenceField("steps", tuple(letter.values())),
                StepsCheck(f"The chain is {chain}.", why_not),
                4,
            ),
            Part(
                "facts",
                "Each of these facts is the reason for one step of the proof. Which?",
                TableField(
                    tuple(Cell(cell, fill(true[step].fact)) for cell, step in facts.items()),
                    named(letter.values()),
                ),
                TableCheck({c: fill(f"It gives step {letter[s]}: {s}.") for c, s in facts.items()}),
                4,
                InItsPlace(("chain",), tuple(letter[step] for step in true)),
            ),
            Part("number", fill(proof.question), NumberField(), NumberCheck(working), 2),
        ),
        key=key,
        solution=(
            Table(
                ("Step", "Says", "Reason"),
                tuple((letter[step], fill(step), fill(link.fact)) for step, link in true.items()),
            ),
            Text(fill(f"Together, {proof.claim}. {proof.moral}")),
            *(Text(f"Step {step} need not hold. {why}") for step, why in why_not.items()),
            Text(f"With the numbers: {working}"),
        ),
        traps=traps(key, wrong),
    )


def _is_mixed(shown: list[str], true: list[str]) -> Iterator[bool]:
    """No step is shown just after the one that it follows."""
    yield not set(pairwise(true)) & set(pairwise(shown))


KIND = Kind(
    "A proof about A*",
    "Best-first search",
    "orders the steps of a proof about A*, gives each its reason, and uses the result",
    generate,
    varied_targets=("inflated-stays-optimal",),
)
