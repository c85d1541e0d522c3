"""Figures. Each stores its own coordinates and draws itself as one list of primitives."""

from grader.figures.game_tree import GameTreeFigure
from grader.figures.graph import GraphFigure
from grader.figures.grid import GridFigure
from grader.figures.landscape import LandscapeFigure
from grader.figures.maze import MazeFigure

Figure = GameTreeFigure | GraphFigure | GridFigure | LandscapeFigure | MazeFigure

__all__ = ["Figure", "GameTreeFigure", "GraphFigure", "GridFigure", "LandscapeFigure", "MazeFigure"]
