"""Finding the kinds, and generating a question from a seed."""

import pkgutil
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from importlib import import_module
from random import Random

from generators import kinds
from generators.graphs import Graph
from generators.kind import Kind
from generators.shared_graph import shared_graph
from grader.checks import TraceCheck
from grader.fields import TraceField
from grader.marking import mark
from grader.question import Level, Question, Trap
from grader.solver.rules import Profile

MOST_FOR_A_WRONG_METHOD = Fraction(4, 5)
TRIES = 20
STANDARD = Profile()
# A seed with this ending gives the same graph to every kind that can share one.
ONE_GRAPH = "/graph"


def kind_names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(kinds.__path__))


@cache
def find_kind(name: str) -> Kind:
    if name not in kind_names():
        raise LookupError(f"there is no kind of question called {name!r}")
    kind: Kind = import_module(f"{kinds.__name__}.{name.replace('-', '_')}").KIND
    return kind


def generate(
    name: str,
    seed: int | str,
    level: Level = "medium",
    profile: Profile = STANDARD,
    graph: Graph | None = None,
) -> Question:
    """The same arguments give the same question, in any process. A given `graph` is kept."""
    kind, rng = find_kind(name), Random(f"{name}/{level}/{seed}")
    asks, is_exposed = [partial(kind.generate, rng, level)] * TRIES, _is_exposed
    if kind.on_graph and (graph or str(seed).endswith(ONE_GRAPH)):
        asks = [partial(kind.on_graph, graph or shared_graph(str(seed), level, profile))]
        # That graph is not built to tell every wrong trace from the others.
        is_exposed = partial(_is_exposed, diagnose=True)
    for ask in asks:
        question = ask(profile)
        forms = [trap for trap in question.traps if trap.aimed_at]
        question = replace(question, traps=tuple(trap for trap in question.traps if trap.answers))
        # A course's rules can make a target no mistake, and then it has no forms.
        aimed = [c for c in kind.targets + kind.varied_targets if any(t.code == c for t in forms)]
        exposed = [c for c in aimed if all(is_exposed(question, t) for t in forms if t.code == c)]
        if all(code in exposed for code in aimed if code in kind.targets):
            break
    return replace(
        question,
        kind=name,
        level=level,
        seed=str(seed),
        title=kind.title,
        topic=kind.topic,
        targets=tuple(exposed),
    )


def generate_targeting(
    codes: Iterable[str], name: str, seeds: Iterable[str], level: Level, profile: Profile
) -> Question:
    """The question of the first seed that targets one of the misconceptions, or else of the last.

    It only chooses among seeds, so `generate` makes the same question again from the one chosen.
    """
    kind, asked = find_kind(name), set(codes)
    # An instance with a varied target has the constant ones too, so that is the one to wait for.
    wanted = asked.intersection(kind.varied_targets) or asked.intersection(kind.targets)
    for seed in seeds:
        question = generate(name, seed, level, profile)
        if not wanted or wanted.intersection(question.targets):
            break
    return question


def _is_exposed(question: Question, trap: Trap, diagnose: bool = False) -> bool:
    """Whether the real marker takes enough from this wrong method, and can tell which it is."""
    if not trap.answers:
        return False
    # A trace tells its method by itself, and diagnosing one is the slow part of marking.
    diagnose |= "trace" not in trap.answers
    if not diagnose and _trace_alone_exposes(question, trap):
        return True
    result = mark(question, question.key | trap.answers, diagnose)
    named = not diagnose or trap.code in result.misconceptions
    return named and result.score <= MOST_FOR_A_WRONG_METHOD


def _trace_alone_exposes(question: Question, trap: Trap) -> bool:
    """A method that goes wrong at once mostly loses enough in its first few rows."""
    trace, right = trap.answers["trace"], question.key["trace"]
    assert isinstance(trace, list)
    assert isinstance(right, list)
    if trace[:2] == right[:2]:
        return False
    part = next(part for part in question.parts if part.id == "trace")
    assert isinstance(part.check, TraceCheck)
    assert isinstance(part.field, TraceField)
    assert question.problem
    rows = (1 - MOST_FOR_A_WRONG_METHOD) / question.share(part) * len(right)
    return part.check.loses(rows, trace, part.field, question.problem)
