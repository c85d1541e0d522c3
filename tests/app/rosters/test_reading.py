import csv
import io
import random
import zipfile

import pytest
import xlsxwriter

from app.refusal import Refusal
from app.rosters.tables import MAX_BYTES, MAX_ROWS
from tests.app.rosters.files import EXPECTED, read, sample

READABLE = [name for name in EXPECTED if "students" in EXPECTED[name]]
ROWS = [
    ["Name", "Email", "Student ID", "Section"],
    ["Zoë O’Neil", "zoe@example.edu", "0071002", "A"],
    ["Lee, Ann", "ann@example.edu", "0071003", "B"],
]


def people(content, **choices):
    return [[s.name, s.email, s.student_id, s.section] for s in read(content, **choices).students]


def written(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(number_format="General", **sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        style = book.add_format({"num_format": number_format})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, style)
    return out.getvalue()


def zipped(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return out.getvalue()


@pytest.mark.parametrize("name", READABLE)
def test_a_sample_gives_its_students_and_keeps_their_lms_cells(name):
    expected, roster = EXPECTED[name], read(sample(name))
    assert people(sample(name)) == [list(each.values()) for each in expected["students"]]
    assert len(roster.skipped) == len(expected.get("skipped", []))
    for student, keys in zip(roster.students, expected.get("lms_keys", []), strict=False):
        assert keys.items() <= student.lms_keys.items()


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - READABLE))
def test_a_faulty_sample_is_refused_with_its_cause(name):
    with pytest.raises(Refusal) as refusal:
        read(sample(name))
    assert all(word in str(refusal.value) for word in EXPECTED[name]["refusal"]["must_name"])


SAVED = {
    "semicolons": written(ROWS, delimiter=";"),
    "tabs in UTF-16": written(ROWS, delimiter="\t").encode("utf-16"),
    "Windows-1252": written(ROWS).encode("cp1252"),
    "old Mac line ends": written(ROWS, lineterminator="\r"),
    "a mark before a quote": written(ROWS, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "a line for Excel": "sep=;\n" + written(ROWS, delimiter=";"),
    "a title": "Search, autumn term\nSection:,A\n\n" + written(ROWS),
    "capitals": written([[cell.upper() + " " for cell in ROWS[0]], *ROWS[1:]]),
    "another order": written(row[::-1] for row in ROWS),
    "empty rows": written([ROWS[0], [], ROWS[1], [" ", "", ""], ROWS[2], [""] * 4]),
    "a footer": written([*ROWS, ["Total", "", "2"], ["Printed on 5 October"]]),
    "pasted twice": written(ROWS * 2),
    "zeros kept by a formula": written(ROWS).replace("0071002", '="0071002"'),
    "separate accents": written(ROWS).replace("ë", "e\u0308"),
    "padding": written(ROWS).replace("Neil", "Neil\0").replace("zoe@", "\u00a0ZOE@"),
    "no header": written(ROWS[1:]).replace(",A\r", "\r").replace(",B\r", "\r"),
    "a workbook with notes first": workbook(Notes=[["Name of course"]], Class=ROWS),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(way):
    expected = [[*row[:3], None if way == "no header" else row[3]] for row in ROWS[1:]]
    assert people(SAVED[way]) == expected


def test_a_byte_order_mark_does_not_hide_the_first_heading():
    assert people("\ufeffEmail\nann@example.edu") == [[None, "ann@example.edu", None, None]]


def test_a_semicolon_header_does_not_become_a_student():
    assert people("name;email\nAnn;ann@example.edu") == [["Ann", "ann@example.edu", None, None]]


def test_a_canvas_id_is_never_the_student_number():
    (ann,) = read('Student,ID,Section,Quiz (1)\nPoints Possible,,,5\n"Lee, Ann",17,A,3').students
    assert (ann.name, ann.student_id, ann.lms_keys["ID"]) == ("Ann Lee", None, "17")
    assert people("Student,ID\nAnn Lee,17") == [["Ann Lee", None, "17", None]]


def test_nombre_is_the_given_name_beside_apellidos():
    assert people("Apellidos;Nombre;Matrícula\nRuiz;Ana;7") == [["Ana Ruiz", None, "7", None]]


def test_rows_for_each_of_a_students_sections_merge():
    rows = "SID,Email,Section\n7,,A\n7,ann@example.edu,B\n,ann@example.edu,A"
    assert people(rows) == [[None, "ann@example.edu", "7", "A, B"]]


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("General", "45002"), ("0000000", "0045002"), ("000-0000", "004-5002")],
)
def test_a_workbooks_number_is_read_as_it_is_shown(number_format, shown):
    assert people(workbook(number_format, Class=[["SID"], [45002]]))[0][2] == shown


def test_other_sheets_are_named_and_can_be_chosen():
    book = workbook(A=ROWS[:2], B=[ROWS[0], ROWS[2]])
    assert [skipped.text for skipped in read(book).skipped] == ["B"]
    assert people(book, sheet="B") == [ROWS[2]]


def test_columns_header_and_encoding_can_be_chosen():
    content = "Фамилия;Имя;Номер\nОрлова;Анна;007\n".encode("cp1251")
    columns = {"family": 1, "given": 2, "student_id": 3}
    chosen = people(content, encoding="cp1251", header=1, columns=columns)
    assert chosen == [["Анна Орлова", None, "007", None]]


def test_one_column_can_be_corrected_and_the_others_stay():
    assert people(written(ROWS), columns={"section": 0})[0] == [*ROWS[1][:3], None]
    (chosen,) = people("a@example.edu,x,y", columns={"email": 1, "section": 3})
    assert chosen == [None, "a@example.edu", None, "y"]


REFUSED = {
    "empty": (b"", "no students"),
    "blank": ("\n ,,\n", "no students"),
    "header alone": ("Name,Email\n", "no students"),
    "staff alone": ("Email,Role\nt@example.edu,Teacher", "no students"),
    "empty workbook": (workbook(Class=[]), "no students"),
    "names alone": ("Name,Section\nAnn,A", "names alone"),
    "one heading twice": ("Email,Email\na@example.edu,b@example.edu", "Columns 1 and 2"),
    "bad address": ("Name,Email\nAnn,ann.example.edu", "Line 2: “ann.example.edu”"),
    "shared address": ("Name,Email\nAnn,a@example.edu\nBo,A@example.edu", "lines 2 and 3"),
    "lost digits": (workbook(Class=[["SID"], [2.026e16]]), "digits are lost"),
    "open quote": ('SID,Name\n1,"Ann\n2,Bo\n', "Line 2 has a stray quotation mark"),
    "shifted cells": ("Name,SID\nBo,6\nLee, Ann,7\nCy,8", "Line 3 has more cells"),
    "long cell": (f"SID,Name\n1,{'a' * 501}", "500 characters"),
    "not text": (random.Random(1).randbytes(2000), "not text"),
    "cut workbook": (workbook(Class=ROWS)[:900], "damaged"),
    "another zip": (zipped("a"), "not an Excel workbook"),
    "zip bomb": (zipped(b" " * 31_000_000), "limit of 30 MB"),
    "too large": (b"a" * (MAX_BYTES + 1), "limit of 10 MB"),
    "too long": ("SID\n" + "1\n" * MAX_ROWS, "20,000 students"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_refusal_names_its_cause(fault):
    content, cause = REFUSED[fault]
    with pytest.raises(Refusal, match=cause):
        read(content)
