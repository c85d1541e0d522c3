"""A real `frontier serve` on a loopback port of its own, and a small HTTP client for it."""

import html
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sysconfig
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlencode

from grader.codec import load_question
from grader.question import Question

FRONTIER = Path(sysconfig.get_path("scripts")) / "frontier"


def _session_of(process_id: int) -> int | None:
    try:
        return os.getsid(process_id)
    except ProcessLookupError:
        return None


class Server:
    def __init__(self, data: Path, program: Path = FRONTIER, **variables: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.data, self.url = data, f"http://127.0.0.1:{self.port}"
        self.command = [str(program), "serve", "--port", str(self.port)]
        self.environment = os.environ | {"FRONTIER_DATA": str(data), "FRONTIER_DATABASE_URL": ""}
        self.environment |= variables

    def start(self) -> Self:
        self.process = subprocess.Popen(
            self.command,
            env=self.environment,
            cwd=self.data.parent,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.printed = ""
        for line in self.process.stdout or ():
            self.printed += line
            if "is running" in line:
                return self
        raise RuntimeError("the server did not start")

    def stop(self) -> int:
        self.process.terminate()
        self.process.communicate(timeout=20)
        return self.process.returncode

    def kill(self) -> None:
        """Every process of this server at once, with no warning."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def process_ids(self) -> list[int]:
        """On Linux."""
        ids = (int(folder.name) for folder in Path("/proc").iterdir() if folder.name.isdigit())
        return [each for each in ids if _session_of(each) == self.process.pid]

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def questions(self, page_url: str) -> list[Question]:
        """The stored questions, keys included, of the attempt that a page belongs to."""
        attempt_id = page_url.split("/attempts/")[1].split("/")[0]
        query = "SELECT question FROM tasks WHERE attempt_id = ? ORDER BY number"
        return [load_question(text) for (text,) in self.query(query, attempt_id)]

    def query(self, sql: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.data / "frontier.sqlite")) as database:
            return database.execute(sql, values).fetchall()

    def change(self, sql: str, *values: object) -> None:
        with closing(sqlite3.connect(self.data / "frontier.sqlite")) as database, database:
            database.execute(sql, values)


class Client:
    """One browser: it keeps its cookie, and the hidden fields of the last page that had any."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.hidden: dict[str, str] = {}

    def get(self, path: str) -> str:
        page = self._send("GET", path)[1]
        fields = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', page)
        self.hidden |= {name: html.unescape(value) for name, value in fields}
        return page

    def post(self, path: str, fields: dict[str, Any] | None = None, accept: str = "*/*") -> str:
        """Where the reply redirects to, or else its text."""
        body = urlencode(self.hidden | (fields or {}), doseq=True)
        location, text = self._send("POST", path, body, accept)
        return location or text

    def start_quiz(self) -> str:
        self.get("/")
        return self.post("/quizzes/informed-search/start").removesuffix("/tasks/1")

    def _send(self, method: str, path: str, body: str = "", accept: str = "*/*") -> tuple[str, str]:
        self.connection.request(method, path, body or None, self.headers | {"Accept": accept})
        response = self.connection.getresponse()
        text = response.read().decode(errors="replace")
        if response.status >= 400:
            raise RuntimeError(f"{method} {path} gave {response.status}")
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return response.getheader("Location", ""), text
