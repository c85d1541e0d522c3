"""Worked solutions step through the question's own figure, and agree with its key."""

import re

import pytest

from generators.catalog import generate, kind_names
from grader.content import Replay
from grader.figures import Figure
from tests.generators.kinds.test_graph_keys import broken, heuristics, instances, true_costs


def replays(question):
    return [block for block in question.solution if isinstance(block, Replay)]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("kind", kind_names())
def test_a_question_with_a_figure_has_a_replay_on_it(kind, level):
    question = generate(kind, 0, level)
    figures = [block for block in question.statement if isinstance(block, Figure)]
    assert bool(replays(question)) == bool(figures)
    for replay in replays(question):
        refs = {shape.ref for shape in figures[0].draw().shapes}
        explained = {mark for mark, _ in replay.legend}
        assert len(replay.frames) > 1
        for frame in replay.frames:
            used = {mark for mark in ("path", "open", "done", "flagged") if getattr(frame, mark)}
            assert used
            assert used <= explained
            assert {*frame.path, *frame.open, *frame.done, *frame.flagged} <= refs
            assert len(frame.cells) == len(replay.head)


@pytest.mark.parametrize(
    "kind", ["admissibility", "classify-heuristics", "combine-heuristics", "weighted-astar"]
)
def test_each_true_cost_is_worked_from_those_before_it(kind):
    for question, graph, _ in instances(kind):
        true, known = true_costs(graph), set()
        for frame in replays(question)[0].frames:
            node, cost, _ = frame.cells
            assert float(cost.replace("∞", "inf")) == true[node]
            assert set(re.findall(r"via (\w+)", frame.text)) <= known
            known.add(node)
        assert known == set(graph)
        if "overestimates" in question.key:
            assert set(frame.flagged) == set(question.key["overestimates"])


def test_each_arc_names_the_heuristics_that_break_it():
    for question, graph, _ in instances("classify-heuristics"):
        frames = replays(question)[1].frames
        for name, h in heuristics(question).items():
            assert {frame.path for frame in frames if name in frame.cells[1]} == broken(graph, h)


def test_the_tiles_add_up_to_both_heuristics():
    for seed in range(10):
        question = generate("puzzle-heuristics", seed)
        (replay,) = replays(question)
        assert dict(frame.cells[:2] for frame in replay.frames) == question.key["distances"]
        assert replay.frames[-1].cells[2:] == (question.key["misplaced"], question.key["manhattan"])


def test_a_node_is_said_to_be_reopened_before_it_is_expanded_again():
    for question, _, _ in instances("astar-repeats"):
        closed, reopening = (" ".join(f.text for f in r.frames) for r in replays(question))
        order = question.key["reopen_order"].split(", ")
        again = {node for node in order if order.count(node) > 1}
        assert again
        assert again <= set(re.findall(r"(\w+) has been expanded, but", reopening))
        assert "reopened" not in closed


def test_the_tags_of_a_repair_explain_the_arcs_that_are_still_broken():
    for question, graph, h in instances("consistency-repair"):
        for frame in replays(question)[0].frames:
            shown = h | {node: int(tag) for node, tag in frame.tags}
            assert {tuple(ref.split("-")) for ref in frame.flagged} == broken(graph, shown)
        assert {node: str(value) for node, value in shown.items()} == question.key["h"]
