import subprocess
import sys

import pytest

from app.printing.order import Options
from app.printing.pdf import print_exam
from app.printing.workers import FEW
from app.refusal import Refusal
from tests.app.printing.paper import COVER, pages, short_copy, text


def test_two_processes_keep_the_order_and_read_little_ahead(tmp_path):
    count, read, progress = 3 * FEW, [], []

    def copies():
        for number in range(count):
            read.append(number)
            yield short_copy(f"CODE-{number}-X")

    printed = print_exam(
        COVER, copies(), Options(), tmp_path, lambda done: progress.append((done, len(read))), 2
    )
    assert [done for done, _ in progress] == list(range(1, count + 1))
    assert all(seen - done <= FEW for done, seen in progress)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["keys.pdf", "sheets.pdf"]
    for fronts in (pages(printed.sheets[0])[::2], pages(printed.keys)):
        assert len(fronts) == count
        assert all(f"CODE-{number}-X" in page for number, page in enumerate(fronts))


def test_a_file_each_has_a_safe_name_of_its_own(printer, tmp_path):
    names = ["Zoë Li", "Zoë Li", "../../etc/passwd", "CON", '<>:"|?*', "é" * 300]
    copies = [short_copy(f"CODE-{number}", name=name) for number, name in enumerate(names)]
    printed = printer(*copies, file_each=True, keys="none")
    assert printed.sheets == sorted((tmp_path / "sheets").iterdir())
    assert [path.stem for path in printed.sheets] == [
        *("0001-Zoë-Li", "0002-Zoë-Li", "0003-etc-passwd", "0004-CON", "0005-copy"),
        "0006-" + "é" * 50,
    ]
    assert all(copy.code in text(path) for copy, path in zip(copies, printed.sheets, strict=True))
    assert printed.keys is None
    assert [path.name for path in tmp_path.iterdir()] == ["sheets"]


def test_a_job_that_fails_leaves_the_folder_as_it_was(printer, tmp_path):
    printer(short_copy())
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def copies():
        yield from [short_copy("OTHER")] * (FEW + 1)
        raise OSError("the database is gone")

    with pytest.raises(OSError, match="gone"):
        print_exam(COVER, copies(), Options(), tmp_path, processes=1)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_job_clears_away_what_a_crash_left(printer, tmp_path):
    (tmp_path / ".unfinished").mkdir()
    (tmp_path / ".unfinished" / "sheets-1").write_text("half a file")
    assert len(pages(printer(short_copy(), keys="none").sheets[0])) == 2
    assert [path.name for path in tmp_path.iterdir()] == ["sheets.pdf"]


def test_an_older_key_in_the_folder_is_pointed_out(printer):
    assert printer(short_copy()).warnings == []
    [warning] = printer(short_copy("OTHER"), keys="none").warnings
    assert "keys.pdf" in warning


def test_no_copies_are_refused(printer):
    with pytest.raises(Refusal, match="no copies"):
        printer()


def test_printing_needs_neither_the_web_nor_the_database():
    code = "import sys, app.printing.pdf; print({'flask', 'sqlalchemy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
