from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from random import Random

from generators.facts.glossary import EASY, GAP, HARD, MEDIUM, Term
from generators.kind import Kind
from generators.sampling import first_good, repeatedly, small_numbers
from generators.wording import listed
from grader.checks.concepts import TermCheck
from grader.content import Bullets, Text
from grader.fields import WordsField
from grader.question import Level, Part, Question
from grader.solver.rules import Profile
from grader.terms import words_of

# How many terms come from each bank.
DRAWS = {
    "easy": ((EASY, 4),),
    "medium": ((EASY, 2), (MEDIUM, 3)),
    "hard": ((MEDIUM, 2), (HARD, 4)),
}
BY_NAME = {term.names[0]: term for term in (*EASY, *MEDIUM, *HARD)}
SYNONYMS_SHOWN = 2

Clues = list[tuple[Term, str]]


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    def draw() -> Clues:
        terms = [term for bank, count in DRAWS[level] for term in rng.sample(bank, count)]
        rng.shuffle(terms)
        return [(term, rng.choice(term.clues).format_map(small_numbers(rng))) for term in terms]

    clues = {f"term{n}": pair for n, pair in enumerate(first_good(repeatedly(draw), _wishes), 1)}
    return Question(
        statement=(Text("Fill each gap with the term that the sentence describes."),),
        conventions=(
            "Give one term for each gap. Its usual synonyms and abbreviations count, and so does a "
            "small slip in spelling.",
        ),
        parts=tuple(
            Part(part, clue, WordsField(), _check(term)) for part, (term, clue) in clues.items()
        ),
        key={part: term.names[0] for part, (term, _) in clues.items()},
        solution=(
            Bullets(tuple(f"{_filled(term, clue)} {_also(term)}" for term, clue in clues.values())),
        ),
    )


def _wishes(clues: Clues) -> Iterator[bool]:
    """No clue mentions a name that fills another gap, and no name fits two gaps."""
    for (term, _), (other, clue) in permutations(clues, 2):
        yield not any(_spaced(name) in _spaced(clue) for name in term.names)
        yield set(term.names).isdisjoint(other.names)


@lru_cache(maxsize=2048)
def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def _filled(term: Term, clue: str) -> str:
    return clue.replace(GAP, f"“{term.names[0]}”")


def _also(term: Term) -> str:
    others = term.names[1 : 1 + SYNONYMS_SHOWN]
    return f"Also accepted: {listed(f'“{name}”' for name in others)}."


def _check(term: Term) -> TermCheck:
    rivals = dict.fromkeys(term.rivals, "")
    for name in rivals:
        if rival := BY_NAME.get(name):
            rivals[name] = f"Yours means something else. {_filled(rival, rival.clues[0])}"
    return TermCheck(f"The term is “{term.names[0]}”.", term.names[1:], rivals)


KIND = Kind(
    "Terms",
    "Comparing algorithms",
    "fills in the terms that sentences describe, in any usual spelling",
    generate,
)
