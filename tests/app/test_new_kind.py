"""The guide's own example, as one more file among the kinds, reaches every part of the product."""

import re
import sys
from pathlib import Path

import pytest

from app.attempts.drafts import open_tasks
from app.practice import series, syllabus
from app.rendering.forms import inputs_for
from generators import catalog, kinds
from tests.app.pages import visit
from tests.app.printing.paper import text

GUIDE = Path(__file__).parents[2] / "docs" / "architecture.md"
PROMPT = "cost in all?"


def forget_the_kinds():
    for module in (catalog, syllabus, series):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


@pytest.fixture(autouse=True)
def _edge_costs(tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    (folder := tmp_path / "kinds").mkdir()
    (folder / "edge_costs.py").write_text(code, encoding="utf-8")
    kinds.__path__.append(str(folder))
    forget_the_kinds()
    yield
    kinds.__path__.pop()
    sys.modules.pop("generators.kinds.edge_costs", None)
    forget_the_kinds()


def test_it_is_practised_and_marked(client, question_of):
    task = visit(client, "/practice").press("Edge costs")
    figure = question_of(task).statement[0]
    total = sum(int(edge.cost) for edge in figure.edges if edge.start == "S")
    typed = inputs_for(question_of(task).view(), {"total": str(total)})
    assert "10 / 10" in task.press("Check this task", typed).text
    assert "Edge costs" in visit(client, "/progress").text


def test_it_is_set_in_an_exam_and_printed(school, db, frontier):
    exam, student = school.set_exam(), school.add()
    editor = visit(school.browser(school.instructor), f"{school.url_of(exam)}/tasks")
    editor.press("Add this task", {"added": "edge-costs"}).press("Save the tasks")
    db.expire_all()
    attempt_id = school.sit(exam, student, right=(), hand_in=False)
    assert open_tasks(db, attempt_id)[-1].question.kind == "edge-costs"
    assert PROMPT in visit(school.browser(student), f"/attempts/{attempt_id}/tasks/3").text

    assert frontier(f"print {exam.name} --course ai -o out").exit_code == 0
    assert PROMPT in text(Path("out/sheets.pdf"))


def test_it_is_audited(frontier):
    result = frontier("audit edge-costs --count 6")
    assert result.exit_code == 0
    assert "edge-costs" in result.stdout
