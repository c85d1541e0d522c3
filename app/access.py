"""Who may use which route. A route without a rule is refused to everyone.

A route under a course has `<course>` in its address, and perhaps `<assessment>`. Its view gets
neither: it calls `course()`, `member()` and `assessment()`, and `url_for` fills them in.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from flask import Flask, abort, current_app, g, request, session
from sqlalchemy import bindparam, select
from werkzeug.exceptions import Forbidden
from werkzeug.routing import IntegerConverter

from app.accounts.guests import note_visit
from app.assessments.sitting import BEING_SAT, exam_being_sat
from app.models import Assessment, Attempt, Course, Member, Role, User
from app.web import db, user, visitor

Rule = Literal[
    "anyone",
    "visitor",  # a guest or an account; the view itself finds only what is theirs
    "owner",  # the same, where the view's own query looks for `login_key()`
    "site-instructor",
    "member",
    "student",
    "staff",
    "instructor",
]
ROLES: dict[Rule, tuple[Role, ...]] = {
    "member": ("instructor", "assistant", "student"),
    "student": ("student",),
    "staff": ("instructor", "assistant"),
    "instructor": ("instructor",),
}
View = TypeVar("View", bound=Callable[..., Any])


class SittingAnExam(Forbidden):
    def __init__(self, attempt_id: str) -> None:
        super().__init__()
        self.attempt_id = attempt_id


def allow(rule: Rule) -> Callable[[View], View]:
    def with_rule(view: View) -> View:
        view.access_rule = rule  # type: ignore[attr-defined]
        return view

    return with_rule


def course() -> Course:
    found: Course = g.course
    return found


def member() -> Member:
    """The visitor's own place in the course."""
    found: Member = g.member
    return found


def assessment() -> Assessment:
    found: Assessment = g.assessment
    return found


def student(member_id: int) -> Member:
    """One of this course's students, by the number in an address."""
    found = db().get(Member, member_id)
    is_ours = found and found.course_id == course().id and found.role == "student"
    return found if found and is_ours else abort(404)


def login_key() -> str:
    """What the cookie claims. It may be out of date, and then matches no user."""
    return str(session.get("_user_id") or abort(401))


def author() -> str:
    """Who is making a change, for the course's record."""
    return user().username or ""


_IS_SITTING = select(Attempt.id).where(Attempt.user_id == User.id, BEING_SAT).exists()
_VISITOR = select(User, _IS_SITTING).where(User.login_key == bindparam("key"))


def load_visitor(login_key: str) -> User | None:
    """The same query says if they are in an exam, so that practice pays nothing for the check."""
    who, g.is_sitting = db().execute(_VISITOR, {"key": login_key}).first() or (None, False)
    if who and not who.username:
        note_visit(db(), who)
    return who


def own_exam() -> str | None:
    """The attempt at an exam that the visitor is in the middle of."""
    return exam_being_sat(db(), who.id) if (who := visitor()) and g.get("is_sitting") else None


def refuse_during_an_exam() -> None:
    """For whatever shows a mark, a solution or a hint."""
    if attempt_id := own_exam():
        raise SittingAnExam(attempt_id)


class _Id(IntegerConverter):
    regex = r"[0-9]{1,9}"  # a longer one would overflow in the database


def init_app(app: Flask) -> None:
    app.url_map.converters["id"] = _Id
    app.url_value_preprocessor(_take_names)
    app.url_defaults(_give_names)
    app.before_request(_enforce)
    app.context_processor(lambda: {name: g.get(name) for name in (*_NAMES, "member")})


_NAMES = ("course", "assessment")


def _take_names(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.names = {name: values.pop(name) for name in _NAMES if values and name in values}


def _give_names(endpoint: str, values: dict[str, Any]) -> None:
    for name, value in g.get("names", {}).items():
        if current_app.url_map.is_endpoint_expecting(endpoint, name):
            values.setdefault(name, value)


def _enforce() -> None:
    if request.endpoint in (None, "static"):
        return
    rule = getattr(current_app.view_functions[request.endpoint], "access_rule", None)
    if rule in ROLES:
        _enter_course(ROLES[rule])
    elif rule == "owner":
        login_key()
    elif rule == "visitor":
        user()
    elif rule != "anyone" and not (rule == "site-instructor" and user().is_instructor):
        abort(403)


_NAMED = (Assessment.course_id == Course.id) & (Assessment.name == bindparam("assessment"))
_PLACE = (
    select(Course, Member, Assessment)
    .select_from(Course)
    .join(Member)
    .join(User)
    .outerjoin(Assessment, _NAMED)
    .where(User.login_key == bindparam("key"), Course.name == bindparam("course"), ~Member.dropped)
)


def _enter_course(roles: tuple[Role, ...]) -> None:
    """To an outsider a course looks like one that does not exist, and so does a draft."""
    place = db().execute(_PLACE, {"key": login_key(), "assessment": ""} | g.names).first()
    if not place:
        user()
        abort(404)
    g.course, g.member, found = place
    if member().role not in roles:
        abort(403)
    is_staff = member().role != "student"
    if is_staff:  # of one course, while sitting another's exam
        refuse_during_an_exam()
    if "assessment" in g.names:
        g.assessment = found if found and (found.published or is_staff) else abort(404)
