"""Every route, tried as every role."""

import re

import pytest
from sqlalchemy import select

from app.accounts.invitations import invite
from app.accounts.users import new_login_key
from app.assessments import sitting
from app.factory import create_app
from app.models import Member, PrintJob, PrintPiece, User
from app.paper import scripts, sheets
from app.paper.plan import Plan
from app.printing.order import Options
from tests.app.pages import visit
from tests.app.school import School

SIGNED_OUT, GUEST, OUTSIDER, OTHER_STAFF, DROPPED = "out", "guest", "outsider", "other", "dropped"
STUDENT, ASSISTANT, INSTRUCTOR = "student", "assistant", "instructor"
STAFF = {ASSISTANT, INSTRUCTOR}
MEMBERS = {STUDENT, *STAFF}
VISITORS = {GUEST, OUTSIDER, OTHER_STAFF, DROPPED, *MEMBERS}
EVERYONE = {SIGNED_OUT, *VISITORS}

# Written apart from the views' own rules. A route that is missing here fails the test.
OPEN_TO = {
    frozenset(EVERYONE): """home.index accounts.sign_up accounts.sign_in accounts.sign_out
        invitations.accept joining.ask joining.use attempts.start attempts.history
        practice.index practice.progress practice.start practice.rules sharing.question
        notes.index notes.show
        practice_sheets.fresh operations.health explorer.show""",
    frozenset(VISITORS): """accounts.account own_data.download own_data.delete_practice
        own_graph.choose""",
    frozenset({INSTRUCTOR, OTHER_STAFF}): "invitations.create courses.new",
    frozenset(MEMBERS): "courses.show sitting.front",
    # The attempt in the address is the student's.
    frozenset({STUDENT}): """sitting.start attempts.show attempts.clock attempts.review
        attempts.hand_in tasks.show tasks.save tasks.another practice_sheets.of_attempt
        practice.go_on practice.redo sharing.share""",
    frozenset(STAFF): """courses.record people.index people.codes people.codes_file people.show
        people.issue_code assessments.show assessments.save_as_file assessments.preview
        invigilation.live marks.book marks.tasks marks.answers work.attempts work.task
        insight.overview insight.example exports.choose paper.index paper.assign paper.enter
        paper.of_attempt paper.remove""",
    frozenset({INSTRUCTOR}): """courses.settings people.course_code people.add people.edit
        people.drop people.staff people.remove_staff assessments.new assessments.load
        assessments.tasks assessments.settings assessments.publish assessments.close
        assessments.delete assessments.release invigilation.time own_graph.edit
        invigilation.extend marks.rule marks.regrade rosters.upload
        printing.index printing.download printing.again printing.discard seating.choose""",
}
EXPECTED = {endpoint: roles for roles, names in OPEN_TO.items() for endpoint in names.split()}


def routes(app):
    return [rule for rule in app.url_map.iter_rules() if rule.endpoint != "static"]


def test_every_route_has_a_rule(app):
    for rule in routes(app):
        assert hasattr(app.view_functions[rule.endpoint], "access_rule"), rule.endpoint
    assert {rule.endpoint for rule in routes(app)} == set(EXPECTED)


def test_a_route_without_a_rule_is_refused(settings):
    app = create_app(settings)
    app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    assert app.test_client().get("/forgotten").status_code == 403


