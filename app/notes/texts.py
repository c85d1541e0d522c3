"""Reading the notes."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from app.practice.syllabus import topics

SYMBOLS = (
    "The table assumes that a goal can be reached, that each state has at most b successors, that "
    "each step costs at least some ε > 0, and that h is finite, never negative and 0 at goals. "
    "d is the depth of the shallowest goal, m the length of the longest path, and C* the cost of a "
    "cheapest solution."
)


@dataclass(frozen=True)
class Note:
    name: str  # of its file, and in its address
    topic: str
    summary: str
    definition: list[str]  # paragraphs
    terms: dict[str, str]
    traps: dict[str, str]  # each false belief, with what is true
    algorithms: list[str]  # the rows of its table of properties
    compares: bool = False  # its first example runs those algorithms on one graph
    symbols: str = SYMBOLS  # what that table assumes


@cache
def written_notes() -> list[Note]:
    return [
        Note(file.name.removesuffix(".toml"), **tomllib.loads(file.read_text(encoding="utf-8")))
        for file in files("app.notes").iterdir()
        if file.name.endswith(".toml")
    ]


@cache
def notes() -> dict[str, Note]:
    """By topic, for those that have questions."""
    return {topic: note for topic in topics() for note in written_notes() if note.topic == topic}
