"""Marking from paper."""

from dataclasses import replace
from fractions import Fraction

import pytest
from sqlalchemy import select

from app import housekeeping
from app.assessments import editing
from app.courses import joining
from app.marks import regrading
from app.models import Attempt, Marking, Member, User
from app.paper import sheets
from app.paper.plan import Plan
from app.quizzes import Quiz, QuizTask, built_in_quizzes
from app.rendering.forms import inputs_for
from tests.app.pages import visit

RELEASED = {"release_scores": "hand-in", "release_solutions": "hand-in"}


@pytest.fixture
def exam(school):
    return school.set_exam(mode="paper", **RELEASED)


@pytest.fixture
def open_sheet(school, exam):
    client = school.browser(school.add("assistant"))

    def open_sheet(code):
        return visit(client, f"{school.url_of(exam)}/paper").press("Open the sheet", {"code": code})

    return open_sheet


def printed(db, exam, **plan):
    return list(sheets.copies(db, exam, Plan(**plan)))


def key_of(copy, numbers=None):
    return {
        name.replace("part-", f"part-t{number}_", 1): value
        for number, (question, _) in enumerate(copy.questions.tasks(), 1)
        if numbers is None or number in numbers
        for name, value in inputs_for(question.view(), question.key).items()
    }


def result_of(school, student):
    return visit(school.browser(student), "/history").follow("Midterm")


def test_a_whole_sheets_key_scores_full_marks_with_the_usual_feedback(school, exam, db, open_sheet):
    editing.set_tasks(db, exam, built_in_quizzes()["informed-search"], "test")
    student = school.add()
    [copy] = printed(db, exam)
    page = open_sheet(copy.code).press("Mark the sheet", key_of(copy))
    assert f"{student.name}: 100 of 100" in page.text
    assert "Worked solution" in result_of(school, student).follow("Trace A*").text
    for path in ("gradebook", "insight"):
        assert "100" in visit(page.client, f"{school.url_of(exam)}/{path}").text
    export = visit(page.client, f"{school.url_of(exam)}/export").press("Review", {"format": "csv"})
    assert f"{student.email},,,,100," in export.press("Download").html


def test_terms_verdicts_and_steps_can_be_keyed_in(school, exam, db, open_sheet):
    kinds = ("terms", "true-false", "optimality-proof", "alpha-beta")
    editing.set_tasks(db, exam, Quiz("Q", tuple(QuizTask(k, Fraction(5)) for k in kinds)), "test")
    school.add()
    [copy] = printed(db, exam)
    page = open_sheet(copy.code).press("Mark the sheet", key_of(copy) | {"part-t1_term1": "luck"})
    assert ": 19 of 20" in page.text


def test_a_reprint_is_identical_and_every_sheet_differs(school, exam, db):
    school.add(), school.add()
    for plan in ({}, {"kind": "copy", "count": 2}, {"kind": "version", "count": 2}):
        first, second = printed(db, exam, **plan)
        assert [first, second] == printed(db, exam, **plan)
        assert first.questions != second.questions
    assert printed(db, exam, kind="copy", first=2) == printed(db, exam, kind="copy", count=2)[1:]


def test_sheets_come_by_name_or_by_section_without_the_dropped(school, exam, db):
    for name, section in (("A", "Lab 10"), ("B", "Lab 2"), ("C", "Lab 10")):
        school.add(name=name, section=section)
    school.add(dropped=True)
    plans = ({}, {"by_section": True}, {"section": "lab 10"})
    orders = ["".join(copy.name for copy in printed(db, exam, **plan)) for plan in plans]
    assert orders == ["ABC", "BAC", "AC"]


def test_points_can_be_given_directly_and_survive_a_regrade(school, exam, db, open_sheet):
    student = school.add()
    [copy] = printed(db, exam)
    page = open_sheet(copy.code).press("Mark the sheet", {"points-1": "14"} | key_of(copy, [2]))
    assert "Enter a number from 0 to 13" in page.text
    assert "from 0 to 13" in page.press("Mark it as it is").text
    assert ": 13.5 of 19" in page.press("Mark it as it is", {"points-1": "7,5"}).text
    task = result_of(school, student).follow("Trace A*")
    assert "7.5 / 13" in task.text
    assert " 0 / " not in task.text
    options = regrading.Options(may_lower=True, replace_overrides=True)
    assert not regrading.work_out(exam, regrading.to_regrade(db, exam, options), options).changes


