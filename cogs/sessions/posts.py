"""Each planned night's sign-up, and the word to those who move up from its waiting list."""

from collections.abc import AsyncIterator
from datetime import datetime
from functools import partial
from itertools import groupby

from bot.client.posts import Post, Posts, slot_of
from bot.club.club import Club
from bot.club.record.settings import STORED
from bot.club.request import MINUTE, moment, stamp
from bot.club.sessions import signups
from bot.replies.reply import Reply
from bot.storage import clubs
from bot.storage.clubs import ClubRow
from bot.storage.database import Connection
from bot.storage.rows import EVENTS
from cogs.sessions import show

_NEWS_FOR = 60 * MINUTE


class SignUpLists(Posts):
    kinds, style = ("sign-up",), "live"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        for night in signups.planned(club.record):
            event = night.event
            due = stamp(min(moment(event.starts or 0) - signups.AHEAD, now))
            yield Post("sign-up", event.id, [event.channel], partial(show.post, club.record, night), due)

    async def last_words(self, club: Club, slot: int) -> Reply:
        async with club.database.reading() as db:
            [event] = await EVENTS.among(db, club.id, [slot])
        called_off = not event.opened_at and (event.ended_at or 0) < (event.starts or 0)
        return show.closed(club.record, event, called_off=called_off)

    async def clubs_due(self, db: Connection, now: datetime) -> list[ClubRow]:
        due = await clubs.with_sign_ups_due(db, stamp(now))
        starts = await clubs.planned_starts(db, stamp(now - signups.AHEAD))
        for row, stored in await clubs.with_settings(db):
            settings = STORED.validate_json(stored)
            have = {settings.day_of(moment(start)) for start in starts.get(row.id, ())}
            if any(start.date() not in have for start, _regular in signups.upcoming(settings, now)):
                due.append(row)
        return due


class MovedUp(Posts):
    kinds = ("moved up",)

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        for night in signups.planned(club.record):
            event = night.event
            for since, entries in groupby(signups.with_status(night, "moved up"), lambda entry: entry.since):
                make = partial(show.moved_up, club.record, night, list(entries))
                yield Post(
                    "moved up", slot_of(event.id, since), [event.channel], make, since, since + _NEWS_FOR
                )