def _member_for(role, school, app, db):
    if role in MEMBERS:
        return school.add(role)
    if role == DROPPED:
        return school.add(dropped=True)
    if role == OTHER_STAFF:
        return School(app, db, "other").instructor
    user = User(login_key=new_login_key(), username="outsider" if role == OUTSIDER else None)
    db.add(user)
    db.commit()
    return Member(user_id=user.id)


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_route_opens_to_its_roles_alone(app, db, school, role, short_quiz):
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    who = None if role == SIGNED_OUT else _member_for(role, school, app, db)
    student = who if role == STUDENT else school.add()
    exam = school.set_exam(release_scores="hand-in", release_solutions="hand-in")
    job = PrintJob(assessment_id=exam.id, plan=vars(Plan()), options=vars(Options()), total=1)
    job.state = "done"
    db.add(job)
    db.flush()
    db.add(PrintPiece(job_id=job.id, file="keys.pdf", number=0, data=b"%PDF"))
    [copy] = sheets.copies(db, exam, Plan(member_id=student.id))
    script = scripts.script_for(
        db, exam, sheets.find_sheet(db, school.course, copy.code), student.id
    )
    scripts.keep_typed(db, script, {"begun": True}, 0, "", 0)
    values = {
        "course": "ai",
        "assessment": exam.name,
        "attempt_id": school.sit(exam, student),
        "member_id": student.id,
        "number": 1,
        "page": 2,
        "name": "short",
        "code": school.course.join_code,
        "token": invite(db),
        "sheet_code": copy.code,
        "script_id": script.id,
        "job_id": job.id,
        "file": "keys.pdf",
        "kind": "ghf-values",
        "level": "easy",
        "topic": "heuristics",
        "key": "0123456789abcdef-1",
    }
    # Each of these is turned away by its view, for want of what the address names.
    looks_up_nothing = {
        "people.remove_staff",
        "insight.example",
        "printing.again",
        "paper.of_attempt",
        "practice_sheets.of_attempt",
        "practice.go_on",
        "sharing.share",
    }
    for rule in sorted(routes(app), key=lambda rule: rule.endpoint == "paper.remove"):
        url = re.sub(r"<(?:[^<>]*:)?(\w+)>", lambda found: str(values[found[1]]), rule.rule)
        for method in sorted(rule.methods & {"GET", "POST"}):
            client = school.browser(who) if who else app.test_client()
            response = client.open(url, method=method)
            refused = response.status_code in (401, 403, 404) or (
                "/sign-in" in (response.location or "")
            )
            if role not in EXPECTED[rule.endpoint]:
                assert refused, (method, url)
            elif rule.endpoint not in looks_up_nothing:
                assert not refused, (method, url)
            assert response.status_code < 500, (method, url)


def test_staff_cannot_reach_another_courses_student_through_their_own(app, db, school):
    other = School(app, db, "other")
    theirs, their_exam = other.add(), other.set_exam()
    attempt_id, ours = other.sit(their_exam, theirs), school.url_of(school.set_exam())
    client = school.browser(school.instructor)
    for url in (
        f"{school.url}/people/{theirs.id}",
        f"{ours}/students/{theirs.id}",
        f"{ours}/time/{theirs.id}",
        f"{ours}/attempts/{attempt_id}/tasks/1",
        f"{school.url}/people/{'9' * 30}",
    ):
        assert client.get(url).status_code == 404, url


def test_a_draft_is_hidden_from_students(school):
    student, draft = school.browser(school.add()), school.set_exam(published=False)
    assert student.get(school.url_of(draft)).status_code == 404
    assert "Midterm" not in visit(student, school.url).text


def test_an_assistant_never_sees_the_code_of_a_place_on_the_staff(school, db):
    visit(school.browser(school.instructor), f"{school.url}/people/staff").press(
        "Make their code", {"name": "A colleague", "role": "instructor"}
    )
    place = db.scalars(select(Member).filter_by(name="A colleague")).one()
    assistant = school.browser(school.add("assistant"))
    for path in ("people", "people/codes", "people/codes.csv", f"people/{place.id}", "changes"):
        assert place.code[:5] not in assistant.get(f"{school.url}/{path}").text


def test_staff_pages_close_while_their_owner_sits_an_exam_elsewhere(app, db, school):
    assistant, other = school.add("assistant"), School(app, db, "other")
    place = Member(course_id=other.course.id, user_id=assistant.user_id)
    db.add(place)
    db.commit()
    sitting.start(db, other.set_exam(), place, 1)
    assert "You are sitting an exam" in visit(school.browser(assistant), school.url).text
