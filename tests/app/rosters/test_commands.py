import json

import pytest

from tests.app.rosters.files import EXPECTED, SAMPLES

pytestmark = pytest.mark.usefixtures("school")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FRONTIER_DATA", str(tmp_path / "data"))


def test_an_import_is_listed_as_json(run):
    name = "canvas_comma.csv"
    assert "5 added" in run("roster", "import", "ai", SAMPLES / name)
    assert json.loads(run("roster", "list", "ai", "--json")) == EXPECTED[name]["students"]
    assert "Siobhán D'Arcy" in run("roster", "list", "ai")


def test_a_dry_run_shows_the_students_and_stores_nothing(run):
    printed = run("roster", "import", "ai", SAMPLES / "french_headers.csv", "--dry-run")
    assert "Océane ÉTCHART" in printed
    assert json.loads(run("roster", "list", "ai", "--json")) == []


def test_the_encoding_and_columns_can_be_given(run):
    options = ["--encoding", "cp1251", "--column", "name=1", "--column", "login=2"]
    run("roster", "import", "ai", "-", *options, stdin="Анна,anna".encode("cp1251"))
    assert json.loads(run("roster", "list", "ai", "--json"))[0]["name"] == "Анна"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["duplicates_conflict.csv"], "duplicates_conflict.csv: The student number 0077001"),
        (["missing.csv"], "missing.csv"),
        (["french_headers.csv", "--encoding", "utf-8"], "not text in utf-8"),
        (["french_headers.csv", "--encoding", "runes"], "no text encoding called runes"),
        (["french_headers.csv", "--column", "age=1"], "FIELD=NUMBER"),
        (["french_headers.csv", "--column", "email=9"], "no column 9"),
    ],
)
def test_a_fault_takes_one_line(refuse, arguments, cause):
    assert cause in refuse("roster", "import", "ai", SAMPLES / arguments[0], *arguments[1:])
