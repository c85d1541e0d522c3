"""The searches once more, as a textbook writes them: plain lists and recursion.

They share no code with the solver. Each returns the path found, or None, and notes what it expands.
"""

from itertools import count, pairwise


class Endless(Exception):
    pass


class Textbook:
    def __init__(self, problem, rules, limit):
        self.problem, self.rules, self.limit, self.h = problem, rules, limit, problem.h
        self.costs = {}
        for a, b, cost in problem.edges:
            self.costs[a, b] = cost
            if not problem.directed:
                self.costs[b, a] = cost
        self.expanded, self.bounds = [], []
        self.root = (problem.start,)
        self.cheapest = {problem.start: 0}
        self.clock = count(1)
        self.age = {self.root: 0}

    def solve(self, algorithm):
        if algorithm in ("iddfs", "idastar"):
            return self.deepen(algorithm)
        if algorithm == "hill-climbing":
            return self.climb()
        if algorithm == "beam" and self.rules.beam == "level":
            return self.beam_by_levels()
        values = {
            "bfs": len,
            "dfs": lambda path: -len(path),
            "ucs": self.g,
            "greedy": self.estimate,
            "beam": self.estimate,
            "astar": self.f,
            "bounded-astar": self.f,
            "weighted-astar": lambda path: self.g(path) + self.rules.weight * self.estimate(path),
        }
        width = self.rules.width if algorithm in ("beam", "bounded-astar") else None
        return self.best_first(values[algorithm], width)

    def g(self, path):
        return sum(self.costs[arc] for arc in pairwise(path))

    def estimate(self, path):
        return self.h[path[-1]]

    def f(self, path):
        return self.g(path) + self.estimate(path)

    def at_goal(self, path):
        return path[-1] in self.problem.goals

    def in_order(self, paths, value):
        def tie(path):
            names = [name.lower() for name in path]
            return {
                "alphabetical-last": [names[-1], *names],
                "fifo": self.age[path],
                "lifo": -self.age[path],
            }.get(self.rules.ties, names)

        return sorted(paths, key=lambda path: (value(path), tie(path)))

    def expand(self, path):
        """The children that the repeats rule lets through."""
        if len(self.expanded) == self.limit:
            raise Endless
        self.expanded.append(path[-1])
        nodes = [b for a, b in self.costs if a == path[-1]]
        if self.rules.ties not in ("fifo", "lifo"):
            nodes.sort(key=str.lower)
        children = []
        for node in nodes:
            child = (*path, node)
            is_cheaper = node not in self.cheapest or self.g(child) < self.cheapest[node]
            allowed = {
                "none": True,
                "path": node not in path,
                "closed": node not in self.expanded,
                "reached": node not in self.cheapest,
                "reopen": is_cheaper,
            }
            if allowed[self.rules.repeats]:
                children.append(child)
                self.age[child] = next(self.clock)
                if is_cheaper:
                    self.cheapest[node] = self.g(child)
        return children

    def current(self, paths):
        """Without the waiting paths that the repeats rule has since ruled out."""
        if self.rules.repeats == "closed":
            return [path for path in paths if path[-1] not in self.expanded]
        if self.rules.repeats == "reopen":
            return [path for path in paths if self.g(path) == self.cheapest[path[-1]]]
        return paths

    def early_goal(self, children):
        if self.rules.goal_test == "generate":
            return next(filter(self.at_goal, children), None)
        return None

    def best_first(self, value, width):
        queue = [self.root]
        while queue:
            path = queue.pop(0)
            if self.at_goal(path):
                return path
            children = self.expand(path)
            if goal := self.early_goal(children):
                return goal
            queue = self.in_order(self.current(queue + children), value)[:width]
        return None

    def beam_by_levels(self):
        level = [self.root]
        while level:
            children = []
            for path in level:
                if not self.current([path]):
                    continue
                if self.at_goal(path):
                    return path
                children += self.expand(path)
                if goal := self.early_goal(children):
                    return goal
            level = self.in_order(self.current(children), self.estimate)[: self.rules.width]
        return None

    def climb(self):
        stack = [self.root]
        while stack:
            path = stack.pop(0)
            if self.at_goal(path):
                return path
            children = self.expand(path)
            if goal := self.early_goal(children):
                return goal
            children = self.in_order(children, self.estimate)
            no_better = children and self.estimate(children[0]) >= self.estimate(path)
            if no_better and self.rules.must_improve:
                return None
            stack = self.current(children + stack) if self.rules.backtrack else children[:1]
        return None

    def deepen(self, algorithm):
        value = self.f if algorithm == "idastar" else lambda path: len(path) - 1

        def visit(path, bound, cut_off):
            if value(path) > bound:
                cut_off.append(value(path))
                return None
            if self.at_goal(path):
                return path
            children = self.in_order(self.expand(path), len)
            if goal := self.early_goal(children):
                return goal
            for child in children:
                if found := visit(child, bound, cut_off):
                    return found
            return None

        bound = value(self.root)
        while True:
            self.bounds.append(bound)
            cut_off = []
            found = visit(self.root, bound, cut_off)
            if found or not cut_off:
                return found
            least_step = self.rules.delta if algorithm == "idastar" else 0
            bound = max(min(cut_off), bound + least_step)
