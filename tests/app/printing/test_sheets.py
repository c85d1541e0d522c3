import re
from bisect import bisect_right
from dataclasses import replace
from fractions import Fraction

import pytest
from pypdfium2 import PdfDocument, raw

from app.printing import copies
from app.printing.order import Copy, Options, Stored
from app.printing.pdf import practice_pdf
from generators.catalog import generate, kind_names
from grader.codec import dump_question
from grader.content import Text
from grader.fields import TRACE_ROWS, TraceField
from grader.figures.graph import DrawnEdge, DrawnNode, GraphFigure
from tests.app.printing.paper import (
    CODE,
    COVER,
    exam,
    pages,
    pictures,
    qr_codes,
    quiz,
    shares,
    short_copy,
    stays_within_margins,
    text,
)


def stored(*questions):
    return Copy(Stored(tuple((dump_question(q), Fraction(6)) for q in questions)), CODE)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_nineteen_tasks_fit_on_twelve_pages(printer, level, paper, size):
    printed = printer(Copy(exam(level), CODE), paper=paper, keys="none")
    assert printed.pages in (10, 12)
    assert stays_within_margins(printed.sheets[0])
    with PdfDocument(printed.sheets[0]) as document:
        assert [tuple(map(round, page.get_size())) for page in document] == [size] * printed.pages


def test_a_copy_that_just_spills_over_is_set_a_little_smaller(printer, monkeypatch):
    copy, shrink = Copy(exam("hard"), CODE), copies.SHRINK

    def pages_at(tenths_of_a_point, shrink=1):
        monkeypatch.setattr("app.printing.layout.FONT_SIZE", tenths_of_a_point / 10)
        monkeypatch.setattr(copies, "SHRINK", shrink)
        return printer(copy, paper="letter", keys="none").pages

    # The size at which it spills moves with any rewording of a question.
    sizes = range(90, 122, 2)
    spills = sizes[bisect_right(sizes, 12, key=pages_at)]
    assert (pages_at(spills), pages_at(spills, shrink)) == (14, 12)


def test_the_cover(printer):
    copy = Copy(
        quiz("ghf-values", "astar-trace"), CODE, "Version B", "Ada King", "1815", "", "Lab 2"
    )
    front = pages(printer(copy).sheets[0])[0]
    for words in (
        *("Midterm", "Search 101", "12 March 2027", "Time allowed: 90 minutes", "No books."),
        *("Version B", "Name Ada King", "Student number 1815", "Section Lab 2"),
        *("2 Trace A* 6", "Total 12"),
    ):
        assert words in front


@pytest.mark.parametrize(("kind", "is_told"), [("astar-trace", True), ("minimax", False)])
def test_the_cover_speaks_of_trace_tables_only_if_there_are_any(printer, kind, is_told):
    cover = pages(printer(Copy(quiz(kind), CODE), keys="none").sheets[0])[0]
    assert ("Trace tables" in cover) == is_told


def test_every_page_has_its_number_and_its_copys_code(printer):
    kinds = {"AAAA-1": ["astar-trace"], "BBBB-2": ["astar-trace"] * 2, "CCCC-3": ["ghf-values"]}
    printed = printer(*(Copy(quiz(*tasks), code) for code, tasks in kinds.items()))
    expected = [
        (code, n, of) for code, of in zip(kinds, (2, 4, 2), strict=True) for n in range(1, of + 1)
    ]
    sheets = pages(printed.sheets[0])
    assert printed.pages == len(sheets) == 8
    assert qr_codes(printed.sheets[0]) == [[code] for code, _, _ in expected]
    for page, (code, number, of) in zip(sheets, expected, strict=True):
        assert code in page
        assert f"Page {number} of {of}" in page
    assert [n for n, page in enumerate(sheets) if "This page is for rough work" in page] == [5]


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("kind", kind_names())
def test_every_kind_is_printed_whole_and_with_its_figure(kind, large_print):
    question = generate(kind, 1, "hard")
    pdf = practice_pdf(COVER, stored(question), Options("letter", large_print), False)
    sheet = text(pdf)
    assert sheet.points == shares(question)
    for words in (*question.conventions, *(b.text for b in question.statement if type(b) is Text)):
        assert words in sheet
    for letter, part in zip("abcdefghijklmnop", question.parts, strict=False):
        assert f"({letter}) {part.prompt}" in sheet
        for option in getattr(part.field, "options", ()):
            assert option.label in sheet
        if part.field.type == "selection":
            assert "None of them" in sheet
        if isinstance(part.field, TraceField):
            assert len(question.key[part.id]) <= TRACE_ROWS
    for figure in (block for block in question.statement if hasattr(block, "draw")):
        assert all(figure.draw().legend in page for page in pages(pdf))
    assert not re.search(r"\b(click|type|typed|drag)\b", sheet, re.IGNORECASE)
    assert stays_within_margins(pdf)


