"""The club's calendar: the sessions that are stored, and the dates of regular nights that are not yet."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

lazy from babel.dates import format_date

from bot.club.record import Record
from bot.club.record.options import fields_of
from bot.club.record.settings import Regular, Settings
from bot.club.request import moment, stamp
from bot.club.sessions.signups import day_of, end_of, start_of
from bot.games.names import name_key
from bot.i18n import _, language
from bot.storage.rows import Event

AHEAD = timedelta(3)


def stored(record: Record) -> list[Event]:
    """Every session from yesterday on, even if it is over or called off, and every match."""
    events = *record.stored_events.events, *record.stored_events.ended
    return sorted((event for event in events if event.starts), key=lambda event: event.starts or 0)


def starting(settings: Settings, day: date, at: time) -> dict[str, Any]:
    """What that start sets in an event."""
    return {"starts": stamp(datetime.combine(day, at, settings.zone)), "zone": settings.zone.key}


def date_of(settings: Settings, regular: Regular, day: date) -> Event:
    """The regular night's session on that day. It has no id until it is stored."""
    return Event(
        0,
        "night",
        regular.channel,
        regular.name,
        places=regular.places,
        tag=regular.tag,
        series=regular.id,
        minutes=regular.minutes,
        venue=regular.venue,
        **starting(settings, day, regular.at),
        **fields_of(regular.options),
    )


def _unstored(settings: Settings, events: Iterable[Event], days: Iterable[date]) -> Iterator[Event]:
    have = {(event.series, day_of(settings, event)) for event in events}
    for day in days:
        for regular in settings.nights:
            if regular.weekday == day.weekday() and (regular.id, day) not in have:
                yield date_of(settings, regular, day)


def on(record: Record, day: date) -> list[Event]:
    """That day's sessions, stored or not, in order."""
    found = [event for event in stored(record) if day_of(record.settings, event) == day]
    return sorted([*found, *_unstored(record.settings, found, [day])], key=lambda event: event.starts or 0)


def missing(settings: Settings, events: Iterable[Event], now: datetime) -> list[Event]:
    """The dates of regular nights whose sign-ups are due, and that are not among the `events`.

    One that is under way counts, unless its regular night was set after it began. A series' id is when it was set.
    """
    days = (settings.day_of(now) + timedelta(n) for n in range(-1, AHEAD.days + 2))
    return [
        event
        for event in _unstored(settings, events, days)
        if (event.series or 0) < (event.starts or 0) <= stamp(now + AHEAD) and stamp(now) < end_of(event)
    ]


def is_called_off(event: Event) -> bool:
    return bool(event.ended_at and not event.opened_at and event.ended_at < (event.starts or 0))


def is_called(event: Event | Regular, name: str) -> bool:
    """Whether that is its name, its tag or its opponent."""
    names = event.name, event.tag, getattr(event, "opponent", None)
    return name_key(name) in (name_key(each) for each in names if each)


def name_of(event: Event) -> str:
    """Its name as plain text. An ordinary club night has none."""
    if event.opponent and not event.name:
        return _("{a} vs {b}").format(a=event.tag, b=event.opponent)
    return event.name


def show_date(day: date, today: date) -> str:
    """The day, with its year unless that is this one."""
    pattern = _("EEE d MMM") if day.year == today.year else _("EEE d MMM y")
    return format_date(day, pattern, locale=language.get())


def when(settings: Settings, event: Event) -> str:
    """Its start, with the year if it was planned in another."""
    starts = start_of(settings, event)
    planned = settings.day_of(moment(event.planned_at)) if event.planned_at else starts.date()
    return f"{show_date(starts.date(), planned)} {starts:%H:%M}"


def label(settings: Settings, event: Event) -> str:
    """Its start and any name, as plain text."""
    return f"{when(settings, event)} {name_of(event)}".strip()
