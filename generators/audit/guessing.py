"""What picking an option blindly earns, set against chance."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from generators.audit.students import Sheet
from grader.fields import ABSTAIN, Answer, ChoiceField, SelectionField, TableField

# These ask for a fact, which is the same on every instance. To know its commonest answer is to
# know the fact.
FACTS = {
    ("astar-repeats", "needs"),
    ("combine-heuristics", "always"),
    ("weighted-astar", "claim"),
    ("dominance", "claim"),
    ("bidirectional", "stop"),
}
RANDOM_SELECTIONS = 8


class Pick(NamedTuple):
    """One choice, selection or cell of one instance."""

    part: str
    cell: str
    scores: dict[str, float]  # each option's label, in the order shown, with what it earns alone
    chance: float
    unlisted: dict[str, float]  # answers that are no option, such as ticking none


def picks(sheet: Sheet, score: Callable[[str, Answer], float], rng: Random) -> Iterator[Pick]:
    for part, view in sheet.parts.items():
        options, key = sheet.options(part), sheet.key[part]
        match view.field, key:
            case ChoiceField(), _:
                scores = {option.label: score(part, option.id) for option in options}
                yield Pick(part, "", scores, fmean(scores.values()), {})
            case SelectionField(), _:
                scores = {option.label: score(part, [option.id]) for option in options}
                tosses = (
                    [option.id for option in options if rng.random() < 0.5]
                    for _ in range(RANDOM_SELECTIONS)
                )
                chance = fmean(score(part, ticked) for ticked in tosses)
                yield Pick(part, "", scores, chance, {"none": score(part, [])})
            case TableField(), dict() if options:
                options = tuple(option for option in options if option.id != ABSTAIN)
                for cell in key:
                    scores = {o.label: float(score(part, key | {cell: o.id}) == 1) for o in options}
                    yield Pick(part, cell, scores, fmean(scores.values()), {})


def guesses(kind: str, seen: Sequence[Pick]) -> Iterator[tuple[str, list[float], float]]:
    """Each way to guess at each place: its name, its scores, and the mean score of chance."""
    places: dict[tuple[str, str], list[Pick]] = defaultdict(list)
    for pick in seen:
        places[pick.part, pick.cell].append(pick)
    for (part, cell), group in places.items():
        place, chance = f"{part} {cell}".strip(), fmean(pick.chance for pick in group)
        yield f"{place}: first", [next(iter(p.scores.values())) for p in group], chance
        if any(len(set(map(len, pick.scores))) > 1 for pick in group):
            yield f"{place}: longest", [p.scores[max(p.scores, key=len)] for p in group], chance
        if (kind, part) not in FACTS:
            label, scores = _commonest(group)
            yield f"{place}: commonest ({label})", scores, chance


def _commonest(group: list[Pick]) -> tuple[str, list[float]]:
    """The label that does best in hindsight. Where it is not offered, chance picks."""
    offered = [pick.scores | pick.unlisted for pick in group]
    gain: dict[str, float] = defaultdict(float)
    for pick, scores in zip(group, offered, strict=True):
        for label, score in scores.items():
            gain[label] += score - pick.chance
    best = max(gain, key=gain.__getitem__)
    return best, [scores.get(best, p.chance) for p, scores in zip(group, offered, strict=True)]
