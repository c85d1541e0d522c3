"""Keeping a frontier's paths short, since every child copies its parent's."""

from collections.abc import Iterator

from grader.solver.problem import Path


class Folds:
    """Swaps each path of a frontier for a number and its last node, as often as is wished.

    The numbers follow the alphabet. No path on a frontier begins another, so all their
    descendants break ties as they would have in full.
    """

    def __init__(self) -> None:
        self._frontiers: list[list[Path]] = []

    def fold(self, alphabetical: list[Path]) -> Iterator[Path]:
        self._frontiers.append(alphabetical)
        return ((f"{number:09}", path[-1]) for number, path in enumerate(alphabetical))

    def unfold(self, path: Path) -> Path:
        """In full, a path that grew from the last frontier."""
        backwards: list[str] = []
        for frontier in reversed(self._frontiers):
            backwards += path[:1:-1]
            path = frontier[int(path[0])]
        return (*path, *reversed(backwards))
