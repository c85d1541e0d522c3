"""What all tables share: exact numbers, times in UTC, and named constraints."""

from datetime import UTC, datetime
from fractions import Fraction
from functools import lru_cache

from sqlalchemy import DateTime, Dialect, ForeignKey, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase

# A gradebook reads the same few hundred scores many thousands of times.
_fraction = lru_cache(maxsize=4096)(Fraction)


def now() -> datetime:
    return datetime.now(UTC)


def part_of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


class Exact(TypeDecorator[Fraction]):
    """A fraction as text ("13/3"), so that no database rounds it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Fraction | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Fraction | None:
        return None if value is None else _fraction(value)


class Moment(TypeDecorator[datetime]):
    """A time in UTC, stored without its zone because SQLite has none."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        # Several times faster than `replace`, and a large class has many thousands.
        return value and datetime.combine(value, value.time(), UTC)


class Base(DeclarativeBase):
    # A migration can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
