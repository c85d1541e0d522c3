"""Taking in a table, and carrying it in the page to the next step, so that none is stored."""

import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from flask import abort, request
from flask_wtf.file import FileField, FileRequired
from wtforms import HiddenField

from app.forms import Form
from app.rosters.tables import MAX_BYTES, MAX_MEGABYTES

SPARE_BYTES = 100_000  # for a form's other fields


def raise_request_limit(_endpoint: str | None, _values: dict[str, Any] | None) -> None:
    """A URL value preprocessor, since that runs before the CSRF check reads the form."""
    is_upload = request.mimetype == "multipart/form-data"
    limit = (MAX_BYTES if is_upload else MAX_BYTES * 4 // 3) + SPARE_BYTES
    request.max_content_length = request.max_form_memory_size = limit


def table_field(label: str, description: str, needed: bool = False) -> FileField:
    checks = [FileRequired("Choose a file.")] if needed else []
    return FileField(label, checks, description=f"{description} At most {MAX_MEGABYTES} MB.")


class CarryingForm(Form):
    content = HiddenField()
    file_name = HiddenField()

    def carry(self, upload: FileField) -> None:
        if upload.data:
            self.content.data = urlsafe_b64encode(upload.data.read()).decode().rstrip("=")
            self.file_name.data = upload.data.filename[:200]

    @property
    def carried(self) -> bytes:
        try:
            return urlsafe_b64decode(f"{self.content.data or ''}==".encode())
        except binascii.Error:
            abort(400)
