import pytest
from sqlalchemy import select

from app.accounts import invitations
from app.courses import members
from app.courses.codes import show_code
from app.models import Course, Member, User
from tests.app.pages import visit
from tests.app.school import School

NEW_PASSWORD = {"password": "a new password", "again": "a new password"}


def enter(client, code):
    return visit(client, "/join").press("Continue", {"code": code})


def enter_as_newcomer(client, code, person):
    return enter(client, code).press("Create the account and join", person)


def reset_code(school, student):
    page = visit(school.browser(school.instructor), f"{school.url}/people/{student.id}")
    page.press("Issue a reset code")
    school.db.refresh(student)
    return student.code


@pytest.fixture
def listed(school, db):
    """A place on the roster that nobody has claimed."""
    details = {"name": "Listed", "email": "listed@example.edu", "student_id": "0071"}
    return members.save_student(db, Member(course_id=school.course.id), details, "test")


def test_the_first_link_makes_one_instructor_who_creates_a_course(app, client, db, person):
    link = f"/invitations/{invitations.invite_the_first(db)}"
    page = visit(client, link).press("Create the account", person)
    page = page.press("Create the course", {"title": "Künstliche Intelligenz I"})
    assert page.path == "/courses/kunstliche-intelligenz-i"
    assert visit(app.test_client(), link).status == 404
    assert invitations.invite_the_first(db) is None


def test_a_new_start_ends_the_last_starts_link(client, db):
    old, new = invitations.invite_the_first(db), invitations.invite_the_first(db)
    assert [visit(client, f"/invitations/{token}").status for token in (old, new)] == [404, 200]


def test_an_instructor_invites_another_for_a_week(school, app, person, wait):
    home = visit(school.browser(school.instructor), "/")
    first, second = (
        next(
            e["value"] for e in home.press("Invite an instructor").elements if e.get("id") == "link"
        )
        for _ in range(2)
    )
    assert (
        "Create a course"
        in visit(app.test_client(), first).press("Create the account", person).text
    )
    wait(days=7, minutes=1)
    assert visit(app.test_client(), second).status == 404


def test_a_taken_short_name_keeps_what_was_typed(school, db):
    page = visit(school.browser(school.instructor), "/new-course")
    page = page.press("Create the course", {"title": "Another", "name": "AI"})
    assert "already a course with the short name ai" in page.text
    assert page.fields("")["title"] == "Another"
    assert len(db.scalars(select(Course)).all()) == 1


def test_a_personal_code_claims_its_place_once_however_it_is_typed(app, client, listed, person):
    typed = f" {show_code(listed.code).lower().replace('0', 'O').replace('1', 'l')} "
    page = enter_as_newcomer(client, typed, person)
    assert "The staff know you as Listed, listed@example.edu, 0071" in page.text
    assert "not known" in enter(app.test_client(), typed).text


def test_a_failed_sign_up_leaves_the_code_and_a_guests_work_comes_along(
    client, listed, person, short_quiz
):
    visit(client, "/").press("Start the quiz")
    page = enter_as_newcomer(client, listed.code, person | {"again": "another one"})
    assert "The two passwords differ" in page.text
    assert "The staff know you as Listed" in page.press("Create the account and join", person).text
    assert "Where you left off" in visit(client, "/").text


def test_typing_a_listed_address_takes_nobodys_place(client, school, listed, person, db):
    page = enter(client, school.course.join_code).press("Create the account", person)
    page = page.press("Join the course", {"name": "Else", "email": "LISTED@example.edu"})
    assert "Ask the staff for your personal code" in page.text
    page = page.press("Join the course", {"email": "else@example.edu"})
    assert "The staff know you as Else" in page.text
    db.refresh(listed)
    assert listed.user_id is None


def test_claiming_after_joining_brings_the_work_along(school, listed, db):
    stand_in, exam = school.add(self_declared=True), school.set_exam(release_scores="hand-in")
    client = school.browser(stand_in)
    school.sit(exam, stand_in)
    page = enter(client, listed.code).press("Join the course")
    assert "19 / 19" in page.text
    assert "know you as Listed" in page.text
    assert members.head_count(db, school.course.id) == 1


