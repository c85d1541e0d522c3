"""An export in any format: what it will hold, and then its bytes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy.orm import Session

from app.exports.lms import Upload, plan_upload
from app.exports.scores import LeftOut, Scores, collect
from app.exports.spreadsheets import write_csv, write_xlsx
from app.exports.systems import SYSTEMS
from app.exports.template import Template, read_template
from app.models import Assessment, Course
from app.refusal import Refusal

SPREADSHEETS = {"xlsx": write_xlsx, "csv": write_csv}
FORMATS = (*SPREADSHEETS, *SYSTEMS)


@dataclass(frozen=True)
class Options:
    format: str
    percent: bool = False
    zeros: bool = False
    template: Template | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # of the template, by assessment


@dataclass(frozen=True)
class Export:
    file_name: str
    scores: Scores
    count: int  # of the students in it
    left_out: list[LeftOut]
    notes: list[str]
    writer: Callable[[], bytes]
    upload: Upload | None = None

    def write(self) -> bytes:
        if self.scores.wait:
            raise Refusal(self.scores.wait)
        if not self.count:
            member, reason = self.left_out[0]
            raise Refusal(f"Every student would be left out. {member.label}: {reason}.")
        return self.writer()


def template_for(format: str, data: bytes) -> Template:
    if format not in SYSTEMS:
        raise Refusal("A gradebook download can be filled in only for an LMS's format.")
    return read_template(data, SYSTEMS[format])


def prepare(db: Session, course: Course, only: Assessment | None, options: Options) -> Export:
    scores = collect(db, course, only, options.percent, options.zeros)
    stem = f"{course.name}-{only.name if only else 'scores'}"
    if write := SPREADSHEETS.get(options.format):
        name, count = f"{stem}.{options.format}", len(scores.entries)
        return Export(name, scores, count, scores.left_out, scores.notes, partial(write, scores))
    upload = plan_upload(scores, SYSTEMS[options.format], options.template, options.columns)
    name, notes = f"{stem}-{options.format}.csv", scores.notes + upload.notes
    return Export(name, scores, len(upload.rows), upload.left_out, notes, upload.write, upload)
