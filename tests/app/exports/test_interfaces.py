import pytest

from tests.app.pages import visit
from tests.app.rosters.files import SAMPLES, sample, upload

BLACKBOARD = "blackboard_original.xls"


@pytest.fixture(autouse=True)
def students(school, sitter, tmp_path, monkeypatch):
    monkeypatch.setenv("FRONTIER_DATA", str(tmp_path / "data"))
    sitter(name="Renée", email="renee@example.edu", student_id="000913345")
    school.add(name="<b>Bo</b>", email="bo@example.edu")


@pytest.fixture
def page(school, exam):
    return visit(school.browser(school.add("assistant")), school.url_of(exam)).follow("Export")


def test_who_is_left_out_is_shown_before_the_download(page):
    review = page.press("Review", {"format": "moodle", "scale": "percent"})
    assert "<b>Bo</b> (bo@example.edu)No attempt" in review.text
    assert "“Map from”" in review.text
    file = review.press("Download")
    assert file.html == "Email address,Midterm\r\nrenee@example.edu,65\r\n"
    assert file.headers["Content-Disposition"] == "attachment; filename=ai-midterm-moodle.csv"


def test_the_course_has_an_export_of_every_assessment(school):
    page = visit(school.browser(school.instructor), school.url).follow("Export")
    file = page.press("Review", {"format": "csv", "zeros": "y"}).press("Download")
    assert "ai-scores.csv" in file.headers["Content-Disposition"]
    assert "bo@example.edu,,,,0,0,0" in file.html


def test_a_download_is_filled_in_and_its_column_can_be_changed(page):
    review = page.press("Review", {"format": "blackboard", "template": upload(sample(BLACKBOARD))})
    assert "|771245" in review.press("Download").html
    total = "Total [Total Pts: up to 20 Score] |771201"
    review = review.press("Review again", {"column-midterm": total})
    assert f'"{total}"\r\n"Beauchêne","Renée","rbeauchene","13"' in review.press("Download").html


@pytest.mark.parametrize(
    ("format", "content", "cause"),
    [
        ("canvas", sample(BLACKBOARD), "not those of a gradebook download from Canvas"),
        ("csv", sample(BLACKBOARD), "only for an LMS"),
        ("moodle", b"", "no students"),
    ],
    ids=["another LMS", "no LMS", "empty"],
)
def test_a_download_that_does_not_fit_is_refused(page, format, content, cause):
    refused = page.press("Review", {"format": format, "template": upload(content)})
    assert (refused.status, cause in refused.text) == (422, True)


def test_a_student_cannot_export(school):
    assert visit(school.browser(school.add()), f"{school.url}/export").status == 403


def test_the_command_writes_the_file_and_lists_who_is_left_out(run, tmp_path):
    options = ["--assessment", "midterm", "--template", SAMPLES / BLACKBOARD, "--column", "total"]
    printed = run("export", "ai", "--format", "blackboard", *options, "-o", tmp_path / "out.csv")
    assert "Left out: <b>Bo</b> (bo@example.edu). No attempt." in printed
    assert '|771201"\n"Beauchêne"' in (tmp_path / "out.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--assessment", "final"], "no assessment called final"),
        (["--template", SAMPLES / "excel_damaged_ids.csv"], "excel_damaged_ids.csv: Line 2"),
        (["--column", "Midterm"], "--column needs"),
        ([], "Every student would be left out"),
    ],
)
def test_a_refused_command_writes_no_file(refuse, tmp_path, options, cause):
    output = tmp_path / "out.csv"
    assert cause in refuse("export", "ai", "--format", "blackboard", *options, "-o", output)
    assert not output.exists()
