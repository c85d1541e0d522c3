"""The form that says what to export."""

from wtforms import BooleanField

from app.exports.systems import SYSTEMS
from app.forms import radios
from app.rosters.uploads import CarryingForm, table_field

FORMAT_NAMES = {"xlsx": "Excel workbook", "csv": "CSV"} | {
    key: system.name for key, system in SYSTEMS.items()
}


class ExportForm(CarryingForm):
    format = radios(
        "Format",
        FORMAT_NAMES,
        default="xlsx",
        description="A workbook or CSV has totals, tasks and topics. A file for an LMS has totals.",
    )
    scale = radios("Scores as", {"points": "Points", "percent": "Percentages"}, default="points")
    zeros = BooleanField(
        "Give 0 to students without an attempt",
        description="Otherwise they are left out, and their grade in the LMS stays as it is.",
    )
    template = table_field(
        "Your gradebook download (optional)",
        "For an LMS: the scores then go into its own column, under its own identifiers. "
        "Blackboard needs this.",
    )
