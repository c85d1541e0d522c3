from fractions import Fraction
from xml.etree import ElementTree

import pytest

from app.rendering.feedback import report
from app.rendering.svg import svg
from app.rendering.text import prose, unbroken
from generators.catalog import generate, kind_names
from grader.fields import TraceField
from grader.figures.graph import DrawnEdge, DrawnNode, GraphFigure
from grader.marking import mark


def test_a_figure_is_well_formed_and_its_names_stay_text():
    nodes = (DrawnNode("<S", (30, 30), "start"), DrawnNode('G"', (130, 30), "goal"))
    figure = GraphFigure(160, 60, nodes, (DrawnEdge("<S", 'G"', "4", (80, 30)),))
    root = ElementTree.fromstring(svg(figure.draw()))
    assert [label.text for label in root.iter("text")] == ["4", "<S", 'G"']
    assert {shape.get("data-ref") for shape in root} == {"<S", 'G"', '<S-G"'}
    assert (
        root.find("g/rect").attrib.items() >= {"class": "start", "x": "10.0", "y": "10.0"}.items()
    )


def test_the_typing_example_names_no_node_of_the_question():
    trace = TraceField(("S", "X", "Y", "A"), "S", "f")
    assert not set("".join(trace.example)) & set(trace.names)


def test_entries_stay_text():
    assert unbroken("<b> 1, S-A 2").striptags() == "<b> 1, S-A 2"


@pytest.mark.parametrize("kind", kind_names())
def test_a_report_shows_every_lost_point_once(kind):
    question = generate(kind, 1)
    for answers in [{}, *(question.key | trap.answers for trap in question.traps)]:
        for part in report(question, answers, mark(question, answers), Fraction(7)).parts:
            notes = [*part.notes, *(note for line in part.lines for note in line.notes)]
            assert part.earned + sum(note.lost * part.possible for note in notes) == part.possible


def test_paths_and_true_costs_stay_on_one_line():
    html = prose("<b>Best-first</b> takes S-A-G1, and h*(A) = 3.")
    root = ElementTree.fromstring(f"<p>{html}</p>")
    assert [span.text for span in root] == ["S-A-G1", "h*(A)"]
    assert "".join(root.itertext()) == "<b>Best-first</b> takes S-A-G1, and h*(A) = 3."


def test_a_key_that_is_one_of_many_right_answers_says_so():
    question = generate("greedy-trace", 1)
    *keyed, cheaper_path = report(question, {}, mark(question, {}), Fraction(6)).parts
    assert {part.key_label for part in keyed} == {"Key"}
    assert cheaper_path.key_label == "A right answer"