def test_an_unreadable_entry_is_queried_once(school, exam, db, open_sheet):
    school.add()
    [copy] = printed(db, exam)
    page = open_sheet(copy.code).press("Mark the sheet", {"part-t1_cost": "1w"})
    assert "Check what you typed in task 1" in page.text
    assert ": 0 of 19" in page.press("Mark it as it is").text


def test_what_is_typed_is_kept_and_counts_for_nothing_until_marked(school, exam, db, open_sheet):
    student = school.add()
    [copy] = printed(db, exam)
    assert open_sheet(copy.code).autosave(key_of(copy, [1])).json["state"] == "saved"
    assert "Nothing here yet" in visit(school.browser(student), "/history").text
    assert ": 13 of 19" in open_sheet(copy.code).press("Mark the sheet").text


def test_a_correction_marks_only_what_changed(school, exam, db, open_sheet):
    school.add()
    [copy] = printed(db, exam)
    stale = open_sheet(copy.code)
    stale.press("Mark the sheet", key_of(copy, [1]))
    assert ": 19 of 19" in open_sheet(copy.code).press("Mark the sheet", key_of(copy, [2])).text
    assert stale.autosave({}).json["state"] == "overtaken"
    assert "changed since you opened it" in stale.press("Mark the sheet").text
    assert ": 19 of 19" in open_sheet(copy.code).press("Mark the sheet").text
    assert [len(db.scalars(select(table)).all()) for table in (Attempt, Marking)] == [1, 3]


def test_a_numbered_copy_is_assigned_and_can_be_moved(school, exam, db, open_sheet):
    wrong, right = school.add(name="Same", student_id="01"), school.add(name="Same", student_id="1")
    [copy] = printed(db, exam, kind="copy")
    whose = open_sheet(copy.code)
    assert "fits several students" in whose.press("Continue", {"student": "same"}).text
    assert "No student has" in whose.press("Continue", {"student": "001"}).text
    whose.press("Continue", {"student": "01"}).press("Mark the sheet", key_of(copy))
    open_sheet(copy.code).follow("It is another student's").press(
        "Continue", {"student": right.email}
    )
    assert "19 of 19" in result_of(school, right).text
    assert "Nothing here yet" in visit(school.browser(wrong), "/history").text


def test_one_version_serves_many_students(school, exam, db, open_sheet):
    [version] = printed(db, exam, kind="version")
    for student, right, earned in ((school.add(), [1], 13), (school.add(), [2], 6)):
        page = open_sheet(version.code).press("Continue", {"student": student.name})
        assert (
            f"{student.name}: {earned} of"
            in page.press("Mark the sheet", key_of(version, right)).text
        )


def test_a_student_who_joins_later_finds_their_result(school, exam, db, open_sheet):
    place, account = (
        Member(course_id=school.course.id, name="Late", code="LATE"),
        User(login_key="k"),
    )
    db.add_all([place, account])
    db.commit()
    [copy] = printed(db, exam)
    open_sheet(copy.code).press("Mark the sheet", key_of(copy))
    joining.claim(db, place, account)
    assert "19 of 19" in result_of(school, place).text


def test_paper_and_online_mix_in_one_exam(school, exam, db, open_sheet):
    editing.change(db, exam, {"mode": "exam"}, "test")
    on_paper, online = school.add(name="A"), school.add(name="B")
    housekeeping.do_a_round(db)
    first, second = printed(db, exam)
    open_sheet(first.code).press("Mark the sheet", key_of(first))
    assert "You have sat this" in visit(school.browser(on_paper), school.url_of(exam)).text
    school.sit(exam, online, hand_in=False)
    page = open_sheet(second.code)
    assert "another attempt too" in page.text
    assert "sitting this online just now" in page.press("Mark the sheet").text


def test_a_paper_exam_cannot_be_started_online(school, exam, app, db):
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    school.browser(school.add()).post(f"{school.url_of(exam)}/start")
    assert not housekeeping.do_a_round(db)
    assert not db.scalars(select(Attempt)).all()


def test_a_drafts_marks_stay_hidden(school, exam, db, open_sheet):
    editing.set_published(db, exam, False, "test")
    student = school.add()
    [copy] = printed(db, exam)
    open_sheet(copy.code).press("Mark the sheet", key_of(copy))
    assert "of 19" not in result_of(school, student).text


def test_a_code_opens_only_in_its_own_course(school, exam, db, app, open_sheet):
    other = type(school)(app, db, "other")
    [theirs] = printed(db, other.set_exam(), kind="copy")
    printed(db, exam, kind="copy")
    assert "No sheet of this course" in open_sheet(theirs.code).text


