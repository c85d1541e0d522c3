from fractions import Fraction

import pytest

from app.attempts import drafts, submitting
from app.attempts.marked import marked_task
from app.courses.members import set_dropped
from app.marks.changing import override, rule
from tests.app.pages import visit

CODE, NAME = "ignores-g", "Leaving out g"


@pytest.fixture
def exam(school):
    exam = school.set_exam(attempts=2)
    exam.seed = "fixed"
    school.db.commit()
    return exam


@pytest.fixture
def look(school, exam):
    browser = school.browser(school.instructor)
    return lambda path="": visit(browser, f"{school.url_of(exam)}/insight{path}")


def sit_mistaken(school, exam, student, **typed):
    attempt_id = school.sit(exam, student, right=(2,), hand_in=False)
    task = drafts.open_tasks(school.db, attempt_id)[0]
    trap = next(trap for trap in task.question.traps if trap.code == CODE)
    school.answer(task, task.question.key | trap.answers | typed)
    submitting.hand_in(school.db, attempt_id)
    return attempt_id


def test_nothing_shows_until_someone_hands_in(school, exam, look):
    assert "Nothing to show yet" in look().text
    school.sit(exam, school.add(), hand_in=False)
    assert "Nothing to show yet" in look().text


@pytest.mark.parametrize(("size", "deviation"), [(1, "–"), (3, "0.00")])
def test_a_class_without_variance_has_no_reliability(school, exam, look, size, deviation):
    for _ in range(size):
        school.sit(exam, school.add())
    text = look().text
    assert f"Mean19 Median19 Lowest19 Highest19 Standard deviation{deviation}" in text
    assert "alpha)–" in text
    assert "recognised no known wrong method" in text


def test_only_the_counted_attempts_of_enrolled_students_are_included(school, exam, look):
    twice, once, gone, _absent = (school.add() for _ in range(4))
    sit_mistaken(school, exam, twice)
    school.sit(exam, twice, number=2)
    school.sit(exam, once, right=(2,))
    sit_mistaken(school, exam, gone)
    set_dropped(school.db, gone, True, "test")
    text = look().text
    assert "2 of 3 students handed in, and only the best attempt of each counts" in text
    assert "Mean12.5 " in text
    assert NAME not in text
    assert look(f"/{CODE}").status == 404


@pytest.mark.parametrize(("ruling", "mean", "out_of"), [("dropped", 3, 6), ("credited", 16, 19)])
def test_a_ruling_is_counted_in(school, exam, look, ruling, mean, out_of):
    school.sit(exam, school.add())
    school.sit(exam, school.add(), right=())
    assert "alpha)0.86" in look().text  # 2 × (1 − (13² + 6²) / 19²) is 0.864
    rule(school.db, exam, 1, ruling, "test", "Unclear")
    text = look().text
    for words in (f"Mean{mean} ", f"out of {out_of} points", ruling, "alpha)–"):
        assert words in text


def test_an_example_is_a_real_answer_with_nothing_of_its_writer(school, exam, look):
    student = school.add(student_id="00471123", login="wobble")
    attempt_id = sit_mistaken(school, exam, student)
    task = marked_task(school.db, attempt_id, 1)
    override(school.db, exam, task, Fraction(13), "the-marker", "See me about your illness")
    assert "The solutions are not released yet" in look().text
    page = look().follow(NAME)
    assert task.mark.parts["trace"].notes[0].text in page.text
    assert "seen in 1 of 1 student" in page.text
    private = (
        student.name,
        student.email,
        "00471123",
        "wobble",
        attempt_id,
        "illness",
        "the-marker",
    )
    assert [text for text in private if text in page.html + page.path] == []


def test_examples_go_round_and_pass_over_free_text(school, exam, look):
    sit_mistaken(school, exam, school.add(), cost="Sorry, this is Ada")
    assert "There is no example to show" in look(f"/{CODE}").text
    for _ in range(2):
        sit_mistaken(school, exam, school.add())
    pages = [look(f"/{CODE}?example=nonsense")]
    for _ in range(3):
        pages.append(pages[-1].follow("Another example"))
    assert len({page.text for page in pages}) == 2
    assert not any("Ada" in page.text for page in pages)


@pytest.mark.parametrize(("role", "status"), [("assistant", 200), ("student", 403)])
def test_it_is_for_staff(school, exam, role, status):
    sit_mistaken(school, exam, school.add())
    browser = school.browser(school.add(role))
    for path in ("insight", f"insight/{CODE}"):
        assert browser.get(f"{school.url_of(exam)}/{path}").status_code == status
