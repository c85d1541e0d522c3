"""A course's own pages: creating it, its front page, its settings and its record."""

from flask import Blueprint, flash, render_template, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, author, course, member
from app.assessments import editing
from app.assessments.live import turnout
from app.assessments.standing import standings
from app.assessments.variants import profile_of
from app.courses import catalog, members, rules
from app.courses import record as course_record
from app.courses.codes import show_code
from app.courses.forms import CourseForm, NewCourseForm
from app.courses.names import short_name
from app.courses.times import show_time
from app.models import Course, now
from app.web import db, is_local_address, see, user

pages = Blueprint("courses", __name__)
pages.add_app_template_filter(show_code, "code")
pages.add_app_template_filter(lambda moment: show_time(moment, course().zone), "course_time")
pages.add_app_template_global(now)
pages.add_app_template_global(is_local_address)
pages.add_app_template_global(rules.in_words, "rules_in_words")

CHANGES_A_PAGE = 100


@pages.route("/new-course", methods=["GET", "POST"])
@allow("site-instructor")
def new() -> ResponseReturnValue:
    form = NewCourseForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            name = form.name.data or short_name(form.title.data)
            made = catalog.create_course(db(), Course(**form.settings | {"name": name}), user())
            return see(url_for(".show", course=made.name))
    return render_template("courses/new.html", form=form)


@pages.get("/courses/<course>")
@allow("member")
def show() -> str:
    found = editing.assessments_of(db(), course())
    if member().role == "student":
        own = standings([each for each in found if each.published])
        return render_template("courses/for_students.html", standings=own)
    return render_template(
        "courses/for_staff.html",
        assessments=found,
        turnout=turnout(db(), course().id),
        students=members.head_count(db(), course().id),
    )


@pages.route("/courses/<course>/settings", methods=["GET", "POST"])
@allow("instructor")
def settings() -> ResponseReturnValue:
    form = CourseForm(obj=course(), data=course().overrides)
    if form.validate_on_submit():
        with form.showing_refusals():
            editing.change_course(db(), course(), form.settings, author())
            flash("The settings are saved.")
            return see(url_for(".settings"))
    return render_template(
        "courses/settings.html", form=form, in_force=rules.in_force(profile_of(course()))
    )


@pages.get("/courses/<course>/changes", defaults={"page": 1})
@pages.get("/courses/<course>/changes/<int(min=1, max=100000):page>")
@allow("staff")
def record(page: int) -> str:
    found = course_record.changes(
        db(), course().id, CHANGES_A_PAGE + 1, (page - 1) * CHANGES_A_PAGE
    )
    return render_template(
        "courses/record.html",
        changes=found[:CHANGES_A_PAGE],
        page=page,
        has_older=len(found) > CHANGES_A_PAGE,
    )
