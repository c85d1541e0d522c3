"""A file's bytes as rows of text. Its content decides how it is read, and never its name.

The libraries are imported where they are used: they are slow to load, and most exports need none.
"""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from zipfile import ZipFile

from app.courses.members import MAX_STUDENTS
from app.refusal import Refusal

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 10, 30
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_ROWS = MAX_STUDENTS + 1_000  # with room for titles, staff and repeats
MAX_CELLS = 2_000_000
SEPARATORS = ",;\t|"
_SAVE_AS = "Save it as CSV (UTF-8) or as an Excel workbook (.xlsx)."


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    lines: list[Line]  # without the empty ones
    sheet: str | None = None  # of a workbook
    encoding: str | None = None  # of a text file


def read_tables(data: bytes, encoding: str | None = None) -> list[Table]:
    """The one table of a text file, or one for each sheet of a workbook."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is larger than the limit of {MAX_MEGABYTES} MB.")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    text, encoding = _decode(data, encoding)
    return [Table(_Budget().take(_text_lines(text)), encoding=encoding)]


@dataclass
class _Budget:
    """Stops reading as soon as a file is past a limit."""

    cells: int = 0

    def take(self, lines: Iterable[Line]) -> list[Line]:
        kept = []
        for line in lines:
            self.cells += len(line.cells) or 1
            if any(map(str.strip, line.cells)):
                kept.append(line)
            if len(kept) > MAX_ROWS or self.cells > MAX_CELLS:
                raise Refusal(
                    f"The file is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
                    f"A course holds up to {MAX_STUDENTS:,} students."
                )
        return kept


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    import charset_normalizer

    if not encoding:
        # Among all code pages, a short list of names is often taken for the wrong one.
        usual = ["utf_8", "utf_16", "cp1252"]
        if (best := charset_normalizer.from_bytes(data, cp_isolation=usual).best()) is None:
            raise Refusal(
                "The file is not text in UTF-8, UTF-16 or Windows-1252, or a workbook. "
                f"{_SAVE_AS} If it is text, you can also choose its encoding."
            )
        encoding = best.encoding
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError as error:
        raise Refusal(f"There is no text encoding called {encoding}.") from error
    except UnicodeError as error:
        raise Refusal(f"The file is not text in {encoding}. Choose another encoding.") from error


def _text_lines(text: str) -> Iterator[Line]:
    import clevercsv

    text = io.StringIO(text.replace("\0", ""), newline=None).read()
    dialect = clevercsv.Sniffer().sniff(
        text[:8_000].rpartition("\n")[0] or text[:8_000], SEPARATORS
    )
    separator = (dialect and dialect.delimiter) or ","
    # Strictly, or a quotation mark left open would swallow the students below it.
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in rows:
            yield Line(number, cells)
            number = rows.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {number} has a stray quotation mark, or is not part of a table. {_SAVE_AS}"
        ) from error


def _read_workbook(data: bytes) -> list[Table]:
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 1_000_000:
            raise Refusal(
                f"The workbook unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB. "
                "Save the class list alone as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            budget = _Budget()
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [Table(budget.take(_sheet_lines(s)), s.title) for s in shown] or [Table([])]
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part raises
        raise Refusal(f"The file is damaged, or is not an Excel workbook. {_SAVE_AS}") from error


def _sheet_lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs state a wrong size
    for number, row in enumerate(sheet.iter_rows(), 1):
        yield Line(number, [_shown(cell) for cell in row])


def _shown(cell: Any) -> str:
    """The cell as its owner sees it: a number format may supply an identifier's zeros."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if type(value) not in (int, float) or value % 1:
        return str(value)
    if value >= 10**15:  # Excel keeps 15 digits
        return f"{value:.14E}"
    pattern = re.sub(r'[\\"]', "", cell.number_format)
    if not re.fullmatch(r"0[0 /-]*", pattern):
        return str(int(value))
    digits = list(str(int(value)).zfill(pattern.count("0")))
    tail = [digits.pop() if mark == "0" else mark for mark in reversed(pattern)]
    return "".join(digits + tail[::-1])
