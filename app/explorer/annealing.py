"""Simulated annealing on a row of scores."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp
from random import Random
from typing import NamedTuple


class Move(NamedTuple):
    temperature: float
    current: int
    proposed: int
    probability: float
    draw: float

    @property
    def result(self) -> int:
        return self.proposed if self.draw < self.probability else self.current


def anneal(
    scores: Sequence[int], state: int, temperatures: Iterable[float], rng: Random
) -> Iterator[Move]:
    for temperature in temperatures:
        proposed = rng.choice([n for n in (state - 1, state + 1) if 0 <= n < len(scores)])
        loss = scores[state] - scores[proposed]
        probability = 1 if loss <= 0 else exp(-loss / temperature) if temperature else 0
        move = Move(temperature, state, proposed, probability, rng.random())
        state = move.result
        yield move
