"""Following a trace row by row, from the student's own frontier."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.checks.case import dashed
from grader.checks.traces import notes as say
from grader.checks.traces.bare_names import Candidates, Names, Readings
from grader.checks.traces.rows import Row, written_frontier
from grader.checks.traces.two_searches import TwoSearches
from grader.marks import Note
from grader.numbers import Number
from grader.reading import Written
from grader.solver.problem import Path
from grader.solver.search import Entry, Search

# This many entries too many in one row are no slip, and are not followed through.
PADDING = 3
Values = dict[Path, Number | None]


def _paths(entries: Iterable[Entry]) -> set[Path]:
    return {entry.path for entry in entries}


class RowFollower(TwoSearches):
    def __init__(
        self, search: Search, value_name: str, shows: bool = True, readings: Readings | None = None
    ) -> None:
        """Without `shows`, for one who only counts mistakes, notes lack the right frontier."""
        super().__init__(search, value_name)
        self.shows = shows
        self.names = Names(self.problem.start, readings or {})
        self.held = [search.root.path]  # the student's frontier, oldest first
        self.forgotten: set[Path] = set()  # left out and paid for, so free to come back
        self.doubtful: set[Path] = set()  # listed wrongly and paid for, so free to go
        self.outdated: set[Path] = set()  # beaten by a cheaper path, even one forgotten since
        self.spent: set[Path] = set()  # taken already
        self.padding: set[Path] = set()  # listed in bulk before any step made them, and kept
        self.revived = False  # whether a pruned entry came back when the beam had run empty
        self.repeats_left_out = 0  # missing entries that were no cheaper than another to their node
        self.rows_done = self.wrong_takes = 0
        self.ended_soundly = True  # false once the trace has gone where no search could

    @property
    def is_over(self) -> bool:
        # Where the goal is tested on generation, the row that takes it may be left out.
        return any(s.generated_goal or not s.choices() for s in self._searches)

    @property
    def has_a_wrong_value(self) -> bool:
        """However bare names are read. One in doubt may have the right value of another path."""
        doubted = {path[-1] for doubt in self.names.doubts for path in doubt.values()}
        return any(map(doubted.isdisjoint, self.errors))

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
        best = self._choices(self._firm() or self.held)
        named = self._read_take(row, best)
        is_due = named in best and not self.doubtful
        if named and not is_due and self._only_discards(named, best, row):
            self.held = [path for path in self.held if path != named]
            self.doubtful -= self.spent & {named}
            return

        self.rows_done += 1
        taken = named
        if not (is_due or (named and self._may_take(named))):
            taken = self._what_was_expanded(named, best, row)
            self.revived |= not best and named in self.pruned
            self.wrong_takes += 1
            yield self._wrong_take(row, named, taken, best)
            self.ended_soundly &= bool(taken and taken[-1] not in self.problem.goals)
        if not taken:
            return
        if taken not in self.known:
            self._invent(taken, None)
            self.doubtful.add(taken)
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

    def _firm(self, also: Path | None = None) -> list[Path]:
        """The frontier, less the entries that the student is free to pass over."""
        loose = self.doubtful | self.outdated
        return [path for path in self.held if path not in loose or path == also]

    def _may_take(self, path: Path) -> bool:
        if path not in self.held and path not in self.forgotten:
            return False
        firm = self._firm(path)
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

    def _read_take(self, row: Row, best: list[Path]) -> Path | None:
        take = row.take
        if not take or self.names.is_whole(take) or not self.spent:
            return take.path if take else None
        candidates = Candidates([*best, *self.held], sorted(self.forgotten), self._gone())
        return self.names.paths((row.number, "take"), [take], candidates, self._fits)[0]

    def _gone(self) -> list[Path]:
        """The entries taken or pruned, and first those that the student has kept all the same."""
        return sorted(self.spent | self.pruned, key=lambda path: (path not in self.doubtful, path))

    def _fits(self, path: Path, entry: Written) -> bool:
        is_old = path in self.held or path in self.forgotten or path in self.spent
        return entry.value is None or self._is_excused(path, entry.value, not is_old)

    def _only_discards(self, path: Path, best: list[Path], row: Row) -> bool:
        """Whether the row only throws away an entry that can no longer be expanded.

        That is a repeat, or one that was taken before, left on the frontier and paid for.
        """
        is_second_take = bool(best) and path in self.spent and path in self.doubtful
        if not is_second_take:
            if path not in self.held or path[-1] in self.problem.goals:
                return False
            self._resume(self.held)
            if any(path in _paths(search.frontier) for search in self._searches):
                return False
        others = Candidates([other for other in self.held if other != path], [path])
        listed = set(
            self.names.paths((row.number, "same"), row.frontier.entries, others, self._fits)
        )
        return listed == set(self.held) if is_second_take else listed <= set(self.held)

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
        parent = self.known[taken]
        carried = [*self.held, *sorted(self.forgotten)]
        # A step is made only once the row has been read, but reading it needs the children.
        children = self._make_children(taken)
        paid_for = set(self.doubtful)
        written = self._read(row, taken, children)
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
        required -= self.doubtful | self.outdated | self._outdone(children)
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
            live = _paths(expected + truly)
            self.forgotten |= struck | (live - written.keys())
            if self.exact.rules.repeats == "reopen":
                self.outdated |= allowed.intersection(written) - live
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

    def _read(self, row: Row, taken: Path, children: list[Path]) -> Values:
        """The paths that the cell lists, with their values."""
        entries = row.frontier.entries
        paths = [entry.path for entry in entries]
        if not all(map(self.names.is_whole, entries)):
            candidates = self._candidates(taken, children)
            paths = self.names.paths((row.number, "frontier"), entries, candidates, self._fits)
        written: Values = {}
        for path, entry in zip(paths, entries, strict=True):
            if path not in self.known:
                self._invent(path, entry.value)
                self.doubtful.add(path)
            written.setdefault(path, entry.value)
        return written

    def _candidates(self, taken: Path, children: list[Path]) -> Candidates:
        """What a frontier may name, by a trial of the step with the values written so far."""
        trial, known = self.own.twin(), self.known
        firm = [known[path].own for path in [taken, *self._firm()]]
        trial.resume(firm, [known[path].own for path in self.pruned])
        step = trial.step(known[taken].own, lambda path: known[path].own)
        live = _paths(trial.frontier)
        barred = _paths(step.cut + (step.dropped if trial.rules.repeats == "path" else []))
        paths = [*self.held, *children]
        return Candidates(
            due=[path for path in paths if path in live],
            optional=[path for path in [*paths, *sorted(self.forgotten)] if path not in barred],
            gone=[*sorted(barred), *self._gone()],
        )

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
