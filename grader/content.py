"""What a statement or a solution is made of. All text is plain: there is no markup."""

from dataclasses import dataclass
from typing import Literal

from grader.figures import Figure
from grader.solver.problem import Path


@dataclass(frozen=True)
class Text:
    text: str
    type: Literal["text"] = "text"


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]
    type: Literal["bullets"] = "bullets"


@dataclass(frozen=True)
class Table:
    """The first cell of each row is that row's heading."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    type: Literal["table"] = "table"


@dataclass(frozen=True)
class Frame:
    """One step of a replay. The last five say what to show on the question's first figure."""

    text: str
    cells: tuple[str, ...] = ()  # under the replay's head, such as the entry taken and the frontier
    path: Path = ()  # the nodes in focus, and the arcs between them
    open: tuple[str, ...] = ()  # nodes on the frontier
    done: tuple[str, ...] = ()  # nodes expanded or settled
    flagged: tuple[str, ...] = ()  # refs of nodes and arcs at fault or cut off
    tags: tuple[tuple[str, str], ...] = ()  # each node whose tag has changed, and its new tag


@dataclass(frozen=True)
class Replay:
    """A solution in steps. It reads as a table of cells and sentences where it cannot be played."""

    head: tuple[str, ...]
    frames: tuple[Frame, ...]
    legend: tuple[tuple[Literal["path", "open", "done", "flagged"], str], ...] = ()
    type: Literal["replay"] = "replay"


Block = Text | Bullets | Table | Replay | Figure
