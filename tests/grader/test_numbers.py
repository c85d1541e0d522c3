from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.numbers import INFINITY, exact, rounded, show
from grader.reading import read_number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (7, "7"),
        (Fraction(52, 5), "10.4"),
        (Fraction(1, 3), "1/3"),
        (INFINITY, "∞"),
        (-INFINITY, "−∞"),
        (Fraction(-1, 8), "-0.125"),
        (100, "100"),
        (Fraction(20, 2), "10"),
    ],
)
def test_show(value, text):
    assert show(value) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [("2/3", "0.67"), ("1/8", "0.13"), ("100", "100"), ("0", "0"), ("1.999", "2"), ("-0.001", "0")],
)
def test_rounding_is_half_up_and_drops_only_trailing_decimals(value, text):
    assert rounded(exact(value)) == text


def test_rounding_to_no_places_keeps_the_zeros_of_a_whole_number():
    assert rounded(Fraction(199, 2), 0) == "100"


@given(st.fractions(-1000, 1000, max_denominator=1000))
def test_what_is_shown_reads_back_exactly(value):
    assert read_number(show(value)) == value


def test_a_whole_number_is_an_int():
    assert [type(exact(text)) for text in ("4/2", "2.0", "2.5")] == [int, int, Fraction]
