import pytest
from click.testing import CliRunner

from app.cli import main


@pytest.fixture
def run():
    """Run a command that must succeed, and return what it prints."""

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout

    return run


@pytest.fixture
def refuse():
    """Run a command that must fail with one line and no output, and return that line."""

    def refuse(*arguments, stdin=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert result.exit_code != 0
        assert result.stdout == ""
        (line,) = result.stderr.splitlines()
        return line

    return refuse
