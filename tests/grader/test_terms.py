"""How many typing errors a term may have."""

import pytest

from grader.terms import names_term


@pytest.mark.parametrize(
    ("term", "typed", "counts"),
    [
        ("depth", "dapth", False),  # five letters
        ("greedy", "gredy", True),  # six
        ("greedy", "grady", False),
        ("annealing", "anealing", True),  # nine
        ("annealing", "anealng", False),
        ("admissible", "admisble", True),  # ten
        ("admissible", "admmisssible", True),
        ("admissible", "admisbl", False),
        ("admissible", "edmissible", False),  # the first letter
        ("IDA*", "IDB*", False),
        ("greedy best first", "gredy best first", True),
        ("greedy best first", "greedy bast first", False),
    ],
)
def test_one_error_in_six_letters_and_two_in_ten(term, typed, counts):
    assert names_term(typed, [term]) == counts


def test_the_nearer_term_is_meant_and_a_tie_is_no_answer():
    assert names_term("local exploraton", ["local exploration"], ["local exploitation"])
    assert not names_term("exploiration", ["exploration"], ["exploitation"])