def test_the_course_code_can_be_turned_off(school, client):
    code = school.course.join_code
    visit(school.browser(school.instructor), f"{school.url}/people").press("Turn it off")
    assert "not known" in enter(client, code).text
    assert "not known" in visit(client, "/join/---").text


def test_a_reset_code_sets_a_password_and_signs_the_old_browser_out(school, client):
    student = school.add()
    old = school.browser(student)
    page = enter(client, reset_code(school, student)).press("Set the password", NEW_PASSWORD)
    assert page.path == school.url
    assert visit(old, school.url).path == "/sign-in"


@pytest.mark.parametrize("also", ["student", "assistant", "site instructor"])
def test_a_reset_code_never_opens_an_account_that_holds_more(app, db, school, client, person, also):
    student, other = school.add(), School(app, db, "other")
    account, exam = db.get(User, student.user_id), school.set_exam(release_scores="hand-in")
    if also == "site instructor":
        account.is_instructor = True
    else:
        db.add(Member(course_id=other.course.id, user_id=account.id, role=also))
    db.commit()
    school.sit(exam, student)
    login_key = account.login_key

    page = enter_as_newcomer(client, reset_code(school, student), person)
    assert "19 / 19" in page.text
    assert visit(client, other.url).status == 404
    assert visit(client, "/new-course").status == 403
    db.refresh(account)
    assert account.login_key == login_key


def test_dropping_keeps_the_work_and_shuts_the_door(school):
    student, exam = school.add(), school.set_exam()
    school.sit(exam, student)
    staff = school.browser(school.instructor)
    page = visit(staff, f"{school.url}/people/{student.id}").press("Drop this student")
    assert "19 / 19" in page.text
    assert student.name not in visit(staff, f"{school.url_of(exam)}/gradebook").text
    assert "taken off" in enter(school.browser(student), school.course.join_code).text
    page.press("Restore this student")
    assert student.name in visit(staff, f"{school.url_of(exam)}/gradebook").text


def test_staff_join_by_code_and_the_last_instructor_stays(school, client, person, db):
    page = visit(school.browser(school.instructor), f"{school.url}/people/staff")
    assert "at least one instructor" in page.press("Remove").text
    for name in ("Once", "Again"):
        page.press("Make their code", {"name": name})
        place = db.scalars(select(Member).filter_by(name=name)).one()
        asked = (
            enter_as_newcomer(client, place.code, person)
            if name == "Once"
            else enter(client, place.code).press("Join the course")
        )
        assert "Changes" in asked.text
        members.set_dropped(db, place, True, "test")
        assert visit(client, school.url).status == 404


def test_codes_are_printed_and_downloaded_as_text(school, listed, db):
    listed.name = "=1+1"
    db.commit()
    staff = school.browser(school.instructor)
    assert show_code(listed.code) in visit(staff, f"{school.url}/people/codes").text
    row = staff.get(f"{school.url}/people/codes.csv").text.splitlines()[1]
    assert row.startswith("'=1+1,listed@example.edu,0071,")
    assert show_code(listed.code) in row


@pytest.mark.parametrize("former", [{"self_declared": True}, {"role": "assistant"}])
def test_a_dropped_place_is_no_bar_to_a_personal_code(school, listed, former):
    client = school.browser(school.add(dropped=True, **former))
    assert "know you as Listed" in enter(client, listed.code).press("Join the course").text


def test_the_first_roster_turns_the_course_code_off(school, db, frontier, tmp_path):
    for address in ("a@example.edu", "b@example.edu"):
        members.set_course_code(db, school.course, True, "test")
        (tmp_path / "class.csv").write_text(f"Email\n{address}\n")
        frontier("roster import ai class.csv")
        db.refresh(school.course)
        assert bool(school.course.join_code) == (address == "b@example.edu")


def test_two_who_typed_the_same_address_are_flagged(school):
    for address in ("same@example.edu", "SAME@example.edu", "else@example.edu"):
        school.add(self_declared=True, email=address)
    page = visit(school.browser(school.instructor), f"{school.url}/people")
    assert page.text.count("Listed twice") == 2
