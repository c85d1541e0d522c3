"""The forms for uploading a roster, and for correcting how it is read."""

from typing import Any

from wtforms import BooleanField, HiddenField, SelectField

from app.forms import Form, choice, choices
from app.rosters.cells import text
from app.rosters.columns import FIELDS, TOP, Choices, Layout
from app.rosters.encodings import ENCODINGS, encoding_name
from app.rosters.reading import glimpse
from app.rosters.tables import Line
from app.rosters.uploads import CarryingForm, table_field

MAX_COLUMNS_OFFERED = 100


def top_of(layout: Layout) -> list[Line]:
    """The header and the first rows, cut to a size that can be shown."""
    lines = [*filter(None, [layout.header]), *layout.body[:3]]
    return [Line(n, [text(c)[:30] for c in cells[:MAX_COLUMNS_OFFERED]]) for n, cells in lines]


class UploadForm(Form):
    file = table_field("Class list", "CSV, tab-separated text or an Excel workbook.", needed=True)


def _correction(label: str, names: dict[str, str] | None = None) -> SelectField:
    return choice(label, {"": "Automatic", **(names or {})}, default="")


class PreviewForm(CarryingForm):
    previewed = HiddenField()
    link = BooleanField("Link them to their rows of this list")
    encoding = _correction("Encoding", ENCODINGS)
    sheet = _correction("Sheet")
    header = _correction("Header")

    @property
    def corrections(self) -> Choices:
        columns = {name: n for name in FIELDS if (n := _number(self[name].data)) is not None}
        encoding = self.encoding.data if self.encoding.data in ENCODINGS else None
        return Choices(encoding, self.sheet.data or None, _number(self.header.data), columns)

    def offer(self, layout: Layout) -> list[SelectField]:
        """The fields that apply to this file, with its own sheets, lines and columns."""
        table = layout.table
        if table.encoding:
            _offer(self.encoding, ENCODINGS, encoding_name(table.encoding))
        else:
            sheets = (table.sheet, *layout.other_sheets)
            _offer(self.sheet, {name: name for name in sheets}, table.sheet)
        lines = {
            line.number: f"Line {line.number}: {glimpse(line, 30)}" for line in table.lines[:TOP]
        }
        lines = {0: "None", **lines}
        _offer(self.header, lines, f"Line {layout.header.number}" if layout.header else "None")
        cells = next((line.cells for line in top_of(layout)), [])
        columns = {0: "None"} | {n: f"{n}. {cell}" for n, cell in enumerate(cells, 1)}
        for name in FIELDS:
            _offer(self[name], columns, columns.get(layout.columns.get(name, -1) + 1))
        source = self.encoding if table.encoding else self.sheet
        return [source, self.header, *(self[name] for name in FIELDS)]


for _name, _label in FIELDS.items():
    setattr(PreviewForm, _name, _correction(_label))


def _number(chosen: str | None) -> int | None:
    return int(chosen[:9]) if chosen and chosen.isdecimal() else None


def _offer(field: SelectField, names: dict[Any, Any], found: str | None) -> None:
    automatic = "Automatic" if field.data else f"Found: {found}"
    field.choices = choices({"": automatic} | {str(key): name for key, name in names.items()})
