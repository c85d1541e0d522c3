"""Who sits an assessment on paper. They cannot start it online, so nobody sits it both ways."""

from collections.abc import Collection

from sqlalchemy import Select, bindparam, delete, select
from sqlalchemy.orm import Session

from app.assessments.extra_time import lock
from app.courses.joining import BEGUN_ONLINE
from app.courses.members import shares_an_identifier
from app.courses.record import record
from app.models import Assessment, Attempt, Member, PaperSeat

MOST_NAMED = 5

_SEAT = select(PaperSeat.member_id).filter_by(
    assessment_id=bindparam("assessment"), member_id=bindparam("member")
)


def is_on_paper(db: Session, assessment: Assessment, member: Member) -> bool:
    """So is one who joined with the course code, and typed the address or number of one who is."""
    whose = {"assessment": assessment.id, "member": member.id}
    if assessment.mode == "paper" or db.connection().scalar(_SEAT, whose) is not None:
        return True
    if not member.self_declared:
        return False
    typed = {"email": member.email, "student_id": member.student_id}
    return db.scalar(_listed_on_paper(assessment).where(shares_an_identifier(typed))) is not None


def _listed_on_paper(assessment: Assessment) -> Select[int]:
    """One who is on the roster, and sits it on paper."""
    seated = select(PaperSeat.member_id).filter_by(assessment_id=assessment.id)
    return seated.join(Member).filter_by(self_declared=False, dropped=False).limit(1)


def on_paper(db: Session, assessment: Assessment) -> set[int]:
    """The ids of those students, without any who are dropped."""
    query = select(Member.id).filter_by(
        course_id=assessment.course_id, role="student", dropped=False
    )
    if assessment.mode != "paper":
        query = query.join(PaperSeat).filter_by(assessment_id=assessment.id)
    return set(db.scalars(query))


def awaited(db: Session, assessment: Assessment, seated: set[int]) -> set[int]:
    """Those on paper who have no marks: they were absent, or their sheet is still on the pile."""
    return seated - _started(db, assessment)


def doubt(db: Session, assessment: Assessment) -> str:
    """A warning, if someone on paper may have sat it online too, under other details."""
    if db.scalar(_listed_on_paper(assessment)) is None:
        return ""
    online = select(Attempt.member_id).where(BEGUN_ONLINE)
    unvouched = select(Member).filter_by(self_declared=True, dropped=False).order_by(Member.id)
    who = db.scalars(unvouched.where(Member.id.in_(online.filter_by(assessment_id=assessment.id))))
    if not (labels := [each.label for each in who]):
        return ""
    return (
        f"Some joined with the course code and sat it online: {_named(labels)}. Under People, drop "
        "any who also sits it on paper, and save the details of the rest to confirm them."
    )


def _started(db: Session, assessment: Assessment) -> set[int | None]:
    started = select(Attempt.member_id).where(Attempt.started_at.is_not(None))
    return set(db.scalars(started.filter_by(assessment_id=assessment.id)))


def move(
    db: Session, assessment: Assessment, who: Collection[Member], to_paper: bool, author: str
) -> str:
    """Put students on paper or back online, and say what came of it. No attempt is touched."""
    labels = {each.id: each.label for each in who}
    lock(db, assessment)
    seats = select(PaperSeat.member_id).filter_by(assessment_id=assessment.id)
    seated = set(db.scalars(seats))
    moved = {key: label for key, label in labels.items() if (key in seated) != to_paper}
    if to_paper:
        db.add_all(PaperSeat(assessment_id=assessment.id, member_id=key) for key in moved)
    else:
        theirs = delete(PaperSeat).where(PaperSeat.member_id.in_(moved))
        db.execute(theirs.filter_by(assessment_id=assessment.id))
    where = "on paper" if to_paper else "online"
    text = f"Now {where}: {_named(moved.values())}." if moved else f"They sit it {where} already."
    started = _started(db, assessment)
    if keeping := [label for key, label in moved.items() if key in started]:
        text += f" An attempt that was begun still counts: {_named(keeping)}."
    if moved:
        record(db, assessment.course_id, author, f"{assessment.title}: {text}")
    db.commit()
    return text


def _named(labels: Collection[str]) -> str:
    return "; ".join(labels) if len(labels) <= MOST_NAMED else f"{len(labels):,} students"
