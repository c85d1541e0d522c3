"""Tic-tac-toe: what each move is worth, and how little of the tree alpha-beta needs."""

import re
from collections.abc import Iterator
from functools import cache

from app.explorer.scene import Lane, Scene, Settings, counted, signed
from app.explorer.tic_tac_toe import BoardFigure, TicTacToe, moves, player, tree_size, winners
from grader.content import Frame, Replay
from grader.numbers import Extended
from grader.solver.games import GameSearch
from grader.solver.jobs.values import InputError

EXAMPLES = {"empty": "... ... ...", "fork": "X.. .O. ..X"}
RESULTS: dict[Extended, str] = {1: "a win for X", 0: "a draw", -1: "a win for O"}


def example(settings: Settings) -> str:
    return EXAMPLES[settings["example"]]


def scene(text: str, settings: Settings) -> Scene:
    board = re.sub(r"[\s,/|]", "", text.upper())
    if not re.fullmatch("[XO.]{9}", board):
        raise InputError("write nine squares, row by row, each as X, O or a dot")
    if board.count("X") - board.count("O") not in (0, 1) or player(board) in winners(board):
        raise InputError("no game gets here: X starts, the players alternate, and a win ends it")
    search, options = _solved(board), moves(board)
    sign = 1 if player(board) == "X" else -1
    words: dict[Extended, str] = {sign: "wins", 0: "draws", -sign: "loses"}
    results = {square: words[_solved(after).value] for square, after in options.items()}
    outcome = (
        f"Best play ends in {RESULTS[search.value]}. Alpha-beta visits "
        f"{counted(search.nodes, 'position')}, and minimax {tree_size(board):,}."
    )
    over = Frame("Choose “New game” to play again.")
    lane = Lane(
        f"{player(board)} to move" if options else "Game over",
        outcome if options else f"It ends in {RESULTS[search.value]}.",
        BoardFigure(board, results if settings["hints"] == "shown" else {}),
        Replay(
            ("Square", "α", "β", "Positions visited") if options else (),
            _frames(board) or (over,),
            (("path", "tried now"), ("open", "best so far"), ("done", "tried")),
        ),
        ("X is MAX. A win for X is worth 1, a draw 0, and a win for O −1. Cut off at α ≥ β.",),
    )
    replies = settings["opponent"] == "search"
    return Scene((lane,), editing={s: _answered(b) if replies else b for s, b in options.items()})


def _search(board: str) -> GameSearch[str]:
    return GameSearch(TicTacToe(), board, max_starts=player(board) == "X")


@cache
def _solved(board: str) -> GameSearch[str]:
    search = _search(board).run()
    search.evaluated.clear()  # kept for every board, they would fill the memory
    return search


def _answered(board: str) -> str:
    """The board after the best reply: a win at once, or else alpha-beta's choice."""
    replies = list(moves(board).values())
    best = replies[_solved(board).best_move or 0] if replies else board
    return next(filter(winners, replies), best)


@cache
def _frames(board: str) -> tuple[Frame, ...]:
    return tuple(_root_moves(_search(board), list(moves(board))))


def _root_moves(search: GameSearch[str], squares: list[str]) -> Iterator[Frame]:
    before = 1
    for visit in search.steps():
        if visit.moves or visit.event != "back-up":
            continue
        square, best = squares[visit.child], squares[search.best_move or 0]
        verdict = (
            f"is worth {signed(visit.returned)}, {RESULTS[visit.returned]}: the best so far"
            if square == best
            else f"is no better than square {best}"
        )
        yield Frame(
            f"Square {square} {verdict}. That takes {counted(search.nodes - before, 'position')}.",
            (square, signed(visit.alpha), signed(visit.beta), f"{search.nodes:,}"),
            (square,),
            (best,),
            tuple(squares[: visit.child]),
        )
        before = search.nodes
