"""Dates as people and spreadsheets write them, with day-month order decided once for a file."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil.parser import parserinfo

_ENGLISH = parserinfo()
_MONTH = "(?P<m>{})".format("|".join(name for names in _ENGLISH.MONTHS for name in reversed(names)))
_DAY, _YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<y>\d{4}|\d\d(?![:\d]))"
_SPELLINGS = [
    re.compile(rf"(?<![\da-z]){spelling}(?!\d)", re.I | re.A)
    for spelling in (
        r"(?P<y>\d{4}) ?[-/._ 年] ?(?P<m>\d\d?) ?[-/._ 月] ?(?P<d>\d\d?)",
        r"(?:令和|R)(?P<reiwa>\d\d?)[./年](?P<m>\d\d?)[./月](?P<d>\d\d?)",
        rf"(?P<y>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}",
        rf"{_DAY}(?: of |[-/. ]*){_MONTH}(?![a-z])(?:[-/., ']*{_YEAR})?",
        rf"{_MONTH}[-/. ]*{_DAY}(?:(?: [\d:]{{8}}(?: [A-Z]+)?)?[-/., ']+{_YEAR})?",
        rf"(?P<either>\d\d?)(?P<s>[-/._ ]) ?(?P<other>\d\d?)(?P=s) ?{_YEAR}",
        r"(?:(?P<y>\d\d)年)?(?P<m>\d\d?)月 ?(?P<d>\d\d?)",
        r"(?P<y>(?:19|20)\d\d)(?P<m>[01]\d)(?P<d>[0-3]\d)",
        r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<either>\d\d?)[-/.](?P<other>\d\d?)(?![-/:])",
    )
]
_CLOCK = re.compile(r"(?<![\d:+])(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?", re.I | re.A)
_TRAILING_CLOCK = re.compile(r"(?<=\d)[ T]\d\d?:\d\d[\d:.+Z-]*$")
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?|(1\d{9})(?:\d{3}|\.\d+)?", re.A)
_UNIX_DAY = 25_569  # as a spreadsheet counts days
LONE_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)", re.A)


class Written(NamedTuple):
    """A date's parts. If `either`, `day` is merely the number written first."""

    year: int | None
    month: int
    day: int
    either: bool = False


def read_date(text: str, japanese: bool = False) -> Written | None:
    """The date in a cell, a title or a sheet's name. Japanese puts the year first and the day last."""
    return _read_date(_TRAILING_CLOCK.sub("", text), japanese)


@lru_cache(4096)
def _read_date(text: str, japanese: bool) -> Written | None:
    if serial := _SERIAL.fullmatch(text):
        days = int(serial[1]) if serial[1] else _UNIX_DAY + int(serial[2]) // 86400
        return Written(*(date(1899, 12, 30) + timedelta(days)).timetuple()[:3])
    if not (match := next(filter(None, (spelling.search(text) for spelling in _SPELLINGS)), None)):
        return None
    part = match.groupdict()
    year = _ENGLISH.convertyear(int(part["y"]), len(part["y"]) > 2) if part.get("y") else None
    if "reiwa" in part:
        year = 2018 + int(part["reiwa"])
    if "either" not in part:
        return Written(year, _ENGLISH.month(part["m"]) or int(part["m"]), int(part["d"]))
    first, second = int(part["either"]), int(part["other"])
    if japanese and year is None:
        return Written(None, first, second)
    if japanese and len(part["y"]) == 2 and first > 12:
        return Written(2000 + first, second, int(part["y"]))
    return Written(year, second, first, either=True)


@lru_cache(4096)
def time_of_day(text: str) -> float | None:
    """Reads a time as seconds into the day."""
    if clock := _CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "pm") if clock[4] else int(clock[1])
        return hour * 3600 + int(clock[2]) * 60 + float(clock[3] or 0)
    if not (serial := _SERIAL.fullmatch(text)):
        return None
    return (int(serial[2]) % 86400 if serial[2] else float(text.replace(",", ".")) % 1 * 86400) or None


def day_comes_first(dates: Iterable[tuple[Written, str]]) -> bool | str:
    """The order that all of a file's dates show, or else the text of one that it leaves open, if any does."""
    shown: set[bool] = set()
    doubt = ""
    for written, text in dates:
        low, high = sorted((written.day, written.month))
        if written.either and 1 <= low <= 12 < high <= 31:
            shown.add(written.day == high)
        elif written.either and 1 <= low < high <= 12:
            doubt = doubt or text
    return shown.pop() if len(shown) == 1 else doubt


def to_day(written: Written, day_first: bool, before: date | None, year: int | None) -> date | None:
    """A date without a year is the one nearest to the date `before` it, or else in `year`, or else unknown.

    Raises ValueError if there is no such day.
    """
    month, day = written.month, written.day
    if written.either and not day_first:
        month, day = day, month
    if written.year is not None:
        return date(written.year, month, day)
    if before:
        months = month - before.month
        year = before.year + (months < -6) - (months > 9)
    return date(year, month, day) if year else None
