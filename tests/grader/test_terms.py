"""Which typed words name a term."""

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


@pytest.mark.parametrize(
    ("typed", "counts"),
    [
        ("the Breadth-First search", True),
        ("breadthfirst", True),
        ("BFS (breadth first)", True),
        ("breadth/first", True),
        ("BFS or depth first", False),
        ("breadth", False),
        ("the", False),
    ],
)
def test_small_words_make_no_difference_and_every_name_given_must_be_right(typed, counts):
    assert names_term(typed, ["breadth-first", "BFS"]) == counts


def test_a_generic_word_counts_where_it_is_the_whole_term():
    assert names_term("a heuristic", ["heuristic"])
    assert not names_term("a search", ["heuristic"])


def test_the_nearer_term_is_meant_and_a_tie_is_no_answer():
    assert names_term("local exploraton", ["local exploration"], ["local exploitation"])
    assert not names_term("exploiration", ["exploration"], ["exploitation", "beam"])
