"""Practising, reviewing and redoing, without JavaScript."""

from sqlalchemy import event, select

from app.assessments import sitting
from app.models import Allowance, Attempt, Member, User
from app.quizzes import Quiz, QuizTask
from app.rendering.forms import inputs_for
from generators.catalog import generate
from grader.solver.rules import Profile
from tests.app.pages import visit
from tests.app.school import School

GHF, TRACE = "g, h and f of a path", "Trace A*"
SMALL = Quiz("Small", (QuizTask("ghf-values", 3), QuizTask("annealing", 4)))


def test_a_guest_gets_one_new_question_after_another(client, db, practise, answer, question_of):
    assert all(visit(client, path).status == 200 for path in ("/practice", "/progress"))
    assert db.scalars(select(User)).all() == []
    first = practise(client, "Practise: Heuristics", level="hard")
    marked = answer(first)
    second = marked.press("Next question")
    old, new = question_of(first), question_of(second)
    assert "12 / 12" in marked.text
    assert {(each.topic, each.level) for each in (old, new)} == {("Heuristics", "hard")}
    assert new.kind != old.kind
    assert marked.press("Next question").path == second.path
    assert old.title in visit(client, "/history").text
    assert "Usual traps" in marked.follow("the notes on Heuristics").text


def test_without_a_level_it_follows_the_results(client, practise, answer, question_of):
    page, levels = practise(client, GHF), []
    for code in (None, None, "give up", None):
        levels.append(question_of(page).level)
        page = page.press("Check this task").press("Check anyway") if code else answer(page)
        page = page.press("Next question")
    assert levels == ["easy", "medium", "hard", "medium"]


def test_review_aims_at_own_mistakes_until_nothing_is_due(
    student, practise, answer, question_of, wait
):
    code, page = "sum-is-admissible", practise(student, "Combine heuristics")
    while code not in question_of(page).targets:
        page = practise(student, "Combine heuristics")
    answer(page, code)
    page = visit(student, "/").press("Review")
    for _ in range(3):
        assert code in question_of(page).targets
        page = answer(page, code).press("Next question")
    done = answer(page).press("Next question")
    assert "The next is due in 1 day" in done.text
    assert "Trusting a sum of heuristics 4 times" in done.text
    assert code in question_of(done.press("Practise: Trusting a sum of heuristics")).targets
    wait(days=1)
    cleared = answer(visit(student, "/progress").press("Review")).press("Next question")
    assert "The next is due in 3 days" in cleared.text
    assert "Put right (1)" in cleared.text


def test_redo_has_new_instances_of_only_the_mistakes(task, answer, question_of):
    answer(task, "ignores-h")
    second = visit(task.client, task.path.replace("tasks/1", "tasks/2"))
    redo = answer(second).follow("See the result").press("Redo the mistakes")
    old, new = question_of(task), question_of(redo)
    assert (new.kind, new.level) == (old.kind, old.level)
    assert new.statement != old.statement
    assert question_of(answer(redo).press("Next question")).kind == old.kind
    assert "Redo the mistakes" not in visit(task.client, redo.path.split("/tasks")[0]).text


def test_tutored_skipped_and_previewed_tasks_are_no_mastery(
    school, student, member, short_quiz, answer, progress, db
):
    page = answer(visit(student, "/").press("Start the quiz").press("Turn on the tutor"))
    page.follow("Review").press("Hand in")
    user = db.get(User, member.user_id)
    preview = sitting.preview(db, school.set_exam(SMALL), user, "ticket")
    visit(student, f"/attempts/{preview}/review").press("Hand in")
    assert (progress().answers, progress().skills["astar-trace"].mastery) == (1, 0)


