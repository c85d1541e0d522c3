from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.courses.members import students
from app.models import Change, Member
from app.refusal import Refusal
from app.rosters.importing import import_roster
from tests.app.rosters.files import EXPECTED, enrol, read, sample
from tests.app.school import School

HEADER = "Name,Email,Student ID,Section\n"
TWO = HEADER + "Ann,ann@example.edu,0071002,A\nBo,bo@example.edu,0071003,A\n"


def stored(school):
    tables = (Member.__table__, Change.__table__)
    return [school.db.execute(select(table)).all() for table in tables]


def listed(school):
    found = students(school.db, school.course.id)
    return [(m.name, m.email, m.student_id, m.section) for m in found]


def test_importing_every_sample_again_changes_nothing(school):
    readable = {name: each["students"] for name, each in EXPECTED.items() if "students" in each}
    for name in readable:
        enrol(school, sample(name))
    before = stored(school)
    assert all(enrol(school, sample(name)).unchanged == len(readable[name]) for name in readable)
    assert stored(school) == before
    codes = {member.code for member in students(school.db, school.course.id)} - {None}
    assert len(codes) == sum(map(len, readable.values()))


def test_an_import_updates_matches_and_erases_and_drops_nothing(school):
    enrol(school, TWO)
    plan = enrol(school, HEADER + ",ANN@example.edu,,B\nCy,cy@example.edu,,")
    assert listed(school) == [
        ("Ann", "ann@example.edu", "0071002", "B"),
        ("Bo", "bo@example.edu", "0071003", "A"),
        ("Cy", "cy@example.edu", None, None),
    ]
    assert [member.name for member in plan.absent] == ["Bo"]
    assert (
        stored(school)[1][-1].text
        == "Imported a roster: 1 added, 1 changed, 0 unchanged, 0 skipped."
    )


def test_a_name_alone_matches_nobody(school):
    enrol(school, TWO)
    (addition,) = enrol(school, "Name,Username\nAnn,ann7").added
    assert "no identifier in common" in addition.note
    assert len(listed(school)) == 3


def test_a_number_without_its_zeros_leaves_a_matched_student_as_they_are(school):
    enrol(school, TWO)
    assert enrol(school, TWO.replace(",00", ",")).unchanged == 2


def test_different_people_may_have_numbers_that_differ_only_in_zeros(school):
    enrol(school, HEADER + "Ann,ann@example.edu,007,\nBo,bo@example.edu,7,")
    assert [number for _, _, number, _ in listed(school)] == ["007", "7"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ann,,71002,", "71002 differs only in its leading zeros from 0071002"),
        ("Ann,ann@example.edu,0071003,", "address ann@example.edu of Ann and .* 0071003 of Bo"),
        ("Di,ann@example.edu,,\nEd,,0071002,", "Lines 3 and 4 .* Ann"),
    ],
)
def test_a_mix_up_is_refused_and_changes_nothing(school, rows, cause):
    enrol(school, TWO)
    before = stored(school)
    with pytest.raises(Refusal, match=cause):
        enrol(school, f"{HEADER}Cy,cy@example.edu,1,\n{rows}")
    assert stored(school) == before


def test_a_dropped_student_stays_dropped_and_staff_are_skipped(school):
    ann = school.add(email="ann@example.edu", dropped=True)
    school.add("assistant", email="bo@example.edu")
    plan = enrol(school, TWO)
    assert (plan.dropped, listed(school)) == ([ann], [])
    assert [skipped.reason for skipped in plan.skipped] == ["On this course's staff"]


def test_another_courses_students_are_not_matched(school, app, db):
    enrol(School(app, db, "other"), TWO)
    assert len(enrol(school, TWO).added) == 2


def test_typing_an_address_does_not_take_its_place(school):
    joined = school.add(name="Eve", email="ann@example.edu", self_declared=True)
    plan = enrol(school, TWO)
    assert [member for _, member in plan.links] == [joined]
    assert (joined.self_declared, joined.student_id, len(listed(school))) == (True, None, 3)


def test_linking_vouches_only_for_what_the_file_says(school):
    joined = school.add(email="ann@example.edu", login="someone-else", self_declared=True)
    enrol(school, TWO, link=True)
    assert (joined.name, joined.login, joined.self_declared) == ("Ann", None, False)
    assert len(listed(school)) == 2


@pytest.mark.parametrize(
    "typed",
    [
        [{"email": "ann@example.edu", "student_id": "0071003"}],
        [{"email": "ann@example.edu"}, {"student_id": "0071002"}],
    ],
)
def test_a_doubtful_claim_is_never_linked(school, typed):
    joined = [school.add(self_declared=True, **details) for details in typed]
    enrol(school, TWO, link=True)
    assert all(member.self_declared for member in joined)


def test_a_course_does_not_grow_past_its_limit(school, monkeypatch):
    monkeypatch.setattr("app.rosters.importing.MAX_STUDENTS", 2)
    enrol(school, TWO)
    with pytest.raises(Refusal, match="limit of 2 students"):
        enrol(school, "cy@example.edu")


def test_imports_at_the_same_moment_add_everyone_once(school, app):
    course_id, roster = school.course.id, read("SID\n" + "\n".join(map(str, range(1, 301))))

    def run(_):
        with Session(app.extensions["engine"]) as db:
            return len(import_roster(db, course_id, roster, "test").added)

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(run, range(3))) == [0, 0, 300]
