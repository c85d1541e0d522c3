"""Drawing random instances until one is good, within a bounded number of tries."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import TypeVar

T = TypeVar("T")
TRIES = 3000


def first_good(candidates: Iterable[T], wishes: Callable[[T], Iterator[object]]) -> T:
    """The first candidate whose wishes are all true.

    Wishes come in order of importance, and are worked out only as far as the first false one.
    Some courses' rules rule one out. Then the candidate that got furthest is good enough, so
    whatever makes a question valid at all has to come first.
    """
    best: tuple[int, T] | None = None
    for candidate in islice(candidates, TRIES):
        met = 0
        for wish in wishes(candidate):
            if not wish:
                break
            met += 1
        else:
            return candidate
        if best is None or met > best[0]:
            best = met, candidate
    if best is None:
        raise ValueError("there are no candidates")
    return best[1]


def repeatedly(draw: Callable[[], T | None]) -> Iterator[T]:
    """The results of `draw`, without the None that it gives for a failed try."""
    failures = 0
    while failures < 20 * TRIES:
        candidate = draw()
        failures = failures + 1 if candidate is None else 0
        if candidate is not None:
            yield candidate
    raise RuntimeError("no valid instance could be drawn")


def pick(rng: Random, items: Sequence[T]) -> T:
    """One at random, in a third of the time that `rng.choice` takes."""
    return items[int(rng.random() * len(items))]


def between(rng: Random, least: int, most: int) -> int:
    """As `rng.randint`, in a third of the time."""
    return least + int(rng.random() * (most - least + 1))


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    """In a random order, in a fraction of the time that `rng.shuffle` takes."""
    # `next` ignores the item, which it takes for a default, and gives a new random number.
    return sorted(items, key=partial(next, iter(rng.random, None)))


def small_numbers(rng: Random) -> dict[str, int]:
    """To fill into a sentence: k from 2 to 5, a from 6 to 15, their sum, and a little more."""
    a, k = rng.randint(6, 15), rng.randint(2, 5)
    return {"a": a, "k": k, "sum": a + k, "more": a + k + rng.randint(1, 3)}
