"""The `frontier` command. Each subcommand is the function of its name in the module of its name."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

# With each one's line of `frontier --help`, which thus imports none of them.
COMMANDS = {
    "serve": "Serve the quiz to browsers.",
    "demo": "Build a course of simulated students who have sat an exam.",
    "course": "Create and list courses.",
    "user": "Add an instructor, or reset a password.",
    "regrade": "Mark an assessment's answers again.",
    "print": "Write exam sheets and their keys as PDF.",
    "backup": "Write all data to a file.",
    "restore": "Check a backup, and make it the data.",
    "move": "Copy all data to another database.",
    "solve": "Search a graph, a puzzle or a game tree, or check a heuristic.",
    "kinds": "List the kinds of question, with their topics.",
    "generate": "Generate questions of one kind.",
    "grade": "Mark answers to generated questions.",
    "audit": "Measure the quality of the questions and the marking.",
    "roster": "Import a class list, or print a course's.",
    "export": "Write a course's scores as a spreadsheet, or for an LMS.",
}


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        # Without a context, click leaves out the lines on usage.
        raise click.UsageError(" ".join(error.format_message().split())) from error


class _Commands(click.Group):
    """Imports only the command that runs, so none waits for the libraries of another."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Questions hold ≤, → and ∞, which many consoles' own encodings lack.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # Imports and gradebooks make many objects and few cycles, so collect seldom.
        gc.set_threshold(100_000)
        with _one_line_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _one_line_errors():
            return super().invoke(ctx)


@click.group("frontier", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="frontier")
def main() -> None:
    """An auto-graded quiz trainer for AI search."""
