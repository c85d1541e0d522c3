from dataclasses import replace

import pytest
import typst

from app.printing import typesetting
from app.printing.lettering import lettered
from app.refusal import Refusal
from tests.app.printing.paper import COVER, pages, short_copy, stays_within_margins

MARKUP = "#panic(\"x\") *b* _i_ $x$ <a> @r \\ // 'q' -- ~ ] `c`"


@pytest.fixture
def bare_machine(monkeypatch):
    """A machine with no fonts but those that Typst brings."""
    compiler = typst.Compiler(ignore_system_fonts=True)
    monkeypatch.setattr(typesetting, "_compiler", lambda: compiler)
    typesetting.has_font.cache_clear()
    yield
    typesetting.has_font.cache_clear()


def test_markup_prints_as_typed(printer):
    cover = replace(COVER, title=f"T {MARKUP}", course=f"C {MARKUP}", instructions=f"= I {MARKUP}")
    front = pages(printer(short_copy(name=f"N {MARKUP}"), cover=cover).sheets[0])[0]
    assert all(f"{start} {MARKUP}" in front for start in ("T", "C", "= I", "N"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Nguye\u0302\u0303n Łukasz", "Nguyễn Łukasz"),
        ("Ольга Παππά", "Ольга Παππά"),
        ("Ann\x00\t\ud800Lee\r\nJr\x07", "Ann Lee Jr"),
    ],
)
def test_names_that_need_no_system_font(printer, bare_machine, name, shown):
    printed = printer(short_copy(name=name))
    assert f"Name {shown}" in pages(printed.sheets[0])[0]
    assert printed.warnings == []


def test_a_name_is_printed_where_the_machine_has_its_font(printer):
    if not typesetting.has_font("王小明"):
        pytest.skip("this machine has no Chinese font")
    printed = printer(short_copy(name="王小明"))
    assert "Name 王小明" in pages(printed.sheets[0])[0]
    assert printed.warnings == []


def test_without_a_font_the_number_or_address_stands_in(printer, bare_machine):
    printed = printer(
        short_copy(name="王小明", student_id="1815"),
        short_copy(name="สมชาย", email="somchai@example.org"),
        short_copy(name="Ada King"),
    )
    sheets = pages(printed.sheets[0])
    assert "Name Student number 1815" in sheets[0]
    assert "Email somchai@example.org" in sheets[2]
    assert "somchai@example.org" in sheets[3]
    [warning] = printed.warnings
    for words in ("王小明 (1815)", "(somchai@example.org)", "fonts-noto-cjk", "Thai"):
        assert words in warning
    assert "Ada" not in warning


@pytest.mark.parametrize("field", ["title", "course", "date", "instructions"])
def test_a_cover_that_would_not_print_is_refused(printer, bare_machine, tmp_path, field):
    with pytest.raises(Refusal, match=f"the {field}.*fonts-noto-cjk"):
        printer(short_copy(), cover=replace(COVER, **{field: "중간고사"}))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("large_print", [False, True])
def test_very_long_text_stays_on_the_page(printer, large_print):
    long = "W" * 500
    cover = replace(
        COVER, title=long, course=long, instructions="Be careful. " * 600 + long + " End."
    )
    copy = short_copy(name=long, student_id=long, section=long, label=long)
    printed = printer(copy, cover=cover, large_print=large_print)
    assert stays_within_margins(printed.sheets[0])
    assert stays_within_margins(printed.keys)
    assert any("End." in page for page in pages(printed.sheets[0]))
    assert printed.pages % 2 == 0


@pytest.mark.parametrize(("name", "rtl"), [("דוד Jr.", True), ("(محمد)", True), ("Al محمد", False)])
def test_direction_follows_the_first_letter(name, rtl):
    assert lettered(name)["rtl"] is rtl
