"""What the kinds about IDA* share: its rules in words, and its passes told step by step."""

from typing import Any

from generators.wording import DEEPENING_REPEATS
from grader.checks.case import dashed
from grader.content import Frame, Replay
from grader.numbers import Number, show
from grader.solver.rules import Profile, Rules
from grader.solver.search import Pass, Search

MOST_EXPANSIONS = 30
GOAL_TEST = {
    "expand": "Test for the goal only when a node within the bound is visited: a goal with f above "
    "the bound is cut off like any other node.",
    "generate": "Expanding a node makes all its children at once, and each is tested for the goal "
    "before the bound: the search ends as soon as one is a goal.",
}


def idastar_rules(profile: Profile, **fixed: Any) -> Rules:
    """The order of children is no tie that could be left free, since it can decide the path."""
    backwards = profile.rules("idastar").ties == "lifo"
    return profile.rules("idastar", ties="lifo" if backwards else "alphabetical", **fixed)


def pass_rules(rules: Rules) -> tuple[str, ...]:
    order = f"Visit children in {'reverse ' * (rules.ties == 'lifo')}alphabetical order."
    return order, DEEPENING_REPEATS[rules.repeats], GOAL_TEST[rules.goal_test]


def one_pass(search: Search, bound: Number) -> Pass:
    """The first pass of a fresh search, were it to begin with this bound."""
    search.passes[0].bound = bound
    for _ in search.steps(MOST_EXPANSIONS):
        if len(search.passes) > 1:
            break
    return search.passes[0]


def cut_offs(one: Pass) -> str:
    return ", ".join(show(entry.value) for entry in one.cut)


def pass_replay(search: Search) -> Replay:
    frames, number = [], 0
    for step in search.steps():
        number += len(step.taken.path) == 1
        current, taken = search.passes[number - 1], step.taken
        if search.solution:
            text = f"{taken.node} is a goal, so the search ends."
        else:
            verdicts = [(child, "is cut off") for child in step.cut]
            verdicts += [
                (child, "is a goal" if child == search.generated_goal else "is within the bound")
                for child in step.added
            ]
            text = " ".join(
                f"{child.node} has f = {show(child.g)} + {show(child.value - child.g)} = "
                f"{show(child.value)} and {verdict}."
                for child, verdict in sorted(verdicts, key=lambda pair: pair[0].node)
            )
            text = text or f"{taken.node} has no child to try."
        if len(search.passes) > number:
            working = f"min({cut_offs(current)})"
            if delta := search.rules.delta:
                working = f"max({working}, {show(current.bound)} + {show(delta)})"
            bound = show(search.passes[-1].bound)
            text += f" The pass is over. The next bound is {working} = {bound}."
        frames.append(
            Frame(
                text,
                (str(number), show(current.bound), dashed(taken.path)),
                taken.path,
                done=tuple(dict.fromkeys(entry.node for entry in current.expanded)),
                flagged=tuple(dict.fromkeys(dashed(entry.path[-2:]) for entry in current.cut)),
            )
        )
    return Replay(
        ("Pass", "Bound", "Visit"),
        tuple(frames),
        (("path", "current path"), ("done", "expanded in this pass"), ("flagged", "cut off")),
    )
