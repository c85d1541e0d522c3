"""The pages on which staff manage a course's people and their codes."""

from io import BytesIO

from flask import Blueprint, abort, flash, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, author, course, member, student
from app.assessments.editing import assessments_of
from app.courses import members
from app.courses.codes import show_code
from app.courses.forms import StaffForm, StudentForm
from app.courses.joining import resettable_account
from app.exports.files import as_csv
from app.marks.gradebook import gradebook
from app.models import Member, User
from app.web import db, see

pages = Blueprint("people", __name__, url_prefix="/courses/<course>/people")


@pages.get("")
@allow("staff")
def index() -> str:
    students = members.students(db(), course().id, dropped_too=True)
    return render_template("people/index.html", students=students, twice=members.doubles(students))


@pages.post("/course-code")
@allow("instructor")
def course_code() -> ResponseReturnValue:
    members.set_course_code(db(), course(), request.form["wish"] == "new", author())
    return see(url_for(".index"))


def _unclaimed() -> list[Member]:
    return [each for each in members.students(db(), course().id) if each.code and not each.user_id]


@pages.get("/codes")
@allow("staff")
def codes() -> str:
    return render_template("people/codes.html", students=_unclaimed())


@pages.get("/codes.csv")
@allow("staff")
def codes_file() -> ResponseReturnValue:
    rows = [["Name", "Email", "Student ID", "Username", "Section", "Code", "Link"]]
    for each in _unclaimed():
        code = show_code(each.code or "")
        details = (each.name, each.email, each.student_id, each.login, each.section)
        link = url_for("joining.use", code=code, _external=True)
        rows.append([*(cell or "" for cell in details), code, link])
    saved = BytesIO(as_csv(rows, bom=True))
    return send_file(saved, "text/csv", True, f"{course().name}-codes.csv")


@pages.route("/new", methods=["GET", "POST"])
@allow("instructor")
def add() -> ResponseReturnValue:
    form = StudentForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            added = members.save_student(db(), Member(course_id=course().id), form.typed, author())
            return see(url_for(".show", member_id=added.id))
    return render_template("people/add.html", form=form)


@pages.get("/<id:member_id>")
@allow("staff")
def show(member_id: int) -> str:
    return _student_page(student(member_id), StudentForm(obj=student(member_id)))


@pages.post("/<id:member_id>")
@allow("instructor")
def edit(member_id: int) -> ResponseReturnValue:
    place, form = student(member_id), StudentForm()
    if form.validate():
        with form.showing_refusals():
            members.save_student(db(), place, form.typed, author())
            flash("The details are saved.")
            return see(url_for(".show", member_id=member_id))
    return _student_page(place, form)


def _student_page(place: Member, form: StudentForm) -> str:
    published = [each for each in assessments_of(db(), course()) if each.published]
    return render_template(
        "people/student.html",
        student=place,
        form=form,
        account=db().get(User, place.user_id) if place.user_id else None,
        resets_password=resettable_account(db(), place) is not None,
        books=[gradebook(db(), each, [place]) for each in published],
    )


@pages.post("/<id:member_id>/code")
@allow("staff")
def issue_code(member_id: int) -> ResponseReturnValue:
    members.issue_code(db(), student(member_id), author())
    return see(url_for(".show", member_id=member_id))


@pages.post("/<id:member_id>/drop")
@allow("instructor")
def drop(member_id: int) -> ResponseReturnValue:
    members.set_dropped(db(), student(member_id), request.form["wish"] == "drop", author())
    return see(url_for(".show", member_id=member_id))


@pages.route("/staff", methods=["GET", "POST"])
@allow("instructor")
def staff() -> ResponseReturnValue:
    form = StaffForm()
    if form.validate_on_submit():
        members.invite_staff(db(), course().id, form.name.data, form.role.data, author())
        return see(url_for(".staff"))
    return render_template("people/staff.html", staff=members.staff(db(), course().id), form=form)


@pages.post("/staff/<id:member_id>/remove")
@allow("instructor")
def remove_staff(member_id: int) -> ResponseReturnValue:
    colleagues = {each.id: each for each in members.staff(db(), course().id)}
    members.set_dropped(db(), colleagues.get(member_id) or abort(404), True, author())
    return see(url_for("home.index" if member().dropped else ".staff"))
