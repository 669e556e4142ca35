"""Which of a day's sessions a plan is about, and what the plan changes in it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from datetime import date, datetime, time, timedelta
from typing import Any

from bot.club.action import Action, Option, Question
from bot.club.change import Change
from bot.club.record.options import fields_of
from bot.club.sessions import dates, signups
from bot.club.sessions.actions import PlanNight, Schedule
from bot.club.sessions.answers import check_places
from bot.errors import UserError
from bot.games.names import name_key
from bot.i18n import _
from bot.storage.rows import Event

type Plan = Schedule | PlanNight

_LONGEST_HOURS = 14


def meant(
    change: Change, action: Plan, events: Sequence[Event], option: Callable[[Event | None], Option]
) -> Event | None:
    """The session that the plan changes, or None if it adds one. `option` is the answer that picks either."""
    details, settings = action.details, change.record.settings
    events = [e for e in events if not details.casual or (e.casual and e.host == change.request.member)]
    if details.opponent:
        events = [event for event in events if event.opponent and details.tag in (None, event.tag)]
    # A time with all that a session needs is a whole plan. A time alone moves a session.
    whole = action.at and (action.options.courts or details.opponent or details.casual)
    if whole and not (details.opponent or details.casual):
        events = [event for event in events if signups.has_board(event)]
    named = [e for e in events if details.name and name_key(details.name) == name_key(e.name)]
    named = named or [e for e in events if details.name and dates.is_called(e, details.name) and not whole]
    named = named or [e for e in events if details.opponent and dates.is_called(e, details.opponent)]
    timed = [event for event in named or events if signups.time_of(settings, event) == action.at]
    fitting = timed or named
    if not fitting and (whole or (action.at and details.name)):
        return None
    if (
        details.name
        and not fitting
        and any(dates.is_called(night, details.name) for night in settings.nights)
    ):
        raise UserError(_("There is no such regular night."), "!night every")
    # Nobody means another member's own session without giving its name or its time.
    events = [event for event in events if not event.casual or event.host == change.request.member]
    tagged = [event for event in events if details.tag and event.tag == details.tag]
    fitting = fitting or tagged or list(events)
    fitting = [event for event in fitting if not event.ended_at] or fitting
    other = (
        whole
        and not named
        and any(
            (details.name and name_key(details.name) != name_key(e.name)) or details.tag not in (None, e.tag)
            for e in fitting
        )
    )
    if len(fitting) > 1 or other:
        raise Question(_("Which session?"), [*map(option, fitting), *([option(None)] if whole else [])])
    return next(iter(fitting), None)


def _minutes(start: time, end: time) -> int:
    span = datetime.combine(date.min, end) - datetime.combine(date.min, start)
    return span % timedelta(1) // timedelta(minutes=1)


def changes(change: Change, event: Event, day: date, action: Plan) -> dict[str, Any]:
    """What the plan sets in that session. What it does not name stays, but an end never comes before the start."""
    settings, details = change.record.settings, action.details
    fields = fields_of(action.options, event.style)
    names = {"captain": "host", "pairs": "size"}
    fields |= {
        names.get(name, name): value
        for name, value in asdict(details).items()
        if value is not None and name not in ("until", "casual", "endless")
    }
    if details.name and dates.is_called(event, details.name) and details.name in (event.tag, event.opponent):
        del fields["name"]  # it only said which
    if details.tag == "":
        fields["tag"] = None
    if action.places is not None:
        if action.places or event.casual:
            check_places(action.places, event)
        fields["places"] = action.places or None
    old = signups.time_of(settings, event) if event.starts else action.at
    assert old
    if action.at:
        fields |= dates.starting(settings, day, action.at)
    if details.endless:
        fields["minutes"] = None
    elif details.until is not None:
        fields["minutes"] = _minutes(action.at or old, details.until) or None
        if (fields["minutes"] or 0) > 60 * _LONGEST_HOURS:
            raise UserError(
                _("A session ends after it starts, and within {hours} hours.").format(hours=_LONGEST_HOURS)
            )
    elif action.at and event.minutes:
        later = (_minutes(old, action.at) + 720) % 1440 - 720
        fields["minutes"] = event.minutes - later if abs(later) < event.minutes else event.minutes
    return fields


def replan(change: Change, event: Event, action: Plan) -> Event:
    """Changes a stored session. Those who are coming hear of a new time or place, or that it is on again."""
    new = change.set(
        event, ended_at=None, **changes(change, event, signups.day_of(change.record.settings, event), action)
    )
    if (new.starts, new.minutes, new.venue, None) != (
        event.starts,
        event.minutes,
        event.venue,
        event.ended_at,
    ):
        new = change.set(new, moved_at=change.time)
    if new.places and new.places != event.places and event.id in change.record.events:
        _make_room(change, new, action)
    return new


def _make_room(change: Change, event: Event, action: Plan) -> None:
    """Puts those who were chosen back on the waiting list, and asks until few enough have places."""
    record, holders = change.record, signups.holders(change.record.events[event.id])
    staying = [entry for entry in holders if entry.id not in action.waits]
    if over := staying[event.places :]:

        def waiting(*entries: int) -> Action:
            return replace(action, waits=(*action.waits, *entries))

        last = _("The last to answer: {names}").format(names=", ".join(record.short(e.player) for e in over))
        each = [Option(record.name(entry.player), waiting(entry.id)) for entry in reversed(staying)]
        asked = _("{when} would have {places} places, and {count} are coming. Who waits?")
        raise Question(
            asked.format(when=dates.label(record.settings, event), places=event.places, count=len(staying)),
            [Option(last, waiting(*(entry.id for entry in over))), *each],
        )
    for entry in holders:
        if entry.id in action.waits:
            # They were ahead of all who wait, and stay so.
            since = min(e.since for e in (entry, *signups.with_status(record.events[event.id], "waiting")))
            change.set(entry, status="waiting", since=since, notified_at=change.time)
