"""Saves, task pages and exam starts a second, beside a minimal app under the same server."""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import click

from app.quizzes import built_in_quizzes
from benchmarks.client import Server
from benchmarks.hall.browser import Browser
from benchmarks.hall.setting import EXAM, set_exam
from benchmarks.hall.student import Student, seat

AT_ONCE, ROUNDS, SECONDS = 32, 5, 2
TARGETS = {"Saves": 65, "Task pages": 33, "Exam starts": 33}  # percent of the baseline

Job = Callable[[], Awaitable[object]]


async def rate(jobs: list[Job], repeat: bool = True) -> float:
    """The jobs take turns, AT_ONCE at a time, until each is done or the time is over."""
    waiting, done, began = list(jobs), 0, time.monotonic()

    async def take_turns() -> None:
        nonlocal done
        while waiting and not (repeat and time.monotonic() > began + SECONDS):
            await (job := waiting.pop(0))()
            done += 1
            waiting.extend([job] if repeat else [])

    await asyncio.gather(*(take_turns() for _ in range(AT_ONCE)))
    return done / (time.monotonic() - began)


async def baseline_job(port: int, who: int, student: Student) -> Job:
    """It sends as much as that student does."""
    browser = Browser(port)
    await browser.open(f"/{who}")
    browser.form = student.browser.form | student.answers[-1] | browser.form
    return lambda: browser.post("/save", {"sequence": time.monotonic_ns()}, "application/json")


def starting(student: Student) -> Job:
    return lambda: student.browser.post(f"{EXAM}/start", {"number": 1})


def reading(student: Student) -> Job:
    return lambda: student.browser.send("GET", student.path)


async def arrive(student: Student) -> None:
    await student.sign_in()
    await student.browser.open(EXAM)


async def settle(student: Student, number: int) -> None:
    await student.start()
    student.number = number
    await student.browser.open(student.path)
    student.think()


async def measure(hall: list[Student], baseline_port: int) -> dict[str, list[float]]:
    """In rounds, so that a noisy moment weighs on every line alike."""
    rates: dict[str, list[float]] = {name: [] for name in ("Baseline", *TARGETS)}
    for group in (hall[first::ROUNDS] for first in range(ROUNDS)):
        for student in group:
            await arrive(student)
        rates["Exam starts"].append(await rate(list(map(starting, group)), repeat=False))
        for index, student in enumerate(group):
            await settle(student, index % len(student.questions) + 1)
        least = [await baseline_job(baseline_port, *each) for each in enumerate(group, 1)]
        rates["Baseline"].append(await rate(least))
        rates["Saves"].append(await rate([student.save for student in group]))
        rates["Task pages"].append(await rate(list(map(reading, group))))
        for student in group:
            student.browser.close()
    return rates


@click.command()
@click.option("--students", default=1000, show_default=True)
def main(students: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch) / "data"
        set_exam(data, students, built_in_quizzes()["informed-search"])
        baseline = Server(Path(scratch) / "baseline", PYTHONPATH=str(Path(__file__).parents[1]))
        baseline.command = [sys.executable, "-m", "benchmarks.baseline", str(baseline.port)]
        with baseline, Server(data) as server:
            rates = asyncio.run(measure(seat(data, server.port), baseline.port))
    print("| | A second, median | Range | Of the baseline | Target |\n|---|--:|--:|--:|--:|")
    for name, found in rates.items():
        share = 100 * statistics.median(found) / statistics.median(rates["Baseline"])
        figures = f"{statistics.median(found):,.0f} | {min(found):,.0f}–{max(found):,.0f}"
        print(f"| {name} | {figures} | {share:.0f}% | {TARGETS.get(name, 100)}% |")


if __name__ == "__main__":
    main()
