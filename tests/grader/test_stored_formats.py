"""Questions and marks as earlier releases stored them. Add files here, and never change one."""

import json
from fractions import Fraction
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from grader.codec import dump_mark, dump_question, load_mark, load_question
from grader.marking import mark
from grader.question import Question

FILES = sorted((Path(__file__).parent / "stored").glob("format-*.jsonl"))


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_every_format_has_its_file():
    formats = get_args(get_type_hints(Question)["format"])
    assert {int(file.stem.split("-")[1]) for file in FILES} == set(range(1, max(formats) + 1))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_stored_question_opens_whole_and_is_marked_as_before(file):
    for line in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        question, stored = load_question(json.dumps(line["question"])), line["mark"]
        assert holds(json.loads(dump_question(question)), line["question"]), question.kind
        assert holds(json.loads(dump_mark(load_mark(json.dumps(stored)))), stored)
        assert mark(question, question.key).score == 1
        assert mark(question, line["answers"]).score == Fraction(stored["score"])
