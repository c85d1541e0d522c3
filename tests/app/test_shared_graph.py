"""The built-in quizzes, and tasks that share a graph."""

from dataclasses import replace

import pytest

from app.attempts.issuing import new_shared_seed
from app.practice.links import Link
from app.quizzes import built_in_quizzes, read_quiz, write_quiz
from app.refusal import Refusal
from generators.catalog import generate
from grader.marking import mark
from grader.solver.rules import Profile
from tests.app.pages import visit
from tests.grader.solver.textbook import Textbook

EXAM = built_in_quizzes()["exercise-exam"]


def test_every_built_in_quiz_has_100_points():
    assert {quiz.points for quiz in built_in_quizzes().values()} == {100}


@pytest.mark.parametrize(
    ("name", "level"), [("standard", "hard"), ("mit", "easy"), ("aima", "medium")]
)
def test_four_traces_are_about_one_graph_and_can_be_made_again(name, level):
    profile, traces = Profile(name), replace(EXAM, tasks=EXAM.tasks[:4], level=level)
    questions = [question for question, _ in traces.generate("one", profile)]
    (problem,) = {(q.problem.edges, q.problem.goals) for q in questions}
    assert problem[1] == ("G1", "G2")
    assert [bool(question.problem.h) for question in questions] == [False, False, False, True]
    assert traces.generate("two", profile)[0][0].problem.edges != problem[0]
    for question in questions:
        assert generate(question.kind, question.seed, question.level, profile) == question
        path = Textbook(question.problem, question.rules, 20).solve(question.algorithm)
        assert "-".join(path) == question.key["path"]
        assert mark(question, question.key).score == 1


def test_a_practice_question_on_the_shared_graph_has_a_link():
    ((question, _),) = replace(EXAM, tasks=EXAM.tasks[:1]).generate(new_shared_seed(), Profile())
    assert Link.read(**Link.to(question, Profile()).address, query={}).question == question


def test_a_file_keeps_the_sharing():
    assert read_quiz(write_quiz(EXAM)) == EXAM


@pytest.mark.parametrize(
    ("task", "words"),
    [
        ('kind = "annealing", shared_graph = true', "Task 2: annealing needs its own graph"),
        ('kind = "dfs-trace", shared_graph = "no"', "true or false"),
        ('kind = "dfs-trace", shared_graph = true, level = "hard"', "the same level"),
        ('kind = "bfs-trace", shared_graph = true', "would be the same"),
    ],
)
def test_sharing_that_cannot_work_is_refused(task, words):
    first = '{ kind = "bfs-trace", points = 1, shared_graph = true }'
    with pytest.raises(Refusal, match=words):
        read_quiz(f'title = "T"\ntasks = [{first}, {{ {task}, points = 1 }}]')


def test_the_task_editor_keeps_the_sharing_with_a_row_that_moves(school, db):
    exam = school.set_exam(replace(EXAM, tasks=(EXAM.tasks[4], *EXAM.tasks[:2])))
    page = visit(school.browser(school.instructor), f"{school.url_of(exam)}/tasks")
    page.press("↑").press("Save the tasks")
    db.refresh(exam)
    assert read_quiz(exam.quiz).tasks == (EXAM.tasks[0], EXAM.tasks[4], EXAM.tasks[1])