def test_an_exam_counts_as_far_as_it_is_released(
    app, school, member, student, progress, question_of, db, wait
):
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    exam = school.set_exam(SMALL, release_solutions="withheld")
    attempt_id = sitting.start(db, exam, member, 1)
    page = visit(student, f"/attempts/{attempt_id}/tasks/1")
    question = question_of(page)
    wrong = next(t.answers for t in question.traps if t.code == "accumulates-h")
    page = page.press("Review", inputs_for(question.view(), question.key | wrong))
    page.press("Hand in")
    assert progress().answers == 0
    wait(hours=3)
    assert (progress().answers, progress().habits) == (2, {})
    assert student.post(f"/attempts/{attempt_id}/redo", data={"ticket": "t"}).status_code == 404
    exam.release_solutions = "closed"
    exam.rulings = {"2": {"ruling": "credited", "reason": "A misprint"}}
    db.commit()
    assert (progress().answers, list(progress().habits)) == (1, ["accumulates-h"])
    db.add(Allowance(assessment_id=exam.id, member_id=school.add().id, days=1))
    db.commit()
    assert progress().answers == 0


def test_nothing_opens_during_an_exam(app, school, member, student, practise, answer, db):
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    marked = answer(practise(student, GHF), "accumulates-h")
    shared = marked.follow("Share this question").path
    sitting.start(db, school.set_exam(SMALL), member, 1)
    attempt = marked.path.split("/tasks")[0]
    opened = ("/practice", "/progress", "/notes", "/notes/heuristics", shared)
    for path in (*opened, f"{marked.path}/share"):
        assert student.get(path).status_code == 403, path
    for path in ("/practice", shared, f"{attempt}/next", f"{attempt}/redo"):
        assert student.post(path, data={"ticket": "t", "series": "review:"}).status_code == 403
    assert "due for review" not in visit(student, "/").text


def test_the_queries_do_not_grow_with_the_history(app, school, member, student, wait, db):
    def queries_after_another_exam():
        exam = school.set_exam(SMALL)
        db.add(Allowance(assessment_id=exam.id, member_id=member.id, minutes=5))
        school.sit(exam, member)
        wait(hours=3)
        sent, engine = [], app.extensions["engine"]

        def note(*details):
            sent.append(details)

        event.listen(engine, "before_cursor_execute", note)
        text = visit(student, "/progress").text
        event.remove(engine, "before_cursor_execute", note)
        return len(sent), text

    counts, texts = zip(*(queries_after_another_exam() for _ in range(3)), strict=True)
    assert len(set(counts)) == 1
    assert "From 6 marked answers" in texts[-1]


def _rules_of(db, page):
    attempt = db.get(Attempt, page.path.split("/")[2])
    return Profile(attempt.profile, attempt.overrides)


def test_a_student_practises_under_the_rules_of_a_course(
    app, school, member, student, practise, question_of, short_quiz, db
):
    school.course.profile, school.course.overrides = "berkeley", {"ties": "fifo"}
    db.commit()
    ours, page = Profile("berkeley", {"ties": "fifo"}), practise(student, TRACE)
    question = question_of(page)
    assert question == generate(question.kind, question.seed, question.level, ours)
    assert _rules_of(db, visit(student, "/").press("Start a new quiz")) == ours
    assert "Change the rules" not in visit(student, "/practice").text

    db.add(Member(course_id=School(app, db, "other").course.id, user_id=member.user_id))
    db.commit()
    for asked, expected in (("mit", Profile()), ("course:ai", ours), ("course:other", Profile())):
        practise(student, "Use these rules", rules=asked)
        assert _rules_of(db, practise(student, GHF)) == expected


def test_anyone_else_may_choose_a_profile(client, practise, db):
    assert "MIT 6.034" in practise(client, "Use these rules", rules="mit").text.split("Change")[0]
    assert _rules_of(db, practise(client, GHF)) == Profile("mit")


def test_the_home_page_leads_with_informed_search(client, monkeypatch):
    quizzes = {"games": SMALL, "informed-search": Quiz("First", SMALL.tasks[::-1])}
    for module in ("app.home", "app.attempts.views"):
        monkeypatch.setattr(f"{module}.built_in_quizzes", lambda: quizzes)
    home = visit(client, "/")
    assert home.text.index("First") < home.text.index("Small")
    assert "Task 1: Simulated annealing" in home.press("Start the quiz").text
    assert f"Task 1: {GHF}" in home.press("Start this quiz").text
