import io
from fractions import Fraction

import pytest
from openpyxl import load_workbook
from sqlalchemy import update

from app.exports.exporting import FORMATS
from app.models import Marking
from app.quizzes import Quiz, QuizTask
from app.refusal import Refusal
from tests.app.pages import visit


def sheets(export):
    return {sheet.title: sheet for sheet in load_workbook(io.BytesIO(export.write()))}


def test_csv_has_the_total_each_task_and_each_topic(sitter, export, rows):
    sitter(name="Zoë", email="zoe@example.edu", student_id="007", section="A")
    header, zoe = rows(export("csv"))
    assert zoe[:8] == ["Zoë", "zoe@example.edu", "007", "", "A", "13", "13", "0"]
    assert header[5] == "Total (out of 20)"
    assert [heading[:6] for heading in header[6:]] == ["Task 1", "Task 2", "Topic:", "Topic:"]
    assert zoe[8:] == ["13", "0"]
    assert rows(export("csv", percent=True))[1][5:8] == ["65", "100", "0"]


def test_a_workbook_has_numbers_for_scores_and_text_for_identifiers(school, sitter, export):
    sitter(student_id="007")
    absent = school.add()
    book = sheets(export("xlsx"))
    assert list(book) == ["Totals", "Tasks", "Topics", "Left out"]
    assert [book["Totals"][cell].value for cell in ("C2", "F2")] == ["007", 13]
    assert [book["Left out"][cell].value for cell in ("A2", "F2")] == [absent.name, "No attempt"]


def test_text_that_looks_like_a_formula_stays_text(school, set_exam, export, rows):
    exam = set_exam("@SUM(1)")
    school.sit(exam, school.add(name="=1+1", login="ann", student_id="-7", section="+A"))
    name = sheets(export("xlsx"))["Totals"]["A2"]
    assert (name.value, name.data_type) == ("=1+1", "s")
    for format in set(FORMATS) - {"xlsx"}:
        cells = [cell for row in rows(export(format)) for cell in row]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells), format
    assert rows(export("csv"))[1][0] == "'=1+1"


def test_zeros_are_a_choice_and_never_go_to_someone_still_working(
    school, exam, sitter, export, rows
):
    sitter(name="Ann")
    school.add(name="Bo")
    school.sit(exam, school.add(name="Cy"), hand_in=False)
    sitter(name="Di").dropped = True
    school.db.commit()
    reasons = [(member.name, reason) for member, reason in export("csv").left_out]
    assert reasons == [("Bo", "No attempt"), ("Cy", "Still working"), ("Di", "Dropped")]
    totals = [(row[0], row[5]) for row in rows(export("csv", zeros=True))[1:]]
    assert totals == [("Ann", "13"), ("Bo", "0")]


def test_an_assessment_that_nobody_sat_gives_no_zeros(sitter, set_exam, export, rows):
    sitter()
    set_exam("Final")
    whole_course = export("moodle", zeros=True)
    assert rows(whole_course)[0] == ["Email address", "Midterm"]
    assert "Final" in whole_course.notes[0]


def test_there_is_no_file_without_scores(school, exam, export):
    school.add()
    with pytest.raises(Refusal, match="Nobody has handed in"):
        export("csv", exam)


@pytest.mark.parametrize(
    ("shares", "total"),
    [
        ([Fraction(1, 3)] * 3, "1"),
        ([Fraction(2, 3)] * 3, "2"),
        ([Fraction(1, 8)] * 8, "1"),
        ([Fraction(201, 200) / 2] * 2, "1.01"),  # as a float, 1.005 rounds down
    ],
)
def test_a_total_is_rounded_once_and_is_the_same_everywhere(school, export, rows, shares, total):
    exam = school.set_exam(Quiz("Quiz", (QuizTask("greedy-trace", 1, "easy"),) * len(shares)))
    school.sit(exam, school.add(login="ann"), right=[])
    school.db.execute(update(Marking).values(score=shares[0]))
    school.db.commit()
    places = {"csv": 5, "canvas": -1, "moodle": -1, "blackboard": -1, "brightspace": -2}
    assert {rows(export(format))[-1][place] for format, place in places.items()} == {total}
    assert sheets(export("xlsx"))["Totals"]["F2"].value == float(total)
    page = visit(school.browser(school.instructor), school.url_of(exam)).follow("Gradebook")
    assert f">{total}<" in page.html
