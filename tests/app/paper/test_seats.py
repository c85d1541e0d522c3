"""An exam that some sit on paper and the rest online."""

from fractions import Fraction
from unittest.mock import Mock

import pytest
from sqlalchemy import select

from app.assessments import extra_time, seats, sitting
from app.courses import joining, members
from app.housekeeping import do_a_round
from app.models import Attempt, Change, Member, PrintJob, Sheet, User
from app.paper import sheets
from app.paper.plan import Plan
from app.refusal import Refusal
from tests.app.pages import visit
from tests.app.paper.test_printing import text_of


@pytest.fixture
def exam(school):
    return school.set_exam()


@pytest.fixture
def people(school):
    return [school.add(section=f"Lab {n // 2}", student_id=f"00{n}") for n in range(6)]


@pytest.fixture
def page(school, exam, people):
    overview = visit(school.browser(school.instructor), f"{school.url_of(exam)}/overview")
    return overview.follow("Choose who")


def ids(people):
    return {each.id for each in people}


def test_sections_and_a_pasted_list_go_on_paper_and_back(db, exam, people, page):
    pasted = f"\r\n {people[2].email.upper()} \r\nA nickname\t004\t17\r\n001"
    page = page.press("Put them on paper", {"sections": ["Lab 0"], "students": pasted})
    assert "4 on paper, 2 online" in page.text
    assert seats.on_paper(db, exam) == ids([*people[:3], people[4]])
    page.press("Put them back online", {"students": f"{people[0].name}\n005"})
    assert seats.on_paper(db, exam) == ids([*people[1:3], people[4]])
    last = db.scalar(select(Change.text).order_by(Change.id.desc()))
    assert last == f"Midterm: Now online: {people[0].name}."


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("000\n4\n<b>", "No student has that number, address or name: “4”, “<b>”."),
        ("000, 001", "No student has"),
        ("000\nTwin", "“Twin” fits several students"),
        (" \n", "Tick a section"),
    ],
)
def test_a_doubtful_list_moves_nobody_and_stays_in_its_box(school, db, exam, page, typed, words):
    school.add(name="Twin"), school.add(name="Twin")
    page = page.press("Put them on paper", {"students": typed})
    assert words in page.text
    assert page.fields("")["students"] == typed
    assert not seats.on_paper(db, exam)


def test_a_row_tells_namesakes_apart(school):
    twins = [school.add(name="Twin", student_id=number) for number in "12"]
    assert members.identify_each(twins, ["Twin;2", "1\ttwin"]) == twins[::-1]


def test_part_of_a_name_is_not_taken_for_a_username(school):
    both = [school.add(name="Min Lee", student_id="1"), school.add(name="Lee Ross", login="lee")]
    assert members.identify_each(both, ["Lee\tMin\t1", "lee"]) == both
    with pytest.raises(Refusal, match="No student"):
        members.identify(both, "Lee, Min")


def test_whoever_sits_on_paper_cannot_start_online(school, db, exam, people):
    front = visit(school.browser(people[0]), school.url_of(exam))
    seats.move(db, exam, people[:1], True, "test")
    assert "You sit this on paper." in front.press("Start the exam").text
    assert "On paper" in visit(front.client, school.url).text
    assert not sitting.attempts_of(db, exam, people[0])
    assert sitting.start(db, exam, people[1], 1)
    assert sitting.start(db, school.set_exam(), people[0], 1)
    seats.move(db, exam, people[:1], False, "test")
    assert "/tasks/1" in front.press("Start the exam").path


def test_an_attempt_that_was_begun_is_kept_and_pointed_out(school, db, exam, people):
    attempt_id = school.sit(exam, people[0], hand_in=False)
    assert f"still counts: {people[0].name}." in seats.move(db, exam, people[:2], True, "test")
    assert sitting.start(db, exam, people[0], 1) == attempt_id


def test_a_seat_follows_a_student_to_their_place_on_the_roster(school, db, exam):
    own = school.add(self_declared=True)
    place = members.save_student(db, Member(course_id=school.course.id), {"name": "Ann"}, "test")
    seats.move(db, exam, [own], True, "test")
    joining.claim(db, place, db.get(User, own.user_id))
    assert seats.on_paper(db, exam) == {place.id}


def test_printing_is_for_those_on_paper_unless_told_otherwise(db, exam, people, page):
    page = page.press("Put them on paper", {"sections": ["Lab 0", "Lab 2"]})
    members.set_dropped(db, people[0], True, "test")
    page = page.follow("Print their sheets")
    for typed in ({}, {"section": "Lab 2"}, {"on_paper": []}):
        page.press("Make the PDF", typed)
    assert list(db.scalars(select(PrintJob.total).order_by(PrintJob.id))) == [3, 2, 5]
    assert "None of these students" in page.press("Make the PDF", {"section": "Lab 1"}).text


def test_the_command_prints_each_of_them_their_own_time(db, exam, people, frontier, tmp_path):
    seats.move(db, exam, people[:2], True, "test")
    extra_time.allow(db, exam, people[1], extra_time.Grant(Fraction(3, 2), minutes=5), "test")
    frontier(f"print midterm --course ai --on-paper --keys none -o {tmp_path}/out")
    assert set(db.scalars(select(Sheet.member_id))) == ids(people[:2])
    covers = text_of(tmp_path / "out" / "sheets.pdf").split("Time allowed: ")[1:]
    allowed = {c[:2]: each for c in covers for each in people if each.name in c[:100]}
    assert allowed == {"60": people[0], "95": people[1]}


def test_sheets_that_are_not_keyed_in_are_pointed_out(school, db, exam, people):
    seats.move(db, exam, people[:3], True, "test")
    [copy] = sheets.copies(db, exam, Plan(member_id=people[0].id))
    staff, url = school.browser(school.instructor), school.url_of(exam)
    visit(staff, f"{url}/paper").press("Open the sheet", {"code": copy.code}).press(
        "Mark the sheet"
    )
    assert "2 of the 3 on paper have no marks yet" in visit(staff, f"{url}/overview").text
    assert "Not started3 Working0 Handed in1 On paper2" in visit(staff, f"{url}/live").text
    review = visit(staff, f"{url}/export").press("Review", {"zeros": "y"})
    assert "no sheet is keyed in for 2 of those who sit it on paper, so they get 0" in review.text


def test_questions_are_made_ready_only_for_those_online(school, db, exam, people):
    def ready():
        while do_a_round(db):
            pass
        return set(db.scalars(select(Attempt.member_id)))

    seats.move(db, exam, people[:4], True, "test")
    assert ready() == ids(people[4:])
    seats.move(db, exam, people[3:4], False, "test")
    assert ready() == ids(people[3:])
    seats.move(db, exam, people[5:], True, "test")
    overview = visit(school.browser(school.instructor), f"{school.url_of(exam)}/overview")
    assert "ready for 2 of 2 students online." in overview.text


def test_the_overview_reads_who_is_on_paper_once(school, exam, page, monkeypatch):
    monkeypatch.setattr(seats, "on_paper", Mock(wraps=seats.on_paper))
    visit(page.client, f"{school.url_of(exam)}/overview")
    assert seats.on_paper.call_count == 1
