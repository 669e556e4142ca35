"""Who is coming: planned nights, their places and their waiting lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from bot import limits
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.record.options import Options, fields_of
from bot.club.record.settings import Regular, Settings
from bot.club.request import MINUTE, Request, moment, stamp
from bot.club.sessions.actions import CallOff, PlanNight, Schedule, SignUp
from bot.errors import UserError
from bot.i18n import _, show_day
from bot.storage import sessions
from bot.storage.rows import Entry, Event

AHEAD = timedelta(3)
_TOO_LATE = 180 * MINUTE  # after its start, for a night that the bot slept through
_MOST_PLANNED = 12


@dataclass(frozen=True)
class Answered:
    event: Event
    entries: Sequence[Entry]
    created: Sequence[int]


def planned(record: Record) -> list[EventState]:
    """The nights that take sign-ups, soonest first."""
    found = (g for g in record.events.values() if g.event.kind == "night" and not g.event.opened_at)
    return sorted(found, key=lambda night: night.event.starts or 0)


def day_of(settings: Settings, event: Event) -> date:
    return settings.day_of(moment(event.starts or 0))


def time_of(settings: Settings, event: Event) -> time:
    return moment(event.starts or 0).astimezone(settings.zone).time()


def need(record: Record, event: int) -> EventState:
    """That night, if it still takes sign-ups."""
    night = record.events.get(event)
    if not night or night.event.opened_at:
        raise UserError(_("That sign-up is closed."))
    return night


def with_status(night: EventState, *statuses: str) -> list[Entry]:
    """The entries with one of these statuses, in the order that they answered."""
    return sorted((e for e in night.entries.values() if e.status in statuses), key=lambda e: (e.since, e.id))


def holders(night: EventState) -> list[Entry]:
    return with_status(night, "coming", "moved up")


def _room(night: EventState) -> int:
    return (night.event.places or limits.NIGHT_PLAYERS) - len(holders(night))


def upcoming(settings: Settings, now: datetime) -> Iterator[tuple[datetime, Regular]]:
    """The regular nights whose sign-ups are due, with their starts by the club's clocks."""
    for day in (settings.day_of(now) + timedelta(days) for days in range(AHEAD.days + 2)):
        for regular in settings.nights:
            starts = datetime.combine(day, regular.at, settings.zone)
            if (
                regular.weekday == day.weekday()
                and 0 < stamp(starts) - stamp(now) <= AHEAD.total_seconds() * 1e6
            ):
                yield starts, regular


def _event(day: date, regular: Regular, settings: Settings) -> Event:
    starts = stamp(datetime.combine(day, regular.at, settings.zone))
    return Event(
        0, "night", regular.channel, starts=starts, places=regular.places, **fields_of(regular.options)
    )


def _regular(settings: Settings, weekday: int) -> Regular | None:
    return next((night for night in settings.nights if night.weekday == weekday), None)


def _places(action: Schedule | PlanNight, old: int | None) -> int | None:
    if action.places and not 2 <= action.places <= limits.NIGHT_PLAYERS:
        raise UserError(_("A club night holds from 2 to {most} players.").format(most=limits.NIGHT_PLAYERS))
    return old if action.places is None else action.places or None


def _as_planned(old: Regular | None, weekday: int, channel: int, action: Schedule | PlanNight) -> Regular:
    """A night as the action plans it, with whatever that does not name from the `old` one."""
    if (at := action.at or (old.at if old else None)) is None:
        raise UserError(_("Give the days and the time."), "!night every Tue 19:30 courts 4 max 24")
    kept = old.options if old else Options()
    options = replace(kept, **fields_of(action.options, kept.style or "any"))
    if options.courts is None:
        raise UserError(_("Say how many courts you have."), "!night every Tue 19:30 courts 4 max 24")
    return Regular(weekday, at, channel, options, _places(action, old.places if old else None))


def _replan(change: Change, event: Event, action: Schedule | PlanNight) -> Event:
    settings = change.record.settings
    starts = (
        stamp(datetime.combine(day_of(settings, event), action.at, settings.zone))
        if action.at
        else event.starts
    )
    fields = fields_of(action.options, event.style)
    return change.set(event, starts=starts, places=_places(action, event.places), ended_at=None, **fields)


async def _on(club: Club, day: date) -> Event | None:
    """That day's planned night, even if it has been played or called off."""
    start, end = (
        stamp(datetime.combine(day + timedelta(n), time(), club.record.settings.zone)) for n in (0, 1)
    )
    async with club.database.reading() as db:
        return next(reversed(await sessions.starting_between(db, club.id, start, end)), None)


async def schedule(club: Club, request: Request, action: Schedule) -> None:
    """Sets or drops the nights of those weekdays, and keeps the others. With no weekday it drops all."""
    assert request.channel
    async with club.changing(request, "schedule") as change:
        settings = change.record.settings
        nights = [r for r in settings.nights if action.weekdays and r.weekday not in action.weekdays]
        if action != Schedule(action.weekdays):
            nights += [
                _as_planned(_regular(settings, day), day, request.channel, action) for day in action.weekdays
            ]
            for night in planned(change.record):
                if day_of(settings, night.event).weekday() in action.weekdays:
                    _replan(change, night.event, action)
        change.configure("nights", tuple(sorted(nights, key=lambda regular: regular.weekday)))


