"""Figures. Each stores its own coordinates and draws itself as one list of primitives."""

from grader.figures.graph import GraphFigure
from grader.figures.grid import GridFigure
from grader.figures.landscape import LandscapeFigure

Figure = GraphFigure | GridFigure | LandscapeFigure

__all__ = ["Figure", "GraphFigure", "GridFigure", "LandscapeFigure"]
