"""Every type of page, in each of its states. A template that no tour shows fails the sweep."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import select, update

from app.accounts.invitations import invite
from app.attempts import issuing
from app.attempts.drafts import open_tasks
from app.courses.catalog import find_course
from app.courses.codes import new_code
from app.demo.building import build
from app.explorer import worker
from app.explorer.forms import FORMS
from app.insight.advice import FEWEST_TO_JUDGE
from app.marks import regrade_jobs
from app.models import Attempt, Member, PrintJob, User, now
from app.paper import sheets
from app.paper.plan import Plan
from app.printing.order import Options
from app.quizzes import Quiz, QuizTask
from generators.catalog import generate, kind_names
from grader.fields import ChoiceField, SelectionField, TableField, TraceField
from tests.app.school import fake
from tests.browser.student import (
    ASTAR,
    answer,
    as_text,
    box,
    by_pointer,
    expect_state,
    follow,
    press,
    start_quiz,
)

# The templates that each tour must show, by how their names start.
TOURS = {
    "accounts": ("accounts/", "joining/", "error", "forms", "controls", "base"),
    "practice": ("home", "practice/", "notes/"),
    "questions": ("question/",),
    "attempts": ("attempts/", "resend", "assessments/front", "courses/for_students"),
    "explorer": ("explorer/",),
    "setting": ("courses/", "people/", "rosters/", "assessments/"),
    "marking": ("marks/", "insight/", "exports/"),
    "paper": ("paper/",),
}


def owner(template):
    """The tour that names it most exactly."""
    claims = [(len(s), tour) for tour in TOURS for s in TOURS[tour] if template.startswith(s)]
    return max(claims)[1] if claims else None


def test_every_template_has_a_tour(app):
    assert [name for name in app.jinja_env.list_templates() if not owner(name)] == []


@pytest.fixture
def conclude(app, inspect):
    def conclude(tour):
        assert not inspect.faults, inspect.report()
        own = {name for name in app.jinja_env.list_templates() if owner(name) == tour}
        assert own - inspect.judged == set(), "the tour shows no page with these templates"

    return conclude


@pytest.fixture
def visit(inspect):
    def visit(page, *paths, state=""):
        for path in paths:
            assert page.goto(path).ok, path
            inspect(page, state)

    return visit


def send(page, label):
    """As it is, past the browser's own checks, so that the server's errors show."""
    page.evaluate("for (const form of document.forms) form.noValidate = true")
    press(page, label)


def test_accounts(page, page_of, db, school, inspect, visit, conclude):
    code, waiting, joined = school.course.join_code, school.add(), school.add()
    waiting.user_id, waiting.code, joined.code = None, new_code(), new_code()
    db.commit()
    visit(page, "/sign-in", "/join", f"/join/{code}", f"/join/{joined.code}")
    visit(page, f"/join/{waiting.code}", f"/invitations/{invite(db)}")
    page.goto("/nowhere")
    inspect(page)
    page.goto("/sign-up")
    send(page, "Create the account")
    inspect(page, "with errors")
    page.get_by_label("Username").fill(f"{'long.' * 8}@example.edu")
    for password in page.locator("[type=password]").all():
        password.fill("long enough")
    press(page, "Create the account")
    visit(page, "/account", f"/join/{waiting.code}", state="signed in")
    visit(page, f"/join/{code}", state="by the course's code")
    visit(page, "/join/WRONG", state="refused")

    staff = page_of(school.instructor)
    visit(staff, "/", state="for an instructor")
    press(staff, "Invite an instructor")
    inspect(staff)
    conclude("accounts")


def test_practice(page, inspect, visit, conclude):
    visit(page, "/", "/progress", "/history", "/notes", "/notes/comparing-algorithms")
    visit(page, "/notes/heuristics")
    press(page, "Practise this topic")
    inspect(page)
    for label in ("Check this task", "Check anyway"):
        press(page, label)
    inspect(page, "marked")
    follow(page, "Share this question")
    inspect(page, "shared")
    start_quiz(page)
    visit(page, "/", "/practice", "/progress", state="after answers")
    conclude("practice")


def looks(question):
    """What makes a question's page differ in form from another's."""
    yield from (("statement", block.type) for block in question.statement)
    yield from (("solution", block.type) for block in question.solution)
    for part in question.parts:
        field = part.field
        yield field.type, getattr(field, "of", ""), bool(getattr(field, "options", ()))
        yield "counterexample", bool(getattr(part.check, "counterexamples", ()))


def one_of_each_look():
    left = {kind: set(looks(generate(kind, 0))) for kind in kind_names()}
    while any(left.values()):
        kind = max(left, key=lambda kind: len(left[kind]))
        yield kind
        left = {other: found - left[kind] for other, found in left.items()}


def wrong(part, key):
    field, shown = part.field, getattr(part.check, "counterexamples", {})
    match field:
        case ChoiceField(options=options):
            return next(iter(shown), next(each.id for each in options if each.id != key))
        case SelectionField(options=options):
            return [each.id for each in options if each.id not in key]
        case TableField(options=options):
            values = [each.id for each in options] or ["77"]
            return {cell: next(v for v in values if v != key[cell]) for cell in key}
        case TraceField():
            return [key[0], *key[:0:-1]]
    return "77"


def test_questions(page_of, db, school, inspect, conclude):
    """Every kind is tried on a narrow screen, and a kind of each look gets all the checks."""
    student, samples = school.add(), set(one_of_each_look())
    quiz = Quiz("Every kind", tuple(QuizTask(kind, 5) for kind in kind_names()))
    attempt_id = issuing.start(db, db.get(User, student.user_id), quiz, "ticket")
    questions = [task.question for task in open_tasks(db, attempt_id)]
    db.commit()
    page, attempt = page_of(student), f"/attempts/{attempt_id}"
    for number, question in enumerate(questions, 1):
        page.goto(f"{attempt}/tasks/{number}")
        if question.kind in samples:
            answer(page, question, {p.id: wrong(p, question.key[p.id]) for p in question.parts})
            expect_state(page, "Saved")
        inspect(page) if question.kind in samples else inspect.fit(page)
    page.goto(f"{attempt}/review")
    press(page, "Hand in")
    for number, question in enumerate(questions, 1):
        page.goto(f"{attempt}/tasks/{number}")
        inspect(page, "marked") if question.kind in samples else inspect.fit(page)
    conclude("questions")


def test_attempts(page, page_of, db, school, inspect, visit, conclude):
    attempt = start_quiz(page)
    [task] = [t for t in open_tasks(db, attempt.split("/")[-1]) if t.number == ASTAR]
    db.commit()
    page.goto(url := f"{attempt}/tasks/{ASTAR}")
    press(page, "Flag for later")
    press(page, "Turn on the tutor")
    by_pointer(page, task.question.key["trace"][:2])
    page.locator(".value").first.fill("77")
    page.locator(".strike").last.click()
    page.get_by_role("button", name="Check my frontier").click()
    expect(page.locator(".verdict.wrong")).to_be_visible()
    inspect(page, "in the editor, with the tutor")

    other = page.context.new_page()
    other.goto(url)
    box(other, "cost").fill("111")
    expect_state(other, "Saved")
    box(page, "cost").fill("222")
    expect(page.locator(".conflict")).to_be_visible()
    as_text(page)
    box(page, "trace-2-take").fill("???")
    expect(page.get_by_text("Could not read")).to_be_visible()
    inspect(page, "as text, in conflict")
    press(page, "Keep this")
    press(page, "Check this task")
    inspect(page, "asked to confirm")
    press(page, "Check anyway")
    page.get_by_role("button", name="Forward").click()
    inspect(page, "in its replay")
    page.goto(f"{attempt}/tasks/1")
    page.locator("#answers [name=csrf_token]").evaluate("input => input.value = 'expired'")
    press(page, "Next")
    inspect(page)
    visit(page, f"{attempt}/review")
    press(page, "Hand in")
    inspect(page)
    visit(page, "/history", state="with an attempt")

    exam, page = school.set_exam(), page_of(school.add())
    visit(page, school.url, school.url_of(exam))
    press(page, "Start the exam")
    db.execute(update(Attempt).filter_by(mode="exam").values(deadline=now() + timedelta(minutes=4)))
    db.commit()
    visit(page, page.url, state="in an exam")
    press(page, "Review")
    inspect(page, "in an exam")
    press(page, "Hand in")
    inspect(page)
    conclude("attempts")


def test_explorer(page, inspect, visit, conclude):
    visit(page, *(f"/explore/{view}#step=3" for view in FORMS if view != "experiment"))
    page.goto("/explore/experiment?depth=6&count=2")
    expect(page.locator(".remarks")).to_contain_text("Means over 2 puzzles", timeout=30_000)
    inspect(page)
    visit(page, "/explore/graph?example=romania&second=beam#end", state="side by side")
    page.get_by_label("Edge list").fill("S A x")
    expect(page.locator("#problem")).to_contain_text("Line 1")
    inspect(page, "with an error")
    page.goto("/explore/graph?example=inconsistent")
    page.get_by_role("button", name="Change h(A)").press("Enter")
    inspect(page, "changing a number")

    def stay(route):
        route.fulfill(response=route.fetch(), headers={"Content-Type": "text/html"})

    page.route("**/explore/tree", stay)  # or it would reload itself while it is judged
    with worker.place(), worker.place():
        page.goto("/explore/tree")
    inspect(page)
    conclude("explorer")


def test_setting(page_of, db, school, inspect, visit, conclude):
    page, course = page_of(school.instructor), school.url
    visit(page, "/new-course", course, f"{course}/people", f"{course}/roster", state="at first")
    rows = "".join(f"{fake.name()};{fake.unique.email()};00{number}\n" for number in range(3))
    roster = f"Name;Email;Student ID\n{rows}Nobody;;\n".encode()
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": roster}
    page.locator("[type=file]").set_input_files(file)
    press(page, "Preview")
    inspect(page)
    press(page, "Import")
    inspect(page)
    student, exam = school.add(), school.url_of(school.set_exam(published=False))
    visit(page, *(f"{course}/people/{each}" for each in ("codes", "new", "staff", student.id)))
    visit(page, f"{course}/settings", f"{course}/changes", course)
    page.goto(f"{course}/new-assessment")
    send(page, "Create it")
    inspect(page, "with errors")
    visit(page, *(f"{exam}/{each}" for each in ("overview", "tasks", "settings")))
    page.goto("/explore/graph")
    follow(page, "Make a task of this graph")
    inspect(page)
    follow(page, "Midterm")
    inspect(page)

    running = school.set_exam()
    school.sit(running, student, hand_in=False)
    visit(page, f"{school.url_of(running)}/live", f"{school.url_of(running)}/time/{student.id}")
    conclude("setting")


def test_marking(page_of, db, school, inspect, visit, conclude, monkeypatch):
    build(db, FEWEST_TO_JUDGE + 3, "sweep", lambda items, *_: items)
    staff = select(Member).filter_by(course_id=find_course(db, "demo").id, role="instructor")
    page, exam = page_of(db.scalars(staff).one()), "/courses/demo/assessments/midterm"
    visit(page, f"{exam}/insight")
    page.locator("#misconceptions th a").first.click()
    page.wait_for_url("**/insight/*")
    inspect(page)
    visit(page, f"{exam}/marking", f"{exam}/marking/{ASTAR}")
    follow(page, name := page.locator(".answers th a").first.inner_text())
    page.get_by_label("Points").fill("many")
    send(page, "Change the mark")
    inspect(page, "with errors")
    follow(page, name)
    inspect(page)
    visit(page, f"{exam}/gradebook", f"{exam}/export")
    press(page, "Review")
    inspect(page, "reviewed")
    page.goto(f"{exam}/regrade")
    press(page, "Do a dry run")
    expect(page.get_by_role("progressbar")).to_be_visible()
    inspect(page, "under way")
    while regrade_jobs.advance_any(db):
        pass
    expect(page.get_by_text("would change.")).to_be_visible()
    inspect(page)

    running = school.set_exam()
    attempt_id = school.sit(running, school.add(), hand_in=False)
    unmarked = f"{school.url_of(running)}/attempts/{attempt_id}/tasks/1"
    visit(page_of(school.instructor), unmarked, f"{school.url_of(running)}/insight", state="early")

    db.add_all(Member(course_id=school.course.id, name=fake.name()) for _ in range(100))
    ended = now() - timedelta(minutes=1)
    db.execute(update(Attempt).filter_by(id=attempt_id).values(deadline=ended))
    db.commit()
    monkeypatch.setattr("app.marks.gradebook.MOST_HANDED_IN", 0)
    page = page_of(school.instructor)
    page.goto(f"{school.url_of(running)}/gradebook")
    expect(page.get_by_role("button", name="Show all 101")).to_be_visible()
    expect(page.locator("main").get_by_text("still being marked")).to_be_visible()
    inspect(page, "long, and being marked")
    conclude("marking")


def test_paper(page_of, db, school, inspect, visit, conclude):
    page, student = page_of(school.instructor), school.add(section="Lab 1")
    exam = school.set_exam(mode="paper")
    [copy] = sheets.copies(db, exam, Plan("copy"))
    job = {"assessment_id": exam.id, "plan": vars(Plan()), "options": vars(Options()), "total": 2}
    db.add_all(PrintJob(**job, state=state) for state in ("done", "failed", "running"))
    db.commit()
    visit(page, f"{school.url_of(exam)}/print", f"{school.url_of(exam)}/paper")
    with page.expect_navigation():
        page.keyboard.type(f"{copy.code}\n")
    inspect(page)
    with page.expect_navigation():
        page.keyboard.type(f"{student.email}\n")
    page.locator("[name=points-1]").fill("many")
    press(page, "Mark the sheet")
    inspect(page, "with errors")

    page.goto(f"{school.url_of(school.set_exam())}/print/students")
    page.get_by_label("Lab 1").check()
    press(page, "Put them on paper")
    inspect(page)
    follow(page, "Print their sheets")
    inspect(page, "for those on paper")
    conclude("paper")
