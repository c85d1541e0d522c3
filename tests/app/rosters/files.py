"""Class lists to test with. The people in `samples` are invented."""

import io
import json
from pathlib import Path

from app.rosters.columns import Choices
from app.rosters.importing import import_roster
from app.rosters.reading import read_layout, read_roster

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def sample(name):
    return (SAMPLES / name).read_bytes()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, **choices):
    return read_roster(read_layout(as_bytes(content), Choices(**choices)))


def enrol(school, content, **options):
    return import_roster(school.db, school.course.id, read(content), "test", **options)


def upload(content, name="list.csv"):
    """A file field's value, for the test client."""
    return io.BytesIO(as_bytes(content)), name
