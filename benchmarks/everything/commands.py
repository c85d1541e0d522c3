"""Timing every command, from its start to its end."""

import json
import secrets
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from app.cli import main
from benchmarks.client import FRONTIER, Client, Server
from benchmarks.everything.course import EXAM, INSTRUCTOR, NAME
from benchmarks.everything.results import Results, Sample, stopwatch
from generators.catalog import generate
from grader.codec import dump_question


@dataclass(frozen=True)
class Command:
    name: str
    arguments: str = ""  # {fresh} is a new word each time, {seed} a number and {out} a folder
    note: str = ""
    given: Callable[[], str] = str  # its standard input
    once: bool = False
    on_the_course: bool = True  # or else on an empty data folder

    @property
    def label(self) -> str:
        return f"frontier {self.name}{self.note and f', {self.note}'}"


def _grid(side: int) -> str:
    """An edge list: a square grid with random costs, to be crossed from corner to corner."""
    rng, cells = Random(), [(x, y) for x in range(side) for y in range(side)]
    edges = [
        f"n{x}_{y} n{x + dx}_{y + dy} {rng.randint(1, 9)}"
        for x, y in cells
        for dx, dy in ((0, 1), (1, 0))
        if max(x + dx, y + dy) < side
    ]
    return "\n".join(["undirected", "start: n0_0", f"goals: n{side - 1}_{side - 1}", *edges])


def _wrong_traces(count: int) -> str:
    seeds = (secrets.token_hex(8) for _ in range(count))
    questions = (json.loads(dump_question(generate("astar-trace", seed))) for seed in seeds)
    sheets = ({"question": each, "answers": each["traps"][0]["answers"]} for each in questions)
    return "\n".join(map(json.dumps, sheets))


def _newcomers() -> str:
    return "\n".join(["Email", *(f"{secrets.token_hex(6)}@example.org" for _ in range(40))])


_SOLVE, _TRACES = "- --no-trace --json", "astar-trace --seed {seed} --json --count"
_EXPORT = f"{NAME} -o {{out}}/scores --format"
COMMANDS = [
    Command("--help"),
    Command("--version"),
    Command("kinds"),
    Command("solve", _SOLVE, "9 nodes", partial(_grid, 3)),
    Command("solve", _SOLVE, "10,000 nodes", partial(_grid, 100)),
    Command("generate", f"{_TRACES} 1", "1 A* trace"),
    Command("generate", f"{_TRACES} 200", "200 A* traces", once=True),
    Command("grade", "- --json", "1 wrong trace", partial(_wrong_traces, 1)),
    Command("grade", "- --json", "200 wrong traces", partial(_wrong_traces, 200), once=True),
    Command("audit", "ghf-values --seed {seed}", "100 of one kind", once=True),
    Command("print", "informed-search --copies 1 -o {out}", "1 sheet and its key"),
    Command("demo", "--students 10", "10 students", once=True, on_the_course=False),
    Command("serve", note="up to its first page"),
    Command("course list"),
    Command("course create", "{fresh}"),
    Command("user add-instructor", "{fresh}"),
    Command("user reset-password", INSTRUCTOR),
    Command("roster list", NAME),
    Command("roster import", f"{NAME} - --dry-run", "40 more, dry run", _newcomers),
    Command("export", f"{_EXPORT} canvas --assessment {EXAM}", "canvas, one exam"),
    Command("export", f"{_EXPORT} xlsx", "xlsx, the whole course", once=True),
    Command("regrade", f"{NAME} {EXAM} --dry-run", "dry run", once=True),
    Command("backup", "{out}/backup.sqlite", once=True),
    Command("restore", "{out}/backup.sqlite", once=True, on_the_course=False),
    Command("move", "sqlite:///{out}/moved.sqlite", "to SQLite", once=True),
]


def _names(group: click.Group) -> Iterator[str]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from (f"{name} {inner}" for inner in _names(command))
        else:
            yield name


def without_an_entry() -> set[str]:
    return set(_names(main)) - {command.name for command in COMMANDS}


def _measure(command: Command, data: Path, out: Path) -> Sample:
    fresh = f"n{secrets.token_hex(6)}"
    server = Server(data if command.on_the_course else out / fresh)
    if command.name == "serve":
        # Its processor time can be read only once it has ended.
        with stopwatch() as whole, ExitStack() as running, stopwatch() as sample:
            Client(running.enter_context(server).port).get("/")
        return Sample(sample.ms, whole.processor_ms)
    if command.name == "restore" and not (out / "backup.sqlite").exists():
        _measure(next(each for each in COMMANDS if each.name == "backup"), data, out)
    words = f"{command.name} {command.arguments}".split()
    line = [w.format(fresh=fresh, seed=secrets.randbelow(10**9), out=out) for w in words]
    given = command.given().encode()
    with stopwatch() as sample:
        done = subprocess.run(
            [FRONTIER, *line], input=given, env=server.environment, capture_output=True
        )
    # An audit that misses a mark has still done its work.
    if done.returncode and (done.stderr or command.name != "audit"):
        raise RuntimeError(f"{command.label}: {done.stderr.decode()}")
    return sample


def time_commands(data: Path, runs: int, only: str) -> Results:
    with TemporaryDirectory(dir=data.parent) as out:
        timed = {
            each.label: [_measure(each, data, Path(out)) for _ in range(1 if each.once else runs)]
            for each in COMMANDS
            if only in each.label
        }
    return {"A command": timed} if timed else {}
