"""Pages that keep themselves up to date leave their reader in charge."""

from datetime import timedelta

from playwright.sync_api import expect

from app.models import now


def test_the_live_view_keeps_the_focus_and_can_be_paused(page_of, school):
    page, exam, student = page_of(school.instructor), school.set_exam(), school.add()
    page.clock.install()
    page.goto(f"{school.url_of(exam)}/live")
    page.get_by_label("Pause the updates").check()
    school.sit(exam, student, hand_in=False)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(11_000)
    page.get_by_label("Pause the updates").uncheck()
    assert asked == []

    page.get_by_role("link", name=student.name).focus()
    page.clock.run_for(5_000)
    expect(page.locator("#rows")).to_contain_text("Working")
    expect(page.get_by_role("link", name=student.name)).to_be_focused()


def test_the_page_of_an_exam_that_is_not_open_reloads_only_when_it_opens(page_of, school, db):
    page, exam = page_of(school.add()), school.set_exam(opens_at=now() + timedelta(hours=1))
    page.clock.install()
    page.goto(school.url_of(exam))
    loads = []
    page.on("load", lambda page: loads.append(page.url))
    with page.expect_request_finished():
        page.clock.run_for(63_000)
    page.evaluate("() => fetch('/health')")  # by when the page has read the first reply

    exam.opens_at = now()
    db.commit()
    page.clock.run_for(63_000)
    expect(page.get_by_role("button", name="Start the exam")).to_be_visible()
    page.wait_for_load_state()
    assert len(loads) == 1
