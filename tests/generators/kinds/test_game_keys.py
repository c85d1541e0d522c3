"""The keys of the game kinds against brute force on their figures, and their follow-through."""

from fractions import Fraction
from math import inf, log, sqrt

import pytest

from generators.catalog import generate
from grader.marking import mark
from grader.solver.rules import Profile
from tests.grader.solver.test_games import needed_leaves, negamax

LEVELS = ("easy", "medium", "hard")


def below(question, name):
    return [node for node in question.statement[1].nodes if node.parent == name]


def leaves(question, name):
    children = below(question, name)
    return {leaf for child in children for leaf in leaves(question, child.name)} or {name}


def nested(question, node, depth=inf):
    if node.role == "leaf":
        return int(node.value)
    if not depth:
        table = question.statement[-1]
        return int(table.rows[0][table.head.index(node.name)])
    return [nested(question, child, depth - 1) for child in below(question, node.name)]


def value(question, name, depth=inf):
    (node,) = (node for node in question.statement[1].nodes if node.name == name)
    sign = -1 if node.role == "MIN" else 1
    return sign * negamax(nested(question, node, depth), sign)


def assert_only_best(question, move, depth=inf):
    values = {child.name: value(question, child.name, depth - 1) for child in below(question, "A")}
    assert [name for name in values if values[name] == value(question, "A", depth)] == [move]


@pytest.mark.parametrize(("level", "limit"), [("easy", 0), ("medium", 2), ("hard", 3)])
def test_minimax(level, limit):
    for seed in range(15):
        question = generate("minimax", seed, level)
        key = question.key
        assert key["values"] == {name: str(value(question, name)) for name in key["values"]}
        assert_only_best(question, key["move"])
        if limit:
            limited = {name: str(value(question, name, limit - (name != "A"))) for name in "ABCD"}
            assert key["limited"] == limited
            assert_only_best(question, key["limited_move"], limit)


@pytest.mark.parametrize("on_equal", [True, False])
def test_alpha_beta(on_equal):
    for seed in range(24):
        profile = Profile("standard", {"prune_on_equal": on_equal})
        question = generate("alpha-beta", seed, LEVELS[seed % 3], profile)
        nodes, key = {node.name: node for node in question.statement[1].nodes}, question.key
        skipped = {name for name, node in nodes.items() if node.role == "leaf"}
        for moves in needed_leaves(nested(question, nodes["A"]), on_equal):
            name = "A"
            for move in moves:
                name = below(question, name)[move].name
            skipped.remove(name)
        assert set(key["pruned"]) == skipped
        assert key["value"] == str(value(question, "A"))
        if question.level != "easy":
            assert_only_best(question, key["move"])
        assert ("α ≥ β" in question.conventions[-1]) == on_equal

        # A window is made of the true values of the elder siblings on the way up.
        for cell, bound in key["windows"].items():
            side, name = cell.split("-")
            if leaves(question, name) <= skipped:
                alpha, beta = (int(key["windows"][f"{b}-{name}"]) for b in ("alpha", "beta"))
                assert alpha > beta or (on_equal and alpha == beta)
                continue
            elder = []
            while parent := nodes[name].parent:
                siblings = [node.name for node in below(question, parent)]
                if (nodes[parent].role == "MAX") == (side == "alpha"):
                    elder += [value(question, other) for other in siblings[: siblings.index(name)]]
                name = parent
            wanted = max(elder, default="−∞") if side == "alpha" else min(elder, default="∞")
            assert bound == str(wanted)


def test_monte_carlo():
    for seed in range(30):
        question = generate("mcts-step", seed, LEVELS[1 + seed % 2])
        tags = {n.name: tuple(map(int, n.tag.split("/"))) for n in question.statement[1].nodes}
        c, node = float(question.statement[2].text.split()[3].rstrip(",")), "A"
        for part in ("child", "grandchild"):
            family = {child.name: tags[child.name] for child in below(question, node)}
            wins, visits = map(sum, zip(*family.values(), strict=True))
            assert tags[node] == (visits - wins, visits)
            ucb = {name: w / n + c * sqrt(log(visits) / n) for name, (w, n) in family.items()}
            node = max(ucb, key=ucb.get)
            assert question.key[part] == node


def test_a_wrong_value_costs_once_however_far_it_is_backed_up():
    question = generate("minimax", 0, "easy")
    loser = next(name for name in "BCD" if name != question.key["move"])
    result = mark(
        question, {"values": question.key["values"] | {loser: "30", "A": "30"}, "move": loser}
    )
    assert (result.parts["values"].score, result.parts["move"].score) == (Fraction(3, 4), 1)
    junk = mark(question, {"values": {"B": "31", "C": "32", "D": "33", "A": "33"}, "move": "D"})
    assert junk.parts["values"].score == 0


def test_the_nodes_asked_about_say_nothing_of_what_is_cut_off():
    cut_off = 0
    for seed in range(30):
        question = generate("alpha-beta", seed, "medium")
        (name,) = {cell[-1] for cell in question.key["windows"]} & set("HK")
        cut_off += leaves(question, name) <= set(question.key["pruned"])
    assert 8 <= cut_off <= 22


def two_level_answers(tree):
    values, needed = [min(family) for family in tree], set(needed_leaves(tree, True))
    return {
        "windows": {f"alpha-{n}": str(max(values[:at])) for at, n in enumerate("CDE", 1)},
        "pruned": [
            f"{name}{leaf + 1}"
            for move, name in enumerate("BCDE")
            for leaf in range(len(tree[move]))
            if (move, leaf) not in needed
        ],
        "value": str(max(values)),
    }


def easy_trees(count):
    for seed in range(count):
        question = generate("alpha-beta", seed, "easy")
        yield question, nested(question, question.statement[1].nodes[0])


def test_an_easy_tree_is_not_settled_by_its_first_child_or_by_ticking_every_later_leaf():
    for question, (first, *others) in easy_trees(20):
        families = zip("CDE", others, strict=True)
        later = [f"{name}{n + 1}" for name, family in families for n in range(1, len(family))]
        assert mark(question, question.key | {"pruned": later}).score <= Fraction(4, 5)
        windows = dict.fromkeys(question.key["windows"], str(min(first)))
        lazy = {"windows": windows, "pruned": later, "value": str(min(first))}
        assert mark(question, lazy).score <= Fraction(1, 2)


@pytest.mark.parametrize("child", [0, 1])
def test_a_wrong_alpha_costs_once_whatever_it_goes_on_to_prune(child):
    """The student backs up the wrong leaf at B or C, and searches on as if it were worth that."""
    changed = 0
    for question, tree in easy_trees(30):
        key, family = question.key, tree[child]
        if min(family) == max(family) or (child and min(family) <= min(tree[0])):
            continue
        answers = two_level_answers([[max(f)] * len(f) if f is family else f for f in tree])
        assert mark(question, answers).score == Fraction(9, 10)
        changed += answers["pruned"] != key["pruned"]
        # A bound that no leaf has is not carried on.
        junk = key["windows"] | {"alpha-D": "40", "alpha-E": "40"}
        parts = mark(question, {"windows": junk, "value": "40"}).parts
        assert (parts["windows"].score, parts["value"].score) == (Fraction(1, 3), 0)
    assert changed


def test_minus_infinity_is_not_carried_through_a_table_of_true_costs():
    question = generate("admissibility", 0)
    answers = {"true_costs": dict.fromkeys(question.key["true_costs"], "-inf")}
    assert not any(
        "follows" in note.text for note in mark(question, answers).parts["true_costs"].notes
    )
