"""A real `frontier serve` on a port of its own."""

import os
import socket
import sqlite3
import subprocess
import sysconfig
from contextlib import closing
from pathlib import Path

from grader.codec import load_question

FRONTIER = Path(sysconfig.get_path("scripts")) / "frontier"


class Server:
    def __init__(self, data):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.data, self.url = data, f"http://127.0.0.1:{self.port}"
        self.command = [FRONTIER, "serve", "--port", str(self.port)]
        self.environment = os.environ | {"FRONTIER_DATA": str(data), "FRONTIER_DATABASE_URL": ""}

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            env=self.environment,
            cwd=self.data.parent,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert any(self.url in line for line in self.process.stdout), "the server did not start"
        return self

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)
        return self.process.returncode

    def questions(self, page_url):
        """The stored questions, keys included, of the attempt that a page belongs to."""
        attempt_id = page_url.split("/attempts/")[1].split("/")[0]
        query = "SELECT question FROM tasks WHERE attempt_id = ? ORDER BY number"
        return [load_question(text) for (text,) in self.query(query, attempt_id)]

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.data / "frontier.sqlite")) as database:
            return database.execute(sql, values).fetchall()
