"""Right answers in the words that students choose."""

import pytest

from generators.catalog import generate
from grader.marking import mark
from grader.terms import names_term


def test_an_order_of_visits_may_be_written_as_paths():
    question = generate("iddfs-trace", 3, "hard")
    visits = [frame.cells for frame in question.solution[0].frames]
    second = [path for limit, path in visits if limit == "2"]
    paths = ", ".join(second)
    for typed in (paths, paths.replace(",", ""), paths.replace("-", " → ")):
        assert mark(question, {"limit_2": typed}).parts["limit_2"].score == 1
    assert mark(question, {"limit_2": ", ".join(second[:-2])}).parts["limit_2"].score < 1


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("uninformed searches", ["uninformed"]),
        ("blind search strategies", ["blind"]),
        ("DFS - depth first search", ["depth-first search", "DFS"]),
    ],
)
def test_a_term_may_be_plural_or_glossed(typed, names):
    assert names_term(typed, names)
    assert not names_term(f"{typed} - beam", names)


def test_the_table_of_runs_never_holds_the_predicted_number():
    for seed in range(60):
        question = generate("branching-factor", seed, "easy")
        cells = {
            c for block in question.statement for row in getattr(block, "rows", ()) for c in row
        }
        assert cells
        assert question.key["predicted"] not in cells
