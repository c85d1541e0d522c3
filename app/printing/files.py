"""The PDF files of a print job: their names, and joining them."""

import unicodedata
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from pypdfium2 import PdfDocument

from app.printing.order import Copy

# In characters, which take up to four bytes each; file systems allow 255 bytes.
LONGEST_NAME = 50


def file_stem(copy: Copy) -> str:
    """Letters, digits and dashes only, which every file system and archive accepts."""
    owner = f"{copy.name} {copy.student_id}".strip() or copy.email or copy.label
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in owner)
    return "-".join("".join(kept)[:LONGEST_NAME].split()) or "copy"


def page_count(pdf: bytes) -> int:
    with closing(PdfDocument(pdf)) as document:
        return len(document)


def join(parts: Iterable[Path], whole: Path) -> None:
    with closing(PdfDocument.new()) as joined:
        for part in parts:
            with closing(PdfDocument(part)) as document:
                joined.import_pages(document)
        joined.save(whole)
