"""Searches that save time or memory: IDA* with a least step, and backed-up values of f."""

import re

from generators.audit.students.deepening import Pass
from generators.audit.students.sheet import PLAIN, Pen, Sheet, Skill, read, write, write_path


def _stepped(sheet: Sheet, pen: Pen) -> None:
    graph, delta = sheet.graph, read(re.findall(r"δ = (\d+)", sheet.text)[0])
    bounds = [graph.h[graph.start]]
    while not (found := (one := Pass(sheet, pen, bounds[-1])).visit((graph.start,))):
        least, stepped = min(one.cut), one.bound + delta
        rules = {
            "ignores-delta": least,
            "delta-on-top": least + delta,
            "always-adds-delta": stepped,
        }
        bounds.append(rules.get(pen.method.code, max(least, stepped)))
    pen.put("bounds", ", ".join(map(write, bounds)))
    pen.put("path", write_path(found))
    pen.number("loss", graph.cost(found) - graph.true_cost(graph.start))
    prompt = sheet.parts["guarantee"].prompt
    cost = int(re.findall(r"costs (\d+)", prompt)[0])
    pen.number("guarantee", cost + delta if "upper bound" in prompt else cost - delta)


def _back_up(sheet: Sheet, pen: Pen) -> None:
    values = {}
    for line in sheet.parts["backed_up"].prompt.splitlines()[1:-1]:
        node, (own, *children) = line[0], map(read, re.findall(r"\d+", line))
        among = [own] if pen.believes("keeps-stale-f") else children
        values[node] = max(among) if pen.believes("backs-up-largest") else min(among)
    pen.number("limit", sorted(pen.table("backed_up", values).values())[1])


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("bounds", "loss", "guarantee"),
        _stepped,
        lambda sheet: dict.fromkeys(("ignores-delta", "delta-on-top", "always-adds-delta"), PLAIN),
    ),
    Skill(
        lambda sheet: sheet.asks("backed_up", "limit"),
        _back_up,
        lambda sheet: dict.fromkeys(
            ("ignores-g", "ignores-h", "keeps-every-entry", "backs-up-largest", "keeps-stale-f"),
            PLAIN,
        ),
    ),
)
