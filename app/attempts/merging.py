"""How an edit from one page joins the stored work, so that no answer is lost.

A page sends its answer to each part, with a fingerprint of the stored answer that it last saw.
That tells who changed what. If both did, the stored answer stays and the page's is set aside
until the student chooses. A page with JavaScript also names itself and numbers its requests, so
that it never conflicts with itself and a request that arrives late changes nothing.
"""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import TypeVar

from grader.fields import Answer

# Far more than anyone has open, yet a bound on the size of a draft.
MAX_PAGES = 10

T = TypeVar("T")
_canonical = json.JSONEncoder(sort_keys=True).encode


@dataclass(frozen=True)
class Work:
    """Each mapping but `sequences` is by part. An absent answer, or None, is blank."""

    answers: dict[str, Answer] = field(default_factory=dict)
    authors: dict[str, str] = field(default_factory=dict)  # the page that wrote the answer
    set_aside: dict[str, dict[str, Answer | None]] = field(default_factory=dict)  # then by version
    sequences: dict[str, int] = field(default_factory=dict)  # each page's newest request


@dataclass(frozen=True)
class Edit:
    answers: dict[str, Answer | None]
    seen: dict[str, str]
    page: str = ""
    sequence: int = 0

    def has_changed(self, part: str) -> bool:
        """Whether it was edited on the page since that last agreed with the store."""
        return fingerprint(self.answers[part]) != self.seen[part]

    def differing(self, work: Work) -> list[str]:
        return [part for part, answer in self.answers.items() if answer != work.answers.get(part)]


def fingerprint(answer: Answer | None) -> str:
    return hashlib.sha256(_canonical(answer).encode()).hexdigest()[:16]


def merge(work: Work, edit: Edit) -> Work:
    if edit.page:
        if edit.sequence <= work.sequences.get(edit.page, -1):
            return work
        work = replace(work, sequences=_with_newest(work.sequences, edit.page, edit.sequence))
    for part, mine in edit.answers.items():
        stored = work.answers.get(part)
        if mine == stored and part not in work.set_aside:
            continue
        # Whatever this page set aside before, it has something newer to say.
        aside = {v: a for v, a in work.set_aside.get(part, {}).items() if v != edit.page}
        is_own = bool(edit.page) and work.authors.get(part) == edit.page
        if mine != stored and (is_own or fingerprint(stored) == edit.seen[part]):
            work = _with_answer(work, part, mine, edit.page)
        elif mine != stored and edit.has_changed(part):
            aside = _with_newest(aside, edit.page or fingerprint(mine), mine)
        work = _with_aside(work, part, aside)
    return work


def choose(work: Work, part: str, version: str) -> Work:
    """Settle a conflict for the version that was set aside or, given none, for the stored one."""
    aside = work.set_aside.get(part, {})
    if version and version not in aside:
        return work
    if version:
        work = _with_answer(work, part, aside[version], author="")
    return _with_aside(work, part, {})


def _with_answer(work: Work, part: str, answer: Answer | None, author: str) -> Work:
    answers = {p: a for p, a in {**work.answers, part: answer}.items() if a is not None}
    return replace(work, answers=answers, authors=work.authors | {part: author})


def _with_aside(work: Work, part: str, aside: dict[str, Answer | None]) -> Work:
    rivals = {version: a for version, a in aside.items() if a != work.answers.get(part)}
    return replace(
        work, set_aside={p: each for p, each in {**work.set_aside, part: rivals}.items() if each}
    )


def _with_newest(items: dict[str, T], key: str, value: T) -> dict[str, T]:
    older = [(other, item) for other, item in items.items() if other != key]
    return dict([*older, (key, value)][-MAX_PAGES:])
