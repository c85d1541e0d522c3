from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from generators.facts.algorithms import NAMES, UNINFORMED, Estimate, counterexample
from generators.facts.domains import DOMAINS, Domain
from generators.facts.requirements import (
    CANDIDATES,
    GROUPS,
    WORDINGS,
    Requirement,
    Situation,
    shortfall,
)
from generators.kind import Kind
from generators.sampling import repeatedly
from grader.checks import ChoiceCheck
from grader.content import Block, Bullets, Text
from grader.fields import Answer, ChoiceField, Option
from grader.figures import Figure
from grader.question import Level, Part, Question
from grader.solver.rules import Algorithm, Profile

SCENARIOS = {"easy": 2, "medium": 2, "hard": 3}
OPTIONS = {"easy": 3, "medium": 4, "hard": 5}
REQUIREMENTS = {"easy": 2, "medium": 3, "hard": 3}
ESTIMATES: dict[Estimate | None, str] = {
    None: "There is no estimate of the remaining {cost}.",
    "consistent": "There is a consistent (and so admissible) estimate of the remaining {cost}.",
    "overestimating": "There is an estimate of the remaining {cost}, but it can be far too high.",
}


class Brief(NamedTuple):
    """A scenario before it has a domain."""

    situation: Situation
    requirements: tuple[Requirement, ...]
    fit: frozenset[Algorithm]  # those that meet every requirement
    unfit: frozenset[Algorithm]  # those that fail one beyond dispute


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    parts: list[Part] = []
    key: dict[str, Answer] = {}
    solution: list[Block] = []
    domains = rng.sample(DOMAINS, len(DOMAINS))
    for number in range(1, SCENARIOS[level] + 1):
        offered, answer, brief = next(repeatedly(lambda: _try_choice(rng, level)))
        domain = next(d for d in domains if d.finite == brief.situation.finite)
        domains.remove(domain)
        part, reasons = _scenario(rng, f"scenario_{number}", domain, brief, offered, answer)
        parts.append(part)
        key[part.id] = answer
        solution += [Text(f"{domain.task}."), Bullets(reasons)]
    return Question(
        statement=(
            Text(
                "In each scenario, exactly one of the algorithms offered meets every requirement."
            ),
        ),
        conventions=(
            "An algorithm meets a requirement only if it does so on every problem that fits the "
            "description. A goal can always be reached, each state has finitely many successors, "
            "and an estimate is never negative and is 0 at a goal.",
            "Depth-first search, iterative deepening, IDA* and beam search check for repeats only "
            "along a path. The others remember the states that they have expanded, and expand none "
            "twice. All test for the goal when a node is taken from the frontier.",
            "Weighted A* uses f = g + w·h. After each expansion, beam search cuts its frontier "
            "down to its width, keeping the entries with the least h.",
        ),
        parts=tuple(parts),
        key=key,
        solution=tuple(solution),
    )


def _try_choice(rng: Random, level: Level) -> tuple[list[Algorithm], Algorithm, Brief] | None:
    """Options of which each is the only right one in some brief, so that none is a good guess."""
    offered = rng.sample(CANDIDATES, OPTIONS[level])
    briefs = _briefs_by_answer(frozenset(offered), REQUIREMENTS[level])
    if len(briefs) < len(offered):
        return None
    answer = rng.choice(offered)
    return offered, answer, rng.choice(briefs[answer])


@cache
def _briefs_by_answer(offered: frozenset[Algorithm], count: int) -> dict[Algorithm, list[Brief]]:
    by_answer: dict[Algorithm, list[Brief]] = {}
    for brief in _briefs(count):
        left = offered - brief.unfit
        if len(left) == 1 and left <= brief.fit:
            by_answer.setdefault(min(left), []).append(brief)
    return by_answer


@cache
def _briefs(count: int) -> list[Brief]:
    """Every sensible way to ask for `count` things."""
    wishes = [asked for groups in combinations(GROUPS, count) for asked in product(*groups)]
    briefs = []
    for facts in product((True, False), (True, False), ESTIMATES):
        situation = Situation(*facts)
        # Without an estimate A* is uniform-cost search by another name, so it is not offered.
        usable = frozenset(CANDIDATES if situation.estimate else UNINFORMED)
        failing = {
            wish: frozenset(a for a in usable if shortfall(a, wish, situation))
            for wish in filter(situation.allows, WORDINGS)
        }
        for asked in wishes:
            if all(wish in failing for wish in asked):
                unfit = frozenset[Algorithm]().union(*(failing[wish] for wish in asked))
                fit = usable - unfit
                # A false claim to the cheapest path is to be refuted by a small graph.
                if "cheapest" in asked and situation.equal_costs:
                    unfit -= failing["cheapest"] - {"dfs"}
                briefs += [Brief(situation, asked, fit, unfit)] if fit else []
    return briefs


def _scenario(
    rng: Random,
    name: str,
    domain: Domain,
    brief: Brief,
    offered: list[Algorithm],
    answer: Algorithm,
) -> tuple[Part, tuple[str, ...]]:
    """The part, and a sentence on each option with the right one first."""
    weight, width = rng.choice((2, 3)), rng.choice((10, 20, 50, 100))
    limits = {"factor": weight + rng.randint(0, 1), "cap": width * rng.choice((1, 2, 5))}
    asked = {
        wish: rng.choice(WORDINGS[wish]).format(**domain._asdict(), **limits)
        for wish in rng.sample(brief.requirements, len(brief.requirements))
    }
    labels = NAMES | {
        "weighted-astar": f"Weighted A* (w = {weight})",
        "beam": f"Beam search (width {width})",
    }
    reasons: dict[str, str] = {}
    figures: dict[str, Figure] = {}
    for algorithm in offered:
        faults = []
        for number, wish in enumerate(asked, 1):
            if why_not := shortfall(algorithm, wish, brief.situation):
                faults.append(f"fails requirement {number}. {why_not}")
        if faults:
            reasons[algorithm] = f"{labels[algorithm]} {' It also '.join(faults)}"
    why = f"{labels[answer]} meets every requirement."
    summary = why, *reasons.values()
    for algorithm in offered if "cheapest" in asked else ():
        if example := counterexample(brief.situation.setup(algorithm)):
            reasons[algorithm] += f" {example.text}"
            figures[algorithm] = example.figure
    numbered = "\n".join(f"({number}) {text}" for number, text in enumerate(asked.values(), 1))
    facts = " ".join(_facts(rng, domain, brief.situation))
    if not any(wish in asked for wish in GROUPS[0]):
        facts += " The search is allowed to fail."
    part = Part(
        name,
        f"{facts} Which search meets these requirements?\n{numbered}",
        ChoiceField(tuple(Option(algorithm, labels[algorithm]) for algorithm in offered)),
        ChoiceCheck(why, reasons, figures),
    )
    return part, summary


def _facts(rng: Random, domain: Domain, situation: Situation) -> Iterator[str]:
    yield f"{domain.task}."
    if situation.finite:
        yield "The states are many, but finite in number."
    else:
        yield "There are infinitely many states, and a wrong turn can lead on for ever."
    if situation.equal_costs:
        yield f"Every {domain.step} has the same {domain.cost}, 1 unit."
    else:
        dearest = rng.choice((20, 30, 50, 100))
        yield f"The {domain.cost} of one {domain.step} can be anything from 1 to {dearest} units."
    yield ESTIMATES[situation.estimate].format(cost=domain.cost)


KIND = Kind(
    "Choose an algorithm",
    "Comparing algorithms",
    "picks the one algorithm that meets a scenario's requirements",
    generate,
)
