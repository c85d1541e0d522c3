"""Tables, paragraphs and progress on a terminal."""

import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

import click

WIDTH = 100
PATIENCE = 1.0  # seconds of work before a progress bar appears

Item = TypeVar("Item")


def table(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    """Aligned columns. One very long cell pushes its own row along, and not the others."""
    widths = [min(max(map(len, column)), 60) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join((indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def paragraph(text: str, lead: str = "") -> str:
    """Wrapped text that hangs from its lead, such as a bullet. Paths stay in one piece."""
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=False,
        break_on_hyphens=False,
    )


def progress(items: Iterable[Item], length: int, label: str) -> Iterator[Item]:
    """Pass the items on, with a bar on a terminal once the work has proved slow."""
    rest, started = iter(items), time.monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() - started > PATIENCE and sys.stderr.isatty():
            with click.progressbar(rest, length, label, file=sys.stderr) as bar:
                bar.update(done)
                yield from bar
