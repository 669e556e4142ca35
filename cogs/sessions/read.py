"""Planning nights, and saying who is coming."""

import re
from datetime import date, time, timedelta

from bot.club.action import Action
from bot.club.record.options import Options
from bot.club.sessions.actions import CallOff, PlanNight, Schedule, ShowSchedule, TapSignUp, TypeGuest
from bot.errors import UserError
from bot.games.days import ANY_DAY, read_day, read_weekday
from bot.i18n import _
from bot.notation.line import Line
from cogs.night.read import read_options, sign_up
from cogs.settings.read import is_off, read_clock, schedule_words

_SOON = {"today": 0, "tonight": 0, "今日": 0, "tomorrow": 1, "明日": 1}
_PLACES = re.compile(
    r"(?i)(?:max(?:imum)?|定員) ?(\d{1,4})(?:人|名| players| people)?|(\d{1,4}) ?(?:places|players|people|人|名)"
)
# With a mark, so that a bare number stays the courts.
_CLOCK = re.compile(r"\d\d?(?:[:.時]\d\d分?|時)(?:[ap]m)?|\d\d?[ap]m")


def _take_day(text: str, today: date) -> tuple[date | None, str]:
    """The next such day. Weekdays are left in the text."""
    for word, days in _SOON.items():
        if word in text.lower():
            return today + timedelta(days), text.lower().replace(word, " ")
    # A time's digits must not be read as the day of a month.
    masked = re.sub(r"(?i)\d\d?:\d\d|\d\d? ?[ap]m", lambda clock: "#" * len(clock[0]), text)
    for typed in ANY_DAY.finditer(masked):
        if any(map(str.isdigit, typed[0])):
            day = read_day(typed[0], today + timedelta(364))
            if day < today:
                raise UserError(_("That time has passed."))
            return day, f"{text[: typed.start()]} {text[typed.end() :]}"
    return None, text


def _when(text: str) -> tuple[tuple[int, ...], time | None, Options, int | None]:
    places = _PLACES.search(text)
    weekdays, at, rest = set(), None, []
    for word in schedule_words(_PLACES.sub(" ", text).replace("/", " ")):
        if (weekday := read_weekday(word)) is not None:
            weekdays.add(weekday)
        elif _CLOCK.fullmatch(word) and at is None:
            if (at := read_clock(word)) is None:
                raise UserError(_("“{text}” is not a time.").format(text=word))
        elif word not in ("at", "on", "every", "next", "&") and not is_off(word):
            rest.append(word)
    return (
        tuple(sorted(weekdays)),
        at,
        read_options(" ".join(rest)),
        int(places[1] or places[2]) if places else None,
    )


def _next(weekday: int, today: date) -> date:
    return today + timedelta((weekday - today.weekday()) % 7)


def every(line: Line) -> Action:
    """`Tue Thu 19:30 courts 4 max 24`, `Tue off`, `off`, or a single date."""
    if not line.text:
        return ShowSchedule()
    if _take_day(line.text, line.today)[0]:
        return once(line)
    weekdays, at, options, places = _when(line.text)
    if is_off(line.text.split()[-1]) and at is None:
        return Schedule(weekdays)
    if not weekdays or at is None:
        raise UserError(_("Give the days and the time."))
    return Schedule(weekdays, at, options, places)


def once(line: Line) -> Action:
    day, rest = _take_day(line.text, line.today)
    weekdays, at, options, places = _when(rest)
    if at is None or not (day or len(weekdays) == 1):
        raise UserError(_("Give the date and the time."))
    return PlanNight(day or _next(weekdays[0], line.today), at, options, places)


def call_off(line: Line) -> Action:
    day, rest = _take_day(line.text, line.today)
    weekdays, _at, options, _places = _when(rest)
    if options != Options() or len(weekdays) > 1:
        raise UserError(_("Give one date."))
    return CallOff(day or (_next(weekdays[0], line.today) if weekdays else None))


def tapped(line: Line, action: TapSignUp) -> Action:
    return sign_up(line, action.event, coming=action.coming)


def typed_guest(line: Line, action: TypeGuest) -> Action:
    line.text = line.fields["names"]
    return sign_up(line, action.event, guests=True)
