"""How a part is answered: the closed set of fields that pages and sheets know how to show."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, Literal

# An answer is kept as it was typed:
#   number, sequence, words    a string
#   choice                     the option's id
#   selection                  a list of option ids; [] is "none of them"
#   table                      cell id → string
#   trace                      a list of rows {"take": …, "frontier": …}
Answer = str | list[str] | dict[str, str] | list[dict[str, str]]
# Part id → answer. What arrives from outside may have any shape, and an absent part is blank.
Answers = dict[str, Any]

# What a selection holds when "none of them" is ticked together with other options.
NONE = "none"
# The option that stands for no answer, where a wrong one would cost more.
ABSTAIN = "abstain"


@dataclass(frozen=True)
class Option:
    id: str
    label: str


@dataclass(frozen=True)
class Cell:
    id: str
    label: str
    default: str = ""  # what the cell means when it is left empty

    @property
    def name(self) -> str:
        """The label, or of a numbered sentence just its number."""
        return self.id if self.label.startswith(f"{self.id}. ") else self.label


@dataclass(frozen=True)
class NumberField:
    type: Literal["number"] = "number"


@dataclass(frozen=True)
class WordsField:
    """A term of a few words."""

    type: Literal["words"] = "words"


@dataclass(frozen=True)
class SequenceField:
    """A typed list. A path follows the figure's edges; `nodes` may come in any order."""

    of: Literal["path", "nodes", "numbers", "steps"]
    names: tuple[str, ...] = ()
    type: Literal["sequence"] = "sequence"


@dataclass(frozen=True)
class ChoiceField:
    """One of the options. With `of`, their ids are the refs of nodes in the figure."""

    options: tuple[Option, ...]
    of: Literal["nodes"] | None = None
    type: Literal["choice"] = "choice"


@dataclass(frozen=True)
class SelectionField:
    """Any of the options, or none. With `of`, their ids are refs in the figure."""

    options: tuple[Option, ...]
    of: Literal["nodes", "arcs", "edges"] | None = None
    type: Literal["selection"] = "selection"


@dataclass(frozen=True)
class TableField:
    """A number in each cell or, where there are options, one of them in each."""

    cells: tuple[Cell, ...]
    options: tuple[Option, ...] = ()
    type: Literal["table"] = "table"


# On paper every trace has this many, so that the table says nothing about the answer.
TRACE_ROWS = 10


@dataclass(frozen=True)
class TraceField:
    """Any number of rows: the entry taken, and the frontier afterwards."""

    names: tuple[str, ...]
    start: str
    value_name: str  # what is written beside each path: "f", "g", "h" or "depth"
    type: Literal["trace"] = "trace"

    @property
    def example(self) -> tuple[str, str]:
        """A row's two cells, in letters that the question does not use, so it hints at nothing."""
        x, y, z, w = [name for name in "XYZW" + ascii_uppercase[:22] if name not in self.names][:4]
        near, far = (1, 2) if self.value_name == "depth" else (7, 9)
        return f"{x}-{y}", f"{x}-{z} {near}, {x}-{y}-{w} {far}"


Field = (
    NumberField
    | WordsField
    | SequenceField
    | ChoiceField
    | SelectionField
    | TableField
    | TraceField
)
