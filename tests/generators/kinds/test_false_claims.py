"""A wrong "always" gets a small graph that refutes it, a method its name, and a slip none."""

import re

import pytest

from generators.catalog import generate
from generators.facts.conditions import CLAIMS
from generators.kinds.weighted_astar import COUNTEREXAMPLE
from grader.marking import mark
from grader.solver.rules import Rules
from tests.generators.kinds.refuting import assert_refutes
from tests.generators.kinds.test_graph_keys import evaluated


def instances(kind):
    return [generate(kind, seed, level) for level in ("easy", "hard") for seed in range(15)]


@pytest.mark.parametrize(
    ("version", "condition"),
    [("closed", "admissible"), ("closed", "nothing"), ("reopen", "nothing")],
)
def test_a_condition_that_is_too_weak_for_astar(version, condition):
    question, cell = next(
        (question, cell.id)
        for question in instances("astar-repeats")
        for cell in question.parts[-1].field.cells
        if cell.label == CLAIMS[version].text
    )
    needs = question.key["needs"] | {cell: condition}
    (note,) = mark(question, {"needs": needs}).parts["needs"].notes
    problem, true = assert_refutes(note, "astar", Rules(repeats=version))
    assert all(problem.h[node] <= true[node] for node in true) == (condition == "admissible")


def test_a_condition_that_is_too_strong_has_nothing_to_refute():
    for question in instances("astar-repeats"):
        needs = dict.fromkeys(question.key["needs"], "exact")
        notes = mark(question, {"needs": needs}).parts["needs"].notes
        assert {note.figure for note in notes} == {None}


def test_a_combination_that_is_not_always_admissible():
    for question in instances("combine-heuristics"):
        (part,) = [part for part in question.parts if part.id == "always"]
        for option in part.field.options:
            if option.id not in question.key["always"]:
                result = mark(
                    question, question.key | {"always": [*question.key["always"], option.id]}
                )
                (note,) = result.parts["always"].notes
                (edge,), h = note.figure.edges, int(note.figure.nodes[0].tag)
                assert h <= int(edge.cost) < evaluated(option.label, h, h)
                assert bool(result.misconceptions) == (option.id == "sum")


def test_a_bound_that_takes_weighted_astar_to_be_optimal():
    for question in instances("weighted-astar"):
        (trap,) = question.traps
        assert mark(question, trap.answers).parts["bound"].notes[0].figure == COUNTEREXAMPLE
        assert mark(question, {"bound": "1"}).parts["bound"].notes[0].figure is None


def test_a_wrong_next_node_with_its_own_f_costs_once_and_has_no_name():
    for question in instances("next-node"):
        node = question.key["greedy"]
        (row,) = [row for row in question.statement[1].rows if row[0] == node]
        h = question.problem.h[node]
        f = question.problem.cost(tuple(row[1].split(" → "))) + h
        slip = mark(question, question.key | {"astar": node, "value": str(f)})
        assert (4 * slip.score, slip.misconceptions) == (3, ())
        method = mark(question, question.key | {"astar": node, "value": str(h)})
        assert method.misconceptions == ("ignores-g",)


def test_the_form_of_a_claim_about_weighted_astar_does_not_give_it_away():
    true, false = [], []
    for seed in range(150):
        question = generate("weighted-astar", seed, "easy")
        for option in question.parts[2].field.options:
            (true if option.id == question.key["claim"] else false).append(option.label)
    assert max(map(true.count, true)) < len(true) / 5
    for form in (" may ", " always | never | every "):
        right, wrong = (sum(bool(re.search(form, c)) for c in claims) for claims in (true, false))
        assert right / (right + wrong) == pytest.approx(1 / 4, abs=0.1)


def test_cutting_off_on_equal_is_named_from_the_list_alone():
    # Wanted: one who always cuts off on equality has another third bound, and so another list.
    question, from_the_list = next(
        (question, forms[1])
        for question in (generate("idastar-bounds", seed, "hard") for seed in range(100))
        for forms in [[t.answers for t in question.traps if t.code == "cuts-off-on-equal"]]
        if len(forms) == 2 and forms[0] != forms[1]
    )
    result = mark(question, question.key | from_the_list)
    assert result.misconceptions == ("cuts-off-on-equal",)
    assert result.score > 0.8
    assert "cuts-off-on-equal" not in question.targets


def test_one_who_adds_one_to_the_bound_is_not_also_said_to_cut_off_on_equal():
    for question in instances("idastar-bounds"):
        problem, bounds = question.problem, list(map(int, question.key["bounds"].split(", ")))
        own = range(bounds[0], bounds[-1] + 1)
        bound = own[2 if "third" in question.parts[1].prompt else 1]
        paths, cut = [("S",)], []
        for path in paths:
            if (f := problem.cost(path) + problem.h[path[-1]]) > bound:
                cut.append(f)
            else:
                paths += [(*path, n) for n in problem.successors[path[-1]] if n not in path]
        answers = {"bounds": ", ".join(map(str, own)), "cut_offs": ", ".join(map(str, cut))}
        assert mark(question, question.key | answers).misconceptions == ("bound-plus-one",)


def test_pruned_entries_written_back_into_an_empty_beam_are_named():
    revivals = [
        (question, trap)
        for question in instances("beam-trace")
        for trap in question.traps
        if trap.code == "revives-pruned" and trap.code in question.targets
    ]
    assert revivals
    for question, trap in revivals:
        result = mark(question, question.key | trap.answers)
        assert result.misconceptions == ("revives-pruned",)
        assert "was pruned" in result.parts["trace"].notes[0].text
