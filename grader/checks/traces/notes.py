"""What is said about each mistake in a trace, and what it costs in rows.

Every note has a hint, which says where to look and never what belongs there.
"""

from dataclasses import replace
from fractions import Fraction

from grader.checks.case import dashed
from grader.marks import Note
from grader.numbers import Number, show
from grader.reading import quoted
from grader.solver.problem import Path
from grader.solver.search import Entry

MISTAKE, NO_FRONTIER, WHOLE_ROW = Fraction(1, 2), Fraction(3, 4), Fraction(1)

# The entry taken. `name` is that of the value beside each path: f, g, h or depth.


def after_the_goal(take_text: str) -> Note:
    text = "The search ended when it took the goal, so this row should not be here."
    return Note(text, MISTAKE, yours=take_text, hint="Is the search still running?")


def nothing_left() -> Note:
    return Note("Your frontier is empty, so the search has failed.", hint="Is anything left?")


def revived(path: Path) -> Note:
    text = f"{dashed(path)} was pruned, and a beam never goes back to what it has pruned."
    return Note(text, hint="What becomes of an entry that does not fit in the beam?")


def no_take(take_text: str) -> Note:
    text = f"Could not read {quoted(take_text)}." if take_text else "No entry is taken."
    return Note(text, hint="Name one entry of the frontier in the row above.")


def not_on_frontier(path: Path) -> Note:
    hint = "You can only take an entry of the frontier in the row above."
    return Note(f"{dashed(path)} is not on your frontier.", hint=hint)


def out_of_turn(
    wrong: Entry, right: Entry, name: str, *, goal_made: bool, live: bool, deepest: bool
) -> Note:
    yours, first = dashed(wrong.path), dashed(right.path)
    if goal_made:
        text = f"The search ends as soon as a goal is made, so {first} is taken."
    elif not live:
        text = f"{yours} is a repeat of {wrong.node}, which the rules do not expand."
    elif wrong.rank == right.rank:
        text = f"{yours} and {first} are tied, and the tie rule puts {first} first."
    elif deepest:
        text = f"{first} is deeper than {yours}, so it goes first."
    elif wrong.value <= right.value:
        text = f"{first} is on an earlier level than {yours}, so it goes first."
    else:
        text = (
            f"{first} has {name} = {show(right.value)}, less than {show(wrong.value)} for {yours}."
        )
    hint = f"Compare the {name} of all entries on your frontier, and read the rules."
    return Note(text, hint=hint)


# The values. `own` is an entry as the student's earlier values make it, and `exact` as it truly is.


def no_value(exact: Entry, own: Entry, name: str) -> Note:
    path = dashed(exact.path)
    text = f"{path} needs its {name}, {show(exact.value)}.{_or_carried(exact, own)}"
    return Note(text, MISTAKE, hint=f"Write {name} beside {path}.")


def wrong_value(exact: Entry, own: Entry, written: Number, name: str, *, is_new: bool) -> Note:
    path = dashed(own.path)
    if is_new:
        text = f"{path} has {_working(exact, name)}, not {show(written)}.{_or_carried(exact, own)}"
    else:
        text = f"{path} was only waiting, so its {name} is still {show(own.value)}."
    return Note(text, MISTAKE, hint=f"Work out the {name} of {path} again.")


def _working(entry: Entry, name: str) -> str:
    if name != "f":
        return f"{name} = {show(entry.value)}"
    return f"f = g + h = {show(entry.g)} + {show(entry.value - entry.g)} = {show(entry.value)}"


def _or_carried(exact: Entry, own: Entry) -> str:
    if own.value == exact.value:
        return ""
    return f" Going on from your value for {dashed(own.path[:-1])} would give {show(own.value)}."


# The entries of the frontier


def no_frontier(pieces: list[str]) -> Note:
    text = f"Could not read {quoted(pieces[0])}." if pieces else "The frontier is missing."
    return Note(text, NO_FRONTIER, hint="List every entry that is waiting after this step.")


def unreadable(piece: str) -> Note:
    return Note(f"Could not read {quoted(piece)}.", MISTAKE, hint="Check the spelling.")


def padded() -> Note:
    text = "Several entries were listed before any step made them. A row with them earns nothing."
    return Note(text, WHOLE_ROW, hint="List only what was waiting, and the new children.")


def already_taken(path: Path) -> Note:
    return _too_many(path, "has been taken, so it is no longer on the frontier")


def not_pruned(path: Path) -> Note:
    return _too_many(path, "does not fit in the beam, so it is pruned")


def loops(path: Path) -> Note:
    return _too_many(path, f"visits {path[-1]} twice, so it is dropped")


def from_nowhere(path: Path, taken: Path) -> Note:
    return _too_many(path, f"is neither waiting from the row above nor a child of {dashed(taken)}")


def _too_many(path: Path, fault: str) -> Note:
    entry = dashed(path)
    return Note(f"{entry} {fault}.", MISTAKE, hint=f"Should {entry} be on this frontier?")


def in_place_of(note: Note, meant: Path) -> Note:
    return replace(note, text=f"{note.text} {dashed(meant)} belongs there.")


def missing_child(exact: Entry, own: Entry, name: str) -> Note:
    text = f"The child {dashed(exact.path)}, with {_working(exact, name)}, is missing."
    hint = f"Look at every edge out of {exact.path[-2]}."
    return Note(text + _or_carried(exact, own), MISTAKE, hint=hint)


def not_carried(path: Path) -> Note:
    text = f"{dashed(path)} is still waiting, so it stays on the frontier."
    return Note(text, MISTAKE, hint="Entries that were not taken carry down.")


# The trace as a whole


def unfinished(lost: Fraction) -> Note:
    text = "The trace stops before the search does: there are entries left to take."
    return Note(text, lost, hint="The search is not over yet.")


def ends_early(rows: int, length: int, lost: Fraction) -> Note:
    text = f"Your trace ends early: it has {rows} of the {length} rows."
    return Note(text, lost, hint="Look again at why your search ends where it does.")


def cuts_short(mistake: Note, lost: Fraction) -> Note:
    """The rows that one mistake cuts off are part of its cost, and no second mistake."""
    text = f"{mistake.text} That ends your search early, and the rows left out earn nothing."
    return replace(mistake, text=text, lost=mistake.lost + lost)


def right_elsewhere(course: str) -> Note:
    return Note(f"This would be right in a course that {course}.", hint="Read the rules again.")
