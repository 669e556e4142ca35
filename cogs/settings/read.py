"""Settings as they are typed."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from pydantic_core import to_jsonable_python
lazy from babel import Locale

from bot import limits
from bot.club.action import Action
from bot.club.record.settings import WeeklyPost
from bot.club.settings.actions import Configure, ShowSettings
from bot.errors import UserError
from bot.games.days import read_weekday
from bot.games.score import Format
from bot.i18n import LANGUAGES, _
from bot.notation import terms
from bot.notation.line import Line
from bot.ratings import methods

_SPORTS = {"badminton": 21, "pickleball": 11, "table tennis": 11, "squash": 11}
_SPORTS |= {"バドミントン": 21, "ピックルボール": 11, "卓球": 11, "スカッシュ": 11}
_AUTO = ("auto", "自動")
_SETS = ("tennis", "padel", "テニス", "パデル")
_ON, _OFF = ("on", "yes", "true", "オン"), ("off", "no", "false", "none", "オフ")


def overview(line: Line) -> Action:
    return ShowSettings(unknown=line.text.lower() not in ("", "show"))


def setting(name: str, read: Callable[[Line], object]) -> Callable[[Line], Action]:
    return lambda line: Configure(name, to_jsonable_python(read(line)))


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
    """Reads `15`, `pickleball`, `tennis`, `10 no setting` or `25 cap 30`."""
    if text.lower() in _SETS:
        return Format(6, cap=7)
    sports = "|".join(_SPORTS)
    match = re.fullmatch(
        rf"({sports})? ?(?:to )?(\d+)?(?: points|点制?)?(?: with setting)?"
        r"( (?:no|without)[ -]?setting| ?(?:デュース|延長)なし)?(?: (?:cap |上限 ?)(\d+)点?)?",
        " ".join(text.lower().replace(",", " ").split()),
    )
    if not match or not (match[1] or match[2]) or (match[3] and match[4]):
        raise UserError(_("Give the game length, then “no setting” or a cap if you need one."))
    target = read_number(match[2], 2, limits.POINTS - 1) if match[2] else _SPORTS[match[1]]
    if match[3]:
        return Format(target, setting=False)
    if match[4]:
        return Format(target, cap=read_number(match[4], target + 1, limits.POINTS))
    return Format.usual(target) if match[1] in (None, "badminton", "バドミントン") else Format(target)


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
    """The zone with that full name or city. The first call reads the disk."""
    if zone := _zones().get(text.lower().replace(" ", "_")):
        return zone
    raise UserError(_("I do not know the time zone “{text}”. Try the nearest big city.").format(text=text))


def read_language(text: str) -> str | None:
    """The language with that code or name, in English or in itself. None is automatic."""
    for code in LANGUAGES:
        if text.casefold() in (
            code,
            *(str(Locale(code).get_display_name(to)).casefold() for to in ("en", code)),
        ):
            return code
    if text.lower() not in _AUTO:
        raise UserError(_("Choose from {languages}, or auto.").format(languages=", ".join(LANGUAGES)))
    return None


def read_minimum(line: Line) -> int:
    return read_number(re.sub("games?|試合", "", line.text).strip(), 0, 1000)


def read_top(line: Line) -> int | None:
    everyone = is_off(line.text) or line.text.lower() in ("all", "全員")
    return None if everyone else read_number(line.text.rstrip("位人"), 1, limits.PLAYERS)


def read_method(line: Line) -> str:
    if not (method := methods.find(line.text)).fit:
        raise UserError(_("Only adaptive and classic give points that add up. !rank shows the others."))
    return method.name


def read_role(line: Line) -> int | None:
    role = line.server.role_named(line.text)
    if role is None and not is_off(line.text):
        raise UserError(_("This server has no such role. Mention one, or say off."))
    return role


def read_channel(line: Line, word: str) -> int | None:
    """The channel that `here`, a mention or `#name` means, if the word is one of those."""
    if not (typed := re.fullmatch(r"<#(\d{1,19})>|#(.+)|here|ここ", word)):
        return None
    channel = (
        line.server.channel_named(typed[2])
        if typed[2]
        else int(typed[1])
        if typed[1]
        else line.request.channel
    )
    if not channel or not line.server.may_post(channel):
        raise UserError(_("I cannot post in that channel. Choose a text channel where I may send messages."))
    return channel


def read_backup(line: Line) -> int | None:
    channel = read_channel(line, line.text.lower())
    if not channel and not is_off(line.text):
        raise UserError(_("Name a channel, or say here or off."))
    return channel


def read_weekly(line: Line) -> WeeklyPost:
    """Reads any of a day, a time and a channel; or on, or off."""
    weekly = replace(
        line.record.settings.weekly, on=not is_off(line.text), since=int(line.request.at.timestamp())
    )
    if not weekly.on:
        return weekly
    channels = {word for word in line.text.lower().split() if word in _AUTO or read_channel(line, word)}
    if channel := terms.only(channels):
        weekly = replace(weekly, channel=read_channel(line, channel))
    text = " ".join(
        word for word in line.text.lower().split() if word not in (*channels, *_ON, "day", "time", "channel")
    )
    fields, rest = terms.take(text, terms.DAYS + terms.CLOCK + terms.HOUR + terms.WEEKLY)
    day = terms.only(fields.get("days", ()))
    weekday = read_weekday(day) if day else weekly.weekday
    terms.refuse_rest(
        f"{rest} {day if weekday is None else ''}", _("“{text}” is not a day, a time or a channel.")
    )
    return replace(weekly, weekday=weekday or 0, at=fields.get("at", weekly.at))