async def plan(club: Club, request: Request, action: PlanNight) -> Event:
    """Plans a single date. If that has a sign-up or a regular night already, only what is named changes."""
    assert request.channel
    async with club.changing(request, "schedule") as change:
        settings, weekday = change.record.settings, action.day.weekday()
        if (old := await _on(club, action.day)) and not old.opened_at:
            event = _replan(change, old, action)
        elif len(planned(change.record)) >= _MOST_PLANNED:
            raise UserError(
                _("At most {limit} nights can take sign-ups at once.").format(limit=_MOST_PLANNED)
            )
        elif not (regular := _regular(settings, weekday)) and action.at is None:
            raise UserError(_("Give the date and the time."), "!night on Saturday 10:00 courts 2 max 12")
        else:
            event = change.add(
                _event(action.day, _as_planned(regular, weekday, request.channel, action), settings)
            )
        if (event.starts or 0) <= stamp(request.now):
            raise UserError(_("That time has passed."))
    return event


async def call_off(club: Club, request: Request, action: CallOff) -> date:
    """Calls off that day's night, or the next one. A regular night need not have its sign-up yet."""
    async with club.changing(request, "schedule") as change:
        settings, soonest = change.record.settings, planned(change.record)[:1]
        if not (day := action.day or next((day_of(settings, night.event) for night in soonest), None)):
            raise UserError(_("No night is taking sign-ups. Give the date."))
        event, regular = await _on(club, day), _regular(settings, day.weekday())
        if event and not (event.opened_at or event.ended_at):
            change.set(event, ended_at=change.time)
        elif regular and not event:
            event = change.add(replace(_event(day, regular, settings), ended_at=change.time))
        else:
            raise UserError(_("No night is planned for {day}.").format(day=show_day(day)))
        if action.at not in (None, time_of(settings, event)):
            raise UserError(
                _("No night is planned for {day}.").format(day=f"{show_day(day)} {action.at:%H:%M}")
            )
    return day


async def answer(club: Club, request: Request, action: SignUp) -> Answered:
    """Stores who is coming and who is not. Those who find no place wait, in the order that they answer."""
    async with club.changing(request, "sign-up") as change:
        night, people, entries = need(change.record, action.event), People(change), []
        change.event, room = night.event.id, 0 if with_status(night, "waiting") else _room(night)
        for player in people.ids(action.players):
            guest = {"status": "guest"} if action.guests and people.is_new(player) else {}
            own, entry = (
                people.set(player, added=True, **guest).member == request.member,
                night.entries.get(player),
            )
            if entry and (entry.status != "declined") == action.coming:
                entries.append(change.set(entry, own=own or entry.own))
                continue
            new = Entry(0, night.event.id, player, "coming" if room > 0 else "waiting", change.id, own=own)
            new = new if action.coming else replace(new, status="declined")
            room -= action.coming
            entries.append(
                change.set(entry, status=new.status, since=new.since, own=own) if entry else change.add(new)
            )
        if len(night.entries.keys() | {entry.player for entry in entries}) > 2 * limits.NIGHT_PLAYERS:
            raise UserError(
                _("A sign-up takes at most {limit} answers.").format(limit=2 * limits.NIGHT_PLAYERS)
            )
    return Answered(night.event, entries, list(people.created.values()))


def _due(record: Record, night: EventState, now: int) -> bool:
    late = now - (night.event.starts or 0)
    return late > _TOO_LATE or (late >= 0 and not record.tonight)


async def settle(club: Club, now: datetime, cause: int | None = None) -> None:
    """What follows unasked: regular nights get their sign-ups, the waiting move up, and a night opens on time."""
    record = club.record
    have = {day_of(record.settings, night.event) for night in planned(record)}
    missing = [
        (s, r)
        for s, r in upcoming(record.settings, now)
        if s.date() not in have and not await _on(club, s.date())
    ]
    if not missing and not any(
        _due(record, night, stamp(now)) or (_room(night) > 0 and with_status(night, "waiting"))
        for night in planned(record)
    ):
        return
    async with club.changing(Request.unasked(now), "follow") as change:
        change.about, opened = cause, False
        for starts, regular in missing:
            if not await _on(club, starts.date()):
                change.add(_event(starts.date(), regular, record.settings))
        for night in planned(change.record):
            for entry in with_status(night, "waiting")[: max(_room(night), 0)]:
                change.set(entry, status="moved up", since=change.time)
            if change.id - (night.event.starts or 0) > _TOO_LATE:
                change.set(night.event, ended_at=change.time)
            elif _due(change.record, night, change.id) and not opened:
                change.about, opened = None, True  # the clock did this, whatever else has just happened
                change.set(night.event, opened_at=change.time)
