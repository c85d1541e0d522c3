"""How large a thing anyone may ask to have drawn."""

from grader.solver.jobs.values import InputError

MAX_TEXT = 10_000
MAX_NODES, MAX_EDGES, MAX_NAME, MAX_DIGITS = 50, 150, 20, 8


def at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise InputError(f"there are {count:,} {things}, and the limit is {limit:,}")
