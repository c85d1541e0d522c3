"""IDA* by hand: one recursive depth-first search for each bound."""

from dataclasses import dataclass, field

from generators.audit.students.sheet import (
    PLAIN,
    Forms,
    Path,
    Pen,
    Sheet,
    Skill,
    Value,
    write,
    write_path,
)

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
MOST_PASSES = 60


@dataclass
class Pass:
    sheet: Sheet
    pen: Pen
    bound: Value
    cut: list[Value] = field(default_factory=list)

    def visit(self, path: Path) -> Path | None:
        graph, rules, pen = self.sheet.graph, self.sheet.rules, self.pen
        f, at_goal = graph.cost(path) + graph.h[path[-1]], path[-1] in graph.goals
        on_equal = pen.believes("cuts-off-on-equal") and len(path) > 1
        beyond = f > self.bound or (on_equal and f == self.bound)
        if at_goal and (not beyond or pen.believes("goal-beyond-bound")):
            return path
        if beyond:
            self.cut.append(f)
            return None
        nodes = sorted(graph.children[path[-1]], reverse=rules.ties == "lifo")
        children = [(*path, n) for n in nodes if rules.repeats == "none" or n not in path]
        if rules.goal_test == "generate" or pen.believes("goal-beyond-bound", "on sight"):
            for child in children:
                if child[-1] in graph.goals:
                    return child
        return next(filter(None, map(self.visit, children)), None)

    def next_bound(self) -> Value | None:
        above = [f for f in self.cut if f > self.bound]
        # With nothing above it, only one who cuts off on equality has anything left to try.
        if self.pen.believes("bound-plus-one") or (self.cut and not above):
            return self.bound + 1
        if not above:
            return None
        if self.pen.believes("largest-cut-off"):
            return max(above)
        return max(min(above), self.bound + self.sheet.rules.delta)


def _idastar(sheet: Sheet, pen: Pen) -> None:
    start = sheet.graph.start
    passes: list[Pass] = []
    bound: Value | None = sheet.graph.h[start]
    found = None
    while bound is not None and not found and len(passes) < MOST_PASSES:
        passes.append(Pass(sheet, pen, bound))
        found = passes[-1].visit((start,))
        bound = passes[-1].next_bound()
    if not pen.believes("cuts-off-on-equal", "in the list only"):
        pen.put("bounds", ", ".join(write(one.bound) for one in passes))
        pen.put("path", write_path(found or ()))
    if sheet.asks("cut_offs"):
        prompt = sheet.parts["cut_offs"].prompt
        asked = next(place for place, word in enumerate(ORDINALS) if f"{word} pass" in prompt)
        cut = passes[asked].cut if asked < len(passes) else []
        if pen.believes("cuts-off-on-equal", "in the list only"):
            cut = _at_the_right_bound(sheet, pen, asked)
        pen.put("cut_offs", ", ".join(map(write, cut)))


def _at_the_right_bound(sheet: Sheet, pen: Pen, asked: int) -> list[Value]:
    """What this student cuts off in a pass whose bound was found rightly."""
    careful, bound = Pen(pen.method._replace(code=""), {}), sheet.graph.h[sheet.graph.start]
    for place in range(asked + 1):
        one = Pass(sheet, pen if place == asked else careful, bound)
        one.visit((sheet.graph.start,))
        bound = one.next_bound() or bound
    return one.cut


def _misconceptions(sheet: Sheet) -> Forms:
    return {
        "bound-plus-one": PLAIN,
        "largest-cut-off": PLAIN,
        "cuts-off-on-equal": ("", "in the list only"),
        "goal-beyond-bound": ("", "on sight") if sheet.rules.goal_test == "expand" else (),
    }


SKILLS = (
    Skill(
        lambda sheet: sheet.algorithm == "idastar" and sheet.asks("bounds", "cut_offs"),
        _idastar,
        _misconceptions,
    ),
)
