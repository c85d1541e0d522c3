"""The demo's invented people, and their accounts."""

import secrets
from collections.abc import Iterator
from datetime import datetime
from random import Random

from faker import Faker
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.accounts.users import change_password, new_login_key
from app.courses.names import short_name, unused_name
from app.models import Member, User

LOCALES = ("en_US", "en_GB", "en_IN", "es_MX", "de_DE", "fr_FR", "pt_BR")


def invent(count: int, seed: str) -> Iterator[Member]:
    """Places in no course yet, with identifiers that differ."""
    rng, fake, logins = Random(seed), Faker(LOCALES), set[str]()
    fake.seed_instance(seed)
    for number in rng.sample(range(10**7), count):
        local = fake[rng.choice(LOCALES)]
        first, last = local.first_name(), local.last_name()
        login = unused_name(short_name(first[0] + last).replace("-", ""), logins, "student")
        logins.add(login)
        yield Member(
            name=f"{first} {last}",
            email=f"{login}@example.org",
            login=login,
            student_id=f"{number:08}",  # with a leading zero, which an export has to keep
            section=f"Section {rng.choice('ABC')}",
        )


def open_accounts(db: Session, wanted: dict[Member, str], moment: datetime) -> None:
    """Give each place a new account without a password, under this name or one that is free."""
    alike = select(User.username).where(User.username.startswith("demo-"))
    taken, accounts = set(map(str, db.scalars(alike))), {}
    for place, name in wanted.items():
        username = unused_name(f"demo-{name}", taken, "demo")
        taken.add(username)
        accounts[place] = User(username=username, login_key=new_login_key(), created_at=moment)
    db.add_all(accounts.values())
    db.flush()
    for place, account in accounts.items():
        place.user_id = account.id


def give_password(db: Session, place: Member) -> tuple[str, str]:
    """The place's username, and its new password."""
    account, password = db.get_one(User, place.user_id), secrets.token_hex(8)
    change_password(db, account, password)
    return account.username or "", password
