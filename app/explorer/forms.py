"""The controls of each view. They travel in the address, so any state can be shared."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Self

from werkzeug.datastructures import MultiDict
from wtforms import (
    Field,
    FloatField,
    Form,
    FormField,
    IntegerField,
    StringField,
    TextAreaField,
)
from wtforms.validators import AnyOf, NumberRange
from wtforms.widgets import HiddenInput, RangeInput

from app.courses.rules import PROFILES, RULES
from app.forms import choice, exact, whole
from generators.facts.algorithms import NAMES

MAX_SEED = 999_999
_VERBATIM = {"spellcheck": "false", "autocapitalize": "off", "autocomplete": "off"}


def _slider(label: str, least: float, most: float, step: float, default: float) -> Field:
    kind = IntegerField if isinstance(step, int) else FloatField
    return kind(label, [NumberRange(least, most)], default=default, widget=RangeInput(step))


def _text(label: str, description: str, rows: int = 1) -> Field:
    if rows == 1:
        return StringField(label, description=description, default="", render_kw=_VERBATIM)
    look = _VERBATIM | {"rows": rows}
    return TextAreaField(label, description=description, default="", render_kw=look)


def _course_rule(name: str) -> Field:
    """As in a course's settings, less the tie rule that only matters for marking."""
    label, values = RULES[name]
    options = {str(value): words for value, words in values.items() if value != "any"}
    return choice(label, {"": "As in the profile"} | options, default="")


class ViewForm(Form):
    TITLE: ClassVar[str]
    HINT: ClassVar[str] = ""
    # The first is the default. "random" is drawn from the seed.
    EXAMPLES: ClassVar[dict[str, str]] = {"random": "Another"}
    # For each field that matters only sometimes: the field that decides, and its values.
    NEEDS: ClassVar[dict[str, str]] = {}

    seed = whole("Seed", 0, MAX_SEED, default=1, widget=HiddenInput())
    example = StringField("Example", widget=HiddenInput())

    @classmethod
    def from_address(cls, query: Mapping[str, str]) -> Self:
        return cls(MultiDict(cls.defaults() | dict(query)))

    @classmethod
    @cache
    def defaults(cls) -> dict[str, str]:
        given = {field.name: str(field.data) for field in _leaves(cls())}
        return given | {"example": next(iter(cls.EXAMPLES))}

    def validate_example(self, field: Field) -> None:
        AnyOf(list(self.EXAMPLES))(self, field)

    def query(self, **changes: object) -> dict[str, Any]:
        """What differs from the defaults."""
        usual = self.defaults()
        values = {field.name: field.raw_data[0] for field in _leaves(self)} | changes
        return {name: value for name, value in values.items() if str(value) != usual[name]}

    def first_problem(self) -> str:
        field = next(field for field in _leaves(self) if field.errors)
        return f"{field.label.text}: {field.errors[0]}"


def _leaves(form: Form) -> Iterator[Field]:
    for field in form:
        yield from _leaves(field.form) if isinstance(field, FormField) else [field]


class RulesForm(Form):
    profile = choice(
        "Profile",
        {name: about.split(":")[0].split(",")[0] for name, about in PROFILES.items()},
        default="standard",
    )
    weight = exact("Weight on h", 0, 100, default=2)
    width = whole("Beam width", 1, 100, default=2)
    delta = exact("Least rise of the bound", 0, 1000, default=0)
    repeats, goal_test, ties, beam, backtrack, must_improve = map(
        _course_rule, ("repeats", "goal_test", "ties", "beam", "backtrack", "must_improve")
    )


class GraphForm(ViewForm):
    TITLE = "Graph"
    HINT = "Pick a cost or a node on the figure to change the cost or its h."
    EXAMPLES: ClassVar = {
        "random": "Another graph",
        "romania": "Romania",
        "inconsistent": "An inconsistent h",
    }
    NEEDS: ClassVar = {"b": f"second {' '.join(NAMES)}"} | {
        f"{rules}-{rule}": f"{search} {algorithm}"
        for rules, search in (("a", "first"), ("b", "second"))
        for rule, algorithm in {
            "weight": "weighted-astar",
            "width": "beam",
            "beam": "beam",
            "delta": "idastar",
            "backtrack": "hill-climbing",
            "must_improve": "hill-climbing",
        }.items()
    }

    first = choice("Search", NAMES, default="astar")
    second = choice("Beside it", {"": "Nothing", **NAMES}, default="")
    text = _text(
        "Edge list",
        "Type or paste your own: S A 3, S -> A: 3, S,A,3 or spreadsheet columns, and h(A) = 2. "
        "S -- A goes both ways.",
        rows=10,
    )
    a = FormField(RulesForm, "Rules of the search")
    b = FormField(RulesForm, "Rules of the search beside it")


