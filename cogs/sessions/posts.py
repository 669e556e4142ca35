"""What is posted about a session unasked: its sign-up, its reminder, changes of plan, and a match's team."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

from bot.client.posts import Post, Posts, slot_of
from bot.club.club import Club
from bot.club.record import Record
from bot.club.record.events import EventState, gather
from bot.club.record.settings import STORED
from bot.club.request import MINUTE, moment, stamp
from bot.club.sessions import dates, signups, teams
from bot.replies.reply import Reply
from bot.storage import clubs, sessions
from bot.storage.clubs import ClubRow
from bot.storage.database import Connection
from bot.storage.news import Events
from bot.storage.rows import ENTRIES, EVENTS, Entry, Event
from bot.storage.sessions import Reversals
from cogs.sessions.show import signups as show
from cogs.sessions.show import teams as show_teams

type _Telling = Callable[[Record, Event, Sequence[Entry]], Reply | None]

SIGN_UP = "sign-up"

_HOUR = 60 * MINUTE
_REMINDED, _TOO_LATE = 24 * _HOUR, 2 * _HOUR  # before the start
_SECOND_THOUGHTS = 30 * MINUTE  # a plan may be a slip, so it buzzes nobody at once


async def _as_it_ended(club: Club, id: int) -> EventState | None:
    """A session that is no longer in the record. None if it was undone."""
    async with club.database.reading() as db:
        events = await EVENTS.load(db, club.id, "live AND id = ?2", id)
        entries = await ENTRIES.load(db, club.id, "live AND event = ?2", id)
    return gather(Events(events, entries), club.record.roster, club.record.games).get(id)


class SignUpLists(Posts):
    kinds, style = (SIGN_UP,), "live"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        for night in signups.with_sign_ups(club.record):
            event = night.event
            due = signups.posted_at(event) or min(stamp(moment(event.starts or 0) - dates.AHEAD), stamp(now))
            make = partial(show.post, club.record, night)
            yield Post(SIGN_UP, event.id, [event.channel], make, due, until=event.opened_at)
        # One that is called off keeps its post, which comes alive again if the session does.
        for event in dates.stored(club.record):
            if dates.is_called_off(event) and (event.starts or 0) > stamp(now):
                yield Post(
                    SIGN_UP, event.id, [event.channel], partial(self.last_words, club, event.id), until=0
                )

    async def last_words(self, club: Club, slot: int) -> Reply | None:
        night = await _as_it_ended(club, slot)
        return show.closed(club.record, night) if night else None

    async def clubs_due(self, db: Connection, now: datetime) -> list[ClubRow]:
        due = await sessions.clubs_due(db, stamp(now), stamp(now + signups.MATCHES_AHEAD))
        stored = await sessions.dates_of_series(db, stamp(now - dates.AHEAD))
        return due + [
            row
            for row, settings in await clubs.with_settings(db)
            if dates.missing(STORED.validate_json(settings), stored.get(row.id, ()), now)
        ]


class Reminders(Posts):
    """One for each session, which drops the names of those who answer."""

    kinds, style = ("session reminder",), "live"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        record = club.record
        # One that is called off stays wanted, so that bringing it back reminds nobody again.
        for event in dates.stored(record):
            starts, night = event.starts or 0, record.events.get(event.id)
            if starts > stamp(now) - _REMINDED and not event.casual:
                due = max(starts - _REMINDED, (event.planned_at or 0) + _SECOND_THOUGHTS)
                live = night and not event.opened_at and starts > stamp(now)
                make = partial(show.reminder, record, night) if night and live else lambda: None
                yield Post(
                    "session reminder",
                    event.id,
                    [event.channel],
                    make,
                    due,
                    starts - _TOO_LATE,
                    beside=(SIGN_UP, event.id),
                )


class Notices(Posts):
    """Tells those concerned of a place gained or lost, a new time or place, or a cancellation, by an undo too."""

    kinds = "moved up", "put back", "new plan", "team undone"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        record = club.record
        nights = signups.with_sign_ups(record)
        coming = [e for e in dates.stored(record) if (e.starts or 0) > stamp(now) and not e.opened_at]
        if not (events := [*coming, *(night.event for night in nights)]):
            return
        async with club.database.reading() as db:
            since = min(event.planned_at or stamp(now - signups.MATCHES_AHEAD) for event in events)
            undone = await sessions.reversals(db, club.id, since)
        for night in nights:
            for post in _places(record, night, undone):
                yield post
        for event in coming:
            if at := max(event.moved_at or 0, undone.plans.get(event.id, 0)):
                make = partial(_new_plan, club, event.id, at, revived=undone.revivals.get(event.id) == at)
                yield Post("new plan", slot_of(event.id, at), [event.channel], make, at, happened=at)


def _places(record: Record, night: EventState, undone: Reversals) -> Iterator[Post]:
    """A notice for each moment at which people came by the place that they now have, or lost one."""
    event = night.event
    told: dict[tuple[str, int, _Telling], list[Entry]] = defaultdict(list)
    for entry in signups.with_status(night, "coming", "moved up", "waiting"):
        waits, notified = entry.status == "waiting", entry.notified_at or 0
        if (at := undone.places.get(entry.id, 0)) > max(entry.since, notified * waits):
            told[("put back", at, show.back_again) if waits else ("moved up", at, show.moved_up)].append(
                entry
            )
        elif entry.status == "moved up":
            told["moved up", entry.since, show.moved_up].append(entry)
        elif waits and notified not in (0, event.picked_at):
            told["put back", notified, show.put_back].append(entry)
        if not entry.seed and (at := undone.seats.get(entry.id, 0)) > notified:
            told["team undone", at, show.unpicked].append(entry)
    for (kind, at, tell), entries in sorted(told.items(), key=lambda item: item[0][:2]):
        make, until = partial(tell, record, event, entries), max(event.starts or 0, at + _HOUR)
        yield Post(kind, slot_of(event.id, at), [event.channel], make, at, until, happened=at)


async def _new_plan(club: Club, id: int, at: int, *, revived: bool) -> Reply | None:
    night = club.record.events.get(id) or await _as_it_ended(club, id)
    return show.changed(club.record, night, at, revived=revived) if night else None


class TeamSheets(Posts):
    kinds = ("team",)

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        for night in signups.planned(club.record):
            if at := (event := night.event).picked_at:
                make = partial(show_teams.sheet, club.record, night)
                yield Post("team", event.id, [event.channel], make, at, version=at)

    async def last_words(self, club: Club, slot: int) -> Reply | None:
        night = await _as_it_ended(club, slot)
        if not (night and night.event.picked_at) or dates.is_called_off(night.event):
            return None
        return show_teams.sheet(club.record, night)


class Withdrawals(Posts):
    """Tells the captain of each gap in a posted team, and keeps the best reserve for it up to date."""

    kinds, style = ("withdrawal",), "live"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        for night in signups.planned(club.record):
            event = night.event
            if gone := set(teams.sheet_of(night)).difference(teams.available(club.record, night)):
                at = max(night.entries[player].since if player else event.picked_at or 0 for player in gone)
                yield Post(
                    "withdrawal", slot_of(event.id, at), [event.channel], partial(_reserve, club, night), at
                )


async def _reserve(club: Club, night: EventState) -> Reply:
    rated, bonds = await club.view(teams.effects)
    return show_teams.withdrawal(club.record, night, teams.with_reserves(rated, bonds, night))
