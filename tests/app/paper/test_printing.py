"""Printing from the pages and from the command line."""

import io
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from sqlalchemy import select

from app.models import Assessment, PrintPiece, Sheet
from app.paper import jobs
from app.paper.printer import carry_out
from app.quizzes import write_quiz
from tests.app.pages import visit
from tests.app.school import EXAM


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


def download(page, label):
    link = next(e for e in page.elements if e["tag"] == "a" and e["text"] == label)
    return page.client.get(link["href"]).data


@pytest.fixture
def print_page(school):
    return visit(school.browser(school.instructor), f"{school.url_of(school.set_exam())}/print")


@pytest.fixture(autouse=True)
def quiz_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exam.toml").write_text(write_quiz(EXAM))


def test_a_job_makes_named_sheets_and_keys(school, print_page, db, monkeypatch):
    monkeypatch.setattr(jobs, "PIECE_BYTES", 5000)
    names = [school.add(name=name).name for name in ("Ann #emph[B]", "Cy *D*")]
    assert "Waiting to start" in print_page.press("Make the PDF").text
    carry_out(db, jobs.take_next(db), Path.cwd())
    assert jobs.take_next(db) is None
    sheets = text_of(download(print_page.reload(), "Download the sheets"))
    keys = text_of(download(print_page.reload(), "Download the keys"))
    for code in db.scalars(select(Sheet.code)):
        assert code in sheets
        assert code in keys
    assert all(name in sheets for name in names)


def test_a_file_for_each_comes_as_a_zip(print_page, db):
    print_page.press("Make the PDF", {"kind": "version", "file_each": "y", "keys": "none"})
    carry_out(db, jobs.take_next(db), Path.cwd())
    assert (
        len(
            zipfile.ZipFile(
                io.BytesIO(download(print_page.reload(), "Download the sheets"))
            ).namelist()
        )
        == 3
    )
    assert "Download the keys" not in print_page.reload().text


def test_a_job_that_died_can_be_run_again_and_old_files_go(print_page, db, wait):
    print_page.press("Make the PDF", {"kind": "copy", "count": "1"})
    jobs.take_next(db)
    wait(minutes=3)
    jobs.tidy(db)
    print_page.reload().press("Run it again")
    db.expire_all()
    carry_out(db, jobs.take_next(db), Path.cwd())
    assert "Copy 1" in text_of(download(print_page.reload(), "Download the sheets"))
    wait(days=8)
    jobs.tidy(db)
    assert [len(db.scalars(select(table)).all()) for table in (PrintPiece, Sheet)] == [0, 1]


@pytest.mark.parametrize(
    ("typed", "words"),
    [({}, "has no students"), ({"kind": "version", "count": "27"}, "at most 26 versions")],
)
def test_an_impossible_job_is_refused(print_page, db, typed, words):
    assert words in print_page.press("Make the PDF", typed).text
    assert jobs.take_next(db) is None


def test_a_student_prints_a_practice_quiz_with_or_without_solutions(task, client):
    for page in (visit(client, "/"), task.press("Review")):
        button = next(b for b in page.buttons if b["text"] == "Make the PDF")
        plain, solved = (
            text_of(
                client.post(button["formaction"], data={**page.fields(button["form"]), **more}).data
            )
            for more in ({}, {"solutions": "on"})
        )
        assert "Trace A*" in plain
        assert ["solution" in text.lower() for text in (plain, solved)] == [False, True]


def test_an_exam_is_never_printed_as_practice(school, app):
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    student = school.add()
    client, attempt_id = (
        school.browser(student),
        school.sit(school.set_exam(), student, hand_in=False),
    )
    assert client.post(f"/attempts/{attempt_id}/print", data={"solutions": "on"}).status_code == 404
    assert client.post("/quizzes/informed-search/print").status_code == 403


def test_the_command_prints_the_same_again_from_its_seed(frontier, tmp_path):
    seed = frontier("print exam.toml --copies 2 --paper Letter -o a").stdout.split("--seed ")[1][
        :16
    ]
    frontier(f"print exam.toml --copies 2 --paper letter -o b --seed {seed}")
    for name in ("sheets.pdf", "keys.pdf"):
        assert text_of(tmp_path / "a" / name) == text_of(tmp_path / "b" / name)
    assert pypdfium2.PdfDocument(tmp_path / "a/sheets.pdf")[0].get_size() == (612, 792)


def test_the_cover_takes_a_date_and_a_time(frontier, tmp_path):
    frontier("print exam.toml --versions 1 --date 4.3.2030 --minutes 45 -o a")
    text = text_of(tmp_path / "a/sheets.pdf")
    assert all(words in text for words in ("Version A", "4.3.2030", "45 minutes"))


def test_a_file_printed_for_a_course_becomes_one_assessment(frontier, school, db, tmp_path):
    student = school.add()
    for quiz, folder in (("exam.toml", "a"), ("exam.toml", "b"), ("midterm", "c")):
        assert "assessment midterm" in frontier(f"print {quiz} --course ai -o {folder}").stdout
    [text] = {text_of(tmp_path / folder / "sheets.pdf") for folder in "abc"}
    assert student.name in text
    assert db.scalars(select(Assessment)).one().mode == "paper"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("exam.toml -o out", "Give one of"),
        ("nothing --copies 1 -o out", "The names are"),
        ("exam.toml --copies 0 -o out", "--copies"),
        ("exam.toml --course none -o out", "no course called none"),
        ("exam.toml --course ai -o out", "has no students"),
        ("exam.toml --copies 1 -o exam.toml/out", "cannot write"),
    ],
)
def test_the_command_refuses_in_one_line(frontier, school, db, line, words):
    [error] = frontier(f"print {line}").stderr.splitlines()
    assert words in error
    assert not db.scalars(select(Assessment)).all()
