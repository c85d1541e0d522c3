"""Links to practice questions, and the questions that have none."""

from dataclasses import replace

import pytest
from sqlalchemy import select, update

from app.assessments import sitting
from app.attempts.issuing import new_shared_seed
from app.courses.forms import CourseForm
from app.courses.rules import OF_A_COURSE
from app.models import Attempt, Task, User
from app.paper import sheets
from app.paper.plan import Plan
from app.practice.links import Link
from app.quizzes import Quiz, QuizTask, built_in_quizzes
from generators.catalog import STANDARD, generate
from grader.codec import load_question
from grader.solver.rules import Profile
from tests.app.pages import visit

GHF = "g, h and f of a path"
ONE = Quiz("One", (QuizTask("ghf-values", 3),))


def address(page):
    return next(element["value"] for element in page.elements if element.get("id") == "address")


def test_a_link_gives_anyone_the_same_question_under_the_same_rules(
    school, student, client, db, short_quiz, question_of
):
    school.course.profile = "berkeley"
    school.course.overrides = {"ties": "lifo", "backtrack": True}
    db.commit()
    own = visit(student, "/").press("Start the quiz")
    url, before = address(own.press("Share this question")), db.scalars(select(Attempt.id)).all()
    shared = visit(client, url)
    assert "Worked solution" not in shared.text
    assert db.scalars(select(Attempt.id)).all() == before
    assert question_of(shared.press("Answer this question")) == question_of(own)


def test_every_task_of_every_built_in_quiz_has_a_link():
    for quiz in built_in_quizzes().values():
        for question, _ in replace(quiz, level="easy").generate(f"shared:{0:016}", STANDARD):
            link = Link.to(question, STANDARD)
            assert link, question.seed
            assert Link.read(**link.address, query={}) == link


def test_a_link_carries_every_rule_that_a_course_can_set(app):
    with app.test_request_context():
        form = CourseForm()
        for rule in form.rules:
            rule.data = rule.choices[-1].value
    profile = Profile("mit", form.overrides)
    link = Link.to(generate("ghf-values", f"{new_shared_seed()}/1", "easy", profile), profile)
    values = {name: str(value) for name, value in link.address.items()}
    assert len(profile.overrides) == len(OF_A_COURSE)
    assert Link.read("ghf-values", "easy", values["key"], values).profile == profile


def test_a_question_seen_before_is_no_mastery(student, practise, answer, progress):
    own = practise(student, GHF, level="hard")
    while_open = own.press("Share this question")
    assert "Answer" not in [button["text"][:6] for button in while_open.buttons]
    assert while_open.follow("Back to your answer").path == own.path
    own.press("Check this task").press("Check anyway")
    shared = while_open.reload()
    again, in_another_tab = (
        shared.press("Answer it again"),
        shared.press("Answer it again", {"ticket": "another"}),
    )
    assert again.path == in_another_tab.path != own.path
    assert "seen before Your score: 12 / 12" in answer(again).text
    skill = progress().skills["ghf-values"]
    assert (skill.answers, skill.mastery, skill.is_due) == (2, 0, True)


def test_a_question_that_another_seed_happens_to_repeat_is_seen_too(
    student, practise, answer, progress, monkeypatch
):
    question = generate("ghf-values", 0, "hard")
    monkeypatch.setattr(
        "generators.catalog.generate", lambda _kind, seed, *_: replace(question, seed=seed)
    )
    answer(answer(practise(student, GHF)).press("Next question"))
    assert (progress().answers, progress().skills["ghf-values"].mastery) == (2, 0.5)


@pytest.mark.parametrize("mode", ["exam", "quiz", "preview"])
def test_an_assessments_question_has_no_link(school, member, student, db, question_of, mode):
    released = {"release_scores": "hand-in", "release_solutions": "hand-in"}
    exam = school.set_exam(ONE, mode="exam" if mode == "preview" else mode, **released)
    if mode == "preview":
        attempt_id = sitting.preview(db, exam, db.get(User, member.user_id), "ticket")
    else:
        attempt_id = school.sit(exam, member)
    page = visit(student, f"/attempts/{attempt_id}/tasks/1")
    question = question_of(page)
    assert "Share" not in page.text
    assert student.get(f"{page.path}/share").status_code == 404
    assert Link.to(question, STANDARD) is None
    # Even someone who knew its seed could not name it.
    key = question.seed.replace("/", "-")
    assert student.get(f"/shared/{question.kind}/{question.level}/{key}").status_code == 404
    assert question.seed.split("/")[0] not in page.html


def test_a_sheets_question_has_no_link(school, db):
    [copy] = sheets.copies(db, school.set_exam(ONE), Plan(member_id=school.add().id))
    [stored] = sheets.find_sheet(db, school.course, copy.code).questions
    assert Link.to(load_question(stored), STANDARD) is None


def test_no_link_is_given_that_would_make_another_question(client, practise, db):
    page = practise(client, GHF)
    stored = db.scalars(select(Task.question)).one()
    db.execute(update(Task).values(question=stored.replace('"prompt":"', '"prompt":"Once: ')))
    db.commit()
    assert "earlier release" in page.press("Share this question").text


def test_a_mistyped_link_is_not_found(client):
    good = "/shared/ghf-values/easy/0123456789abcdef-1"
    assert client.get(f"{good}?utm_source=chat&width=1000000").status_code == 200
    changed = [good.replace(*pair) for pair in (("ghf", "x"), ("easy", "Easy"), ("f-1", "-1"))]
    for url in (*changed, f"{good}-2", f"{good}%0A", f"{good}?rules=x", f"{good}?ties=x"):
        assert client.get(url).status_code == 404, url
