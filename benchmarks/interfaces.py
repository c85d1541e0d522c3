"""What a student waits for in the browser, and how long the commands take, on fresh seeds."""

import json
import secrets
import subprocess
import tempfile
from pathlib import Path
from random import Random

import click

from app.rendering.forms import inputs_for
from benchmarks.client import FRONTIER, Client, Server
from benchmarks.quiz import mistaken
from benchmarks.timing import Timings


def take_quiz(server: Server, timings: Timings) -> None:
    student, rng = Client(server.port), Random()
    with timings.of("Home page"):
        student.get("/")
    with timings.of("Start a quiz"):
        attempt = student.post("/quizzes/informed-search/start").removesuffix("/tasks/1")
    questions = server.questions(attempt)
    for number, question in enumerate(questions, 1):
        with timings.of("Task page"):
            student.get(f"{attempt}/tasks/{number}")
        typed = inputs_for(question.view(), mistaken(rng, question))
        with timings.of("Save"):
            student.post(f"{attempt}/tasks/{number}", typed, accept="application/json")
    with timings.of("Review page"):
        student.get(f"{attempt}/review")
    with timings.of("Hand in"):
        student.post(f"{attempt}/hand-in")
    with timings.of("Result page"):
        student.get(attempt)
    for number in range(1, len(questions) + 1):
        with timings.of("Marked task page"):
            student.get(f"{attempt}/tasks/{number}")


def grid(side: int) -> str:
    """An edge list: a square grid with random costs, to be crossed from corner to corner."""
    rng, cells = Random(), [(x, y) for x in range(side) for y in range(side)]
    edges = [
        f"n{x}_{y} n{x + dx}_{y + dy} {rng.randint(1, 9)}"
        for x, y in cells
        for dx, dy in ((0, 1), (1, 0))
        if max(x + dx, y + dy) < side
    ]
    return "\n".join(["undirected", "start: n0_0", f"goals: n{side - 1}_{side - 1}", *edges])


def run_commands(timings: Timings) -> None:
    def run(name: str, *arguments: str, given: str = "") -> str:
        with timings.of(name):
            command = [str(FRONTIER), *arguments]
            done = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
        return done.stdout

    run("kinds", "kinds")
    for side in (3, 100):
        run(f"solve, {side**2:,} nodes", "solve", "-", "--no-trace", "--json", given=grid(side))
    for count in (1, 200):
        options = ("--seed", str(secrets.randbelow(10**9)), "--count", str(count), "--json")
        lines = run(f"generate, {count} A* traces", "generate", "astar-trace", *options)
        questions = map(json.loads, lines.splitlines())
        sheets = [{"question": q, "answers": q["traps"][0]["answers"]} for q in questions]
        given = "\n".join(map(json.dumps, sheets))
        run(f"grade, {count} wrong traces", "grade", "-", "--json", given=given)


@click.command()
@click.option("--runs", default=20, show_default=True, type=click.IntRange(2))
def main(runs: int) -> None:
    pages, commands = Timings(), Timings()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        for _ in range(runs):
            take_quiz(server, pages)
    pages.report("Request")
    for _ in range(runs):
        run_commands(commands)
    commands.report("Command")


if __name__ == "__main__":
    main()
