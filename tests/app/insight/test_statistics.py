"""The figures against numpy, which shares no code with them."""

from dataclasses import fields
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.attempts.outlines import Outline, TaskLine
from app.insight import advice
from app.insight.summary import summarise
from app.marks.gradebook import Column

SHARES = st.sampled_from([Fraction(0), Fraction(1)]) | st.fractions(0, 1, max_denominator=12)
POINTS = st.fractions(Fraction(1, 4), 13, max_denominator=4)


def summary_of(shares, points, rulings=None, seconds=None):
    """`shares` has a row for each student, and already reflects the rulings, as `points` does."""
    rulings = rulings or [""] * len(points)
    columns = [Column(n + 1, "", "", "", Fraction(p), rulings[n]) for n, p in enumerate(points)]
    blank = dict.fromkeys(field.name for field in fields(TaskLine))

    def attempt(row, times):
        lines = tuple(
            TaskLine(**blank).but(
                points=c.points, share=Fraction(s), progress="answered" if s else "blank"
            )
            for c, s in zip(columns, row, strict=True)
        )
        return Outline(*[None] * 10, lines, times)

    counted = list(map(attempt, shares, seconds or [[0] * len(points)] * len(shares)))
    possible = sum(column.points for column in columns)
    return summarise(SimpleNamespace(counted=counted, columns=columns, possible=possible))


@st.composite
def classes(draw):
    rulings = [
        "",
        *draw(st.lists(st.sampled_from(["", "", "", "dropped", "credited"]), max_size=5)),
    ]
    points = [0 if ruling == "dropped" else draw(POINTS) for ruling in rulings]
    row = st.tuples(*(st.just(1) if ruling == "credited" else SHARES for ruling in rulings))
    shares = draw(st.lists(row, min_size=1, max_size=15))
    times = st.tuples(*[st.integers(0, 900)] * len(points))
    return shares, points, rulings, [draw(times) for _ in shares]


def varies(values):
    return np.ptp(values) > 1e-9


@given(classes())
def test_the_spread_of_totals_agrees_with_numpy(given_class):
    summary = summary_of(*given_class)
    shares, points = (np.array(values, float) for values in given_class[:2])
    totals = shares @ points
    assert list(map(float, summary.totals)) == pytest.approx(np.sort(totals))
    assert float(summary.mean) == pytest.approx(totals.mean())
    assert float(summary.median) == pytest.approx(np.median(totals))
    deviation = pytest.approx(totals.std(ddof=1), abs=1e-9) if len(totals) > 1 else None
    assert summary.deviation == deviation
    counts, _ = np.histogram((100 * totals / points.sum()).round(9), bins=10, range=(0, 100))
    assert [band.students for band in summary.bands] == list(counts)


@given(classes())
def test_each_task_agrees_with_numpy(given_class):
    shares, points, seconds = (np.array(given_class[n], float) for n in (0, 1, 3))
    for n, task in enumerate(summary_of(*given_class).tasks):
        own, rest = shares[:, n], np.delete(shares, n, axis=1) @ np.delete(points, n)
        assert float(task.mean) == pytest.approx(own.mean())
        assert float(task.blank) == pytest.approx((own == 0).mean())
        if varies(own) and varies(rest):
            assert task.discrimination == pytest.approx(np.corrcoef(own, rest)[0, 1], abs=1e-9)
        else:
            assert task.discrimination is None
        opened = seconds[:, n][seconds[:, n] > 0]
        assert task.seconds == (np.median(opened).round() if opened.size else None)


@given(classes())
def test_alpha_agrees_with_the_covariance_matrix(given_class):
    shares, points, rulings, _ = given_class
    earned = (np.array(shares, float) * np.array(points, float))[:, np.array(rulings) == ""]
    alpha, k = summary_of(*given_class).alpha, earned.shape[1]
    if k < 2 or not varies(earned.sum(axis=1)):
        assert alpha is None
    else:
        matrix = np.cov(earned, rowvar=False)
        between = matrix[~np.eye(k, dtype=bool)].mean()
        assert float(alpha) == pytest.approx(k * k * between / matrix.sum(), abs=1e-6)


def test_equal_totals_have_no_variance_where_floats_would_find_some():
    tenth = Fraction(1, 10)
    summary = summary_of([(tenth, 2 * tenth), (3 * tenth, 0)], [1, 1])
    assert (summary.deviation, summary.alpha, summary.standard_error) == (0, None, None)


def test_the_standard_error_of_a_worked_example():
    # The totals are 0, 1, 2 and 2, with variance 11/12; the tasks' own add up to 7/12.
    summary = summary_of([(0, 0), (1, 0), (1, 1), (1, 1)], [1, 1])
    assert summary.alpha == Fraction(8, 11)
    assert summary.standard_error == pytest.approx(0.5)


def test_each_sort_of_doubtful_task_is_named_and_a_sound_one_is_not():
    high, low = Fraction(9, 10), Fraction(1, 10)

    def student(n):
        sound = high if n < 20 else 2 * low
        unrelated, often_blank = (high, low)[n % 2], 1 if n < 30 else 0
        return sound, sound, 1 - sound, unrelated, sound / 3, 1, often_blank, 1 - sound

    shares, points = list(map(student, range(40))), [9, 9, 1, 1, 1, 1, 1, 0]
    found = advice.concerns(summary_of(shares, points, [""] * 7 + ["dropped"]))
    words = {3: "did worse", 4: "hardly tells", 5: "few of its", 6: "Nearly every", 7: "blank"}
    assert found.keys() == words.keys()
    assert all(words[number] in reason for number, (reason,) in found.items())
    assert advice.concerns(summary_of(shares[::3], points)) == {}
