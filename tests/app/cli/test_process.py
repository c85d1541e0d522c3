"""What only a real process shows: imports, encodings, pipes and terminals."""

import os
import subprocess
import sys

import pytest

from app.cli import terminal

FRONTIER = [sys.executable, "-c", "from app.cli import main; main()"]
WEB = {"flask", "sqlalchemy"}


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", WEB | {"generators", "grader"}),
        ("solve -", WEB | {"pydantic", "generators"}),
        ("kinds", WEB),
        ("generate admissibility --json", WEB),
        ("grade --help", WEB),
    ],
)
def test_commands_import_only_what_they_need(command, unwanted):
    script = "import sys, app.cli; app.cli.main(standalone_mode=False); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, *command.split()], input=b"S G")
    modules = set(output.decode().splitlines()[-1].split())
    assert "click" in modules
    assert not modules & unwanted


def test_output_is_utf8_in_any_locale():
    output = subprocess.check_output(
        [*FRONTIER, "solve", "-", "--algorithm", "check"],
        input="S G\nS Łódź".encode(),
        env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"},
    )
    assert "Łódź  0  ∞" in output.decode()


def test_a_closed_pipe_ends_the_command_quietly():
    command = [*FRONTIER, "generate", "admissibility", "--count", "1000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"Admissibility")
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("on_terminal", [True, False])
def test_slow_work_shows_progress_only_on_a_terminal(on_terminal, monkeypatch, capsys):
    monkeypatch.setattr(terminal, "PATIENCE", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    assert list(terminal.progress(range(5), 5, "Working")) == [0, 1, 2, 3, 4]
    assert ("100%" in capsys.readouterr().err) == on_terminal
