"""The search that a student has in mind, beside the true one.

`exact` values each of the student's entries truly, and `own` uses the numbers that the student
wrote. Whatever either of them allows is right, so that a slip costs once whether it is carried on
or quietly corrected.
"""

from typing import NamedTuple

from grader.checks.traces import notes as say
from grader.marks import Note
from grader.numbers import Number
from grader.solver.problem import Path
from grader.solver.search import Entry, Search, Step


class Pair(NamedTuple):
    """One entry, as each of the two searches sees it."""

    exact: Entry
    own: Entry


class TwoSearches:
    def __init__(self, search: Search, value_name: str) -> None:
        # Until the student writes a wrong number, one search is both.
        self.exact = self.own = search
        self._resumed: list[Path] | None = None  # the frontier that they stand at, if it is known
        self.problem, self.value_name = search.problem, value_name
        self.known = {search.root.path: Pair(search.root, search.root)}  # every entry met so far
        self.pruned: set[Path] = set()  # cut from a beam
        self.misread: set[tuple[str, Number]] = set()  # a node, and how far off its value was
        self.errors: dict[Path, set[Number]] = {}  # how far from true each entry's values were

    @property
    def _searches(self) -> tuple[Search, ...]:
        return (self.own,) if self.own is self.exact else (self.own, self.exact)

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

    # Entries and their values

    def _make_children(self, taken: Path) -> list[Path]:
        parent, successors = self.known[taken], self.problem.successors[taken[-1]]
        children = [(*taken, node) for node, _ in self.exact.neighbours(taken[-1])]
        for path in children:
            cost = successors[path[-1]]
            exact = own = self.exact.entry(path, parent.exact.g + cost, parent.exact)
            if parent.own != parent.exact:
                own = self.own.entry(path, parent.own.g + cost, parent.own)
                if self.value_name == "depth":  # like g, it is counted on from the parent's
                    own = self.own.revalued(own, own.value + parent.own.value - parent.exact.value)
            self.known[path] = Pair(exact, own)
        return children

    def _invent(self, path: Path, value: Number | None) -> None:
        """Make an entry for a path that no step has produced, and that may not even exist."""
        g = 0 if self.problem.missing_arc(path) else self.problem.cost(path)
        entry = self.exact.entry(path, g)
        if value is not None:
            entry = self.exact.revalued(entry, value)
        self.known[path] = Pair(entry, entry)

    def _check_value(self, path: Path, value: Number | None, is_new: bool) -> Note | None:
        """Judge the value beside a path, and let `own` believe it from now on."""
        exact, own = self.known[path]
        if value is None:
            return say.no_value(exact, own, self.value_name) if is_new else None
        if value == own.value:
            return None
        is_excused = self._is_excused(path, value, is_new)
        self.errors.setdefault(path, set()).add(value - exact.value)
        if self.own is self.exact:
            self.own = self.exact.twin()
        self.known[path] = Pair(exact, self.own.revalued(own, value))
        if is_excused:
            return None
        if is_new:
            self.misread.add((path[-1], value - own.value))
        return say.wrong_value(exact, own, value, self.value_name, is_new=is_new)

    def _is_excused(self, path: Path, value: Number, is_new: bool) -> bool:
        """Whether the value is right, or only repeats or passes on a slip that is paid for."""
        exact, own = self.known[path]
        error = value - exact.value
        if not error or value == own.value or error in self.errors.get(path, ()):
            return True
        if not is_new:
            return False
        # A wrong g passes on and a wrong sum does not, so any ancestor's error may be the one.
        ancestors = [] if self.value_name == "h" else [path[:n] for n in range(1, len(path))]
        is_passed_on = any(error in self.errors.get(ancestor, ()) for ancestor in ancestors)
        return is_passed_on or (path[-1], value - own.value) in self.misread
