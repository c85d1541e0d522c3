"""Rate limits. The counts are in the database, so all workers and servers share them."""

import hashlib
import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, select, text
from sqlalchemy.orm import Session

from app.models import Counter, now
from app.models.base import Moment

_SPEND = text(
    "INSERT INTO counters (key, used, expires_at) VALUES (:key, :amount, :end) "
    "ON CONFLICT (key) DO UPDATE SET "
    "used = :amount + CASE WHEN counters.expires_at > :now THEN counters.used ELSE 0 END, "
    "expires_at = CASE WHEN counters.expires_at > :now THEN counters.expires_at ELSE :end END "
    "RETURNING used"
).bindparams(bindparam("now", type_=Moment), bindparam("end", type_=Moment))


class TooMany(Exception):
    def __init__(self, advice: str, until: datetime) -> None:
        self.seconds = int((until - now()).total_seconds()) + 1
        super().__init__(f"Try again in {self.seconds // 60 + 1} min. {advice}")


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    minutes: int  # counted from the first use
    advice: str

    def of(self, *whose: object) -> "Budget":
        # Hashed, since people type passwords where their username should be.
        return Budget(self, hashlib.sha256(repr((self.name, whose)).encode()).hexdigest())


@dataclass(frozen=True)
class Budget:
    limit: Limit
    key: str


def check(db: Session, budgets: list[Budget]) -> None:
    """Only a read, so neither a right guess nor a flood of refused ones takes the write lock."""
    limits = {budget.key: budget.limit for budget in budgets}
    running = select(Counter.key, Counter.used, Counter.expires_at).where(Counter.key.in_(limits))
    for key, used, expires_at in db.execute(running.where(Counter.expires_at > now())).all():
        if used >= limits[key].most:
            raise TooMany(limits[key].advice, expires_at)


def spend(db: Session, budgets: list[Budget], amount: int = 1) -> None:
    for budget in budgets:
        end = now() + timedelta(minutes=budget.limit.minutes)
        values = {"key": budget.key, "amount": amount, "now": now(), "end": end}
        if db.scalars(_SPEND, values).one() >= budget.limit.most:
            logging.getLogger("app").warning("A limit was reached: %s", budget.limit.name)
    db.commit()


def forget_expired(db: Session) -> None:
    db.execute(delete(Counter).where(Counter.expires_at < now()))
    db.commit()
