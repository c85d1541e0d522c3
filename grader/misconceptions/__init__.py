"""Each misconception's code, with its name and two sentences that teach."""

from typing import NamedTuple

from grader.misconceptions import estimates, games, informed, uninformed


class Misconception(NamedTuple):
    name: str
    lesson: str


MISCONCEPTIONS = {
    code: Misconception(*words)
    for area in (uninformed, informed, estimates, games)
    for code, words in area.LESSONS.items()
}
