"""`frontier serve` as a process. These need no browser."""

import subprocess

from benchmarks.client import Server


def refusal(server):
    done = subprocess.run(
        server.command, env=server.environment, capture_output=True, text=True, timeout=30
    )
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_a_port_in_use_gets_one_line(server):
    assert f"cannot listen on 127.0.0.1, port {server.port}" in refusal(server)


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "frontier.sqlite").write_text("not a database, but long enough to have a header")
    assert "cannot open the database: file is not a database" in refusal(Server(tmp_path))


def test_a_data_folder_that_is_a_file_gets_one_line(tmp_path):
    (tmp_path / "data").touch()
    assert f"cannot use {tmp_path / 'data'}" in refusal(Server(tmp_path / "data"))
