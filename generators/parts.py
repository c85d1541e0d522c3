"""Short ways to build the fields and traps that many kinds share."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase

from grader.checks import Follow, NumberCheck, PathCheck
from grader.fields import (
    Answer,
    Cell,
    NumberField,
    Option,
    SelectionField,
    SequenceField,
    TableField,
)
from grader.numbers import Extended, show
from grader.question import Part, Trap
from grader.solver.problem import Problem

# A misconception's code, and the answers that it leads to.
Wrong = tuple[str, Mapping[str, Answer]]

YES_NO = (Option("yes", "Yes"), Option("no", "No"))


def named(names: Iterable[str]) -> tuple[Option, ...]:
    """Options that are their own ids."""
    return tuple(Option(name, name) for name in names)


def lettered(labels: Iterable[str]) -> tuple[Option, ...]:
    """Options with the ids a, b, c …, which say nothing of what is right."""
    return tuple(
        Option(letter, label) for letter, label in zip(ascii_lowercase, labels, strict=False)
    )


def node_table(nodes: Iterable[str], symbol: str) -> TableField:
    return TableField(tuple(Cell(node, f"{symbol}({node})") for node in nodes))


def node_selection(nodes: Iterable[str]) -> SelectionField:
    return SelectionField(named(nodes), "nodes")


def edge_selection(problem: Problem) -> SelectionField:
    link = "→" if problem.directed else "–"
    edges = sorted(problem.edges, key=lambda edge: problem.nodes.index(edge[0]))
    options = tuple(Option(f"{a}-{b}", f"{a} {link} {b}") for a, b, _ in edges)
    return SelectionField(options, "arcs" if problem.directed else "edges")


def number_part(
    part: str, prompt: str, why: str, weight: int = 1, follow: Follow | None = None
) -> Part:
    return Part(part, prompt, NumberField(), NumberCheck(why), weight, follow)


def path_part(
    part: str, prompt: str, problem: Problem, why: str, weight: int, follow: Follow | None = None
) -> Part:
    return Part(part, prompt, SequenceField("path", problem.nodes), PathCheck(why), weight, follow)


def shown(values: Mapping[str, Extended]) -> dict[str, str]:
    return {name: show(value) for name, value in values.items()}


def traps(key: Mapping[str, Answer], wrong: Iterable[Wrong]) -> tuple[Trap, ...]:
    """A trap for each form of a misconception, holding the answers that differ from the key.

    An empty one says that this form would go unseen here, so the instance cannot target its code.
    """
    return tuple(
        Trap(code, {part: answer for part, answer in answers.items() if answer != key[part]})
        for code, answers in wrong
    )


def beyond_a_slip(right: Iterable[str], ticked: Iterable[str]) -> bool:
    """Whether a wrong selection says something. One tick too many or too few is anyone's slip."""
    return len(set(right) ^ set(ticked)) > 1
