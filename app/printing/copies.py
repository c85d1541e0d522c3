"""One copy, and its key, as PDF."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from app.printing.blocks import Data, points_text
from app.printing.files import page_count
from app.printing.front import Gap, copy_data
from app.printing.key import key_data
from app.printing.layout import MARGINS, PAPERS, Page, arranged
from app.printing.order import Copy, Options, Tasks
from app.printing.sheet import task_data
from app.printing.typesetting import age_cache, typeset
from grader.fields import TraceField
from grader.numbers import rounded

# With the cover, this allows 19 tasks 12 pages. A copy that needs more is tried a little smaller.
PAGES_A_TASK, SHRINK = 0.55, 0.95


@dataclass(frozen=True)
class SetCopy:
    sheet: bytes
    pages: int
    key: bytes | None
    gap: Gap | None


def set_copy(cover: Data, options: Options, copy: Copy) -> SetCopy:
    tasks, (owner, gap) = copy.questions.tasks(), copy_data(copy)
    own_time = {"minutes": cover["minutes"] and cover["minutes"] + copy.extra_minutes}
    common = _common(cover | own_time, owner, options, tasks)

    def attempt(scale: float) -> tuple[bytes, int]:
        sheet = typeset("exam", common | _sheet(tasks, Page.of(options, scale)))
        return sheet, page_count(sheet)

    sheet, pages = attempt(1)
    if not options.large_print and pages == 2 * ceil((1 + PAGES_A_TASK * len(tasks)) / 2) + 2:
        sheet, pages = min((sheet, pages), attempt(SHRINK), key=lambda made: made[1])
    if options.keys == "none":
        return SetCopy(sheet, pages, None, gap)
    if options.keys == "solutions":
        age_cache()
    keys = _keys(tasks, solution=options.keys == "solutions", traps=True)
    return SetCopy(sheet, pages, typeset("key", common | {"keys": keys}), gap)


def set_practice(cover: Data, options: Options, copy: Copy, with_solutions: bool) -> bytes:
    tasks, (owner, _) = copy.questions.tasks(), copy_data(copy)
    keys = _keys(tasks, solution=True, traps=False) if with_solutions else []
    common = _common(cover, owner, options, tasks)
    age_cache()
    return typeset("practice", common | _sheet(tasks, Page.of(options)) | {"keys": keys})


def _common(cover: Data, owner: Data, options: Options, tasks: Tasks) -> Data:
    total = sum((points for _, points in tasks), Fraction(0))
    listed = [(str(n), q.title, rounded(points)) for n, (q, points) in enumerate(tasks, 1)]
    has_traces = any(isinstance(part.field, TraceField) for q, _ in tasks for part in q.parts)
    contents = {"tasks": listed, "points": rounded(total), "worth": points_text(total)}
    return {
        "paper": PAPERS[options.paper],
        "margins": MARGINS,
        "large": options.large_print,
        "cover": cover | contents | {"has_traces": has_traces},
        "copy": owner,
    }


def _sheet(tasks: Tasks, page: Page) -> Data:
    plans = [
        arranged(task_data(number, question.view(), points), page)
        for number, (question, points) in enumerate(tasks, 1)
    ]
    return {"size": page.em, "tasks": plans}


def _keys(tasks: Tasks, *, solution: bool, traps: bool) -> list[Data]:
    return [key_data(n, *task, solution=solution, traps=traps) for n, task in enumerate(tasks, 1)]
