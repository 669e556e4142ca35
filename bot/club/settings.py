"""A club's settings, and how their values are typed."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from pydantic import TypeAdapter
from tzlocal import get_localzone

from bot import limits
from bot.errors import UserError
from bot.games.days import read_weekday
from bot.games.score import Format
from bot.i18n import LANGUAGES, _

_SPORTS = {"badminton": 21, "pickleball": 11, "table tennis": 11, "squash": 11}
_ON, _OFF = ("on", "yes", "true", "オン"), ("off", "no", "false", "none", "オフ")


@dataclass(frozen=True)
class Season:
    """It starts at this place in the log, which is ordered by day and then by game number."""

    name: str
    day: date
    number: int = 0


@dataclass(frozen=True)
class Weekly:
    on: bool = True
    weekday: int = 0
    at: time = time(9)
    channel: int | None = None  # None follows the latest report
    since: int = 0  # a new schedule does not make up for the weeks before it


@dataclass(frozen=True)
class Settings:
    format: Format = Format.usual(21)  # noqa: RUF009
    method: str = "adaptive"
    minimum: int = 3
    timezone: str | None = None
    language: str | None = None
    confirm: bool = False
    organiser_role: int | None = None
    weekly: Weekly = Weekly()
    seasons: tuple[Season, ...] = ()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone) if self.timezone else get_localzone()

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()


STORED = TypeAdapter(Settings)


def read_switch(text: str) -> bool:
    if text.lower() not in _ON + _OFF:
        raise UserError(_("Say on or off."))
    return text.lower() in _ON


def is_off(text: str) -> bool:
    return text.lower() in _OFF


def read_number(text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"\d{1,9}", text) or not least <= int(text) <= most:
        raise UserError(_("I need a whole number from {least} to {most}.").format(least=least, most=most))
    return int(text)


def read_format(text: str) -> Format:
    """`15`, `pickleball`, `10 no setting` or `25 cap 30`."""
    sports = "|".join(_SPORTS)
    match = re.fullmatch(
        rf"({sports})? ?(?:to )?(\d+)?(?: points|点制?)?(?: with setting)?( (?:no|without)[ -]?setting)?(?: cap (\d+))?",
        " ".join(text.lower().replace(",", " ").split()),
    )
    if not match or not (match[1] or match[2]):
        raise UserError(_("Give the game length, then “no setting” or a cap if you need one."))
    target = read_number(match[2], 2, limits.POINTS - 1) if match[2] else _SPORTS[match[1]]
    if match[3]:
        return Format(target, setting=False)
    if match[4]:
        return Format(target, cap=read_number(match[4], target + 1, limits.POINTS))
    return Format.usual(target) if match[1] in (None, "badminton") else Format(target)


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones())
    cities = {name.rpartition("/")[2]: name for name in names if not name.startswith("Etc/")}
    for code in LANGUAGES[1:]:
        local = Locale(code).time_zones
        cities |= {local[name]["city"]: name for name in names if "city" in local.get(name, {})}
    # The signs of these zones' own names are the wrong way round.
    offsets = {
        f"{word}{hours:+}": f"Etc/GMT{-hours:+}"
        for word in ("UTC", "GMT")
        for hours in range(-12, 15)
        if hours
    }
    return {
        typed.lower(): name
        for typed, name in (cities | dict(zip(names, names, strict=True)) | offsets).items()
    }


def read_timezone(text: str) -> str:
    """A zone's full name, or its city. The first call reads the disk."""
    if zone := _zones().get(text.lower().replace(" ", "_")):
        return zone
    raise UserError(_("I do not know the time zone “{text}”. Try the nearest big city.").format(text=text))


def read_language(text: str) -> str | None:
    """A code or a language's name, in English or in itself. None follows the server."""

    for code in LANGUAGES:
        if text.casefold() in (
            code,
            *(str(Locale(code).get_display_name(to)).casefold() for to in ("en", code)),
        ):
            return code
    if text.lower() != "auto":
        raise UserError(_("Choose from {languages}, or auto.").format(languages=", ".join(LANGUAGES)))
    return None


def read_weekly(text: str, weekly: Weekly, here: int) -> Weekly:
    """Any of a day, a time and a channel; or on, or off."""
    weekly = replace(weekly, on=not is_off(text))
    if not weekly.on:
        return weekly
    text = re.sub(r"(?<=\d) (?=[ap]m\b)", "", text.lower().replace("時半", "時30"))
    text = re.sub(
        r"午([前後])([\d:時分]+)", lambda time: f" {time[2]}{'am' if time[1] == '前' else 'pm'}", text
    )
    for word in re.sub("毎週|,|(?<=曜)(?!日)|(?<=曜日)", " ", text).split():
        clock = re.fullmatch(r"(\d\d?)(?:[:.時]?(\d\d)分?|時)?([ap]m)?", word)
        if (weekday := read_weekday(word)) is not None:
            weekly = replace(weekly, weekday=weekday)
        elif clock and int(clock[1]) < (13 if clock[3] else 24) and int(clock[2] or 0) < 60:
            hour = int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1])
            weekly = replace(weekly, at=time(hour, int(clock[2] or 0)))
        elif channel := re.fullmatch(r"<#(\d{1,19})>|here", word):
            weekly = replace(weekly, channel=int(channel[1] or here))
        elif word == "auto":
            weekly = replace(weekly, channel=None)
        elif word not in (*_ON, "every", "at", "in", "day", "time", "channel"):
            raise UserError(_("“{text}” is not a day, a time or a channel.").format(text=word))
    return weekly
