"""Figures. Each stores its own coordinates and draws itself as one list of primitives."""

from grader.figures.game_tree import GameTreeFigure
from grader.figures.graph import GraphFigure
from grader.figures.grid import GridFigure
from grader.figures.landscape import LandscapeFigure
from grader.figures.maze import MazeFigure
from grader.figures.roomy import RoomyFigure

Figure = GameTreeFigure | GraphFigure | GridFigure | LandscapeFigure | MazeFigure | RoomyFigure

__all__ = ["Figure", "GameTreeFigure", "GraphFigure", "GridFigure", "LandscapeFigure", "MazeFigure"]
