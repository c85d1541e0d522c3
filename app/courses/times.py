"""Times as a course's people read and type them."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from app.refusal import Refusal


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def find_zone(typed: str) -> str:
    if name := {name.casefold(): name for name in zone_names()}.get(typed.casefold()):
        return name
    raise Refusal(f"There is no time zone called {typed}. Give one such as Europe/Helsinki.")


def from_wall_clock(typed: datetime, zone: ZoneInfo) -> datetime:
    early, late = (typed.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if early != late:
        fault = "happens twice" if early < late else "does not exist"
        raise Refusal(f"The clocks change then, so {typed:%H:%M} {fault}. Choose another time.")
    return early


def days_later(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    """The same time of day, even if the clocks change in between."""
    return (moment.astimezone(zone) + timedelta(days=days)).astimezone(UTC) if days else moment


def show_time(moment: datetime, zone: ZoneInfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
