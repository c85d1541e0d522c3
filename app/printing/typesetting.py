"""Running Typst. Everything reaches it as JSON, so no text is ever read as markup."""

import json
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

import typst

from app.printing.blocks import Data

TEMPLATES = Path(__file__).with_name("templates")
# A compiler serves one thread at a time, and a web server has several.
_LOCK = Lock()


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


@cache
def _compiler(template: str) -> typst.Compiler:
    return typst.Compiler(TEMPLATES / f"{template}.typ", font_paths=_fonts())


def typeset(template: str, data: Data, standard: "typst.PDFStandards" = None) -> bytes:
    inputs = {"data": json.dumps(data, ensure_ascii=False)}
    with _LOCK:
        # A fixed date makes a reprint the same file, byte for byte.
        pdf = _compiler(template).compile(
            sys_inputs=inputs, pdf_standards=standard or [], timestamp=0, pdf_tags=False
        )
    assert isinstance(pdf, bytes)
    return pdf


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
