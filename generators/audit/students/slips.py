"""Students who understand, and make one careless mistake."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple, get_args

from generators.audit.students import work
from generators.audit.students.alternatives import other_answers
from generators.audit.students.best_first import hand_search, has_trace, write_up
from generators.audit.students.searching import Entry, HandSearch
from generators.audit.students.sheet import RIGHT, Pen, Sheet, read, write, write_path
from generators.audit.students.spellings import items_of
from grader.fields import (
    Answer,
    ChoiceField,
    NumberField,
    SelectionField,
    SequenceField,
    TableField,
    WordsField,
)

TraceSlip = Literal[
    "a wrong value", "a wrong g", "a dropped child", "a dropped waiting entry", "a wrong take"
]


class Slip(NamedTuple):
    name: str
    part: str  # where it was made
    answers: dict[str, Answer]  # to every part, with the slip carried forward


def slips(sheet: Sheet, rng: Random) -> Iterator[Slip]:
    """One slip of each sort in each part, at a random place."""
    if has_trace(sheet):
        yield from _trace_slips(sheet, rng)
    # Any later parts of another right answer only go with its first.
    also_right = [next(iter(answers.items())) for _, answers in other_answers(sheet)]
    for place, part in enumerate(sheet.parts):
        # A part may be judged by an earlier one that has other right answers too.
        before = {earlier: sheet.key[earlier] for earlier in list(sheet.parts)[:place]}
        for name, answer in _slips_in(sheet, part, rng):
            if (part, answer) not in also_right:
                yield Slip(name, part, sheet.key | work(sheet, RIGHT, before | {part: answer}))


@dataclass
class _CarelessSearch(HandSearch):
    """Slips once, in one row, and goes on rightly from there."""

    slip: TraceSlip = "a wrong value"
    row: int = 0
    pick: float = 0  # which of the candidates, from 0 to 1
    error: int = 1

    def victim(self, slips: tuple[TraceSlip, ...], candidates: list[Entry]) -> Entry | None:
        due = self.slip in slips and len(self.rows) == self.row and candidates
        return candidates[int(self.pick * len(candidates))] if due else None

    def choose(self) -> Entry:
        best = super().choose()
        # To take a tied entry is to break the tie, which is no slip.
        worse = [entry for entry in self.frontier if self.rank(entry) > self.rank(best)]
        return self.victim(("a wrong take",), worse) or best

    def children(self, parent: Entry) -> list[Entry]:
        made = super().children(parent)
        if lost := self.victim(("a dropped waiting entry",), self.frontier):
            self.frontier.remove(lost)
        if lost := self.victim(("a dropped child",), made):
            made.remove(lost)
        if child := self.victim(("a wrong value", "a wrong g"), made):
            error = self.error if child.value + self.error >= 0 else -self.error
            # A wrong g passes on to the entry's descendants; a wrong sum does not.
            g = child.g + error * (self.slip == "a wrong g")
            made[made.index(child)] = child._replace(g=g, value=child.value + error)
        return made


def _trace_slips(sheet: Sheet, rng: Random) -> Iterator[Slip]:
    right = hand_search(sheet)
    for slip in get_args(TraceSlip):
        if slip == "a wrong g" and right.algorithm in ("greedy", "beam", "bfs", "dfs"):
            continue
        # Some rows have no room for the slip, and a slip that is pruned at once leaves no sign.
        for row in rng.sample(range(len(right.rows)), len(right.rows)):
            search = _CarelessSearch(
                right.graph,
                right.algorithm,
                right.rules,
                slip=slip,
                row=row,
                pick=rng.random(),
                error=rng.choice((-2, -1, 1, 2)),
            ).run()
            if slip.startswith("a dropped") and not _loses_a_contender(right, search, row):
                continue
            if search.written()[: row + 1] != right.written()[: row + 1]:
                pen = Pen(RIGHT, {} if search.goal else {"path": "", "cost": ""})
                write_up(search, pen)
                answers = {part: pen.answers.get(part, key) for part, key in sheet.key.items()}
                yield Slip(slip, "trace", answers)
                break


def _loses_a_contender(right: HandSearch, careless: HandSearch, row: int) -> bool:
    """An entry that is already sure never to be taken may be struck, so to drop it is no slip."""
    entries, rules = right.rows[row].frontier or [], right.rules
    goals = [entry for entry in entries if entry.node in right.graph.goals]
    if goals and rules.goal_test == "generate":
        entries = goals
    elif right.algorithm == "beam" and rules.beam == "level":
        this_level = sum(len(entry.path) == len(right.rows[row].take.path) for entry in entries)
        entries = entries[: this_level + rules.width]
    kept = {entry.path for entry in careless.rows[row].frontier or []}
    return any(entry.path not in kept for entry in entries)


def _slips_in(sheet: Sheet, part: str, rng: Random) -> Iterator[tuple[str, Answer]]:
    key, ids = sheet.key[part], [option.id for option in sheet.options(part)]
    match sheet.parts[part].field, key:
        case NumberField(), str():
            yield "a number off by one", _off_by_one(key, rng)
        case WordsField(), str():
            yield "the opposite term", f"not {key}"
        case ChoiceField(), str():
            yield "a wrong choice", rng.choice([other for other in ids if other != key])
        case TableField(), dict():
            cell = rng.choice([cell for cell in key if "∞" not in key[cell]])
            others = [other for other in ids if other != key[cell]]
            wrong = rng.choice(others) if others else _off_by_one(key[cell], rng)
            yield "a wrong cell", key | {cell: wrong}
        case SelectionField(), list():
            ticked = [str(option) for option in key]
            if unticked := [option for option in ids if option not in ticked]:
                yield "one tick too many", [*ticked, rng.choice(unticked)]
            if ticked:
                yield "one tick too few", rng.sample(ticked, len(ticked) - 1)
        case SequenceField(of), str() if len(items := items_of(key)) > 2:
            join = write_path if of == "path" else ", ".join
            place = rng.randrange(1, len(items) - 1)
            yield "an item left out", join(items[:place] + items[place + 1 :])
            if of == "numbers":
                place = rng.randrange(len(items))
                items[place] = _off_by_one(items[place], rng)
                yield "a number off by one", join(items)


def _off_by_one(text: str, rng: Random) -> str:
    """Never negative. A probability is off in its first decimal."""
    value = read(text)
    step = Fraction(1, 10) if 0 < value < 1 else 1
    return write(value + (rng.choice((-step, step)) if value >= step else step))
