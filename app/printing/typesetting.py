"""Running Typst. Everything reaches it as JSON, so no text is ever read as markup."""

import json
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

import typst

from app.printing.blocks import Data

TEMPLATES = Path(__file__).with_name("templates")
# A compiler serves one thread at a time, and a web server has several.
_LOCK = Lock()


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler()


@cache
def _templates() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in TEMPLATES.glob("*.typ")}


def typeset(template: str, data: Data, standard: "typst.PDFStandards" = None) -> bytes:
    # As a file: a change in `sys.inputs` would void all that Typst remembers of the last copy.
    files: Any = _templates() | {
        "main.typ": f'#include "{template}.typ"'.encode(),
        "data.json": json.dumps(data, ensure_ascii=False).encode(),
    }
    with _LOCK:
        # A fixed date makes a reprint the same file, byte for byte.
        pdf = _compiler().compile(files, pdf_standards=standard or [], timestamp=0, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def age_cache() -> None:
    """Typst keeps the work of its last ten documents. Empty ones push large ones out sooner."""
    with _LOCK:
        for _ in range(2):
            _compiler().compile(b"")


@lru_cache(maxsize=1024)
def has_font(text: str) -> bool:
    """Typst prints a box for a missing glyph without a word, except where PDF/A forbids it."""
    if text.isascii():
        return True
    try:
        typeset("probe", {"text": text}, "a-2b")
    except typst.TypstError as error:
        if "could not be displayed" not in error.message:
            raise
        return False
    return True
