"""Following a trace row by row, from the student's own frontier.

Two searches run side by side: `exact` values each of the student's entries truly, and `own` uses
the numbers that the student wrote. Whatever either of them allows is right, so that a slip costs
once whether it is carried on or quietly corrected.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.checks.case import dashed
from grader.checks.traces import notes as say
from grader.checks.traces.rows import Row, written_frontier
from grader.marks import Note
from grader.numbers import Number
from grader.reading import Frontier, Written
from grader.solver.problem import Path
from grader.solver.search import Entry, Search, Step

# This many entries too many in one row are no slip, and are not followed through.
PADDING = 3
Values = dict[Path, Number | None]


class Pair(NamedTuple):
    """One entry, as each of the two searches sees it."""

    exact: Entry
    own: Entry


def _paths(entries: Iterable[Entry]) -> set[Path]:
    return {entry.path for entry in entries}


class RowFollower:
    def __init__(self, search: Search, value_name: str, shows: bool = True) -> None:
        """Without `shows`, for one who only counts mistakes, notes lack the right frontier."""
        self.shows = shows
        # Until the student writes a wrong number, one search is both.
        self.exact = self.own = search
        self._resumed: list[Path] | None = None  # the frontier that they stand at, if it is known
        self.problem, self.value_name = self.exact.problem, value_name
        root = self.exact.root.path
        self.known = {root: Pair(self.exact.root, self.exact.root)}  # every entry met so far
        self.held = [root]  # the student's frontier, oldest first
        self.forgotten: set[Path] = set()  # left out and paid for, so free to come back
        self.doubtful: set[Path] = set()  # listed wrongly and paid for, so free to go
        self.spent: set[Path] = set()  # taken already
        self.misread: set[tuple[str, Number]] = set()  # a node, and how far off its value was
        self.padding: set[Path] = set()  # listed in bulk before any step made them, and kept
        self.pruned: set[Path] = set()  # cut from a beam
        self.revived = False  # whether a pruned entry came back when the beam had run empty
        self.repeats_left_out = 0  # missing entries that were no cheaper than another to their node
        self.rows_done = 0
        self.ended_soundly = True  # false once the trace has gone where no search could

    @property
    def is_over(self) -> bool:
        # Where the goal is tested on generation, the row that takes it may be left out.
        return any(s.generated_goal or not s.choices() for s in self._searches)

    @property
    def _searches(self) -> tuple[Search, ...]:
        return (self.own,) if self.own is self.exact else (self.own, self.exact)

    def mistakes(self, rows: Iterable[Row]) -> Iterator[Note]:
        """Each mistake in turn, with its cost in rows. No row costs more than one."""
        for row in rows:
            left, place = say.WHOLE_ROW, str(row.number)
            for note in self._row(row):
                lost = min(note.lost, left) if left else left
                yield Note(note.text, lost, place, note.yours, note.right, note.hint)
                if lost:
                    left -= lost

    def _row(self, row: Row) -> Iterator[Note]:
        if self.own.solution:
            yield say.after_the_goal(row.take_text)
            return
        best = self._choices([path for path in self.held if path not in self.doubtful] or self.held)
        candidates = [*best, *self.held, *sorted(self.forgotten)]
        named = self._resolve(row.take, candidates) if row.take else None
        is_due = named in best and not self.doubtful
        if named and not is_due and self._is_skip(named, row):
            self.held.remove(named)
            return
        if named and self._is_second_take(named, best, row):
            self.doubtful.remove(named)
            return

        self.rows_done += 1
        taken = named
        if not (is_due or (named and self._may_take(named))):
            taken = self._what_was_expanded(named, best, row)
            self.revived |= not best and named in self.pruned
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
            self._step(taken)
            if taken in self.padding:
                yield replace(say.padded(), yours=row.take_text)
        else:
            yield from self._expand(taken, row)

    # The entry taken

    def _resume(self, paths: list[Path]) -> None:
        if paths != self._resumed:
            self._resumed, known = list(paths), self.known
            cut = [known[path] for path in self.pruned]
            self.exact.resume([known[path].exact for path in paths], [pair.exact for pair in cut])
            if self.own is not self.exact:
                self.own.resume([known[path].own for path in paths], [pair.own for pair in cut])

    def _step(self, taken: Path) -> tuple[Step, Step]:
        """The step of `exact`, and that of `own`."""
        self._resumed, known = None, self.known
        step = self.exact.step(known[taken].exact, lambda path: known[path].exact)
        if self.own is self.exact:
            return step, step
        return step, self.own.step(known[taken].own, lambda path: known[path].own)

    def _choices(self, paths: list[Path]) -> list[Path]:
        self._resume(paths)
        return [entry.path for search in self._searches for entry in search.choices()]

    def _may_take(self, path: Path) -> bool:
        if path not in self.held and path not in self.forgotten:
            return False
        firm = [other for other in self.held if other not in self.doubtful or other == path]
        if path in self._choices(firm if path in firm else [*firm, path]):
            return True
        if passed := self.own.generated_goal:
            # Going on past a goal has been paid for, and the search may then end on a later one.
            return path[-1] in self.problem.goals and path[:-1] != passed.path[:-1]
        # A wrong sum changes an entry's turn, but not its g, and so not which repeats are dropped.
        return (
            path
            == min(
                (self.known[entry.path].own for entry in self.exact.frontier), default=self.own.root
            ).path
        )

    def _is_skip(self, path: Path, row: Row) -> bool:
        """Whether the row only throws away an entry that can no longer be expanded."""
        if path not in self.held or path[-1] in self.problem.goals:
            return False
        self._resume(self.held)
        if any(entry.path == path for search in self._searches for entry in search.frontier):
            return False
        return all(self._resolve(entry, self.held) in self.held for entry in row.frontier.entries)

    def _is_second_take(self, path: Path, best: list[Path], row: Row) -> bool:
        """Whether the row only takes again an entry that was left on the frontier, and paid for."""
        if not best or path not in self.spent or path not in self.doubtful:
            return False
        listed = {self._resolve(entry, self.held) for entry in row.frontier.entries}
        return listed == set(self.held)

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
        if named in self.pruned and named not in self.held:
            note = say.revived(named)
        elif not right:
            note = say.nothing_left()
        elif not named:
            note = say.no_take(row.take_text)
        elif named not in self.held:
            note = say.not_on_frontier(named)
        else:
            self._resume(self.held)
            wrong, made = self.known[named].own, bool(self.own.generated_goal)
            live = wrong in self.own.frontier
            note = say.out_of_turn(
                wrong,
                right,
                self.value_name,
                goal_made=made,
                live=live,
                deepest=self.own.algorithm == "dfs",
            )
        ends = not taken or taken[-1] in self.problem.goals
        cost = say.WHOLE_ROW if ends or not right else say.MISTAKE
        due = dashed(right.path) if right else ""
        return replace(note, lost=cost, yours=row.take_text, right=due)

    # The frontier afterwards

    def _expand(self, taken: Path, row: Row) -> Iterator[Note]:
        parent, successors = self.known[taken], self.problem.successors[taken[-1]]
        carried = [*self.held, *sorted(self.forgotten)]
        # A step is made only once the row has been read, but reading it needs the children.
        children = [(*taken, node) for node, _ in self.exact.neighbours(taken[-1])]
        for path in children:
            cost = successors[path[-1]]
            exact = own = self.exact.entry(path, parent.exact.g + cost, parent.exact)
            if parent.own != parent.exact:
                own = self.own.entry(path, parent.own.g + cost, parent.own)
                if self.value_name == "depth":  # like g, it is counted on from the parent's
                    own = self.own.revalued(own, own.value + parent.own.value - parent.exact.value)
            self.known[path] = Pair(exact, own)
        paid_for = set(self.doubtful)
        written = self._read(row.frontier, carried, children)
        # A wrong entry that is struck in this row takes no room in a beam from a right one.
        struck = paid_for.intersection(self.held) - written.keys() if written else set()
        before = [p for p in carried if p in written or (p in self.held and p not in struck)]
        due = dict(self.known)  # as they stand before this row's values are believed
        value_notes = {
            path: self._check_value(path, value, path in children)
            for path, value in written.items()
        }

        self._resumed = None
        self._resume([taken, *before])
        step, own_step = self._step(taken)
        right = expected = self.own.frontier
        truly = expected if self.own is self.exact else self.exact.frontier
        required = _paths(self.own.contenders(expected)) & _paths(self.exact.contenders(truly))
        required -= self.doubtful | self._outdone(children)
        pruned = _paths(step.cut) & _paths(own_step.cut)
        loops = _paths(step.dropped if self.exact.rules.repeats == "path" else ())
        allowed = {*before, *children} - pruned - loops
        self.pruned |= pruned

        # To end with "empty" is to say that the search fails. Anywhere else it only skips the work.
        says_empty = row.is_last and row.frontier_text and not row.frontier.unreadable
        if not written and required and not says_empty:
            notes = [say.no_frontier(row.frontier.unreadable)]
            self.held = [entry.path for entry in expected]
            self.forgotten |= allowed.difference(self.held)  # outdated, but they may be listed
        else:
            left_out = required - written.keys()
            missing = [entry.path for entry in expected if entry.path in left_out]
            extra = [path for path in written if path not in allowed]
            notes = [note for path, note in value_notes.items() if note and path in allowed]
            notes += self._wrong_entries(row, missing, extra, taken, pruned, loops)
            self.revived |= not expected and not (self.pruned - pruned).isdisjoint(extra)
            self.repeats_left_out += sum(map(self._is_no_cheaper, missing))
            strays = set(extra) - pruned - loops - paid_for
            was_padding = taken in self.padding
            self.padding.intersection_update(written)
            if len(strays) - len(missing) >= PADDING:
                self.padding |= strays
            if self.padding or was_padding:
                notes.insert(0, say.padded())
            self.forgotten = (self.forgotten - written.keys()) | set(missing)
            self.doubtful.update(extra)
            listed = dict.fromkeys([*before, *children, *extra])
            self.held = [path for path in listed if path in written and path not in self.spent]
            # What either search may still take can be left out now and listed again later.
            self.forgotten |= struck | (_paths(expected + truly) - written.keys())
        if self.shows and any(value_notes.values()):
            cut = [due[path].own for path in self.pruned - pruned]
            self.own.resume([due[path].own for path in [taken, *before]], cut)
            self.own.step(parent.own, lambda path: due[path].own)
            right = self.own.frontier
        self._resume(self.held)
        if not notes or not self.shows:
            yield from notes
            return
        # A child is put right to its true value, which an earlier slip may have left behind.
        amiss = {e.path for e in right if e.path in children and written.get(e.path) != e.value}
        due_text = written_frontier(
            sorted(due[e.path].exact if e.path in amiss else e for e in right)
        )
        for note in notes:
            yield Note(note.text, note.lost, "", row.frontier_text, due_text, note.hint)

    def _outdone(self, children: list[Path]) -> set[Path]:
        """The children that are repeats for one who remembers an entry that they left out."""
        repeats = self.exact.rules.repeats
        return {
            child
            for old in (self.forgotten if repeats in ("reopen", "reached") else ())
            for child in children
            if old[-1] == child[-1]
            and (repeats == "reached" or self.known[old].exact.g <= self.known[child].exact.g)
        }

    def _is_no_cheaper(self, path: Path) -> bool:
        g = self.known[path].exact.g
        rivals = (pair.exact for other, pair in self.known.items() if other != path)
        return any(rival.node == path[-1] and rival.g <= g for rival in rivals)

    def _read(self, frontier: Frontier, carried: list[Path], children: list[Path]) -> Values:
        """The paths that the cell lists, with their values."""
        written: Values = {}
        for entry in frontier.entries:
            path = entry.path
            if path[0] != self.problem.start:
                # Where a bare node fits several paths, the cheapest is the likeliest to be meant.
                unused = [other for other in carried + children if other not in written]
                if self.exact.rules.repeats == "reopen":
                    unused.sort(key=lambda other: self.known[other].exact.g)
                path = self._resolve(entry, unused)
            if path not in self.known:
                self._invent(path, entry.value)
            written.setdefault(path, entry.value)
        return written

    def _invent(self, path: Path, value: Number | None) -> None:
        """Make an entry for a path that no step has produced, and that may not even exist."""
        g = 0 if self.problem.missing_arc(path) else self.problem.cost(path)
        entry = self.exact.entry(path, g)
        if value is not None:
            entry = self.exact.revalued(entry, value)
        self.known[path] = Pair(entry, entry)
        self.doubtful.add(path)

    def _check_value(self, path: Path, value: Number | None, is_new: bool) -> Note | None:
        """Judge the value beside a path, and let `own` believe it from now on."""
        exact, own = self.known[path]
        if value is None:
            return say.no_value(exact, own, self.value_name) if is_new else None
        if value == own.value:
            return None
        if self.own is self.exact:
            self.own = self.exact.twin()
        self.known[path] = Pair(exact, self.own.revalued(own, value))
        slip = path[-1], value - own.value
        if value == exact.value or (is_new and slip in self.misread):
            return None
        if is_new:
            self.misread.add(slip)
        return say.wrong_value(exact, own, value, self.value_name, is_new=is_new)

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
            yield say.unreadable(piece)
        for path in extra:
            if path in self.doubtful and path in self.spent and path != taken:
                continue
            if path in self.spent:
                note = say.already_taken(path)
            elif path in pruned:
                note = say.not_pruned(path)
            elif path in self.pruned:
                note = replace(say.revived(path), lost=say.MISTAKE)
            elif path in loops:
                note = say.loops(path)
            else:
                note = say.from_nowhere(path, taken)
            # A mistyped path differs from the one that was meant in its last node or before it.
            meant = [
                m for m in missing if path in pruned or m[-1] == path[-1] or m[:-1] == path[:-1]
            ]
            if meant and path not in self.spent:
                missing.remove(meant[0])
                note = say.in_place_of(note, meant[0])
            yield note
        for path in missing:
            if path[:-1] == taken:
                yield say.missing_child(*self.known[path], self.value_name)
            else:
                yield say.not_carried(path)
