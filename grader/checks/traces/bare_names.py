"""Which path a student means by writing only its end, such as C for S-A-C."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from grader.reading import Written
from grader.solver.problem import Path

Cell = tuple[int, str]  # a row's number, and which of its cells
Readings = dict[tuple[Cell, int], Path]  # what the nth name in a cell is to stand for
Fits = Callable[[Path, Written], bool]  # whether a name's value suits a path

# The likeliest first: how the path stands, and whether the value has to suit it.
_LIKELIEST = (
    ("due", True),
    ("optional", True),
    ("due", False),
    ("gone", True),
    ("written twice", False),
    ("optional", False),
    ("gone", False),
)


class Candidates(NamedTuple):
    """The paths that a name may stand for. Of two that are as likely, the first is meant."""

    due: Sequence[Path]  # to leave one out would be a mistake
    optional: Sequence[Path] = ()
    gone: Sequence[Path] = ()  # to list one would be a mistake


@dataclass
class Names:
    """Reads each name in the likeliest way, but for the `readings` that it is given."""

    start: str
    readings: Readings = field(default_factory=dict)
    doubts: list[Readings] = field(default_factory=list)  # other ways to read one name each

    def is_whole(self, entry: Written) -> bool:
        """The start alone may also be the end of a path that has come back to it."""
        return entry.path[0] == self.start and len(entry.path) > 1

    def paths(
        self, cell: Cell, entries: list[Written], candidates: Candidates, fits: Fits
    ) -> list[Path]:
        """A path for each entry. One that ends no candidate stays as it was written."""
        meant = {n: entry.path for n, entry in enumerate(entries) if self.is_whole(entry)}
        known = dict.fromkeys(chain(*candidates))
        ending = {
            n: [path for path in known if path[-len(entry.path) :] == entry.path]
            for n, entry in sorted(enumerate(entries), key=lambda item: item[1].value is None)
            if n not in meant
        }
        for n, paths in ending.items():
            given = self.readings.get((cell, n))
            if given and given in paths and given not in meant.values():
                meant[n] = given

        alike = defaultdict[Written, set[Path]](set)  # what each text has been read as
        for n, path in meant.items():
            alike[entries[n]].add(path)

        def is_guess(n: int) -> bool:
            return n in meant and not fits(meant[n], entries[n])

        # The sure names go first, so that a wrong value does not take the path of a right one.
        for standing, must_fit in _LIKELIEST:
            if len(meant) == len(entries):
                break
            for n in [n for n in ending if n not in meant]:
                if standing == "written twice":
                    free = alike[entries[n]]
                else:
                    free = set(getattr(candidates, standing)).difference(meant.values())
                for path in ending[n]:
                    if path in free and (not must_fit or fits(path, entries[n])):
                        meant[n] = path
                        alike[entries[n]].add(path)
                        break

        self.doubts += [
            {(cell, n): path}
            for n, paths in ending.items()
            for path in paths
            if len(paths) > 1 and path not in alike[entries[n]]
            if path in candidates.due or fits(path, entries[n]) or is_guess(n)
        ]
        return [meant.get(n, entry.path) for n, entry in enumerate(entries)]
