from sqlalchemy import select

from app.accounts.guests import expire_guests
from app.models import Attempt, Marking, Task, User
from tests.app.pages import visit


def test_a_download_has_ones_own_answers_and_only_released_scores(school, short_quiz):
    student, exam = school.add(), school.set_exam()
    client = school.browser(student)
    school.sit(exam, student), school.sit(exam, classmate := school.add())
    visit(client, "/").press("Start the quiz").press("Review", {"part-cost": "77"}).press("Hand in")
    response = client.get("/account/data")
    practice, sat = (attempt["tasks"][0] for attempt in response.json["attempts"])
    assert (practice["answers"], practice["points"]) == ({"cost": "77"}, "0")
    assert (set(sat["answers"]), sat["points"]) == ({"trace", "path", "cost"}, None)
    assert response.json["courses"][0]["email"] == student.email
    assert classmate.email not in response.text


def test_deleting_practice_keeps_exams_and_other_peoples_work(school, task, db):
    student = school.add()
    client = school.browser(student)
    exam_attempt = school.sit(school.set_exam(), student)
    visit(client, "/").press("Start the quiz").press("Review").press("Hand in")
    visit(client, "/account").press("Delete my practice history")
    assert set(db.scalars(select(Attempt.id))) == {exam_attempt, task.path.split("/")[2]}
    assert len(db.scalars(select(Marking)).all()) == 2


def test_a_guest_is_told_and_expires_only_when_idle(task, school, db, wait):
    result = task.press("Review").press("Hand in")
    assert "deleted after 90 days without a visit" in result.text
    for _ in range(2):
        wait(days=89)
        expire_guests(db)
        assert "Your result" in result.reload().text
    wait(days=92)
    expire_guests(db)
    assert not db.scalars(select(Task)).all()
    assert [user.id for user in db.scalars(select(User))] == [school.instructor.user_id]
    assert visit(task.client, "/").press("Start the quiz").status == 200
