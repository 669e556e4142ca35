"""Days as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

lazy from dateutil import parser

from bot.errors import UserError
from bot.i18n import _, show_day

_DAYS_AGO = {
    "today": 0,
    "tonight": 0,
    "this morning": 0,
    "this afternoon": 0,
    "this evening": 0,
    "今日": 0,
    "本日": 0,
    "yday": 1,
    "昨夜": 1,
    "おととい": 2,
    "yesterday": 1,
    "last night": 1,
    "昨日": 1,
    "きのう": 1,
    "一昨日": 2,
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_EARLIEST_YEAR = 1900
_JUST_PASSED = timedelta(60)  # such a date without a year is more likely a slip than next year's

NUMERIC_DAY = "|".join(
    [
        r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?",
        r"\d\d?月\d\d?日",
        *(rf"\d\d?[{s}]\d\d?[{s}]\d\d(?:\d\d)?" for s in "-/."),
    ]
)
NAMED_DAY = (
    rf"{'|'.join(_DAYS_AGO)}|\d\d? days? ago|(?:last )?(?:{'|'.join(_WEEKDAYS)})|[月火水木金土日]曜日?"
)
# These are days only after a score: Jan, May and Sun play badminton too.
SHORT_DAY = (
    rf"{_DAY} ?(?:of )?{MONTH}(?:,? \d{{4}})?|{MONTH} {_DAY}(?! (?:of )?{MONTH}(?!\w))(?:,? \d{{4}})?"
    r"|(?:last )?(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)"
)
_DAYS_AHEAD = {
    "tomorrow": 1,
    "tmrw": 1,
    "明日": 1,
    "あした": 1,
    "明後日": 2,
    "あさって": 2,
    "今夜": 0,
    "今晩": 0,
}
COMING_DAY = (
    rf"{'|'.join(_DAYS_AHEAD)}|(?:next |this )?(?:{'s?|'.join(_WEEKDAYS)}s?|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
    r"|(?:次の|今度の)[月火水木金土日]曜日?|(?<![^\s・、,(週月火水木金土日])[月火水木金土日](?=[月火水木金土日]*(?![^\s・、,)\d]))"
)
PERIOD = r"(?:this|last|next) (?:week|month)|weekend|[今先来][週月]|週末"
ANY_DAY = re.compile(rf"(?<!\w)(?:{NUMERIC_DAY}|{NAMED_DAY}|{SHORT_DAY})(?!\w)", re.IGNORECASE)


def read_weekday(word: str) -> int | None:
    """The weekday that a word names, where Monday is 0."""
    word = re.sub("^(?:next |this |次の|今度の)", "", word.lower())
    if re.fullmatch("[月火水木金土日](曜日?)?", word):
        return "月火水木金土日".index(word[0])
    stem = word.removesuffix("s")
    return next((i for i, name in enumerate(_WEEKDAYS) if len(stem) > 2 and name.startswith(stem)), None)


def read_day(text: str, today: date) -> date:
    """The day that is named, which is today or earlier. Without a year, the latest such day."""
    words = text.lower()
    if words in _DAYS_AGO:
        return today - timedelta(_DAYS_AGO[words])
    if ago := re.fullmatch(r"(\d\d?) days? ago", words):
        return today - timedelta(int(ago[1]))
    if (weekday := read_weekday(words.removeprefix("last "))) is not None:
        return today - timedelta((today.weekday() - weekday) % 7 or 7 * words.startswith("last"))
    readings = _readings(words, today) if ANY_DAY.fullmatch(words) else set()
    if not readings:
        raise UserError(_("“{text}” is not a date. Write it as year-month-day.").format(text=text))
    past = sorted(day for day in readings if day <= today)
    if not past:
        raise UserError(_("{day} is in the future.").format(day=min(readings)))
    if len(past) > 1:
        message = _("“{text}” could be {first} or {second}. Write it as year-month-day.")
        raise UserError(message.format(text=text, first=past[0], second=past[1]))
    return past[0]


def read_coming_day(text: str, today: date) -> date:
    """The day that is named, which is today or later. For a weekday, or a date without a year, the first such day.

    A date without a year that has just passed is refused.
    """
    if text in _DAYS_AHEAD:
        return today + timedelta(_DAYS_AHEAD[text])
    if (weekday := read_weekday(text)) is not None:
        return today + timedelta((weekday - today.weekday()) % 7 or 7 * text.startswith(("next", "次")))
    dated = re.search(r"\d", text) and not text.endswith("ago")
    if (day := read_day(text, today + timedelta(364 if dated else 0))) < today:
        raise UserError(_("That time has passed."))
    if dated and day > today and (last := _last_time(text, today)) and today - last <= _JUST_PASSED:
        message = _("{day} has passed. If you mean the next one, give its year: {next}")
        raise UserError(message.format(day=show_day(last), next=day))
    return day


def _last_time(text: str, today: date) -> date | None:
    """When a date last came round, unless it has its year."""
    if re.search(r"\d{4}|^\d+[-/.]", text):
        return None
    return max(_readings(text.lower(), today), default=None)


def read_days(text: str, today: date) -> tuple[date, date] | None:
    """The first and last day of the past day, week or month that is named. A week starts on Monday."""
    words, monday = text.lower(), today - timedelta(today.weekday())
    if words in ("week", "this week", "今週"):
        return monday, today
    if words in ("last week", "先週"):
        return monday - timedelta(7), monday - timedelta(1)
    if first := read_month(words, today):
        return first, (first + timedelta(31)).replace(day=1) - timedelta(1)
    return (day := read_day(words, today), day) if ANY_DAY.fullmatch(words) else None


def read_month(text: str, today: date) -> date | None:
    """The first day of the month that is named. Without a year, the latest such month."""
    words, first = text.lower(), today.replace(day=1)
    if words in ("month", "this month", "今月"):
        return first
    if words in ("last month", "先月"):
        return (first - timedelta(1)).replace(day=1)
    if named := re.fullmatch(rf"({MONTH})(?: ([12]\d{{3}}))?", words):
        year, month = named[2], _MONTHS.index(words[:3]) + 1
    elif numbered := re.fullmatch(r"(?:([12]\d{3})[-/年]|(?=.*月))(0?[1-9]|1[0-2])月?", words):
        year, month = numbered[1], int(numbered[2])
    else:
        return None
    return date(int(year or today.year - (month > today.month)), month, 1)


def _readings(words: str, today: date) -> set[date]:
    year_first = bool(re.match(r"\d{4}", words))
    orders = [False] if year_first or "月" in words else [False, True]
    words = re.sub("[年月]", "/", words).removesuffix("日")
    readings = set()
    for day_first in orders:
        for year in today.year, today.year - 1:
            with suppress(ValueError, OverflowError):
                day = parser.parse(words, default=datetime(year, 1, 1), dayfirst=day_first).date()
                if day.year >= _EARLIEST_YEAR and (day <= today or year < today.year):
                    readings.add(day)
                    break
    return readings
