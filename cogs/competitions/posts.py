"""Each competition's list of entries, and its notices."""

import asyncio
from collections.abc import AsyncIterator
from datetime import datetime
from functools import partial
from typing import get_args

from bot.client.posts import Post, Posts
from bot.club.club import Club
from bot.club.competitions import boxes
from bot.club.record.competition import Competition
from bot.club.request import MINUTE, stamp
from bot.replies.reply import Reply
from bot.storage import posts
from bot.storage.clubs import ClubRow
from bot.storage.database import Connection
from bot.storage.rows import EVENTS
from cogs.competitions.show import entries, notices

_NEWS_FOR = 2 * 24 * 60 * MINUTE  # after which a winner is no longer announced


class EntryLists(Posts):
    kinds, style = ("entries",), "live"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        for id, competition in club.record.competitions.items():
            if not competition.drawn:
                event, make = competition.event, partial(entries.post, club.record, competition)
                yield Post("entries", id, [event.channel], make, min(event.starts or 0, stamp(now)))

    async def last_words(self, club: Club, slot: int) -> Reply:
        async with club.database.reading() as db:
            [event] = await EVENTS.among(db, club.id, [slot])
        return entries.closed(event, drawn=slot in club.record.competitions)


class Notices(Posts):
    kinds = get_args(notices.Kind)

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        record = club.record
        for notice in notices.standing(record, stamp(now)):
            competition = record.competitions[notice.event]
            yield Post(
                notice.kind,
                notice.event,
                [competition.event.channel],
                partial(_announced, club, notice, competition),
                due=min(notice.since, stamp(now)),
                until=notice.since + _NEWS_FOR,
                version=notice.mark,
                happened=notice.since if notice.kind in ("winner", "through", "period") else None,
            )

    async def clubs_due(self, db: Connection, now: datetime) -> list[ClubRow]:
        return await posts.competitions_due(db, stamp(now), stamp(now) + boxes.NOTICE)


async def _announced(club: Club, notice: notices.Notice, competition: Competition) -> Reply | None:
    """Words a notice, unless a change overtook it while the ratings were fitted. That change brings its own round."""
    rated = await club.rated()
    if rated.record.competitions.get(notice.event) is not competition:
        return None
    return await asyncio.to_thread(notice.make, rated, competition)
