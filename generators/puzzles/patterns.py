"""Pattern databases for the 8-puzzle. Squares are numbered row by row, from 0."""

from collections import deque
from functools import cache, lru_cache
from typing import NamedTuple

from grader.solver.tiles import BLANK, Tiles, moves

Squares = tuple[int, ...]
_BESIDE = [
    [b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)
]


class Database(NamedTuple):
    tiles: tuple[int, ...]
    own_moves: bool  # whether the moves of other tiles are free
    goal: Tiles

    def squares(self, board: Tiles) -> Squares:
        return tuple(map(board.index, self.tiles))

    def entry(self, squares: Squares) -> int:
        return _costs(self.squares(self.goal), self.goal.index(BLANK), self.own_moves)[squares]

    def h(self, board: Tiles) -> int:
        return self.entry(self.squares(board))

    def adds_to(self, other: "Database") -> bool:
        """Whether no move is counted by both."""
        return self.own_moves and other.own_moves and not set(self.tiles) & set(other.tiles)


@lru_cache(maxsize=64)
def _costs(home: Squares, blank_home: int, own_moves: bool) -> dict[Squares, int]:
    """Search back from the goal. An entry is the least cost over all squares of the blank."""
    costs: dict[Squares, int] = {}
    queue, settled = deque([(0, home, blank_home)]), set()
    while queue:
        cost, squares, blank = queue.popleft()
        if (squares, blank) in settled:
            continue
        settled.add((squares, blank))
        costs.setdefault(squares, cost)
        for to in _BESIDE[blank]:
            if to in squares:
                place = squares.index(to)
                queue.append((cost + 1, (*squares[:place], blank, *squares[place + 1 :]), to))
            elif own_moves:
                queue.appendleft((cost, squares, to))
            else:
                queue.append((cost + 1, squares, to))
    return costs


@cache
def near(goal: Tiles, depth: int) -> dict[Tiles, tuple[int, ...]]:
    """Each board within `depth` moves, nearest first, with the fewest slides that lead to it."""
    found: dict[Tiles, tuple[int, ...]] = {goal: ()}
    waiting = [goal]
    for board in waiting:
        for tile, after in moves(board).items() if len(found[board]) < depth else ():
            if after not in found:
                found[after] = (*found[board], tile)
                waiting.append(after)
    return found
