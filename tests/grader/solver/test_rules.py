import pytest

from grader.solver.rules import PROFILES, Profile

REPEATS = {
    "standard": {"astar": "reopen", "ucs": "reopen", "greedy": "closed", "bfs": "closed"},
    "paths": {},
    "aima": {"astar": "reopen", "ucs": "reopen", "greedy": "reopen", "bfs": "reached"},
    "berkeley": dict.fromkeys(("astar", "ucs", "greedy", "bfs", "dfs"), "closed"),
    "mit": {"astar": "closed"},
}


@pytest.mark.parametrize("name", PROFILES)
def test_profiles(name):
    profile, by_paths = Profile(name), name in ("paths", "mit")
    for algorithm in ("astar", "ucs", "greedy", "bfs", "dfs", "beam", "hill-climbing", "idastar"):
        rules = profile.rules(algorithm)
        assert rules.repeats == REPEATS[name].get(algorithm, "path")
        assert rules.goal_test == ("generate" if (name, algorithm) == ("aima", "bfs") else "expand")
        assert rules.ties == "alphabetical"
    assert profile.rules("weighted-astar") == profile.rules("astar")
    assert profile.rules("beam").beam == ("level" if by_paths else "queue")
    climber = profile.rules("hill-climbing")
    assert (climber.backtrack, climber.must_improve) == (by_paths, not by_paths)


def test_a_question_overrides_the_course_which_overrides_its_profile():
    course = Profile("berkeley", {"repeats": "none", "ties": "fifo"})
    rules = course.rules("astar", ties="lifo")
    assert (rules.repeats, rules.ties) == ("none", "lifo")


def test_a_course_wide_closed_set_leaves_deepening_searches_alone():
    assert Profile("standard", {"repeats": "closed"}).rules("iddfs").repeats == "path"
    assert Profile("standard", {"repeats": "none"}).rules("iddfs").repeats == "none"


def test_no_profile_marks_negatively_and_all_prune_on_equal():
    assert {(Profile(n).prune_on_equal, Profile(n).negative_marking) for n in PROFILES} == {
        (True, False)
    }
    other = Profile("standard", {"prune_on_equal": False, "negative_marking": True})
    assert (other.prune_on_equal, other.negative_marking) == (False, True)
