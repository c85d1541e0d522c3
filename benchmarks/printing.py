"""How long a printed copy of the 19-task quiz takes, beside pdflatex, and a big job's memory.

Each measurement is a fresh process, so its times include starting Python and the workers.
"""

import multiprocessing
import resource
import secrets
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from app.printing.order import Copy, Cover, Fresh, Keys, Options
from app.printing.pdf import print_exam
from app.quizzes import built_in_quizzes
from grader.content import Block, Bullets, Table, Text
from grader.fields import Field, TableField, TraceField
from grader.figures import Figure
from grader.figures.drawing import Box, Circle, Label, Line, Polygon, Shape
from grader.question import Question


def fresh(count: int) -> Iterator[Copy]:
    quiz = built_in_quizzes()["informed-search"]
    for number in range(count):
        seed = secrets.token_hex(5).upper()
        yield Copy(Fresh(quiz, seed), seed, name=f"Student {number}", student_id=str(number))


def frontier_job(folder: Path, count: int, keys: Keys, processes: int) -> None:
    print_exam(Cover("Midterm"), fresh(count), Options(keys=keys), folder, processes=processes)


def latex_job(folder: Path, count: int) -> None:
    """One pass a copy, with no cover, QR code or page total, all of which favours LaTeX."""
    for copy in fresh(count):
        tasks = "\n".join(_latex_task(question) for question, _ in copy.questions.tasks())
        (folder / "copy.tex").write_text(
            r"\documentclass[a4paper]{article}\usepackage[margin=15mm]{geometry}\usepackage{tikz}"
            rf"\parindent0pt\begin{{document}}{tasks}\end{{document}}"
        )
        command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "copy.tex"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def _words(text: str) -> str:
    """Symbols are replaced: only the amount of text matters here."""
    return "".join(c if c.isascii() and c not in r"\{}$&#^_%~[]" else "x" for c in text)


def _latex_task(question: Question) -> str:
    pieces = [rf"\subsection*{{{_words(question.title)}}}", *map(_latex_block, question.statement)]
    pieces.append(_words(" ".join(question.conventions)))
    pieces += (f"{_words(part.prompt)}\n\n{_latex_field(part.field)}" for part in question.parts)
    return "\n\n".join(pieces)


def _latex_block(block: Block) -> str:
    if isinstance(block, Figure):
        shapes = "".join(map(_tikz, block.draw().shapes))
        return rf"\begin{{tikzpicture}}[x=0.45pt,y=-0.45pt]{shapes}\end{{tikzpicture}}"
    if isinstance(block, Table):
        rows = r"\\".join("&".join(map(_words, row)) for row in (block.head, *block.rows))
        return rf"\begin{{tabular}}{{{'c' * len(block.head)}}}{rows}\end{{tabular}}"
    assert isinstance(block, Text | Bullets)
    return _words(block.text if isinstance(block, Text) else " ".join(block.items))


def _tikz(shape: Shape) -> str:
    match shape:
        case Circle(centre, radius):
            return rf"\draw[fill=white] {centre} circle ({radius});"
        case Box((x, y), width, height):
            return rf"\draw ({x - width / 2},{y - height / 2}) rectangle +({width},{height});"
        case Line(start, end):
            return rf"\draw {start} -- {end};"
        case Polygon(points):
            return rf"\fill {' -- '.join(map(str, points))};"
        case Label(centre, text):
            return rf"\node at {centre} {{{_words(text)}}};"


def _latex_field(field: Field) -> str:
    box = r"\framebox[15mm]{\rule{0pt}{6mm}} "
    options = " ".join(rf"$\bigcirc$~{_words(o.label)}" for o in getattr(field, "options", ()))
    if isinstance(field, TraceField):
        return r"\framebox[170mm]{\rule{0pt}{8mm}}\par" * 10
    if isinstance(field, TableField):
        return " ".join(f"{_words(cell.label)} {options or box}" for cell in field.cells)
    return options or box


def resident(pid: int | None) -> int:
    """Kilobytes in a process and its descendants, with shared pages counted in each. Linux only."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for each in lists for child in each.read_text().split()]
        return pages * resource.getpagesize() // 1024 + sum(map(resident, children))
    return 0


def measure(name: str, job: Callable[..., None], count: int, *arguments: object) -> None:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as folder:
        spawn = multiprocessing.get_context("spawn")
        process = spawn.Process(target=job, args=(Path(folder), count, *arguments))
        start, start_cpu, peak = time.perf_counter(), cpu(), 0
        process.start()
        while process.is_alive():
            peak = max(peak, resident(process.pid))
            process.join(0.05)
        if process.exitcode:
            raise click.ClickException(f"{name} failed.")
        wall, used = (1000 * t / count for t in (time.perf_counter() - start, cpu() - start_cpu))
    memory = f"{peak * 1024 / 1e6:.0f}" if peak else "unknown"
    print(f"| {name} | {count} | {wall:.0f} | {used:.0f} | {memory} |", flush=True)


@click.command()
@click.option("--copies", default=100, show_default=True, help="For the timings.")
@click.option("--large", default=400, show_default=True, help="For the job with keys.")
@click.option("--latex", default=10, show_default=True, help="For pdflatex.")
def main(copies: int, large: int, latex: int) -> None:
    print("\n| Generated and printed | Copies | Wall ms a copy | CPU ms a copy | Peak MB |")
    print("|---|--:|--:|--:|--:|")
    measure("Sheets, two processes", frontier_job, copies, "none", 2)
    measure("Sheets, one process", frontier_job, copies, "none", 1)
    measure("Sheets and keys, two processes", frontier_job, large, "compact", 2)
    measure("Sheets and worked solutions, two processes", frontier_job, large, "solutions", 2)
    if shutil.which("pdflatex") and subprocess.getoutput("kpsewhich tikz.sty"):
        measure("Sheets by pdflatex with TikZ, one process", latex_job, latex)
    else:
        print("\npdflatex was skipped: install texlive-latex-base and texlive-pictures.")


if __name__ == "__main__":
    main()
