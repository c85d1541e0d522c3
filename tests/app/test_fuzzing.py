"""Whatever reaches one of our parsers gives a result or a refusal. Set FUZZ for a longer run."""

import os
from contextlib import suppress
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from app.quizzes import built_in_quizzes, read_quiz, write_quiz
from app.refusal import Refusal
from app.rendering.feedback import report
from app.rosters.reading import Choices, read_layout, read_roster
from generators.catalog import generate, kind_names
from grader.codec import dump_mark, load_mark
from grader.marking import mark
from grader.reading import unreadable
from grader.solver.jobs.job import Overrides, read_jobs
from grader.solver.jobs.values import InputError

thoroughly = settings(max_examples=int(os.environ.get("FUZZ", 100)))
AWKWARD = [
    *"-+*/=,.;:%()[]{}\"'<>|#\\\t\r\n\0 →∞²½٣ßİ\ufeff\u202e",
    *("->", "1e999", "inf", "nan", "0", "1/0", "-0", "9" * 400, "9" * 5000, "0." + "0" * 300 + "1"),
]


@st.composite
def mangled(draw, text):
    """Good input with a few edits gets further into a parser than noise does."""
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 6))
        piece = draw(st.sampled_from([*AWKWARD, "", text[start:end] * 2]) | st.text(max_size=3))
        text = text[:start] + piece + text[end:]
    return text


def mangled_answer(answer):
    if isinstance(answer, dict):
        return st.fixed_dictionaries({key: mangled_answer(each) for key, each in answer.items()})
    if isinstance(answer, list):
        return st.tuples(*map(mangled_answer, answer)).map(list)
    return st.just(answer) | mangled(answer).map(lambda text: text[:1000])


@cache
def question_of(kind):
    return generate(kind, "fuzz")


@thoroughly
@given(st.data())
def test_any_answer_is_marked_stored_and_shown(data):
    question = question_of(data.draw(st.sampled_from(kind_names())))
    answers = data.draw(mangled_answer(question.key))
    for part in question.parts:
        assert all(message for _, message in unreadable(part.field, answers[part.id]))
    result = mark(question, answers)
    assert 0 <= result.score <= 1
    assert load_mark(dump_mark(result)) == result
    assert len(report(question, answers, result, 1).parts) == len(question.parts)


GRAPHS = (
    'start: S\ngoals: G, H\nS A 1\nA->G: 2.5\n"B C" -- H 1/3\nh: S=1, A=2, G=0, H=0\nh(B C) = 1',
    "from;to;cost;node;h\nS;A;1,5;S;2\nA;G;2;A;1\n;;;G;0",
    '{"problem": {"start": "S", "goals": ["G"], "edges": [["S", "G", 1]], "h": {"S": 1, "G": 0}}}',
    '[{"problem": {"tree": [[3, 12], [2]]}}]',
    '{"problem": {"tiles": [1, 0, 2, 3], "goal": [0, 1, 2, 3]}}',
)


@thoroughly
@given(st.sampled_from(GRAPHS).flatmap(mangled))
def test_any_edge_list_or_job_is_read_or_refused(text):
    with suppress(InputError):
        assert all(read_jobs(text, Overrides()).jobs)


@thoroughly
@given(st.sampled_from(list(built_in_quizzes().values())).map(write_quiz).flatmap(mangled))
def test_any_quiz_file_is_refused_or_survives_saving(text):
    with suppress(Refusal):
        quiz = read_quiz(text)
        assert read_quiz(write_quiz(quiz)) == quiz


ROSTERS = (
    'Name,Email,Student ID,Section\nAa Bb,a@example.edu,001,X\n"Dd, Cc",c@example.edu,002,Y\n',
    "Class list\n\nNachname;Vorname;Matrikelnummer\nÄa;Bb;1\nCc;Dd;2\n",
    'Student,ID,SIS User ID,SIS Login ID,Section\nPoints Possible,,,,\n"Bb, Aa",7,001,ab,X\n',
    "Aa Bb <a@example.edu>\nc@example.edu\n",
)


@thoroughly
@given(st.sampled_from(ROSTERS).flatmap(mangled), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_any_roster_is_refused_or_identifies_each_student(text, encoding):
    with suppress(Refusal):
        roster = read_roster(read_layout(text.encode(encoding, "replace"), Choices()))
        assert roster.students
        assert all(s.email or s.student_id or s.login or s.lms_keys for s in roster.students)
