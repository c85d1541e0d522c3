"""A table with more rows than are shown at first."""

from playwright.sync_api import expect

from app.accounts.users import create_account
from app.courses.catalog import create_course
from app.models import Course, Member
from benchmarks.hall.setting import PASSWORD, database


def test_a_long_table_is_cut_short_but_searched_sorted_and_printed_whole(page, server):
    with database(server.data) as db:
        instructor = create_account(db, "long-tables", PASSWORD, None)
        course = create_course(db, Course(name="long-tables", title="Long"), instructor)
        db.add_all(Member(course_id=course.id, name=f"Student {n:03}") for n in range(300))
        db.commit()
    page.goto("/sign-in?next=/courses/long-tables/people")
    page.get_by_label("Username").fill("long-tables")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    rows, rest = page.locator("tbody tr:visible"), page.locator("button", has_text="Show all 300")
    expect(rest).to_be_visible()
    expect(rows).to_have_count(100)
    page.emulate_media(media="print")
    expect(rows).to_have_count(300)
    page.emulate_media(media="screen")

    page.get_by_label("Search this table").fill("299")
    expect(rows).to_contain_text(["Student 299"])
    expect(page.locator("button", has_text="Show all")).to_be_hidden()
    page.get_by_label("Search this table").fill("")
    page.locator("th button").first.dblclick()
    expect(rows.first).to_contain_text("Student 299")
    rest.click()
    expect(rows).to_have_count(300)
    expect(rows.nth(100)).to_be_focused()
