"""What holds for every kind, including ones that are added later."""

import json
import os
import re
import subprocess
import sys
from functools import cache
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators.catalog import find_kind, generate, kind_names
from grader.codec import dump_mark, dump_question, load_mark, load_question
from grader.figures import Figure
from grader.figures.drawing import Label
from grader.figures.graph import GraphFigure
from grader.marking import mark
from grader.misconceptions import MISCONCEPTIONS
from grader.reading import describe, unreadable
from grader.solver.rules import PROFILES, Profile

LEVELS = ("easy", "medium", "hard")
every_kind = pytest.mark.parametrize("kind", kind_names())


@cache
def examples(kind):
    return [generate(kind, seed, level) for level in LEVELS for seed in range(10)]


@every_kind
def test_the_key_earns_everything_and_a_blank_nothing(kind):
    for question in examples(kind):
        result = mark(question, question.key)
        assert (result.score, result.misconceptions) == (1, ())
        assert not any(part.notes for part in result.parts.values())
        assert not any(list(unreadable(p.field, question.key[p.id])) for p in question.parts)
        assert mark(question, {}).score == 0
        assert mark(question, dict.fromkeys(question.key, " ")).score == 0


@every_kind
def test_a_question_and_its_marks_survive_storage(kind):
    for question in examples(kind)[::5]:
        assert load_question(dump_question(question)) == question
        for trap in question.traps:
            result = mark(question, question.key | trap.answers)
            assert load_mark(dump_mark(result)) == result


@every_kind
def test_questions_vary(kind):
    keys = ({json.dumps(generate(kind, seed).key, sort_keys=True)} for seed in range(30))
    assert any(len(so_far) >= 5 for so_far in accumulate(keys, set.union))


@every_kind
def test_every_misconception_has_a_lesson(kind):
    declared = find_kind(kind).targets + find_kind(kind).varied_targets
    used = {trap.code for question in examples(kind) for trap in question.traps}
    assert {*declared, *used} <= MISCONCEPTIONS.keys()


OVERRIDES = [
    {"repeats": "none"},
    {"repeats": "reached", "ties": "lifo"},
    {"goal_test": "generate", "ties": "any"},
    {"repeats": "reopen", "ties": "alphabetical-last", "width": 1, "delta": 5},
]


@every_kind
def test_any_rules_give_a_valid_question(kind):
    profiles = [*map(Profile, PROFILES), *(Profile("paths", rules) for rules in OVERRIDES)]
    for seed, profile in enumerate(profiles):
        question = generate(kind, seed, LEVELS[seed % 3], profile)
        assert mark(question, question.key).score == 1


def test_a_seed_gives_the_same_bytes_in_any_process():
    program = (
        "from generators.catalog import *; from grader.codec import dump_question\n"
        f"for k in kind_names(): print([dump_question(generate(k, 3, v)) for v in {LEVELS}])"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", program],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2", "3")
    }
    assert len(outputs) == 1


# Text near what students type reaches further into the marker than text at large does.
NEAR = st.lists(
    st.sampled_from([*"SSSABCDEGG0123456789-,;=+/.() ", "inf", "none", "S-A", "G1", "yes"]),
    max_size=14,
).map("".join)
TEXT = NEAR | st.text(st.characters(), max_size=12)
CELL_IDS = st.sampled_from([*"SABCDEG123abc", "h1", "closed"])
ROW = st.fixed_dictionaries({"take": TEXT, "frontier": TEXT})
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner | ROW, max_size=6) | st.dictionaries(CELL_IDS | TEXT, inner),
    max_leaves=8,
)


@st.composite
def spoiled(draw, answer):
    """A key with some of its pieces replaced, repeated, reordered or left out."""
    if isinstance(answer, dict):
        return {name: draw(st.just(text) | spoiled(text)) for name, text in answer.items()}
    if isinstance(answer, list):
        picked = draw(st.just(answer) | st.lists(st.sampled_from(answer or [""]), max_size=9))
        return [draw(st.just(item) | spoiled(item)) for item in picked]
    start, end = sorted(draw(st.tuples(*[st.integers(0, len(answer))] * 2)))
    return answer[:start] + draw(NEAR.map(lambda text: text[:3])) + answer[end:]


@every_kind
@settings(max_examples=40)
@given(data=st.data())
def test_any_answer_is_marked_and_every_lost_point_has_a_reason(kind, data):
    question = data.draw(st.sampled_from(range(30)).map(examples(kind).__getitem__))
    answers = {part: data.draw(spoiled(key) | ANYTHING) for part, key in question.key.items()}
    result = mark(question, answers)
    assert 0 <= result.score <= 1
    assert load_mark(dump_mark(result)) == result
    for part in question.parts:
        marked = result.parts[part.id]
        assert marked.score == 1 - sum(note.lost for note in marked.notes)
        assert all(note.text and note.lost >= 0 for note in marked.notes)
        assert all(message for _, message in unreadable(part.field, answers[part.id]))
        assert isinstance(describe(part.field, answers[part.id]), str)


@every_kind
def test_a_figures_table_says_what_is_drawn_and_no_more(kind):
    def facts(*texts):
        """Names and numbers. The words between them are in lower case."""
        return set(re.findall(r"[A-Z]+\d*\b|[\d.]+|\?", " ".join(texts))) - {"MAX", "MIN"}

    for question in examples(kind)[::5]:
        for figure in (block for block in question.statement if isinstance(block, Figure)):
            drawing = figure.draw()
            head, *rows = drawing.table
            drawn = facts(*(shape.text for shape in drawing.shapes if isinstance(shape, Label)))
            told = facts(*(cell for row in rows for cell in row[head[0] == "Row" :]))
            assert told <= drawn
            assert drawn <= told | facts(*head, *(row[0] for row in rows))
            if isinstance(figure, GraphFigure):  # the order of the rows must not trace a path
                inner = [row[0] for row in rows if "(" not in row[0]]
                assert inner == sorted(inner)
