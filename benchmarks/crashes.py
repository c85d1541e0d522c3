"""Killing the server at random moments of an exam, then comparing what it had acknowledged."""

import asyncio
import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click

from app.attempts.drafts import GRACE
from app.quizzes import Quiz, built_in_quizzes
from benchmarks.client import Server
from benchmarks.hall.setting import EXAM, close_in, set_exam
from benchmarks.hall.student import Student, faults, seat

UNFINISHED = "SELECT count(*) FROM attempts WHERE finished_at IS NULL"


async def begin(student: Student) -> None:
    await student.sign_in()
    await student.browser.open(EXAM)
    await student.start()
    student.browser.close()


async def work(student: Student) -> int:
    """Until the server dies. The number of saves that it acknowledged."""
    saves = 0
    with suppress(ConnectionError):
        await student.browser.open(student.path)
        student.think()
        while await student.save():
            saves += 1
            if random.random() < 0.1:
                await student.turn_the_page()
                student.think()
    student.browser.close()
    return saves


async def crash_under_load(server: Server, hall: list[Student]) -> int:
    before, working = [dict(each.acknowledged) for each in hall], asyncio.gather(*map(work, hall))
    while not working.done() and before == [each.acknowledged for each in hall]:
        await asyncio.sleep(0.01)
    await asyncio.sleep(random.uniform(0.2, 1))
    server.kill()
    return sum(await working)


def crash_while_handing_in(server: Server) -> None:
    before = server.query(UNFINISHED)
    give_up = time.monotonic() + 60
    while before == server.query(UNFINISHED) != [(0,)] and time.monotonic() < give_up:
        time.sleep(0.005)
    time.sleep(random.uniform(0, 0.05))
    server.kill()


def play(data: Path, students: int, quiz: Quiz, kills: int) -> tuple[int, list[str]]:
    """The number of acknowledged saves, and the faults. A fifth of the kills come after the end."""
    set_exam(data, students, quiz)
    server, saves, late_kills = Server(data), 0, max(kills // 5, 1)
    hall = seat(data, server.port)
    with server:
        for student in hall:
            asyncio.run(begin(student))
    for _ in range(kills - late_kills):
        saves += asyncio.run(crash_under_load(server.start(), hall))
    close_in(data, -GRACE.total_seconds())  # the deadline passes while the server is down
    for _ in range(late_kills):
        crash_while_handing_in(server.start())
    with server:
        give_up = time.monotonic() + 60
        while server.query(UNFINISHED) != [(0,)] and time.monotonic() < give_up:
            time.sleep(0.1)
    is_sound = server.query("PRAGMA integrity_check") == [("ok",)]
    return saves, faults(data, hall) + ([] if is_sound else ["the database is damaged"])


@click.command()
@click.option("--students", default=100, show_default=True)
@click.option("--kills", default=50, show_default=True)
def main(students: int, kills: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        quiz = built_in_quizzes()["informed-search"]
        saves, found = play(Path(scratch) / "data", students, quiz, kills)
    print(
        f"{kills} kills, {saves:,} acknowledged saves, {len(found)} faults", *found[:10], sep="\n"
    )
    raise SystemExit(bool(found))


if __name__ == "__main__":
    main()
