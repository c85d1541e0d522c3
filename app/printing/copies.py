"""One copy, and its key, as PDF."""

from dataclasses import dataclass
from fractions import Fraction

from app.printing.blocks import Data, points_text
from app.printing.front import Gap, copy_data
from app.printing.key import key_data
from app.printing.order import Copy, Options, Tasks
from app.printing.sheet import task_data
from app.printing.typesetting import typeset
from grader.numbers import rounded


@dataclass(frozen=True)
class SetCopy:
    sheet: bytes
    key: bytes | None
    gap: Gap | None


def set_copy(cover: Data, options: Options, copy: Copy) -> SetCopy:
    tasks, (owner, gap) = copy.questions.tasks(), copy_data(copy)
    common = _common(cover, owner, options, tasks)
    sheet = typeset("exam", common | {"tasks": _sheet(tasks)})
    if options.keys == "none":
        return SetCopy(sheet, None, gap)
    keys = _keys(tasks, solution=options.keys == "solutions", traps=True)
    # Large print is for the student; the key is for staff.
    return SetCopy(sheet, typeset("key", common | {"keys": keys, "large": False}), gap)


def set_practice(cover: Data, options: Options, copy: Copy, with_solutions: bool) -> bytes:
    tasks, (owner, _) = copy.questions.tasks(), copy_data(copy)
    keys = _keys(tasks, solution=True, traps=False) if with_solutions else []
    common = _common(cover, owner, options, tasks)
    return typeset("practice", common | {"tasks": _sheet(tasks), "keys": keys})


def _common(cover: Data, owner: Data, options: Options, tasks: Tasks) -> Data:
    total = sum((points for _, points in tasks), Fraction(0))
    return {
        "paper": {"a4": "a4", "letter": "us-letter"}[options.paper],
        "large": options.large_print,
        "cover": cover | {"points": rounded(total), "worth": points_text(total)},
        "copy": owner,
    }


def _sheet(tasks: Tasks) -> list[Data]:
    return [task_data(n, question.view(), points) for n, (question, points) in enumerate(tasks, 1)]


def _keys(tasks: Tasks, *, solution: bool, traps: bool) -> list[Data]:
    return [key_data(n, *task, solution=solution, traps=traps) for n, task in enumerate(tasks, 1)]