class LandscapeForm(ViewForm):
    TITLE = "Landscape"
    HINT = "Pick a bar to start there."
    EXAMPLES: ClassVar = {"random": "Another landscape"}
    NEEDS: ClassVar = {
        "temperature": "method annealing",
        "cooling": "method annealing",
        "luck": "method annealing restarts",
    }

    method = choice(
        "Search",
        {"climb": "Hill climbing", "restarts": "Random restarts", "annealing": "Annealing"},
        default="climb",
    )
    temperature = _slider("First temperature", 0, 40, 1, default=12)
    cooling = _slider("Cooling factor", 0.8, 1, 0.005, default=0.985)
    text = _text("Scores", "Whole numbers, from left to right.", rows=3)
    start = _text("Start", "A state's letter. Left empty, it is the lowest state.")
    luck = whole("Run", 1, MAX_SEED, default=1, description="Each number has its own draws.")


class MazeForm(ViewForm):
    TITLE = "Maze"
    HINT = "Pick a cell to build or remove a wall. Pick S or G, then a cell, to move it."
    EXAMPLES: ClassVar = {"random": "Another maze", "trap": "A trap for greedy", "open": "No walls"}

    shown = choice(
        "Search",
        {"all": "All four"} | {a: NAMES[a] for a in ("bfs", "greedy", "astar", "weighted-astar")},
        default="all",
    )
    weight = _slider("Weight on h", 1, 5, 0.25, default=2)
    NEEDS: ClassVar = {"weight": "shown all weighted-astar"}
    text = _text("Maze", "# is a wall, a dot is free, S is the start and G the goal.", rows=10)


class PuzzleForm(ViewForm):
    TITLE = "8-puzzle"
    HINT = "Pick a tile beside the blank to slide it."
    EXAMPLES: ClassVar = {"random": "Shuffle", "textbook": "A hard one", "unsolvable": "Unsolvable"}

    blank = choice("Goal", {"first": "Blank first", "last": "Blank last"}, default="first")
    text = _text("Board", "Row by row, with 0 for the blank.")


class ExperimentForm(ViewForm):
    TITLE = "Experiment"
    EXAMPLES: ClassVar = {"random": "Other puzzles"}

    depth = _slider("Moves to the goal", 2, 24, 1, default=14)
    count = _slider("Puzzles", 1, 50, 1, default=10)
    weights = StringField("Weights on h", default="1.5, 2, 5", render_kw=_VERBATIM)
    ties = choice("Ties", {"fifo": "Oldest first", "lifo": "Newest first"}, default="fifo")


class TreeForm(ViewForm):
    TITLE = "Game tree"
    HINT = "Pick a leaf to change its value."
    EXAMPLES: ClassVar = {"textbook": "Textbook", "random": "Another tree"}
    NEEDS: ClassVar = {"prune": "algorithm alpha-beta"}

    algorithm = choice(
        "Search", {"alpha-beta": "Alpha-beta", "minimax": "Minimax"}, default="alpha-beta"
    )
    order = choice(
        "Order of moves",
        {
            "written": "As written",
            "reversed": "Reversed",
            "best": "Best first",
            "worst": "Worst first",
        },
        default="written",
    )
    text = _text("Tree", "A list in brackets is a node, and a number is a leaf.", rows=5)
    root = choice("At the root", {"max": "MAX moves", "min": "MIN moves"}, default="max")
    prune = choice("Prune when", {"equal": "α ≥ β", "above": "α > β"}, default="equal")


class TicTacToeForm(ViewForm):
    TITLE = "Tic-tac-toe"
    HINT = "Pick a square to play it."
    EXAMPLES: ClassVar = {"empty": "New game", "fork": "A trap for O"}

    opponent = choice(
        "Opponent", {"search": "Alpha-beta", "none": "None: play both sides"}, default="search"
    )
    hints = choice("Results of moves", {"shown": "Shown", "hidden": "Hidden"}, default="shown")
    text = _text("Board", "Row by row: X, O, or a dot for a free square. X starts.")


FORMS: dict[str, type[ViewForm]] = {
    "graph": GraphForm,
    "landscape": LandscapeForm,
    "maze": MazeForm,
    "puzzle": PuzzleForm,
    "experiment": ExperimentForm,
    "tree": TreeForm,
    "tictactoe": TicTacToeForm,
}
