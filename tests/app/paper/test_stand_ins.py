"""A student who sits on paper, and has also joined with the course code."""

import pytest

from app.assessments import seats, sitting
from app.courses import members
from app.marks.gradebook import gradebook
from app.models import Member
from tests.app.courses.test_joining import enter
from tests.app.pages import visit

DOUBT = "joined with the course code and sat it online"


@pytest.fixture
def exam(school):
    return school.set_exam()


@pytest.fixture
def ann(school, db, exam):
    details = {"name": "Ann", "email": "ann@example.edu", "student_id": "007"}
    place = members.save_student(db, Member(course_id=school.course.id), details, "test")
    seats.move(db, exam, [place], True, "test")
    return place


def told_to_staff(school, exam):
    staff, url = school.browser(school.instructor), school.url_of(exam)
    return visit(staff, f"{url}/overview").text, visit(staff, f"{url}/export").press("Review").text


@pytest.mark.parametrize("typed", [{"email": "ANN@example.edu"}, {"student_id": "007"}])
def test_a_stand_in_with_their_address_or_number_is_on_paper_too(school, db, exam, ann, typed):
    stand_in = school.add(self_declared=True, **typed)
    front = visit(school.browser(stand_in), school.url_of(exam))
    assert "You sit this on paper." in front.text
    assert sitting.start(db, school.set_exam(), stand_in, 1)
    seats.move(db, exam, [ann], False, "test")
    assert sitting.start(db, exam, stand_in, 1)


def test_typing_a_students_address_does_not_keep_them_from_sitting_online(school, db, exam):
    student = school.add()
    seats.move(db, exam, [school.add(self_declared=True, email=student.email)], True, "test")
    assert sitting.start(db, exam, student, 1)


def test_any_other_is_named_to_staff_until_they_vouch_for_them(school, db, exam, ann):
    stand_in, _ = (school.add(self_declared=True, name=n) for n in ("Annie", "Absent"))
    school.sit(exam, stand_in), school.sit(exam, school.add())
    assert all(f"{DOUBT}: Annie." in text for text in told_to_staff(school, exam))
    members.save_student(db, stand_in, {}, "test")
    assert not any(DOUBT in text for text in told_to_staff(school, exam))


def test_nobody_is_named_in_a_course_without_a_roster(school, db, exam):
    on_paper, online = (school.add(self_declared=True) for _ in range(2))
    seats.move(db, exam, [on_paper], True, "test")
    school.sit(exam, online)
    assert not any(DOUBT in text for text in told_to_staff(school, exam))


def test_an_online_score_joins_a_place_on_paper_only_if_staff_put_it_online(school, db, exam, ann):
    def scores():
        db.expire_all()
        return {
            r.member.name: r.counted and r.counted.score.earned for r in gradebook(db, exam).rows
        }

    stand_in = school.add(self_declared=True, name="Annie")
    client = school.browser(stand_in)
    school.sit(exam, stand_in)
    page = enter(client, ann.code).press("Join the course")
    assert "You are down to sit Midterm on paper" in page.text
    assert scores() == {"Ann": None, "Annie": 19}
    seats.move(db, exam, [ann], False, "test")
    page.press("Join the course")
    assert scores() == {"Ann": 19}


def test_a_dropped_stand_in_keeps_its_online_score_to_itself(school, db, exam, ann):
    stand_in = school.add(self_declared=True)
    client = school.browser(stand_in)
    school.sit(exam, stand_in)
    members.set_dropped(db, stand_in, True, "test")
    assert "know you as Ann" in enter(client, ann.code).press("Join the course").text
    assert [len(sitting.attempts_of(db, exam, each)) for each in (ann, stand_in)] == [0, 1]
    assert not seats.doubt(db, exam)


def test_choosing_who_sits_on_paper_warns_of_the_course_code(school, db, exam, ann):
    page = visit(school.browser(school.instructor), f"{school.url_of(exam)}/print/students")
    assert "The course code is on" in page.text
    members.set_course_code(db, school.course, False, "test")
    assert "The course code is on" not in page.reload().text
