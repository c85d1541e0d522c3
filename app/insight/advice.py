"""What the figures mean, in words. The limits are rules of thumb from classical test theory."""

from fractions import Fraction

from app.insight.summary import Summary, TaskFigures

FEWEST_TO_JUDGE = 20  # students; with fewer, a correlation is mostly chance
WEAK = 0.15
HARD, EASY, OFTEN_BLANK = Fraction(40, 100), Fraction(95, 100), Fraction(20, 100)


def concerns(summary: Summary) -> dict[int, list[str]]:
    """Why a task needs a look, by its number. One that is dropped or credited has had its look."""
    if len(summary.totals) < FEWEST_TO_JUDGE:
        return {}
    found = {
        task.column.number: _concerns(task) for task in summary.tasks if not task.column.ruling
    }
    return {number: reasons for number, reasons in found.items() if reasons}


def _concerns(task: TaskFigures) -> list[str]:
    is_easy = task.mean > EASY
    # Where nearly everyone is right, a low correlation says nothing more.
    discrimination = 1 if is_easy or task.discrimination is None else task.discrimination
    reasons = {
        "Stronger students did worse on it than weaker ones: check its wording and marking.": (
            discrimination <= -WEAK
        ),
        "It hardly tells stronger students from weaker ones.": abs(discrimination) < WEAK,
        "The class earned few of its points, so it may be worth teaching again.": task.mean < HARD,
        "Nearly everyone got it right, so it says little about who knows more.": is_easy,
        "Many left it blank, perhaps for lack of time.": task.blank >= OFTEN_BLANK,
    }
    return [reason for reason, holds in reasons.items() if holds]


def reliability(alpha: Fraction) -> str:
    if alpha >= Fraction(8, 10):
        return "Good: another set of tasks like these would rank the class much the same."
    if alpha >= Fraction(7, 10):
        return "Adequate for a class test, though close totals could well change places."
    return "Low: give these totals little weight alone. More tasks usually raise it."
