"""The experiment's turns, each held until the test lets it go."""

from queue import SimpleQueue

import pytest

from app.explorer import background, worker
from app.explorer.forms import FORMS
from app.explorer.scenes import experiment
from tests.app.pages import visit


def settings(seed):
    return FORMS["experiment"].from_address({"depth": "4", "count": "2", "seed": str(seed)}).data


def until_idle():
    assert background._solving.acquire(timeout=30)
    background._solving.release()


class Turns:
    def __init__(self):
        self.begun, self.endings = SimpleQueue(), SimpleQueue()

    def run(self, work):
        self.begun.put(work.args[0]["seed"])
        ending = self.endings.get(timeout=30)
        if ending == "crash":
            raise worker.Busy
        return experiment.scene(work.args[0], seconds={"finish": 30, "get nowhere": 0}[ending])

    def next_seed(self):
        return self.begun.get(timeout=30)


@pytest.fixture
def turns(monkeypatch):
    until_idle()
    background._job.cache_clear()
    turns = Turns()
    monkeypatch.setattr(worker, "run", turns.run)
    monkeypatch.setattr(background, "monotonic", lambda: 0)
    yield turns
    until_idle()
    assert turns.begun.empty()


def test_a_request_waits_for_no_puzzle_and_a_later_one_has_the_table(client, turns):
    address = "/explore/experiment?depth=4&count=2"
    assert "0 of 2 puzzles so far" in visit(client, address).text
    assert turns.next_seed() == 1
    assert "0 of 2 puzzles so far" in visit(client, address).text
    turns.endings.put("get nowhere")
    assert turns.next_seed() == 1  # without another request
    turns.endings.put("finish")
    until_idle()
    assert "Means over 2 puzzles," in visit(client, address).text


def test_pages_that_wait_take_turns_whichever_asked_last(turns):
    background.so_far(settings(1))
    assert turns.next_seed() == 1
    for seed in (2, 2, 1):
        background.so_far(settings(seed))
    for ending, seed in (("get nowhere", 2), ("finish", 1)):
        turns.endings.put(ending)
        assert turns.next_seed() == seed
    turns.endings.put("finish")


def test_what_a_slider_passed_over_is_not_solved(turns):
    background.so_far(settings(1))
    assert turns.next_seed() == 1
    for seed in (2, 3, 4):
        background.so_far(settings(seed))
    turns.endings.put("get nowhere")
    assert turns.next_seed() == 4
    turns.endings.put("finish")


def test_what_nobody_asks_for_any_more_is_left(turns, monkeypatch):
    background.so_far(settings(1))
    assert turns.next_seed() == 1
    monkeypatch.setattr(background, "monotonic", lambda: background.SECONDS_WANTED)
    turns.endings.put("get nowhere")
    until_idle()
    assert turns.begun.empty()


def test_after_a_crash_the_next_request_begins_again(turns):
    for ending in ("crash", "finish"):
        assert background.so_far(settings(1)).is_unfinished
        assert turns.next_seed() == 1
        turns.endings.put(ending)
        until_idle()
    assert not background.so_far(settings(1)).is_unfinished
