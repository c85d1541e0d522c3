"""A whole exam against `frontier serve` with its defaults, from signing in to the last mark."""

import asyncio
import random
import re
import resource
import tempfile
import time
from pathlib import Path

import click

from app.quizzes import built_in_quizzes
from benchmarks.client import Server
from benchmarks.hall.setting import EXAM, INSTRUCTOR, close_in, set_exam
from benchmarks.hall.student import Student, faults, seat
from benchmarks.timing import Timings

SIGNING_IN, STARTING, SAVE_EVERY = 60, 30, 5  # seconds
SAVES_A_PAGE, SAVES_A_CLOCK = 6, 4


class Day:
    def __init__(self, server: Server, working: int) -> None:
        self.server, self.timings = server, Timings()
        self.opens = time.monotonic() + SIGNING_IN + 2
        self.deadline = self.opens + STARTING + working
        close_in(server.data, self.deadline - time.monotonic())
        self.marked_at, self.megabytes = 0.0, 0.0

    async def sit(self, student: Student) -> None:
        timed = self.timings.of
        await asyncio.sleep(random.uniform(0, SIGNING_IN))
        with timed("Sign in"):
            await student.sign_in()
        with timed("Front page"):
            _, page = await student.browser.open(EXAM)
        await student.load_assets(page)
        await asyncio.sleep(self.opens + random.uniform(0, STARTING) - time.monotonic())
        with timed("Start, to the first task"):
            page = await student.start()
        await student.load_assets(page)
        student.think()

        beat = random.randrange(SAVES_A_PAGE * SAVES_A_CLOCK)
        while (left := self.deadline - time.monotonic()) > 0:
            # All are typing at the end, when a page saves at least every two seconds.
            await asyncio.sleep(min(SAVE_EVERY, left + random.uniform(0, 2)))
            with timed("Save" if left > SAVE_EVERY else "Save at the deadline"):
                await student.save()
            beat += 1
            if beat % SAVES_A_PAGE == 0 and left > 2 * SAVE_EVERY:
                with timed("Turn the page"):
                    await student.turn_the_page()
                student.think()
            if beat % SAVES_A_CLOCK == 0 and left > 2 * SAVE_EVERY:
                with timed("Clock"):
                    await student.is_finished()
        await self.wait_for_the_end(student)

    async def wait_for_the_end(self, student: Student) -> None:
        is_finished = False
        while not is_finished:
            await asyncio.sleep(random.uniform(4, 6))
            with self.timings.of("Clock"):
                is_finished = await student.is_finished()
        with self.timings.of("Handed-in page"):
            await student.browser.open(f"/attempts/{student.attempt}")

    async def invigilate(self) -> None:
        instructor = Student(self.server.port, INSTRUCTOR, [])
        await instructor.sign_in()
        export = {"format": "xlsx", "scale": "points", "zeros": "y"}
        for beat in range(1, 1000):
            await asyncio.sleep(5)
            with self.timings.of("Instructor: live view"):
                await instructor.browser.open(f"{EXAM}/live")
            if beat % 4 == 0 or self.marked_at:
                with self.timings.of("Instructor: export"):
                    step = "download" if self.marked_at else "review"
                    await instructor.browser.post(f"{EXAM}/export", export | {"step": step})
            if self.marked_at:
                return

    async def watch(self) -> None:
        unfinished = "SELECT count(*) FROM attempts WHERE finished_at IS NULL"
        while time.monotonic() < self.deadline or self.server.query(unfinished)[0][0]:
            self.megabytes = max(self.megabytes, await asyncio.to_thread(self.memory))
            await asyncio.sleep(1)
        self.marked_at = time.monotonic()

    def memory(self) -> float:
        """Proportional set size, which counts a page that processes share only once."""
        texts = (
            Path(f"/proc/{each}/smaps_rollup").read_text() for each in self.server.process_ids()
        )
        return (
            sum(int(size) for text in texts for size in re.findall(r"\nPss: +(\d+)", text)) / 1024
        )

    async def play(self, students: list[Student]) -> list[BaseException]:
        jobs = [self.invigilate(), self.watch(), *map(self.sit, students)]
        return [error for error in await asyncio.gather(*jobs, return_exceptions=True) if error]


@click.command()
@click.option("--students", default=1000, show_default=True)
@click.option(
    "--seconds", default=90, show_default=True, help="From the last start to the deadline."
)
def main(students: int, seconds: int) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch) / "data"
        set_exam(data, students, built_in_quizzes()["informed-search"])
        with Server(data) as server:
            hall = seat(data, server.port)
            day = Day(server, seconds)
            errors = asyncio.run(day.play(hall))
        lost = faults(data, [student for student in hall if student.attempt])
    day.timings.report(f"{students:,} students")
    print(f"\nErrors: {len(errors)}", *errors[:3])
    print(f"All marked {day.marked_at - day.deadline:.0f} s after the deadline")
    print(f"Memory of all the server's processes: at most {day.megabytes:.0f} MB")
    print(f"Tasks lost, or not marked exactly once: {len(lost)}", *lost[:3])
    raise SystemExit(bool(errors or lost))


if __name__ == "__main__":
    main()
