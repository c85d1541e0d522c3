"""Finding the kinds, and generating a question from a seed."""

import pkgutil
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from random import Random

from generators import kinds
from generators.exposure import is_exposed
from generators.graphs.numbering import Graph
from generators.kind import Kind
from generators.shared_graph import shared_graph
from grader.question import Level, Question
from grader.solver.rules import Profile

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
    asks, exposes = [partial(kind.generate, rng, level)] * TRIES, is_exposed
    if kind.on_graph and (graph or str(seed).endswith(ONE_GRAPH)):
        asks = [partial(kind.on_graph, graph or shared_graph(str(seed), level, profile))]
        # That graph is not built to tell every wrong trace from the others.
        exposes = partial(is_exposed, diagnose=True)
    for tries, ask in enumerate(asks, 1):
        question, exposed = ask(profile), []
        for code in kind.targets + kind.varied_targets:
            # A course's rules can make a target no mistake, and then it has no forms.
            forms = [trap for trap in question.traps if trap.code == code and trap.aimed_at]
            if forms and all(exposes(question, trap) for trap in forms):
                exposed.append(code)
            elif forms and code in kind.targets and tries < len(asks):
                break
        else:
            break
    return replace(
        question,
        kind=name,
        level=level,
        seed=str(seed),
        title=kind.title,
        topic=kind.topic,
        targets=tuple(exposed),
        traps=tuple(trap for trap in question.traps if trap.answers),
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
