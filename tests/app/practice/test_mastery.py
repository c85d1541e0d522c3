"""Mastery, levels, review dates and habits, from made-up answers."""

from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from app.models import now
from app.practice.evidence import Answer
from app.practice.mastery import Progress
from app.practice.series import all_series, resumed
from app.practice.syllabus import kinds, kinds_by_title, topics
from generators.catalog import STANDARD, generate, generate_targeting, kind_names

KIND = "astar-trace"
START = now() - timedelta(days=400)


def given(day=0, share=1, level="medium", codes=(), unaided=True, kind=KIND):
    return Answer(START + timedelta(days=day), kind, level, share, codes, unaided)


def skill(*answers):
    return Progress(answers).skills[KIND]


def test_reviews_come_after_a_day_three_days_a_week_two_weeks_and_a_month():
    answers, waits = [given()], []
    for _ in range(6):
        due_at = skill(*answers).due_at
        waits.append((due_at - answers[-1].at).days)
        answers.append(given()._replace(at=due_at))
    assert waits == [1, 3, 7, 14, 30, 30]


def test_cramming_postpones_nothing():
    assert skill(*(given(day=n / 100) for n in range(9))).due_at == given(1).at


@pytest.mark.parametrize("error", [{"share": 0.8}, {"share": 0.9, "codes": ["wrong-tie-break"]}])
def test_an_error_is_due_at_once_and_starts_the_intervals_again(error):
    answers = [given(0), given(1), given(4), given(5, **error)]
    assert skill(*answers).due_at == given(5).at
    assert skill(*answers, given(5)).due_at == given(6).at


def test_the_level_follows_performance():
    answers, levels = [], []
    for share in (1, 1, 1, 0.6, 0.2, 0, 0, 1):
        answers.append(given(share=share, level=skill(*answers).level))
        levels.append(skill(*answers).level)
    assert levels == ["medium", "hard", "hard", "hard", "medium", "easy", "easy", "medium"]


def test_mastery_takes_three_right_answers_that_are_not_easy():
    assert [skill(*[given()] * n).is_mastered for n in (2, 3)] == [False, True]
    assert skill(*[given(level="easy")] * 20).mastery == 0.6
    assert skill(*[given()] * 3, given(level="easy")).is_mastered
    assert not skill(*[given()] * 20, given(share=0)).is_mastered


def test_an_aided_answer_earns_nothing_but_its_error_is_reviewed():
    aided = skill(*[given(unaided=False)] * 3)
    assert (aided.mastery, aided.level, aided.is_due) == (0, "easy", True)
    assert skill(given(0), given(1, unaided=False)).due_at == given(1).at
    assert skill(given(0), given(0.5, share=0, unaided=False)).due_at == given(0.5).at


def test_a_habit_is_cleared_by_two_unaided_answers_in_which_it_could_have_shown():
    slip = given(share=0.3, codes=["accumulates-h"])
    beside_the_point = [given(kind="annealing"), given(unaided=False)] * 2
    answers = [slip, slip, *beside_the_point, given(kind="ghf-values")]
    assert [(h.code, h.times) for h in Progress(answers).to_work_on] == [("accumulates-h", 2)]
    assert Progress([*answers, given()]).to_work_on == []
    assert Progress([*answers, given(), slip]).to_work_on[0].times == 3


def test_review_takes_the_due_kinds_in_turn():
    answers = [given(0, share=0), given(1, share=0, kind="annealing")]
    assert Progress(answers).due == [KIND, "annealing"]
    assert Progress([*answers, given(2, share=0)]).due == ["annealing", KIND]


def test_a_topic_tries_every_kind_and_then_favours_the_weak_one():
    topic = kinds()[KIND].topic
    series, rng, asked, answers = all_series()[f"topic:{topic}"], Random(0), [], []
    for day in range(200):
        asked.append(series.next_kind(Progress(answers), rng))
        answers.append(given(day, share=asked[-1] != KIND, kind=asked[-1]))
    assert asked[: len(topics()[topic])] == topics()[topic]
    assert max(set(asked), key=asked.count) == KIND
    assert all(a != b for a, b in pairwise(asked))


def test_a_title_tells_the_kind_and_the_series():
    assert sorted(kinds_by_title().values()) == kind_names()
    for series in all_series().values():
        assert resumed(series.title_at(None), "hard") == (series, None)
        assert resumed(series.title_at("hard"), "hard")[0] == series


def test_a_targeted_question_is_the_one_that_its_seed_always_gives():
    code, kind, seeds = "sum-is-admissible", "combine-heuristics", [str(n) for n in range(50)]
    plain = [generate(kind, seed) for seed in seeds[:20]]
    assert code not in plain[0].targets
    found = generate_targeting([code], kind, seeds, "medium", STANDARD)
    assert found == next(question for question in plain if code in question.targets)
    assert generate_targeting(["annealing-sign"], kind, seeds, "medium", STANDARD) == plain[0]
