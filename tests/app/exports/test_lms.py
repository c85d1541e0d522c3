import pytest

from app.accounts.users import new_login_key
from app.courses.joining import claim
from app.courses.members import set_dropped, students
from app.models import User
from app.refusal import Refusal
from tests.app.rosters.files import enrol, sample

MOODLE = (
    '"First name","Last name","ID number","Email address","Quiz: Midterm (Real)",'
    '"Final (Real)","Course total (Real)","Last downloaded from this course"\n'
    "Ann,Lee,007,ann@example.edu,-,8.50,8.50,1790000000\n"
    "Bo,Ray,008,bo@example.edu,-,-,-,1790000000\n"
)
# The file of a course whose one student with a score is the first in the LMS's own download.
WRITTEN = {
    "canvas": (
        "canvas_comma.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,{}\r\n    Points Possible,,,,,20\r\n"
        '"Cañizares Peña, José Ángel",50211,00412207,jcanizares@example.edu,CS 440-001,13\r\n',
        ("Midterm", "Midterm (48213)"),
    ),
    "moodle": (
        "moodle_participants.csv",
        "Email address,{}\r\noetxe@example.edu,13\r\n",
        ("Midterm", "Midterm"),
    ),
    "blackboard": (
        "blackboard_original.xls",
        '\ufeff"Last Name","First Name","Username","{}"\r\n'
        '"Beauchêne","Renée","rbeauchene","13"\r\n',
        ("Midterm", "Midterm [Total Pts: 20 Score] |771245"),
    ),
    "brightspace": (
        "brightspace.csv",
        "OrgDefinedId,Username,Midterm Points Grade <Numeric MaxPoints:20{}>,"
        "End-of-Line Indicator\r\n#001207744,#gthibodeau,13,#\r\n",
        ("", " Weight:25 Category:Exams CategoryWeight:60"),
    ),
}


def reasons(export):
    return {member.name: reason for member, reason in export.left_out}


@pytest.mark.parametrize("format", WRITTEN)
def test_an_lms_gets_its_own_identifiers_back(school, exam, export, format):
    name, content, (new, own) = WRITTEN[format]
    enrol(school, sample(name))
    first = min(students(school.db, school.course.id), key=lambda member: member.id)
    account = User(login_key=new_login_key())
    school.db.add(account)
    school.db.commit()
    claim(school.db, first, account)
    school.sit(exam, first, right=[1])
    assert export(format).write().decode() == content.format(new)
    assert export(format, template=sample(name)).write().decode() == content.format(own)


def test_canvas_never_gets_a_student_number_as_its_id(sitter, export, rows):
    sitter(name="Ann", email="ann@example.edu", student_id="50211")
    _, possible, ann = rows(export("canvas", percent=True))
    assert (possible[-1], ann) == ("100", ["Ann", "", "50211", "ann@example.edu", "", "65"])


def test_canvas_gets_its_own_login_when_ours_is_an_address(school, sitter, export, rows):
    sitter(email="joerg@example.edu", student_id="0330017")
    download = sample("canvas_semicolon.csv")
    filled = export("canvas", template=download)
    assert rows(filled)[2][1:4] == ["7101", "0330017", "jweissm"]
    assert len(filled.upload.strangers) == 3
    enrol(school, download)
    assert rows(export("canvas"))[2][1:4] == ["7101", "0330017", "jweissm"]


@pytest.mark.parametrize(
    ("title", "heading"), [("Final Grade Quiz", "Final-Grade Quiz"), ("Exam (2026)", "Exam [2026]")]
)
def test_canvas_gets_no_heading_that_it_would_misread(
    school, set_exam, export, rows, title, heading
):
    school.sit(set_exam(title), school.add())
    assert rows(export("canvas"))[0][-1] == heading


def test_whoever_would_fail_the_upload_is_left_out_and_named(school, sitter, export, rows):
    sitter(name="Ann", email="ann@example.edu")
    set_dropped(school.db, sitter(name="Bo", email="bo@example.edu"), True, "test")
    sitter(name="Cy", email="cy@example.edu")
    sitter(name="Di", email=None)
    assert reasons(export("moodle")) == {"Bo": "Dropped", "Di": "No address for Moodle to match"}
    filled = export("moodle", template=MOODLE)
    assert rows(filled) == [["Email address", "Quiz: Midterm (Real)"], ["ann@example.edu", "13"]]
    assert reasons(filled).keys() == {"Bo", "Cy", "Di"}


def test_moodle_is_keyed_on_what_the_students_have(sitter, export, rows):
    sitter(email=None, student_id="007")
    assert rows(export("moodle")) == [["ID number", "Midterm"], ["007", "13"]]


def test_no_file_is_written_when_everyone_lacks_the_key(sitter, export):
    sitter()
    with pytest.raises(Refusal, match="No LMS username for Blackboard"):
        export("blackboard").write()


def test_a_missed_assessment_keeps_the_templates_grade(school, sitter, set_exam, export, rows):
    sitter(name="Ann", email="ann@example.edu")
    school.sit(set_exam("Final"), sitter(name="Bo", email="bo@example.edu"))
    assert "may erase a grade" in export("moodle").notes[0]
    assert [row[1:] for row in rows(export("moodle", template=MOODLE))[1:]] == [
        ["13", "8.50"],
        ["13", "20"],
    ]


def test_a_different_maximum_and_a_missing_column_are_pointed_out(sitter, export):
    sitter(login="rbeauchene")
    download = sample("blackboard_original.xls")
    assert export("blackboard", template=download).notes == []
    assert (
        "out of 20 in Blackboard" in export("blackboard", template=download, percent=True).notes[0]
    )
    assert "text column" in export("blackboard").notes[0]


def test_a_row_that_mixes_two_students_is_refused(sitter, export):
    sitter(email="ann@example.edu")
    sitter(student_id="007")
    with pytest.raises(Refusal, match=r"Line 2 .* different people"):
        export("moodle", template=MOODLE)


@pytest.mark.parametrize(
    "typed", [{"student_id": "7"}, {"email": "ann@example.edu"}, {"login": "Ánn@example.edu"}]
)
@pytest.mark.parametrize("template", [None, MOODLE])
def test_typing_anothers_identifier_gives_no_row(sitter, export, rows, typed, template):
    sitter(name="Ann", email="ann@example.edu", student_id="007")
    sitter(name="Eve", self_declared=True, **typed)
    filled = export("moodle", template=template)
    assert len(rows(filled)) == 2
    assert "which Ann has too" in reasons(filled)["Eve"]


def test_a_templates_row_goes_to_the_roster_place_before_a_claim(sitter, export):
    sitter(name="Ann", email="ann@example.edu")
    sitter(name="Eve", student_id="007", self_declared=True)
    bo = sitter(student_id="008", self_declared=True)
    filled = export("moodle", template=MOODLE)
    assert (list(reasons(filled)), filled.upload.unverified) == (["Eve"], [bo])


def test_a_typed_name_cannot_match_anyone_in_canvas(sitter, export, rows):
    sitter(name="Ann Lee", self_declared=True)
    assert rows(export("canvas"))[2][0] == "Ann Lee (joined by code)"
