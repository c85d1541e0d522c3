"""How an account gets a place in a course: by the course's code, or by a personal one."""

from collections.abc import Mapping

from sqlalchemy import delete, func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.accounts.users import change_password
from app.courses.codes import read_code
from app.courses.members import MAX_STUDENTS, holder_of
from app.courses.record import record
from app.models import (
    Allowance,
    Assessment,
    Attempt,
    Course,
    Member,
    PaperSeat,
    Script,
    Sheet,
    User,
)
from app.refusal import Refusal

BEGUN_ONLINE = Attempt.started_at.is_not(None) & (Attempt.mode != "paper")


def look_up(db: Session, typed: str) -> tuple[Course, Member | None]:
    """The course that a code is for, and the place if it is a personal code."""
    code = read_code(typed)
    personal = select(Course, Member).join(Member).where(Member.code == code, ~Member.dropped)
    if found := db.execute(personal).first():
        return found[0], found[1]
    if course := db.scalar(select(Course).filter_by(join_code=code)):
        return course, None
    raise Refusal("That code is not known. It may be mistyped, used already, or replaced.")


def place_of(db: Session, user: User, course_id: int) -> Member | None:
    return db.scalar(select(Member).filter_by(user_id=user.id, course_id=course_id))


def join(db: Session, course: Course, user: User, details: Mapping[str, str | None]) -> None:
    """A place of their own. Whatever they type, it is never one that is on the roster."""
    place = Member(course_id=course.id, user_id=user.id, self_declared=True, **details)
    if holder_of(db, place, details):
        raise Refusal(
            "That address or number is already on this course's roster. "
            "Ask the staff for your personal code, and join with that."
        )
    if db.scalars(select(func.count()).where(Member.course_id == course.id)).one() >= MAX_STUDENTS:
        raise Refusal(f"This course is full: it has {MAX_STUDENTS:,} people.")
    db.add(place)
    try:
        db.commit()
    except IntegrityError:  # they have a place already
        db.rollback()


def claim(db: Session, place: Member, user: User) -> None:
    """Give the place and its work to this account, and to no other."""
    own = place_of(db, user, place.course_id)
    own = None if own is place else own
    merges = own is not None and _can_merge(db, own, place)
    if own and not merges and not own.dropped:
        raise Refusal(
            f"This account already has another place in the course, as {own.label}. "
            "Ask the staff to drop that one, or use another account."
        )
    if own and merges and (title := _sat_online_instead(db, own, place)):
        if not own.dropped:
            raise Refusal(
                f"You are down to sit {title} on paper, but began it online as {own.label}. "
                "Ask the staff which counts, and then enter this code again."
            )
        merges = False
    _use_code(db, place)
    text = f"Claimed the place of {place.label}."
    if own and merges:
        text += f" Attempts brought along from joining as {own.label}: {_merge(db, own, place)}."
    elif own:
        own.user_id = None
        db.flush()
    place.user_id = user.id
    started = (Attempt.member_id == place.id) & Attempt.started_at.is_not(None)
    db.execute(update(Attempt).where(started).values(user_id=user.id))
    record(db, place.course_id, user.username or "", text)
    db.commit()


def resettable_account(db: Session, place: Member) -> User | None:
    """The place's account, if it holds nothing that this course's staff may not see."""
    user = db.get(User, place.user_id) if place.user_id and place.role == "student" else None
    if user is None or user.is_instructor:
        return None
    elsewhere = select(Member.id).where(Member.user_id == user.id, Member.id != place.id)
    return None if db.scalar(elsewhere) else user


def reset_password(db: Session, place: Member, user: User, password: str) -> None:
    _use_code(db, place)
    record(db, place.course_id, user.username or "", f"Used the reset code of {place.label}.")
    change_password(db, user, password)


def _use_code(db: Session, place: Member) -> None:
    unused = (Member.id == place.id) & (Member.code == place.code)
    if not db.connection().execute(update(Member).where(unused).values(code=None)).rowcount:
        db.rollback()
        raise Refusal("That code has just been used.")
    db.expire(place, ["code"])


def _can_merge(db: Session, own: Member, place: Member) -> bool:
    """Whether `own` is this student's stand-in for the place, with no assessment sat in both."""
    if not own.self_declared or place.role != "student":
        return False
    sat = select(Attempt.assessment_id).where(Attempt.started_at.is_not(None))
    mine, theirs = (set(db.scalars(sat.where(Attempt.member_id == m.id))) for m in (own, place))
    return mine.isdisjoint(theirs)


def _sat_online_instead(db: Session, own: Member, place: Member) -> str | None:
    """An assessment in which merging would let an online score compete with the place's sheet."""
    seats = select(Assessment.title).join(PaperSeat).filter_by(member_id=place.id)
    attempts = seats.join(Attempt, Attempt.assessment_id == Assessment.id)
    return db.scalar(attempts.where(Attempt.member_id == own.id, BEGUN_ONLINE))


def _merge(db: Session, own: Member, place: Member) -> int:
    both = Attempt.member_id.in_([own.id, place.id])
    db.execute(delete(Attempt).where(both, Attempt.started_at.is_(None)))
    move = update(Attempt).filter_by(member_id=own.id).values(member_id=place.id)
    moved = db.connection().execute(move).rowcount
    for terms in (Allowance, PaperSeat):
        granted = list(db.scalars(select(terms.assessment_id).filter_by(member_id=place.id)))
        movable = (terms.member_id == own.id) & terms.assessment_id.not_in(granted)
        db.execute(update(terms).where(movable).values(member_id=place.id))
    for table in (Sheet, Script):
        db.execute(update(table).filter_by(member_id=own.id).values(member_id=place.id))
    place.name = place.name or own.name
    db.delete(own)
    db.flush()
    return moved
