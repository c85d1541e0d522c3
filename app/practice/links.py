"""The seeds of practice questions, and the links that make such a question again.

A link can only name a seed of the form `shared:<16 hex digits>/<number or "graph">`. Assessments,
previews and printed sheets never use one, so no link, however crafted, gives a question of theirs.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self, get_args

from generators.catalog import generate, kind_names
from grader.question import Level, Question
from grader.solver.jobs.options import read_profile, read_rules
from grader.solver.jobs.values import InputError
from grader.solver.rules import COURSE_RULES, Profile

_SEED = re.compile(r"shared:([0-9a-f]{16})/([0-9]{1,3}|graph)")


class Link(NamedTuple):
    kind: str
    level: Level
    seed: str
    profile_name: str
    overrides: tuple[tuple[str, Any], ...]

    @classmethod
    def to(cls, question: Question, profile: Profile) -> Self | None:
        """None unless the link would give just this question, as an older release's may not."""
        overrides = tuple(sorted(profile.overrides.items()))
        link = cls(question.kind, question.level, question.seed, profile.name, overrides)
        return link if _SEED.fullmatch(link.seed) and link.question == question else None

    @classmethod
    def read(cls, kind: str, level: Any, key: str, query: Mapping[str, str]) -> Self | None:
        seed = f"shared:{key.replace('-', '/')}"
        if kind not in kind_names() or level not in get_args(Level) or not _SEED.fullmatch(seed):
            return None
        try:
            # Only what a course can set: a crafted width or weight could make endless work.
            overrides = read_rules((rule, query[rule]) for rule in COURSE_RULES if rule in query)
            name = read_profile(query.get("rules", Profile.name))
        except InputError:
            return None
        return cls(kind, level, seed, name, tuple(sorted(overrides.items())))

    @property
    def address(self) -> dict[str, Any]:
        """The values for `url_for`, which `read` reads."""
        key = self.seed.removeprefix("shared:").replace("/", "-")
        rules = {"rules": self.profile_name} if self.profile_name != Profile.name else {}
        return {"kind": self.kind, "level": self.level, "key": key, **rules, **dict(self.overrides)}

    @property
    def profile(self) -> Profile:
        return Profile(self.profile_name, dict(self.overrides))

    @property
    def question(self) -> Question:
        return _question(self)


# A link that is given to a class is opened many times.
@lru_cache(maxsize=128)
def _question(link: Link) -> Question:
    return generate(link.kind, link.seed, link.level, link.profile)
