import re

import pytest

from app.printing.blocks import tied
from app.printing.order import Copy
from generators.catalog import kind_names
from grader.content import Bullets, Replay, Text
from grader.marking import mark
from grader.misconceptions import MISCONCEPTIONS
from grader.numbers import rounded
from tests.app.printing.paper import (
    CODE,
    POINTS,
    pages,
    plain,
    quiz,
    shares,
    short_copy,
    stays_within_margins,
    text,
)


def test_each_key_names_its_copy(printer):
    printed = printer(short_copy("AAAA-1", name="Ada"), short_copy("BBBB-2", label="Copy 2"))
    first, second = pages(printed.keys)
    assert all(words in first for words in ("KEY", "AAAA-1", "Ada"))
    assert all(words in second for words in ("KEY", "BBBB-2", "Copy 2"))
    assert "KEY" not in text(printed.sheets[0])


def test_a_trace_read_off_the_key_earns_full_marks(printer):
    questions = quiz("astar-trace")
    [(question, _)] = questions.tasks()
    key = str(text(printer(Copy(questions, CODE)).keys)).split("Likely wrong answers")[0]
    trace, path, cost = re.split(r"\([abc]\)", POINTS.sub("", key))[1:]
    rows = re.findall(r"\d+ (S\S*) ?((?:\S+ \d+, )*\S+ \d+)?", " ".join(trace.split()))
    answers = {
        "trace": [{"take": take, "frontier": frontier} for take, frontier in rows],
        "path": path.strip(),
        "cost": cost.strip(),
    }
    assert mark(question, answers).score == 1


@pytest.mark.parametrize("kind", ["astar-trace", "greedy-trace", "beam-trace"])
def test_wrong_traces_have_the_graders_credit(printer, kind):
    questions = quiz(kind)
    [(question, points)] = questions.tasks()
    key = text(printer(Copy(questions, CODE)).keys)
    traps = [trap for trap in question.traps if "trace" in trap.answers]
    assert traps
    first = {trap.code: trap.answers for trap in reversed(traps)}
    for trap in traps:
        credit = points * mark(question, question.key | trap.answers).score
        name = MISCONCEPTIONS[trap.code].name + ", in another way" * (
            trap.answers != first[trap.code]
        )
        assert f"{name}: {rounded(credit)} of 6" in key
        for number, row in enumerate(trap.answers["trace"], 1):
            if [row] != question.key["trace"][number - 1 : number]:
                assert f"Row {number}: {row['take']}" in key
                assert row["frontier"] in key
                break
    assert "Worked solution" not in key


@pytest.mark.parametrize("kind", kind_names())
def test_every_kind_has_its_points_and_its_solution(printer, kind):
    questions = quiz(kind)
    [(question, _)] = questions.tasks()
    pdf = printer(Copy(questions, CODE), keys="solutions").keys
    key = text(pdf)
    assert key.points[: len(question.parts)] == shares(question)
    for letter, part in zip("abcdefghijklmnop", question.parts, strict=False):
        answer, start = question.key[part.id], f"({letter})"
        labels = {option.id: option.label for option in getattr(part.field, "options", ())}
        if isinstance(answer, str):
            start += labels.get(answer, answer)
        elif part.field.type == "selection":
            start += ";".join(labels[o] for o in labels if o in answer) or "None of them"
        elif part.field.type == "table":
            for cell in part.field.cells:
                value = answer.get(cell.id) or cell.default
                assert f"{cell.name}: {labels.get(value, value)}" in key
        assert start in key
    for block in question.solution:
        match block:
            case Text(words) | Bullets((words, *_)):
                assert words[:30] in key
            case Replay(_, frames):
                assert all(frame.text in key for frame in frames)
    assert stays_within_margins(pdf)


def test_a_replay_that_runs_over_a_page_has_its_headings_again(printer):
    printed = printer(Copy(quiz(*["idastar-bounds"] * 6, level="hard"), CODE), keys="solutions")
    key = plain(text(printed.keys))
    assert key.count("PassBoundVisit") > key.count("Workedsolution") == 6


def test_lines_do_not_break_inside_an_entry_or_a_formula():
    kept = tied("S-A-G2 17, S-B 4 by f = g + h and ln 24").split(" ")
    assert [plain(words) for words in kept] == ["S-A-G217,", "S-B4", "by", "f=g+h", "and", "ln24"]


def test_a_key_says_where_other_answers_are_right(printer):
    key = text(printer(Copy(quiz("greedy-trace"), CODE)).keys)
    assert key.count("or any other") == 1
