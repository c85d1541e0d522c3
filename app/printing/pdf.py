"""Printing an exam into a folder, and a practice quiz into memory."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.printing.copies import set_copy, set_practice
from app.printing.files import file_stem, join
from app.printing.front import cover_data, gap_warning
from app.printing.order import Copy, Cover, Options, Printed
from app.printing.workers import in_order
from app.refusal import Refusal

# Each process holds its own fonts and caches, so more would buy speed with memory.
PROCESSES = min(2, os.cpu_count() or 1)


def print_exam(
    cover: Cover,
    copies: Iterable[Copy],
    options: Options,
    folder: Path,
    on_progress: Callable[[int], None] = lambda done: None,
    processes: int = PROCESSES,
) -> Printed:
    """Write sheets.pdf (or sheets/*.pdf) and keys.pdf. None appears until all are made."""
    work = partial(set_copy, cover_data(cover), options)
    printed, gaps, stems = Printed(), [], []

    def noted() -> Iterator[Copy]:
        for copy in copies:
            stems.append(file_stem(copy))
            yield copy

    # The name is fixed, so that a second run clears away what a crashed one left.
    scratch = folder / ".unfinished"
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        for index, result in enumerate(in_order(work, noted(), processes)):
            (scratch / f"sheets-{index}").write_bytes(result.sheet)
            if result.key:
                (scratch / f"keys-{index}").write_bytes(result.key)
            printed.pages += result.pages
            gaps += [result.gap] if result.gap else []
            on_progress(index + 1)
        if not stems:
            raise Refusal("There are no copies to print.")
        _publish(scratch, folder, stems, options, printed)
    finally:
        shutil.rmtree(scratch)
    printed.warnings += [gap_warning(gaps)] if gaps else []
    printed.warnings += _leftovers(folder, printed)
    return printed


def practice_pdf(cover: Cover, copy: Copy, options: Options, with_solutions: bool) -> bytes:
    return set_practice(cover_data(cover), options, replace(copy, code=""), with_solutions)


def _publish(
    scratch: Path, folder: Path, stems: list[str], options: Options, printed: Printed
) -> None:
    def joined(name: str) -> dict[Path, Path]:
        join((scratch / f"{name}-{index}" for index in range(len(stems))), scratch / name)
        return {scratch / name: folder / f"{name}.pdf"}

    keys = {} if options.keys == "none" else joined("keys")
    if options.file_each:
        (folder / "sheets").mkdir(exist_ok=True)
        # The number keeps namesakes apart, and the files in order.
        sheets = {
            scratch / f"sheets-{index}": folder / "sheets" / f"{index + 1:04}-{stem}.pdf"
            for index, stem in enumerate(stems)
        }
    else:
        sheets = joined("sheets")
    for made, target in (sheets | keys).items():
        made.replace(target)
    printed.sheets, printed.keys = list(sheets.values()), next(iter(keys.values()), None)


def _leftovers(folder: Path, printed: Printed) -> list[str]:
    """Files of an earlier job are not ours to delete, but their keys may not match."""
    found = {*folder.glob("sheets.pdf"), *folder.glob("keys.pdf"), *folder.glob("sheets/*.pdf")}
    old = sorted(path.name for path in found - {*printed.sheets, printed.keys})
    names = ", ".join(old[:3]) + (f" and {len(old) - 3} more" if len(old) > 3 else "")
    return [f"The folder also holds files from an earlier printing: {names}."] if old else []
