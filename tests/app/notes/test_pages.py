"""Every topic has its notes, and each page is whole."""

from typing import get_args

from app.notes.examples import example_of, first_example
from app.notes.texts import notes, written_notes
from app.practice.syllabus import topics
from generators.catalog import STANDARD
from generators.kind import Topic
from grader.content import Replay
from grader.solver.rules import Profile
from tests.app.pages import visit


def test_every_topic_has_one_note():
    written = [note.topic for note in written_notes()]
    assert [topic for topic in get_args(Topic) if written.count(topic) != 1] == []


def test_each_note_has_its_parts_and_leads_to_practice(client, question_of):
    index = visit(client, "/notes")
    for topic, note in notes().items():
        page = index.follow(topic)
        assert all(truth in page.text for truth in (*note.definition, *note.traps.values()))
        assert sum("data-head" in cell for cell in page.elements) == 4 * len(note.algorithms)
        assert "^" not in page.text
        assert any(isinstance(block, Replay) for block in first_example(note, STANDARD).solution)
        assert question_of(page.press("Practise this topic")).topic == topic


def test_every_kind_has_a_worked_example(client):
    for topic, names in topics().items():
        for name in names:
            text = visit(client, f"/notes/{notes()[topic].name}?example={name}").text
            assert " ".join(example_of(name, STANDARD).prompts[0].split()) in text
    assert client.get("/notes/heuristics?example=unknown").status_code == 200
    assert client.get("/notes/unknown").status_code == 404


def test_the_example_follows_the_readers_rules(client):
    visit(client, "/practice").press("Use these rules", {"rules": "berkeley"})
    text = visit(client, "/notes/best-first-search?example=astar-trace").text
    theirs = set(example_of("astar-trace", Profile("berkeley")).conventions)
    assert theirs != set(example_of("astar-trace", STANDARD).conventions)
    assert all(rule in text for rule in theirs)
