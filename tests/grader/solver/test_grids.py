from random import Random

import networkx as nx
import pytest

from grader.figures import MazeFigure
from grader.solver.grids import MOVES, Maze, cell_name


def random_maze(seed: int) -> Maze:
    rng = Random(seed)
    start, goal, *walls = rng.sample([cell_name(x, y) for x in range(6) for y in range(5)], 10)
    return Maze(6, 5, tuple(walls), start, goal, tuple(rng.sample(list(MOVES), 4)))


def test_searches_agree_with_networkx():
    solved = 0
    for maze in map(random_maze, range(60)):
        grid = nx.relabel_nodes(nx.grid_2d_graph(6, 5), lambda at: cell_name(*at))
        assert maze.problem.h[maze.start] == nx.shortest_path_length(grid, maze.start, maze.goal)
        grid.remove_nodes_from(maze.walls)
        assert {(a, b) for a, b, _ in maze.problem.arcs} == set(grid.to_directed().edges)
        distance = nx.shortest_path_length(grid, maze.start).get(maze.goal)
        solved += distance is not None
        for algorithm in ("bfs", "astar"):
            goal = maze.search(algorithm).run().solution
            assert (goal and goal.g) == distance
        in_order = nx.DiGraph([(a, b) for a in maze.free for b in maze.neighbours(a)])
        in_order.add_node(maze.start)
        expanded = maze.search("dfs").run().expanded
        assert expanded == list(nx.dfs_preorder_nodes(in_order, maze.start))[: len(expanded)]
    assert 0 < solved < 60


def test_children_come_in_the_order_of_the_moves():
    maze = Maze(3, 3, ("A1",), "B2", "C3", ("left", "down", "up", "right"))
    assert maze.search("bfs").run().expanded[:5] == ["B2", "A2", "B3", "B1", "C2"]


def test_columns_go_on_after_z():
    assert [cell_name(x, 0) for x in (0, 25, 26, 52)] == ["A1", "Z1", "AA1", "BA1"]


def test_a_wide_maze_does_not_wrap_around():
    assert list(Maze(26, 1, (), "A1", "Z1").neighbours("A1")) == ["B1"]


def test_a_start_in_a_wall_is_refused():
    with pytest.raises(ValueError, match="the start, A1"):
        Maze(2, 2, ("A1",), "A1", "B2").search("bfs")


def test_the_figure_names_every_cell_and_says_the_same_in_words():
    maze = Maze(2, 2, ("B1",), "A1", "B2")
    drawing = MazeFigure(maze, ("A2",), (("A2", "2"),)).draw()
    assert {shape.ref for shape in drawing.shapes} == {"", *maze.cells}
    assert drawing.table[1:] == (("1", "start", "wall"), ("2", "free, shaded, 2", "goal"))
