import pytest

from app.courses.members import students
from tests.app.pages import visit
from tests.app.rosters.files import enrol, sample, upload


@pytest.fixture
def preview(school):
    def preview(content, name="list.csv"):
        page = visit(school.browser(school.instructor), f"{school.url}/roster")
        return page.press("Preview", {"file": upload(content, name)})

    return preview


def names(school):
    school.db.expire_all()
    return [member.name for member in students(school.db, school.course.id)]


def test_nothing_is_stored_until_the_preview_is_confirmed(school, preview):
    school.add(name="Ines", student_id="03034411")
    school.add(name="Zed")
    page = preview(sample("gradescope_roster.csv"))
    assert "Added 2 Changed 1 Unchanged 0 Skipped 3" in page.text
    assert "not on this list 1" in page.text
    assert "name: Ines → Inês Magalhães" in page.text
    assert "The role is “TA”" in page.text
    assert names(school) == ["Ines", "Zed"]
    done = page.press("Import")
    assert done.path == f"{school.url}/people"
    assert "2 added, 1 changed" in done.text
    assert len(names(school)) == 4
    assert "nothing to import" in preview(sample("gradescope_roster.csv")).text


def test_a_refused_file_is_rescued_by_choosing_its_columns(school, preview):
    page = preview(sample("ambiguous_no_header.csv"))
    assert (page.status, "header" in page.text) == (422, True)
    assert "Column 4" in page.text
    page.press("Preview again", {"family": "1", "given": "2", "student_id": "4"}).press("Import")
    assert "Émile Morgan" in names(school)


def test_the_encoding_is_shown_and_can_be_corrected(school, preview):
    page = preview("Name,SID\nŁucja Wałęsa,7\n".encode("cp1250"))
    assert "Wałęsa" not in page.text
    page = page.press("Preview again", {"encoding": "cp1250"})
    assert "Read as Central European" in page.text
    page.press("Import")
    assert names(school) == ["Łucja Wałęsa"]


def test_what_was_not_previewed_is_not_imported(school, preview):
    page = preview("Name,SID,Other\nAnn,7,8\nBo,9,10")
    page = page.press("Import", {"student_id": "3"})
    assert ("out of date" in page.text, names(school)) == (True, [])
    enrol(school, "SID\n8")
    assert "Added 1 Changed 1" in page.press("Import").text


def test_a_tick_links_those_who_joined_with_the_course_code(school, preview):
    school.add(name="Annie", email="ann@example.edu", self_declared=True)
    page = preview("Name,Email\nAnn,ann@example.edu")
    assert "1 student joined with the course code" in page.text
    assert "1 linked" in page.press("Import", {"link": "y"}).text
    assert names(school) == ["Ann"]


def test_names_stay_text(preview):
    page = preview("Name,SID\n<i>Ann</i>,7", "<u>.csv")
    assert "<i>Ann</i>" in page.text
    assert "Preview of <u>.csv" in page.text


def test_a_file_may_be_larger_than_other_requests_but_has_a_limit(school, preview):
    rows = "".join(f"{number},{'x' * 20_000}\n" for number in range(1, 60))
    assert "59 added" in preview(f"SID,Notes\n{rows}").press("Import").text
    page = preview(b"x" * 10_200_000)
    assert (page.status, "at most 10 MB" in page.text) == (413, True)


def test_an_empty_or_missing_file_is_named(school, preview):
    assert "no students" in preview(b"").text
    assert "Choose a file." in preview(b"", "").text


def test_an_assistant_cannot_import(school):
    assert visit(school.browser(school.add("assistant")), f"{school.url}/roster").status == 403
