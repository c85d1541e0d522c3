"""What a view of the explorer shows, as data that one template renders."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.content import Block, Replay
from grader.figures import Figure

Settings = Mapping[str, Any]  # the values of a view's form


@dataclass(frozen=True)
class Lane:
    """One search: a figure, and the replay that is played on it."""

    title: str
    outcome: str
    figure: Figure
    replay: Replay
    rules: tuple[str, ...] = ()
    adds_up: bool = False  # each frame lists as done only what is new, which keeps a page small


@dataclass(frozen=True)
class Scene:
    lanes: tuple[Lane, ...] = ()
    verdicts: tuple[tuple[bool, str], ...] = ()
    notes: tuple[Block, ...] = ()
    editing: Any = None  # what the view's script needs to edit the text from the figure
    is_unfinished: bool = False  # asking again gets further


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
