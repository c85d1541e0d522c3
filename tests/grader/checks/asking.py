"""Questions put together part by part, on one small graph."""

from generators.parts import node_table
from grader.checks import NumberCheck, TableCheck
from grader.fields import NumberField, SequenceField
from grader.marking import mark
from grader.question import Part, Question
from grader.solver.problem import Problem

# h* is 7, 6, 4, 3, 0. Only S → A is broken, and raising A to mend it breaks A → B.
CHAIN = Problem(
    "S",
    ("G",),
    (("S", "A", 1), ("A", "B", 2), ("A", "G", 9), ("B", "C", 1), ("B", "G", 5), ("C", "G", 3)),
    {"S": 6, "A": 3, "B": 2, "C": 2, "G": 0},
)
NUMBERS, NODES = SequenceField("numbers"), SequenceField("nodes", CHAIN.nodes)
NO_REASONS = dict.fromkeys("SABCG", "")


def ask(*parts, traps=(), problem=CHAIN, **key):
    return Question(statement=(), parts=parts, key=key, solution=(), traps=traps, problem=problem)


def scores(question, **answers):
    return {part: m.score for part, m in mark(question, answers).parts.items() if part in answers}


def notes(question, **answers):
    """Those of the last part that is answered."""
    return mark(question, answers).parts[[*answers][-1]].notes


def table(values, cells="SABCG"):
    """A dash leaves its cell empty."""
    return {cell: text for cell, text in zip(cells, values.split(), strict=True) if text != "-"}


def number_part(name, follow=None):
    return Part(name, "", NumberField(), NumberCheck(""), follow=follow)


def table_part(name, cells="SABCG"):
    return Part(name, "", node_table(cells, "h"), TableCheck(dict.fromkeys(cells, "")))
