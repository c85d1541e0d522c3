from fractions import Fraction
from random import Random

from generators.facts.statements import ASSUMPTIONS, EASY, HARD, MEDIUM
from generators.kind import Kind
from generators.sampling import repeatedly, small_numbers
from grader.checks import TableCheck
from grader.checks.concepts import VerdictsCheck
from grader.content import Text
from grader.fields import ABSTAIN, Cell, Option, TableField
from grader.question import Level, Part, Question
from grader.solver.rules import Profile

# How many statements come from each bank.
DRAWS = {
    "easy": ((EASY, 6),),
    "medium": ((EASY, 2), (MEDIUM, 6)),
    "hard": ((MEDIUM, 2), (HARD, 6)),
}
VERDICTS = Option("true", "True"), Option("false", "False")
PENALTY = Fraction(1, 2)
NEGATIVE_MARKING = (
    "A wrong answer costs half of what a right one earns (as in +0.5 and −0.25), and no answer "
    "counts 0. The task never scores below 0."
)


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    pairs = [
        pair for bank, count in DRAWS[level] for pair in rng.sample(list(bank.values()), count)
    ]
    rng.shuffle(pairs)
    tosses = repeatedly(lambda: [rng.random() < 0.5 for _ in pairs])
    truths = next(toss for toss in tosses if 0 < sum(toss) < len(toss))

    cells, key, reasons, figures, codes, solution = [], {}, {}, {}, {}, []
    for number, (pair, is_true) in enumerate(zip(pairs, truths, strict=True), 1):
        cell, verdict, numbers = str(number), VERDICTS[not is_true], small_numbers(rng)
        text = (pair.true if is_true else pair.false).format_map(numbers)
        cells.append(Cell(cell, f"{number}. {text}"))
        key[cell], reasons[cell] = verdict.id, pair.why.format_map(numbers)
        solution.append(f"{number}. “{text}” {verdict.label}. {reasons[cell]}")
        if pair.refutation and not is_true:
            figures[f"{cell}:true"], reasons[f"{cell}:true"] = pair.refutation
        if pair.code and not is_true:
            codes[cell] = pair.code

    is_negative = profile.negative_marking
    # A radio button cannot be cleared, so there has to be a way back to no answer.
    options = (*VERDICTS, Option(ABSTAIN, "No answer")) if is_negative else VERDICTS
    scoring = NEGATIVE_MARKING if is_negative else "A wrong answer costs no more than a blank."
    check = VerdictsCheck(
        TableCheck(reasons, counterexamples=figures), PENALTY * is_negative, codes
    )
    return Question(
        statement=(Text(f"Judge each statement. {scoring}"),),
        conventions=ASSUMPTIONS,
        parts=(Part("verdicts", "True or false?", TableField(tuple(cells), options), check),),
        key={"verdicts": key},
        solution=tuple(map(Text, solution)),
    )


KIND = Kind(
    "True or false",
    "Comparing algorithms",
    "judges statements about search, optionally with negative marking",
    generate,
)
