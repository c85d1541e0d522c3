"""A task on an instructor's own graph, from the editor to the marks."""

from dataclasses import replace
from io import BytesIO

import pytest
from sqlalchemy import select

from app.attempts import drafts, submitting
from app.marks import regrading
from app.models import Assessment, Sheet, Task
from app.practice.links import Link
from app.quizzes import Quiz, QuizTask, read_quiz, write_quiz
from generators.catalog import STANDARD
from grader.codec import dump_question, load_question
from tests.app.pages import Page, visit
from tests.app.paper.test_keying import key_of, printed

GRAPH = (
    "S -> Rome: 2\nS -> B: 1\nB -> Rome: 1\nRome -> S: 1\nRome -> G: 4\nh: S=5, Rome=3, B=4, G=0"
)
OWN = Quiz("Midterm", (QuizTask("ghf-values", 5), QuizTask("dfs-trace", 8, graph=GRAPH)))


@pytest.fixture
def teacher(school):
    return school.browser(school.instructor)


def tasks_of(db, exam):
    db.expire_all()
    return read_quiz(exam.quiz).tasks


def test_a_graph_is_checked_added_kept_and_edited(db, school, teacher):
    exam = school.set_exam(replace(OWN, tasks=OWN.tasks[:1]))
    page = visit(teacher, f"{school.url_of(exam)}/tasks").press("Add a task on my own graph")
    page = page.press("Check the graph", {"graph": "S A 1\r\nA G <b>"})
    assert "Line 2" in page.text
    assert "A G &lt;b&gt;</textarea>" in page.html
    page = page.press("Check the graph", {"graph": GRAPH.replace("\n", "\r\n")})
    assert "Every student gets this same graph" in page.text
    assert "Step 2, at f = 5: the key takes S-B before S-Rome." in page.text
    assert "Stopping when the goal first appears. It can" in page.text
    page = page.press("Add the task", {"kind": "ucs-trace"})
    assert "Not saved yet" in page.text
    assert "points must be above 0" in page.press("Add the task", {"points": "0"}).text
    page = page.press("Add the task", {"points": "7"}).press("↑").press("Add this task")
    assert tasks_of(db, exam)[0] == QuizTask("ucs-trace", 7, graph=GRAPH)

    editor = page.press("Edit the graph")
    dearer = {"graph": GRAPH.replace("G: 4", "G: 9")}
    editor.press("Check the graph", dearer).press("Save the task")
    assert [task.graph for task in tasks_of(db, exam)] == [dearer["graph"], "", ""]
    assert "changed meanwhile" in editor.press("Save the task").text


def test_the_explorer_carries_its_graph_for_an_instructor_alone(db, school, teacher):
    exam, address = school.set_exam(), "/explore/graph?first=ucs&text=S+A+1%0AA+G+41"
    assert "Make a task" not in visit(school.browser(school.add("assistant")), address).text
    page = visit(teacher, address).follow("Make a task of this graph").follow("Midterm")
    page.press("Add the task")
    assert tasks_of(db, exam)[2] == QuizTask("ucs-trace", 10, graph="S A 1\nA G 41")
    assert "Midterm" not in visit(school.browser(school.add()), "/own-graph").text


def load(teacher, school, text):
    page = visit(teacher, f"{school.url}/new-assessment")
    return page.press("Load the file", {"file": (BytesIO(text.encode()), "exam.toml")})


def test_a_file_keeps_the_graph_and_a_bad_one_is_refused(db, school, teacher):
    saved = teacher.get(f"{school.url_of(school.set_exam(OWN))}/file").text
    load(teacher, school, saved)
    page = load(teacher, school, saved.replace("Rome -> G", "G -> Rome"))
    assert "Task 2, on its own graph: No path leads from S to G." in page.text
    page = load(teacher, school, saved.replace("dfs-trace", "minimax"))
    assert "minimax cannot be asked about your graph" in page.text
    assert [read_quiz(text) for text in db.scalars(select(Assessment.quiz))] == [OWN, OWN]


def test_new_rules_that_would_spoil_the_task_are_refused(db, school, teacher):
    exam = school.set_exam(OWN)
    page = visit(teacher, f"{school.url}/settings").press(
        "Save the settings", {"repeats": "none", "ties": "lifo"}
    )
    assert "do not suit Midterm. Task 2, on its own graph: The search goes round" in page.text
    db.expire_all()
    assert exam.overrides == school.course.overrides == {}


def test_every_student_and_sheet_gets_it_and_practice_never_does(db, school):
    exam, student = school.set_exam(OWN), school.add()
    attempt_id = school.sit(exam, student)
    school.sit(exam, school.add())
    printed(db, exam, member_id=student.id)
    [stored] = set(db.scalars(select(Task.question).filter_by(number=2)))
    assert db.scalar(select(Sheet)).questions[1] == stored
    assert Link.to(load_question(stored), STANDARD) is None

    client, url = school.browser(student), f"/attempts/{attempt_id}/tasks/2"
    client.application.config["WTF_CSRF_CHECK_DEFAULT"] = False
    assert client.get(f"{url}/share").status_code == 404
    assert client.post(f"{url}/another", data={"ticket": "t"}).status_code == 404
    exam.release_scores = exam.release_solutions = "hand-in"
    db.commit()
    assert "Rome" in visit(client, url).text
    another = client.post(f"{url}/another", data={"ticket": "t"}, follow_redirects=True)
    assert "Run depth-first search" in another.text
    assert "Rome" not in Page(client, another).text


def test_a_sheets_key_can_be_keyed_in(db, school, teacher):
    exam, student = school.set_exam(OWN, mode="paper"), school.add()
    [copy] = printed(db, exam)
    page = visit(teacher, f"{school.url_of(exam)}/paper").press(
        "Open the sheet", {"code": copy.code}
    )
    assert f"{student.name}: 13 of 13" in page.press("Mark the sheet", key_of(copy)).text


def test_a_regrade_works_the_key_out_from_the_same_graph(db, school):
    exam, student = school.set_exam(OWN), school.add()
    attempt_id = school.sit(exam, student, right=(), hand_in=False)
    school.answer(drafts.open_tasks(db, attempt_id)[1], {"cost": "6"})
    task = db.scalar(select(Task).filter_by(attempt_id=attempt_id, number=2))
    question = load_question(task.question)
    wrong = replace(question, key=question.key | {"cost": "99"})
    task.question = dump_question(wrong)
    db.commit()
    submitting.hand_in(db, attempt_id)
    options = regrading.Options(fresh_keys=True)
    regrade = regrading.work_out(exam, regrading.to_regrade(db, exam, options), options)
    assert regrade.reworded == 0
    assert [(c.task.number, c.outcome) for c in regrade.changes] == [(2, "raised")]


def test_the_command_line_refuses_a_bad_graph(frontier, tmp_path):
    bad = replace(OWN, tasks=(QuizTask("ucs-trace", 1, graph="G S 1"),))
    (tmp_path / "bad.toml").write_text(write_quiz(bad))
    assert "No path leads from S to G" in frontier("print bad.toml --copies 1 -o sheets").output
