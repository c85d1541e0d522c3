"""The manual's links lead somewhere, and its commands and options exist."""

import re
import subprocess
import sysconfig
from pathlib import Path
from shutil import which

import click
import pytest

from app.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_and_named_files_exist(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    named = re.findall(r"`((?:app|grader|generators|tests|benchmarks)/[\w/.-]*)`", read(page))
    assert [path for path in named if not (ROOT / path).exists()] == []


@every_page
def test_commands_and_their_options_exist(page):
    code = "\n".join(re.findall(r"```.*?```|`[^`]+`|^    [^\n]+", read(page), re.DOTALL | re.M))
    for line in re.findall(r"(?:^ *|`|bin/)frontier ([a-z][^`\n]*(?:\n +\[.*)*)", code, re.M):
        command, words = main, line.split()
        while isinstance(command, click.Group) and words and re.fullmatch("[a-z-]+", words[0]):
            command = command.get_command(None, words.pop(0))
            assert command, line
        known = {name for each in command.params for name in each.opts + each.secondary_opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= known | {"--help"}, line


@pytest.mark.skipif(not which("sh"), reason="the examples are for a POSIX shell")
def test_the_examples_of_solving_and_grading_run_and_print_what_is_shown(tmp_path, monkeypatch):
    manual = read(ROOT / "docs" / "commands.md").partition("\n## solve")[2]
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=":")
    script = "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL))
    printed = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, encoding="utf-8")
    [shown] = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    assert printed.startswith(shown)
