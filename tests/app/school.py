"""A course to test with: its people, their browsers and its exams."""

from datetime import timedelta

from faker import Faker

from app.accounts.users import new_login_key
from app.assessments import editing, sitting
from app.attempts import drafts, submitting
from app.attempts.merging import Work
from app.courses.catalog import create_course
from app.models import Course, Member, User, now
from app.quizzes import Quiz, QuizTask

EXAM = Quiz("Midterm", (QuizTask("astar-trace", 13), QuizTask("admissibility", 6)))
fake = Faker()


class School:
    def __init__(self, app, db, name="ai"):
        self.app, self.db = app, db
        self.course = create_course(db, Course(name=name, title="Search"), None)
        self.url = f"/courses/{name}"
        self.instructor = self.add("instructor")

    def add(self, role="student", **details):
        """A member whose place is claimed."""
        user = User(login_key=new_login_key(), username=fake.unique.user_name())
        user.is_instructor = role == "instructor"
        self.db.add(user)
        self.db.flush()
        details = {"name": fake.unique.name(), "email": fake.unique.email()} | details
        member = Member(course_id=self.course.id, user_id=user.id, role=role, **details)
        self.db.add(member)
        self.db.commit()
        return member

    def browser(self, member):
        """A test client that is signed in as the member."""
        client = self.app.test_client()
        with client.session_transaction() as session:
            session["_user_id"] = self.db.get(User, member.user_id).login_key
        return client

    def set_exam(self, quiz=EXAM, published=True, **settings):
        """Unless the settings say otherwise: open now, for two hours, with a limit of one."""
        usual = {"closes_at": now() + timedelta(hours=2), "minutes": 60, "published": published}
        return editing.create(self.db, self.course, quiz, "test", usual | settings)

    def url_of(self, exam):
        return f"{self.url}/assessments/{exam.name}"

    def answer(self, task, answers):
        drafts.save(self.db.connection(), task, lambda _: Work(answers))
        self.db.commit()

    def sit(self, exam, member, right=(1, 2), hand_in=True, number=1):
        """Give the key's answers to the tasks with these numbers, and return the attempt's id."""
        attempt_id = sitting.start(self.db, exam, member, number)
        for task in drafts.open_tasks(self.db, attempt_id):
            if task.number in right:
                self.answer(task, task.question.key)
        if hand_in:
            submitting.hand_in(self.db, attempt_id)
        return attempt_id
