"""A club's settings. Each is stored as JSON under its field's name, so a new one needs only a default."""

from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter
from tzlocal import get_localzone

from bot.club.record.options import Options
from bot.games.score import Format


@dataclass(frozen=True)
class WeeklyPost:
    on: bool = True
    weekday: int = 0
    at: time = time(9)
    channel: int | None = None  # None follows the latest report
    since: int = 0  # in seconds. A new schedule does not make up for the weeks before it


@dataclass(frozen=True)
class Regular:
    """A night that comes every week."""

    weekday: int
    at: time
    channel: int
    options: Options
    places: int | None = None
    id: int = 0  # tells it from the others of its weekday
    name: str = ""
    minutes: int | None = None
    venue: str = ""
    tag: str | None = None  # of those who are invited


@dataclass(frozen=True)
class Settings:
    format: Format = Format.usual(21)  # noqa: RUF009
    method: str = "adaptive"
    minimum: int = 3
    top: int | None = None  # how much of the table is public
    timezone: str | None = None
    language: str | None = None
    confirm: bool = False
    organiser_role: int | None = None
    weekly: WeeklyPost = WeeklyPost()
    backup: int | None = None  # the channel that gets the whole club each week
    nights: tuple[Regular, ...] = ()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone) if self.timezone else get_localzone()

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()


STORED = TypeAdapter(Settings)
