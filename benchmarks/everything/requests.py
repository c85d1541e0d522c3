"""Timing every route of the app."""

import os
from pathlib import Path

from flask import Flask
from sqlalchemy.orm import Session

from app.factory import create_served_app
from benchmarks.everything.pages import PAGES
from benchmarks.everything.results import Results
from benchmarks.everything.site import Entry, Site
from benchmarks.everything.staff_actions import STAFF_ACTIONS
from benchmarks.everything.student_actions import STUDENT_ACTIONS

ENTRIES = [*PAGES, *STUDENT_ACTIONS, *STAFF_ACTIONS]


def without_an_entry(app: Flask) -> set[str]:
    routes = {
        f"{method} {rule.endpoint}"
        for rule in app.url_map.iter_rules()
        for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}
    }
    return routes - {f"{entry.method} {entry.endpoint}" for entry in ENTRIES}


def _title(entry: Entry) -> str:
    whose = "An instructor's" if entry.who == "instructor" else "A student's"
    return f"{whose} {'page' if entry.method == 'GET' else 'action'}"


def time_requests(data: Path, runs: int, only: str) -> Results:
    """For a process of its own, so that a first request finds what it would in a new server."""
    os.environ.update(FRONTIER_DATA=str(data), FRONTIER_DATABASE_URL="")
    app, results = create_served_app(), Results()
    with Session(app.extensions["engine"], expire_on_commit=False) as db:
        site = Site(app, db)
        for entry in (each for each in ENTRIES if only in each.name):
            samples = [site.measure(entry) for _ in range(1 if entry.once else runs)]
            results.setdefault(_title(entry), {})[entry.name] = samples
    return results
