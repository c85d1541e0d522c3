"""What a view of the explorer shows, as data that one template renders."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from grader.content import Block, Replay
from grader.figures.drawing import Drawing
from grader.numbers import Extended, show

Settings = Mapping[str, Any]  # the values of a view's form


class Drawable(Protocol):
    def draw(self) -> Drawing: ...


class Piece(NamedTuple):
    """A problem's text comes in pieces, so that a script can change one number and rejoin them."""

    lead: str
    ref: str = ""  # the shape whose number ends the piece
    value: str = ""
    name: str = ""  # of that number


@dataclass(frozen=True)
class Lane:
    """One search: a figure, and the replay that is played on it."""

    title: str
    outcome: str
    figure: Drawable
    replay: Replay
    rules: tuple[str, ...] = ()
    adds_up: bool = False  # each frame lists as done only what is new, which keeps a page small


@dataclass(frozen=True)
class Scene:
    lanes: tuple[Lane, ...] = ()
    verdicts: tuple[tuple[bool, str], ...] = ()
    notes: tuple[Block | Drawable, ...] = ()
    editing: Any = None  # what the view's script needs to edit the text from the figure
    is_unfinished: bool = False  # asking again gets further


def counted(number: int, noun: str) -> str:
    return f"{number:,}\N{NO-BREAK SPACE}{noun}{'s' * (number != 1)}"


def signed(value: Extended) -> str:
    return show(value).replace("-", "−")
