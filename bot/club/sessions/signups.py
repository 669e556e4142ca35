"""Who is coming: planned nights, their places and their waiting lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot import limits
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record import Record
from bot.club.record.events import Gathering
from bot.club.record.options import Options, fields_of
from bot.club.record.settings import Regular, Settings
from bot.club.request import MINUTE, Request, moment, stamp
from bot.club.sessions.actions import CallOff, PlanNight, Schedule, SignUp
from bot.errors import UserError
from bot.i18n import _, show_day
from bot.storage.rows import EVENTS, Entry, Event

AHEAD = timedelta(3)
_TOO_LATE = 180 * MINUTE  # after its start, for a night that the bot slept through
_MOST_PLANNED = 12


@dataclass(frozen=True)
class Answered:
    event: Event
    entries: Sequence[Entry]
    created: Sequence[int]


def planned(record: Record) -> list[Gathering]:
    """The nights that take sign-ups, soonest first."""
    found = (g for g in record.events.values() if g.event.kind == "night" and not g.event.opened)
    return sorted(found, key=lambda night: night.event.starts or 0)


def day_of(settings: Settings, event: Event) -> date:
    return settings.day_of(moment(event.starts or 0))


def with_status(night: Gathering, *statuses: str) -> list[Entry]:
    """In the order that they answered."""
    return sorted((e for e in night.entries.values() if e.status in statuses), key=lambda e: (e.since, e.id))


def holders(night: Gathering) -> list[Entry]:
    return with_status(night, "coming", "moved up")


def _room(night: Gathering) -> int:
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


def _event(starts: datetime, channel: int, options: Options, places: int | None) -> Event:
    event = Event(0, "night", channel, starts=stamp(starts), places=places)
    return replace(event, **fields_of(options))


def _check(options: Options, places: int | None) -> None:
    if "courts" not in fields_of(options):
        raise UserError(_("Say how many courts you have."), "!night every Tue 19:30 courts 4 max 24")
    if places is not None and not 2 <= places <= limits.NIGHT_PLAYERS:
        raise UserError(_("A club night holds from 2 to {most} players.").format(most=limits.NIGHT_PLAYERS))


async def _on(club: Club, day: date) -> Event | None:
    """That day's planned night, even if it has been played or called off."""
    settings = club.record.settings
    midnight = stamp(datetime.combine(day, datetime.min.time(), settings.zone))
    async with club.database.reading() as db:
        later = await EVENTS.load(db, club.id, "live AND kind = 'night' AND starts >= ?2", midnight)
    return next((event for event in reversed(later) if day_of(settings, event) == day), None)


async def schedule(club: Club, request: Request, action: Schedule) -> None:
    """Sets those weekdays and keeps the others. With no time it drops them, or with no weekday all."""
    assert request.channel
    async with club.changing(request, "schedule") as change:
        nights = [
            r for r in change.record.settings.nights if action.weekdays and r.weekday not in action.weekdays
        ]
        if action.at is not None:
            _check(action.options, action.places)
            nights += [
                Regular(day, action.at, request.channel, action.options, action.places)
                for day in action.weekdays
            ]
            for night in planned(change.record):
                if (day := day_of(change.record.settings, night.event)).weekday() in action.weekdays:
                    _replan(
                        change,
                        night.event,
                        datetime.combine(day, action.at, change.record.settings.zone),
                        action,
                    )
        change.configure("nights", tuple(sorted(nights, key=lambda regular: regular.weekday)))


def _replan(change: Change, event: Event, starts: datetime, action: Schedule | PlanNight) -> Event:
    return change.set(
        event, starts=stamp(starts), places=action.places, ended=None, **fields_of(action.options)
    )


async def plan(club: Club, request: Request, action: PlanNight) -> Event:
    """A single date. If that has a sign-up already, it is changed, and its answers stand."""
    assert request.channel
    async with club.changing(request, "schedule") as change:
        _check(action.options, action.places)
        starts = datetime.combine(action.day, action.at, change.record.settings.zone)
        if starts <= request.now:
            raise UserError(_("That time has passed."))
        if (old := await _on(club, action.day)) and not old.opened:
            return _replan(change, old, starts, action)
        if len(planned(change.record)) >= _MOST_PLANNED:
            raise UserError(
                _("At most {limit} nights can take sign-ups at once.").format(limit=_MOST_PLANNED)
            )
        return change.add(_event(starts, request.channel, action.options, action.places))


async def call_off(club: Club, request: Request, action: CallOff) -> date:
    """With no day, the next one. A regular night can be called off before its sign-up is posted."""
    async with club.changing(request, "schedule") as change:
        settings, soonest = change.record.settings, planned(change.record)[:1]
        if not (day := action.day or next((day_of(settings, night.event) for night in soonest), None)):
            raise UserError(_("No night is taking sign-ups. Give the date."))
        event, regular = await _on(club, day), [r for r in settings.nights if r.weekday == day.weekday()]
        if event and not (event.opened or event.ended):
            change.set(event, ended=change.id)
        elif regular and not event:
            starts = datetime.combine(day, regular[0].at, settings.zone)
            change.add(
                replace(
                    _event(starts, regular[0].channel, regular[0].options, regular[0].places), ended=change.id
                )
            )
        else:
            raise UserError(_("No night is planned for {day}.").format(day=show_day(day)))
    return day


async def answer(club: Club, request: Request, action: SignUp) -> Answered:
    """Changes come one at a time, so two who want the last place get one place and one wait."""
    async with club.changing(request, "sign-up") as change:
        night, people, entries = change.record.events.get(action.event), People(change), []
        if not night or night.event.opened:
            raise UserError(_("That sign-up is closed."))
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


def _due(record: Record, night: Gathering, now: int) -> bool:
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
                change.add(_event(starts, regular.channel, regular.options, regular.places))
        for night in planned(change.record):
            for entry in with_status(night, "waiting")[: max(_room(night), 0)]:
                change.set(entry, status="moved up", since=change.id)
            if change.id - (night.event.starts or 0) > _TOO_LATE:
                change.set(night.event, ended=change.id)
            elif _due(change.record, night, change.id) and not opened:
                change.about, opened = None, True  # the clock did this, whatever else has just happened
                change.set(night.event, opened=change.id)
