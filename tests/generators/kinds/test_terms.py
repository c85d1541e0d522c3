import re
from itertools import permutations

import pytest

from generators.catalog import generate
from generators.facts.glossary import GAP
from generators.kinds.terms import BY_NAME
from grader.marking import mark
from grader.terms import names_term


def accepts(name, text):
    return names_term(text, BY_NAME[name].names, BY_NAME[name].rivals)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        (
            "admissible",
            "Optimistic|admissable|an admissible heuristic|it is admisible",
            "inadmissible|not admissible|non-admissible|admissible or consistent|heuristic",
        ),
        (
            "consistent",
            "monotone|consistant|consistent (monotone)|monotonic / consistent",
            "inconsistent|constant|admissible, consistent|non-monotone",
        ),
        (
            "IDA*",
            "ida star|IDA-star|idastar|Iterative-Deepening A∗ search",
            "A*|LPA*|ADA*|iterative deepening",
        ),
        ("D*", "D star|d*lite|Dynamic A-star", "A*|D|B*"),
        (
            "breadth-first search",
            "bfs|B.F.S.|breadth first|breath-first|BFS (breadth-first)",
            "DFS|best-first|first",
        ),
        (
            "uniform-cost search",
            "Dijkstra|Dijkstra’s algorithm|Djikstra|uniform cost",
            "uninformed search",
        ),
        ("local maximum", "a local optimum|local maximums", "local minimum|global maximum|maximum"),
        ("alpha-beta pruning", "α-β|αβ pruning|alphabeta|alpha/beta", "minimax|alpha"),
        ("exploration", "Exploraton|exploring", "exploitation|exploitaton|exploit"),
        ("informed", "a heuristic search|Informed", "uninformed|uniformed|search|the"),
        ("dominates", "dominance|dominants", "is dominated by|dominated"),
    ],
)
def test_natural_spellings_count_and_other_terms_do_not(name, right, wrong):
    assert [text for text in right.split("|") if not accepts(name, text)] == []
    assert [text for text in wrong.split("|") if accepts(name, text)] == []


def test_every_name_counts_for_its_own_term_and_the_usual_one_for_no_other():
    for name, term in BY_NAME.items():
        assert all(accepts(name, other) for other in term.names)
        assert {other for other in BY_NAME if accepts(name, other)} <= set(term.names)
        assert all(clue.count(GAP) == 1 for clue in term.clues)


def test_no_sentence_mentions_a_word_that_fills_another_gap():
    for seed in range(150):
        question = generate("terms", seed, "medium")
        for part, other in permutations(question.parts, 2):
            words = re.findall(r"[A-Za-z]{3,}", other.prompt)
            # That word is too common to keep out, and counts only where it is the whole answer.
            assert set(words) & set(BY_NAME[question.key[part.id]].names) <= {"heuristic"}


def test_a_neighbouring_term_is_told_apart():
    questions = (generate("terms", seed, "easy") for seed in range(50))
    question = next(q for q in questions if q.key["term1"] == "admissible")
    (note,) = mark(question, {"term1": "Consistent"}).parts["term1"].notes
    assert (note.lost, note.right) == (1, "admissible")
    assert "is called “consistent”" in note.text
