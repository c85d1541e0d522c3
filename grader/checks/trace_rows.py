"""Following a trace row by row, from the student's own frontier.

Two searches run side by side: `exact` values each of the student's entries truly, and `own` uses
the numbers that the student wrote. Whatever either of them allows is right, so that a slip costs
once whether it is carried on or quietly corrected.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from grader.checks.case import dashed
from grader.fields import TraceField
from grader.marks import Note
from grader.numbers import Number, show
from grader.reading import Frontier, Written, quoted, read_frontier, read_rows, read_take
from grader.solver.problem import Path
from grader.solver.search import Entry, Search

# Costs, in rows.
MISTAKE, NO_FRONTIER, WHOLE_ROW = Fraction(1, 2), Fraction(3, 4), Fraction(1)
Values = dict[Path, Number | None]


class Row(NamedTuple):
    number: int
    take_text: str
    frontier_text: str
    take: Written | None
    frontier: Frontier


class Pair(NamedTuple):
    """One entry, as each of the two searches sees it."""

    exact: Entry
    own: Entry


def read_trace(answer: object, trace: TraceField) -> list[Row]:
    rows = [
        Row(number, take, frontier, read_take(take, trace), read_frontier(frontier, trace))
        for number, take, frontier in read_rows(answer)
    ]
    # Many people begin with a row that only shows the start on the frontier.
    if rows and not rows[0].take and [e.path for e in rows[0].frontier.entries] == [(trace.start,)]:
        return rows[1:]
    return rows


def written_frontier(entries: Iterable[Entry]) -> str:
    return ", ".join(f"{dashed(entry.path)} {show(entry.value)}" for entry in entries) or "empty"


class RowFollower:
    def __init__(self, start: Callable[[], Search], value_name: str) -> None:
        self.exact, self.own = start(), start()
        self.problem, self.value_name = self.exact.problem, value_name
        root = self.exact.root.path
        self.known = {root: Pair(self.exact.root, self.own.root)}  # every entry met so far
        self.held = [root]  # the student's frontier, oldest first
        self.forgotten: set[Path] = set()  # left out and paid for, so free to come back
        self.doubtful: set[Path] = set()  # listed wrongly and paid for, so free to go
        self.spent: set[Path] = set()  # taken already
        self.misread: set[tuple[str, Number]] = set()  # a node, and how far off its value was
        self.rows_done = 0
        self.ended_soundly = True  # false once the trace has gone where no search could

    @property
    def is_over(self) -> bool:
        # Where the goal is tested on generation, the row that takes it may be left out.
        return any(s.generated_goal or not s.choices() for s in (self.own, self.exact))

    def mistakes(self, rows: Iterable[Row]) -> Iterator[Note]:
        """Each mistake in turn, with its cost in rows. No row costs more than one."""
        for row in rows:
            left = WHOLE_ROW
            for note in self._row(row):
                yield replace(note, lost=min(note.lost, left), place=str(row.number))
                left -= min(note.lost, left)

    def _row(self, row: Row) -> Iterator[Note]:
        if self.own.solution:
            text = "The search ended when it took the goal, so this row should not be here."
            yield Note(text, MISTAKE, yours=row.take_text, hint="Is the search still running?")
            return
        best = self._choices([path for path in self.held if path not in self.doubtful] or self.held)
        candidates = [*best, *self.held, *sorted(self.forgotten)]
        named = self._resolve(row.take, candidates) if row.take else None
        if named and self._is_skip(named, row):
            self.held.remove(named)
            return

        self.rows_done += 1
        taken = named
        if not (named and self._may_take(named)):
            taken = self._what_was_expanded(named, best, row)
            yield self._wrong_take(row, named, taken, best)
            self.ended_soundly &= bool(taken and taken[-1] not in self.problem.goals)
        if not taken:
            return
        if taken not in self.known:
            self._invent(taken, None)
        self.ended_soundly &= taken not in self.doubtful
        self.held = [path for path in self.held if path != taken]
        self.forgotten.discard(taken)
        self.spent.add(taken)
        if taken[-1] in self.problem.goals:
            self.exact.step(self.known[taken].exact)
            self.own.step(self.known[taken].own)
        else:
            yield from self._expand(taken, row)

    # The entry taken

    def _resume(self, paths: list[Path]) -> None:
        self.exact.resume(self.known[path].exact for path in paths)
        self.own.resume(self.known[path].own for path in paths)

    def _choices(self, paths: list[Path]) -> list[Path]:
        self._resume(paths)
        return [entry.path for entry in self.own.choices() + self.exact.choices()]

    def _may_take(self, path: Path) -> bool:
        if path not in self.held and path not in self.forgotten:
            return False
        firm = [other for other in self.held if other not in self.doubtful or other == path]
        return path in self._choices(firm if path in firm else [*firm, path])

    def _is_skip(self, path: Path, row: Row) -> bool:
        """Whether the row only throws away an entry that can no longer be expanded."""
        self._resume(self.held)
        live = {entry.path for entry in self.own.frontier + self.exact.frontier}
        if path not in self.held or path in live or path[-1] in self.problem.goals:
            return False
        return all(self._resolve(entry, self.held) in self.held for entry in row.frontier.entries)

    def _resolve(self, written: Written, candidates: list[Path]) -> Path:
        """The path that is meant. A bare node stands for the first candidate that ends with it."""
        if written.path[0] == self.problem.start:
            return written.path
        fits = [path for path in candidates if path[-len(written.path) :] == written.path]
        by_value = [path for path in fits if written.value in [e.value for e in self.known[path]]]
        return next(iter(by_value + fits), written.path)

    def _what_was_expanded(self, named: Path | None, best: list[Path], row: Row) -> Path | None:
        """After a wrong first cell, go by what the frontier cell shows was really done."""
        listed = [entry.path for entry in row.frontier.entries]
        if not named or named in self.spent:
            return best[0] if best else None
        if named[-1] in self.problem.goals and not listed:
            return named
        if named in self.held or named in self.forgotten:
            return best[0] if best and named in listed and best[0] not in listed else named
        return named if not best or any(path[:-1] == named for path in listed) else best[0]

    def _wrong_take(
        self, row: Row, named: Path | None, taken: Path | None, best: list[Path]
    ) -> Note:
        right = self.known[best[0]].own if best else None
        hint = f"Compare the {self.value_name} of all entries on your frontier, and read the rules."
        if not right:
            text, hint = "Your frontier is empty, so the search has failed.", "Is anything left?"
        elif not named:
            text = (
                f"Could not read {quoted(row.take_text)}."
                if row.take_text
                else "No entry is taken."
            )
        elif named not in self.held:
            text = f"{dashed(named)} is not on your frontier."
            hint = "You can only take an entry of the frontier in the row above."
        else:
            text = self._why_not(self.known[named].own, right)
        ends = not taken or taken[-1] in self.problem.goals
        cost = WHOLE_ROW if ends or not right else MISTAKE
        return Note(text, cost, "", row.take_text, dashed(right.path) if right else "", hint)

    def _why_not(self, wrong: Entry, right: Entry) -> str:
        yours, first, name = dashed(wrong.path), dashed(right.path), self.value_name
        self._resume(self.held)
        if self.own.generated_goal:
            return f"The search ends as soon as a goal is made, so {first} is taken."
        if wrong not in self.own.frontier:
            return f"{yours} is a repeat of {wrong.node}, which the rules do not expand."
        if wrong.rank == right.rank:
            return f"{yours} and {first} are tied, and the tie rule puts {first} first."
        if wrong.value <= right.value:
            return f"{first} is on an earlier level than {yours}, so it goes first."
        return (
            f"{first} has {name} = {show(right.value)}, less than {show(wrong.value)} for {yours}."
        )

    # The frontier afterwards

    def _expand(self, taken: Path, row: Row) -> Iterator[Note]:
        parent, successors = self.known[taken], self.problem.successors[taken[-1]]
        carried = [*self.held, *sorted(self.forgotten)]
        # A step is made only once the row has been read, but reading it needs the children.
        children = [(*taken, node) for node in successors]
        for path in children:
            cost = successors[path[-1]]
            exact, own = (
                self.exact.entry(path, parent.exact.g + cost),
                self.own.entry(path, parent.own.g + cost),
            )
            self.known[path] = Pair(exact, own)
        written = self._read(row.frontier, carried, children)
        before = [path for path in carried if path in self.held or path in written]
        due = dict(self.known)  # as they stand before this row's values are believed
        value_notes = {
            path: self._check_value(path, value, path in children)
            for path, value in written.items()
        }

        self._resume([taken, *before])
        steps = [
            self.exact.step(parent.exact, lambda child: self.known[child.path].exact),
            self.own.step(parent.own, lambda child: self.known[child.path].own),
        ]
        right = expected = self.own.frontier
        required = {entry.path for entry in self.exact.contenders()} - self.doubtful
        required &= {entry.path for entry in self.own.contenders()}
        pruned = set.intersection(*({entry.path for entry in step.cut} for step in steps))
        loops = {e.path for e in steps[0].dropped if self.exact.rules.repeats == "path"}
        allowed = {*before, *children} - pruned - loops

        if not written and required:
            notes = [self._no_frontier(row)]
            self.held = [entry.path for entry in expected]
        else:
            missing = [entry.path for entry in expected if entry.path in required - written.keys()]
            extra = [path for path in written if path not in allowed]
            notes = [note for path, note in value_notes.items() if note and path in allowed]
            notes += self._wrong_entries(row, missing, extra, taken, pruned, loops)
            self.forgotten = (self.forgotten - written.keys()) | set(missing)
            self.doubtful.update(extra)
            listed = dict.fromkeys([*before, *children, *extra])
            self.held = [path for path in listed if path in written and path not in self.spent]
            # What either search may still take can be left out now and listed again later.
            self.forgotten |= {e.path for e in expected + self.exact.frontier} - written.keys()
        if any(value_notes.values()):
            self.own.resume(due[path].own for path in [taken, *before])
            self.own.step(parent.own, lambda child: due[child.path].own)
            right = self.own.frontier
        self._resume(self.held)
        for note in notes:
            yield replace(note, yours=row.frontier_text, right=written_frontier(right))

    def _read(self, frontier: Frontier, carried: list[Path], children: list[Path]) -> Values:
        """The paths that the cell lists, with their values."""
        written: Values = {}
        for entry in frontier.entries:
            # Where a bare node fits several paths, the cheapest is the likeliest to be meant.
            unused = [path for path in carried + children if path not in written]
            if self.exact.rules.repeats == "reopen":
                unused.sort(key=lambda path: self.known[path].exact.g)
            path = self._resolve(entry, unused)
            if path not in self.known:
                self._invent(path, entry.value)
            written.setdefault(path, entry.value)
        return written

    def _invent(self, path: Path, value: Number | None) -> None:
        """Make an entry for a path that no step has produced, and that may not even exist."""
        g = 0 if self.problem.missing_arc(path) else self.problem.cost(path)
        exact, own = self.exact.entry(path, g), self.own.entry(path, g)
        if value is not None:
            exact, own = self.exact.revalued(exact, value), self.own.revalued(own, value)
        self.known[path] = Pair(exact, own)
        self.doubtful.add(path)

    def _check_value(self, path: Path, value: Number | None, is_new: bool) -> Note | None:
        """Judge the value beside a path, and let `own` believe it from now on."""
        exact, own = self.known[path]
        name, entry = self.value_name, dashed(path)
        if value is None:
            text = f"{entry} needs its {name}, {show(own.value)}."
            return Note(text, MISTAKE, hint=f"Write {name} beside {entry}.") if is_new else None
        if value == own.value:
            return None
        self.known[path] = Pair(exact, self.own.revalued(own, value))
        slip = path[-1], value - own.value
        if value == exact.value or (is_new and slip in self.misread):
            return None
        if is_new:
            self.misread.add(slip)
            text = f"{entry} has {self._working(own)}, not {show(value)}."
        else:
            text = f"{entry} was only waiting, so its {name} is still {show(own.value)}."
        return Note(text, MISTAKE, hint=f"Work out the {name} of {entry} again.")

    def _working(self, entry: Entry) -> str:
        if self.value_name != "f":
            return f"{self.value_name} = {show(entry.value)}"
        return f"f = g + h = {show(entry.g)} + {show(entry.value - entry.g)} = {show(entry.value)}"

    @staticmethod
    def _no_frontier(row: Row) -> Note:
        pieces = row.frontier.unreadable
        text = f"Could not read {quoted(pieces[0])}." if pieces else "The frontier is missing."
        return Note(text, NO_FRONTIER, hint="List every entry that is waiting after this step.")

    def _wrong_entries(
        self,
        row: Row,
        missing: list[Path],
        extra: list[Path],
        taken: Path,
        pruned: set[Path],
        loops: set[Path],
    ) -> Iterator[Note]:
        """One note for each entry too many or too few. One in place of another is one mistake."""
        missing = list(missing)
        for piece in row.frontier.unreadable:
            del missing[:1]
            yield Note(f"Could not read {quoted(piece)}.", MISTAKE, hint="Check the spelling.")
        for path in extra:
            entry = dashed(path)
            if path in self.doubtful and path in self.spent and path != taken:
                continue
            if path == taken or path in self.spent:
                text = f"{entry} has been taken, so it is no longer on the frontier."
            elif path in pruned:
                text = f"{entry} does not fit in the beam, so it is pruned."
            elif path in loops:
                text = f"{entry} visits {path[-1]} twice, so it is dropped."
            else:
                text = (
                    f"{entry} is neither waiting from the row above nor a child of {dashed(taken)}."
                )
            # A mistyped path differs from the one that was meant in its last node or before it.
            meant = [
                m for m in missing if path in pruned or m[-1] == path[-1] or m[:-1] == path[:-1]
            ]
            if meant and path not in self.spent:
                missing.remove(meant[0])
                text += f" {dashed(meant[0])} belongs there."
            yield Note(text, MISTAKE, hint=f"Should {entry} be on this frontier?")
        for path in missing:
            if path[:-1] == taken:
                working = self._working(self.known[path].own)
                text = f"The child {dashed(path)}, with {working}, is missing."
                yield Note(text, MISTAKE, hint=f"Look at every edge out of {taken[-1]}.")
            else:
                text = f"{dashed(path)} is still waiting, so it stays on the frontier."
                yield Note(text, MISTAKE, hint="Entries that were not taken carry down.")
