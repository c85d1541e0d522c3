"""Creating and finding courses."""

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.courses.codes import new_code
from app.courses.names import MAX_NAME, short_name
from app.models import Course, Member, User
from app.refusal import Refusal


def create_course(db: Session, course: Course, instructor: User | None) -> Course:
    course.name = course.name.casefold()
    if not course.name or course.name != short_name(course.name):
        raise Refusal(
            f"A course's short name has up to {MAX_NAME} letters, digits and hyphens, "
            f"as in {short_name(course.name) or 'ai-101'}."
        )
    course.join_code = new_code()
    db.add(course)
    try:
        db.flush()
    except IntegrityError as error:
        db.rollback()
        raise Refusal(f"There is already a course with the short name {course.name}.") from error
    if instructor:
        place = Member(course_id=course.id, user_id=instructor.id, role="instructor")
        place.name = instructor.username
        db.add(place)
    db.commit()
    return course


def find_course(db: Session, name: str) -> Course:
    if course := db.scalar(select(Course).filter_by(name=name.casefold())):
        return course
    raise Refusal(f"There is no course called {name}.")


def courses_of(db: Session, user_id: int) -> list[tuple[Course, Member]]:
    own = select(Course, Member).join(Member).where(Member.user_id == user_id, ~Member.dropped)
    return [(course, place) for course, place in db.execute(own.order_by(Course.id.desc()))]


def courses_taught(db: Session, user_id: int) -> list[Course]:
    return [course for course, place in courses_of(db, user_id) if place.role == "instructor"]
