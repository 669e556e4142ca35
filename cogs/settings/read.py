"""Settings as they are typed."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from pydantic_core import to_jsonable_python

from bot import limits
from bot.club.action import Action
from bot.club.record.settings import Weekly
from bot.club.settings.actions import Configure, ShowSettings
from bot.errors import UserError
from bot.games.days import read_weekday
from bot.games.score import Format
from bot.i18n import LANGUAGES, _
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
    """`15`, `pickleball`, `tennis`, `10 no setting` or `25 cap 30`."""
    if text.lower() in _SETS:
        return Format(6, cap=7)
    sports = "|".join(_SPORTS)
    match = re.fullmatch(
        rf"({sports})? ?(?:to )?(\d+)?(?: points|点制?)?(?: with setting)?"
        r"( (?:no|without)[ -]?setting| ?(?:デュース|延長)なし)?(?: (?:cap |上限 ?)(\d+)点?)?",
        " ".join(text.lower().replace(",", " ").split()),
    )
    if not match or not (match[1] or match[2]):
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
    """A zone's full name, or its city. The first call reads the disk."""
    if zone := _zones().get(text.lower().replace(" ", "_")):
        return zone
    raise UserError(_("I do not know the time zone “{text}”. Try the nearest big city.").format(text=text))


def read_language(text: str) -> str | None:
    """A code or a language's name, in English or in itself. None is automatic."""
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


def schedule_words(text: str) -> list[str]:
    """Days, times and the rest, a word each."""
    text = re.sub(r"(?<=\d) (?=[ap]m\b)", "", text.lower().replace("時半", "時30"))
    text = re.sub(
        r"午([前後])([\d:時分]+)", lambda time: f" {time[2]}{'am' if time[1] == '前' else 'pm'} ", text
    )
    return re.sub("毎週|[,、・]|(?<=曜)(?!日)|(?<=曜日)", " ", text).split()


def read_clock(word: str) -> time | None:
    clock = re.fullmatch(r"(\d\d?)(?:[:.時]?(\d\d)分?|時)?([ap]m)?", word)
    if not clock or int(clock[1]) > (12 if clock[3] else 23) or int(clock[2] or 0) > 59:
        return None
    return time(
        int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1]), int(clock[2] or 0)
    )


def read_channel(line: Line, word: str) -> int | None:
    """`here`, a mention or `#name`. None if the word is none of those."""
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


def read_weekly(line: Line) -> Weekly:
    """Any of a day, a time and a channel; or on, or off."""
    weekly = replace(
        line.record.settings.weekly, on=not is_off(line.text), since=int(line.request.at.timestamp())
    )
    for word in schedule_words(line.text) if weekly.on else ():
        if (weekday := read_weekday(word)) is not None:
            weekly = replace(weekly, weekday=weekday)
        elif (clock := read_clock(word)) is not None:
            weekly = replace(weekly, at=clock)
        elif channel := read_channel(line, word):
            weekly = replace(weekly, channel=channel)
        elif word in _AUTO:
            weekly = replace(weekly, channel=None)
        elif word not in (*_ON, "every", "at", "in", "day", "time", "channel"):
            raise UserError(_("“{text}” is not a day, a time or a channel.").format(text=word))
    return weekly
