"""The tutor, through pages without JavaScript."""

from app.rendering.forms import inputs_for


def with_a_wrong_value(question, rows):
    """The first rows of the key, with 77 as the last value in the last of them."""
    *right, last = question.key["trace"][:rows]
    wrong = last | {"frontier": last["frontier"].rpartition(" ")[0] + " 77"}
    return inputs_for(question.view(), {"trace": [*right, wrong]})


def test_nothing_is_checked_until_the_tutor_is_on(task, question_of):
    receipt = task.autosave(with_a_wrong_value(question_of(task), 1) | {"ask": "trace.1.answer"})
    assert receipt.json["fragments"] == {}


def test_a_row_is_checked_once_the_next_is_begun(task, question_of):
    page = task.press("Turn on the tutor", with_a_wrong_value(question_of(task), 2))
    assert "Step 1 is right" in page.text
    assert "Hint" not in page.text
    page = page.press("Save", {"part-trace-2-take": "S"})
    assert "Hint: Work out the f of" in page.text


def test_the_answer_is_sent_only_when_asked_for(task, question_of):
    page = task.press("Turn on the tutor", with_a_wrong_value(question_of(task), 1))
    page = page.press("Check my frontier")
    assert "Hint:" in page.text
    assert "not 77" not in page.html
    assert "not 77" in page.press("Show the answer").text


def test_a_wrong_entry_is_pointed_out_at_once(task):
    assert "Hint:" in task.press("Turn on the tutor", {"part-trace-0-take": "G"}).text


def test_the_result_says_that_the_tutor_was_used(task):
    page = task.press("Turn on the tutor").press("Turn off the tutor")
    assert "with the tutor" in page.press("Check this task").press("Check anyway").text