def test_printed_tasks_change_only_once_the_sheets_are_discarded(school, exam, db, open_sheet):
    staff, quiz = school.browser(school.instructor), built_in_quizzes()["informed-search"]
    editor = visit(staff, f"{school.url_of(exam)}/tasks")
    school.add()
    open_sheet(printed(db, exam)[0].code)
    assert "Discard them first" in editor.press("Remove").text
    visit(staff, f"{school.url_of(exam)}/print").press("Discard them")
    editing.set_tasks(db, exam, replace(quiz, tasks=quiz.tasks[:1]), "test")
    open_sheet(printed(db, exam)[0].code).autosave({"points-1": "1"})
    assert (
        "cannot be discarded"
        in visit(staff, f"{school.url_of(exam)}/print").press("Discard them").text
    )


def test_keying_in_again_never_undoes_an_override_unseen(school, exam, db, open_sheet):
    school.add()
    [copy] = printed(db, exam)
    open_sheet(copy.code).press("Mark the sheet", {"points-1": "3", "points-2": "4"})
    left_open = open_sheet(copy.code)
    left_open.autosave({"points-1": "2", "points-2": "5"})
    left_open.follow("See its marks").follow("Trace A*").press(
        "Change the mark", {"points": "12", "reason": "On appeal"}
    )
    assert left_open.press("Mark the sheet").status == 409
    assert left_open.press("Mark the sheet", {"seen-script": "9" * 30}).status == 409
    assert ": 17 of 19" in open_sheet(copy.code).press("Mark the sheet").text


def test_going_back_to_correct_the_name_moves_the_copy(school, exam, db, open_sheet):
    wrong, right = school.add(), school.add()
    whose = open_sheet(printed(db, exam, kind="copy")[0].code)
    whose.press("Continue", {"student": wrong.name})
    page = whose.press("Continue", {"student": right.name})
    assert f"{right.name}: 0 of 19" in page.press("Mark the sheet").text


def test_a_mistaken_script_is_removed_on_the_record(school, exam, db, open_sheet):
    school.add()
    [copy] = printed(db, exam)
    open_sheet(copy.code).press("Mark the sheet", key_of(copy))
    page = open_sheet(copy.code).press("Remove it")
    assert not db.scalars(select(Attempt)).all()
    assert "Its score was 19" in visit(page.client, f"{school.url}/changes").text


def test_a_page_of_a_removed_script_marks_nobody_elses(school, exam, db, open_sheet):
    school.add(), school.add()
    first, second = printed(db, exam)
    left_open = open_sheet(first.code)
    open_sheet(first.code).press("Remove it")
    open_sheet(second.code)
    assert left_open.press("Mark the sheet", {"points-1": "13"}).status == 404


def test_neither_a_second_tab_nor_a_late_request_overwrites_typing(school, exam, db, open_sheet):
    school.add()
    [copy] = printed(db, exam)
    one, other = open_sheet(copy.code), open_sheet(copy.code)
    for sequence, points in ((2, "11"), (8, "12"), (4, "1")):
        assert one.autosave({"points-1": points}, "one", sequence).json["state"] == "saved"
    assert other.autosave({"points-2": "5"}, "other").json["state"] == "overtaken"
    too_long = {"points-1": "12", "part-t1_cost": "1" * 1001}
    assert one.autosave(too_long, "one", 10).json["state"] == "refused"
    assert open_sheet(copy.code).fields()["points-1"] == "12"
    insisted = other.press("Mark the sheet", {"points-2": "5"}).press("Mark the sheet")
    assert ": 5 of 19" in insisted.text


def test_a_tasks_page_leads_to_its_sheet_and_keeps_what_was_keyed_in_before(
    school, exam, db, open_sheet
):
    editing.set_tasks(db, exam, Quiz("Q", (QuizTask("ghf-values", Fraction(3)),)), "test")
    school.add()
    [copy] = printed(db, exam)
    first = next(iter(key_of(copy)))
    client = open_sheet(copy.code).press("Mark the sheet", {first: "977"}).client
    task = visit(client, f"{school.url_of(exam)}/attempts/{db.scalar(select(Attempt.id))}/tasks/1")
    task.follow("correct what was keyed in").press("Mark the sheet", key_of(copy))
    history = task.reload().text
    assert "3 by the grader, keyed in by " in history
    assert history.count("The answers were then") == 1
    assert "The answers were then: (a) 977; (b) blank; (c) blank" in history
