"""Local search on a row of states: hill climbing, random restarts and annealing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import exp
from random import Random
from string import ascii_uppercase as STATES

from app.explorer.annealing import Move, anneal
from app.explorer.scene import Lane, Scene, Settings, counted
from app.layout.limits import at_most
from generators.workings.climbing import STEEPEST_ASCENT, Scores, scored
from grader.content import Frame, Replay, Text
from grader.figures import LandscapeFigure
from grader.solver.jobs.values import InputError, cited
from grader.solver.problem import Path, Problem
from grader.solver.rules import Rules
from grader.solver.search import Search

WIDTH, MAX_SCORE = 18, 99
MAX_CLIMBS, MOVES, RUNS = 60, 250, 100
ANNEALING = (
    "Propose the left or the right neighbour at random. Accept a move that is no worse, and one "
    "that is worse by Δ with probability exp(−Δ/T). Then multiply T by the cooling factor."
)


def example(settings: Settings) -> str:
    """Three hills of different heights, one in each third."""
    rng = Random(settings["seed"])
    heights = rng.sample([rng.randint(7, 9), rng.randint(10, 13), rng.randint(17, 20)], 3)
    hills = [(rng.randint(2, 3) + k * WIDTH // 3, h) for k, h in enumerate(heights)]
    scores = (sum(h * exp(-((x - at) ** 2) / 4) for at, h in hills) for x in range(WIDTH))
    return " ".join(str(1 + round(score)) for score in scores)


def scene(text: str, settings: Settings) -> Scene:
    scores = _read(text)
    start = settings["start"].strip().upper() or min(scores, key=scores.__getitem__)
    if start not in scores:
        raise InputError(f"the start must be a letter from A to {max(scores)}")
    climbs = {state: _climb(scores, state) for state in scores}
    good = sum(_is_top(scores, climb[-1]) for climb in climbs.values())
    odds = (
        f"A climb reaches the global maximum from {good} of the {len(scores)} starts, so random "
        f"restarts need {len(scores) / good:.1f} climbs on average."
    )
    if settings["method"] == "annealing":
        lane, odds = _annealing(scores, start, settings)
    else:
        rng = Random(settings["luck"])
        later = (
            rng.choices(list(scores), k=MAX_CLIMBS - 1) if settings["method"] == "restarts" else []
        )
        lane = _climbing(scores, [climbs[state] for state in (start, *later)])
    return Scene((lane,), notes=(Text(odds),), editing=list(scores))


def _read(text: str) -> Scores:
    words = re.findall(r"[^\s,;]+", text)
    at_most(len(STATES), len(words), "scores")
    for word in words:
        if not re.fullmatch("[1-9][0-9]?", word):
            raise InputError(f"a score is a whole number from 1 to {MAX_SCORE}, not {cited(word)}")
    if len(words) < 2:
        raise InputError("give at least two scores")
    return dict(zip(STATES, map(int, words), strict=False))


def _climb(scores: Scores, start: str) -> Path:
    """The solver lowers h, so h is the height that is left to climb."""
    edges = tuple((a, b, 1) for a, b in pairwise(scores))
    problem = Problem(start, (), edges, {s: MAX_SCORE - v for s, v in scores.items()}, False)
    return tuple(Search(problem, "hill-climbing", Rules()).run().expanded)


def _is_top(scores: Scores, state: str) -> bool:
    return scores[state] == max(scores.values())


def _place(scores: Scores, state: str) -> str:
    what = "the global maximum" if _is_top(scores, state) else "below the global maximum"
    return f"{scored([state], scores)}, {what}"


def _climbing(scores: Scores, climbs: list[Path]) -> Lane:
    frames: list[Frame] = []
    ends: list[str] = []
    for climb in climbs:
        for place, state in enumerate(climb, 1):
            text = f"No neighbour is higher, so the climb stops at {_place(scores, state)}."
            if ahead := climb[place : place + 1]:
                text = f"The best neighbour, {scored(ahead, scores)}, is higher, so move there."
            cells = str(len(ends) + 1), scored([state], scores)
            frames.append(Frame(text, cells, (state,), ahead, climb[:place], tuple(ends)))
        ends.append(climb[-1])
        if _is_top(scores, climb[-1]):
            break
    restarts = len(climbs) > 1
    return Lane(
        "Hill climbing with random restarts" if restarts else "Hill climbing",
        f"After {counted(len(ends), 'climb')} it stops at {_place(scores, ends[-1])}.",
        LandscapeFigure(tuple(scores.items())),
        Replay(
            ("Climb", "At"),
            tuple(frames),
            (("path", "here"), ("open", "next"), ("done", "this climb"))
            + ((("flagged", "stuck before"),) if restarts else ()),
        ),
        (STEEPEST_ASCENT, "Of two equal neighbours, take the left one."),
    )


def _annealing(scores: Scores, start: str, settings: Settings) -> tuple[Lane, str]:
    schedule = [settings["temperature"] * settings["cooling"] ** k for k in range(MOVES)]

    def run(seed: int) -> list[Move]:
        return list(anneal(list(scores.values()), STATES.index(start), schedule, Random(seed)))

    moves = run(settings["luck"])
    worse = sum(move.probability < 1 and move.result != move.current for move in moves)
    good = sum(_is_top(scores, STATES[run(seed + 1)[-1].result]) for seed in range(RUNS))
    lane = Lane(
        "Simulated annealing",
        f"After {MOVES} steps, {worse} of them downhill, it is at "
        f"{_place(scores, STATES[moves[-1].result])}.",
        LandscapeFigure(tuple(scores.items())),
        Replay(
            ("T", "At", "Proposed"),
            tuple(_annealing_frames(scores, moves)),
            (("path", "here now"), ("done", "visited"), ("flagged", "rejected")),
        ),
        (ANNEALING,),
        adds_up=True,
    )
    return lane, f"With this schedule, {good} of runs 1 to {RUNS} end on the global maximum."


def _annealing_frames(scores: Scores, moves: list[Move]) -> Iterator[Frame]:
    for move in moves:
        here, there, result = (STATES[n] for n in (move.current, move.proposed, move.result))
        text, loss = "It is no worse: accept.", scores[here] - scores[there]
        if loss > 0:
            text = (
                f"It is worse by {loss}, so its probability is {move.probability:.2f}. "
                f"The draw is {move.draw:.2f}: {'accept' if result == there else 'reject'}."
            )
        cells = f"{move.temperature:.2f}", scored([here], scores), scored([there], scores)
        yield Frame(text, cells, (result,), done=(here,), flagged=(there,) * (result != there))
