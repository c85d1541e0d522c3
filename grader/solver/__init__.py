"""The reference solver.

Data shapes:
    node      a name, such as "S"
    path      a tuple of nodes from the start
    arc       a pair (from, to); an undirected edge is two arcs
    g, h, f   the cost of a path, the estimate of what remains, and their sum
    entry     a path on the frontier, with its g and the value written beside it
"""