def test_a_task_low_on_a_page_moves_to_the_next_with_its_figure(printer):
    copy = Copy(quiz("ghf-values", "ghf-values", "astar-trace"), CODE)
    _, first, second, _ = pages(printer(copy).sheets[0])
    assert "Trace A*" not in first
    for words in ("3. Trace A*", "Double ring: goal.", "What does that path cost?"):
        assert words in second


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("corner", [(100, 1500), (1500, 100)])
def test_an_outsize_figure_is_scaled_to_fit(printer, corner, large_print):
    nodes = DrawnNode("S", (30, 30), "start"), DrawnNode("G", corner, "goal")
    figure = GraphFigure(*corner, nodes, (DrawnEdge("S", "G"),))
    question = replace(generate("astar-trace", 1), statement=(figure,))
    sheet = printer(stored(generate("ghf-values", 1), question), large_print=large_print).sheets[0]
    assert stays_within_margins(sheet)
    assert all("Double ring" in page for page in pages(sheet) if "Path taken" in page)
    assert "What does that path cost?" in text(sheet)


def test_a_long_table_of_points_runs_on(printer):
    sheet = printer(stored(*[generate("ghf-values", 1)] * 70), keys="none").sheets[0]
    assert stays_within_margins(sheet)
    assert "70 g, h and f of a path 6 Total 420" in text(sheet)


def test_large_print_is_larger_and_says_where_a_task_continues(printer):
    sheet = printer(Copy(quiz("astar-trace"), CODE), large_print=True).sheets[0]
    assert ["Trace A*, continued" in page for page in pages(sheet)] == [False, False, True, False]
    with PdfDocument(sheet) as document:
        words = document[1].get_textpage()
        start, _ = words.search("Write one row").get_next()
        assert raw.FPDFText_GetFontSize(words, start) == 16


def test_figures_are_vector_drawings(printer):
    with PdfDocument(printer(short_copy()).sheets[0]) as document:
        sorts = [item.type for item in document[1].get_objects()]
    assert raw.FPDF_PAGEOBJ_IMAGE not in sorts
    assert sorts.count(raw.FPDF_PAGEOBJ_PATH) > 20


def test_a_sheet_does_not_depend_on_the_key(printer):
    questions = [question for question, _ in exam().tasks()]
    blind = [replace(q, key={}, solution=(), traps=(), seed="", problem=None) for q in questions]
    sheets = [
        printer(stored(*version), keys="none", file_each=True).sheets[0].read_bytes()
        for version in (questions, blind)
    ]
    assert sheets[0] == sheets[1]


def test_a_reprint_is_identical(printer):
    fresh = quiz("astar-trace", "puzzle-heuristics")
    first = pictures(printer(Copy(fresh, CODE)).sheets[0])
    printer(short_copy(name="Someone else"))
    again = pictures(printer(stored(*(question for question, _ in fresh.tasks()))).sheets[0])
    assert [page.tobytes() for page in first] == [page.tobytes() for page in again]


def test_a_practice_quiz_has_no_code_and_its_solutions_come_last():
    copy = Copy(quiz("ghf-values", "astar-trace"), CODE)
    without, solved = (practice_pdf(COVER, copy, Options(), flag) for flag in (False, True))
    assert "Solutions" not in text(without)
    assert "Worked solution" not in text(without)
    assert "Solutions" in pages(solved)[len(pages(without))]
    assert "Worked solution" in pages(solved)[-1]
    assert CODE not in text(solved)
    assert not any(qr_codes(solved))


def test_one_practice_task_needs_no_cover():
    [page] = pages(practice_pdf(COVER, short_copy(), Options(), False))
    assert "What is g" in page
