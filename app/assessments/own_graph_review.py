"""What an instructor should know of a task on their own graph before they set it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from app.quizzes.own_graph import own_graph, own_question
from generators.catalog import find_kind
from generators.exposure import MOST_FOR_A_WRONG_METHOD
from generators.wording import TIES, listed
from generators.workings.posing import Tie, ties
from grader.marking import mark
from grader.question import Question, Trap
from grader.solver.heuristics import overestimates, true_costs
from grader.solver.rules import Profile
from grader.solver.search import Search


class Review(NamedTuple):
    question: Question
    ties: list[Tie]
    tie_rule: str
    unexposed: dict[str, str]  # a misconception's code → why this graph does not expose it
    caution: str


def review(kind: str, text: str, profile: Profile) -> Review:
    question = own_question(kind, text, profile)
    problem, rules, ask = question.problem, question.rules, find_kind(kind).on_graph
    assert problem
    assert rules
    assert ask
    assert question.algorithm
    # An issued question no longer has the traps that give the key's own answers.
    traps = ask(own_graph(text), profile).traps
    aimed = [trap for trap in traps if trap.aimed_at and trap.code in find_kind(kind).targets]
    too_high = overestimates(problem.h, true_costs(problem)) if problem.h else []
    caution = too_high and (
        f"h overestimates at {listed(too_high)}, so A* need not return the cheapest path. "
        "The question does not say that it will, and the key is the path that it does return."
    )
    return Review(
        question,
        list(ties(Search(problem, question.algorithm, rules))),
        TIES[rules.ties],
        dict(_unexposed(question, aimed)),
        caution or "",
    )


def _unexposed(question: Question, traps: list[Trap]) -> Iterator[tuple[str, str]]:
    """A misconception that the course's rules make no mistake has no trap, and is left out."""
    best: dict[str, Fraction] = {}
    for trap in traps:
        if trap.code not in question.targets:
            score = mark(question, question.key | trap.answers, diagnose=False).score
            best[trap.code] = max(score, best.get(trap.code, score))
    for code, score in best.items():
        if score == 1:
            yield code, "It can earn full marks here."
        elif score > MOST_FOR_A_WRONG_METHOD:
            yield code, f"It can still earn {int(100 * score)}% here."
        else:
            yield code, "It loses marks here, but the feedback cannot tell it from other mistakes."
