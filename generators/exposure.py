"""Whether a question exposes a wrong method: the real marker takes enough, and can name it."""

from fractions import Fraction

from grader.checks import KeyedCheck, NumberCheck, PathCheck, TraceCheck
from grader.checks.case import Case
from grader.checks.follow import TraceResult
from grader.checks.traces.notes import MISTAKE
from grader.fields import Answer, TraceField
from grader.marking import mark
from grader.question import Part, Question, Trap
from grader.reading import read_rows
from grader.solver.problem import Problem

MOST_FOR_A_WRONG_METHOD = Fraction(4, 5)
_LEAST_LOST = 1 - MOST_FOR_A_WRONG_METHOD


def is_exposed(question: Question, trap: Trap, diagnose: bool = False) -> bool:
    if not trap.answers:
        return False
    # A trace tells its method by itself, and diagnosing one is the slow part of marking.
    diagnose |= "trace" not in trap.answers
    if not diagnose and surely_loses_enough(question, trap):
        return True
    result = mark(question, question.key | trap.answers, diagnose, _untouched(question, trap))
    named = not diagnose or trap.code in result.misconceptions
    return named and result.score <= MOST_FOR_A_WRONG_METHOD


def _untouched(question: Question, trap: Trap) -> set[str]:
    """The parts that keep the key and are only compared with it, unless one's end is needed."""
    parts = question.parts
    followed = {s for p in parts if isinstance(p.follow, TraceResult) for s in p.follow.sources}
    return {p.id for p in parts if isinstance(p.check, KeyedCheck)} - followed - trap.answers.keys()


def surely_loses_enough(question: Question, trap: Trap) -> bool:
    """A wrong trace mostly does within a few rows, once its wrong results are counted."""
    due = _LEAST_LOST * sum(part.weight for part in question.parts)
    wrong = [part for part in question.parts if _is_wrong_result(question, part, trap)]
    if (due := due - sum(part.weight for part in wrong if not part.follow)) <= 0:
        return True
    followers = sum(part.weight for part in wrong if isinstance(part.follow, TraceResult))
    # What follows from a flawless trace is right, so `loses` has to find some mistake.
    due = max(due - followers * (1 - TraceResult.credit), Fraction(0))

    part, right = next(part for part in question.parts if part.id == "trace"), question.key["trace"]
    assert isinstance(part.check, TraceCheck)
    assert isinstance(part.field, TraceField)
    assert question.problem
    if due > part.weight:
        return False
    rows = due * len(right) / part.weight
    trace = trap.answers["trace"]
    # Unless ties are free, a search has one end, and no trace comes to another without a mistake.
    if rows <= MISTAKE and part.check.rules.ties != "any":
        ending = _goal_taken(trace, question.problem)
        if ending and ending != _goal_taken(right, question.problem):
            return True
    return part.check.loses(rows, trace, part.field, question.problem, len(right))


def _goal_taken(trace: Answer, problem: Problem) -> str:
    """The path that a generated trace ends with, if it leads to a goal."""
    _, take, _ = read_rows(trace)[-1]
    return take if take.split("-")[-1] in problem.goals else ""


def _is_wrong_result(question: Question, part: Part, trap: Trap) -> bool:
    """Whether it earns nothing against the key. These checks look at no other part."""
    if part.id not in trap.answers or not isinstance(part.check, NumberCheck | PathCheck):
        return False
    key, fields = question.key[part.id], {part.id: part.field}
    case = Case(part.id, key, trap.answers, fields, {}, question.problem, False, {})
    return not part.check.mark(case).score
