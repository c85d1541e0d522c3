"""Writing CSV and XLSX, in which a person's text is never a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Sheet:
    name: str
    header: list[str]
    rows: Sequence[Sequence[str]]
    text_columns: int  # the columns after these hold scores


def looks_like_a_formula(cell: str) -> bool:
    return cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠"))


def as_csv(rows: Iterable[Sequence[str]], bom: bool = False, quote_all: bool = False) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(["'" + c if looks_like_a_formula(c) else c for c in row] for row in rows)
    return out.getvalue().encode("utf-8-sig" if bom else "utf-8")


def as_xlsx(sheets: Iterable[Sheet]) -> bytes:
    import xlsxwriter  # slow to load, and most exports are CSV

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            page.freeze_panes(1, 1)
            page.autofilter(0, 0, len(sheet.rows), len(sheet.header) - 1)
            for column, cells in enumerate(zip(sheet.header, *sheet.rows, strict=True)):
                is_text = column < sheet.text_columns
                page.set_column(
                    column, column, min(max(map(len, cells)) + 3, 40 if is_text else 18)
                )
                page.write_string(0, column, cells[0], heading)
                for row, cell in enumerate(cells[1:], 1):
                    if cell and is_text:
                        page.write_string(row, column, cell)
                    elif cell:
                        page.write_number(row, column, float(cell))
    return out.getvalue()
