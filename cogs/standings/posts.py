"""The weekly post and backup: each exactly once a week, whatever happens to the bot."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from bot.client.posts import Post, Posts
from bot.club.club import Club
from bot.club.record import Rated
from bot.club.record.settings import STORED, Settings
from bot.club.request import moment, stamp
from bot.club.sheets import workbook
from bot.club.standings import weekly
from bot.i18n import _
from bot.replies.reply import File, Reply
from bot.replies.text import lines
from bot.storage import clubs, posts
from bot.storage.clubs import ClubRow
from bot.storage.database import Connection, Database
from cogs.standings.show import weekly as show

_WEEK = timedelta(7)


class Newsletters(Posts):
    kinds, style = ("weekly",), "periodical"

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._skipped: dict[int, tuple[datetime, int]] = {}  # by club, the slot and revision with no news

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        async with club.database.reading() as db:
            last = (await posts.latest_sent(db, "weekly", club.id)).get(club.id, 0)
        if news := await self._news(club.record.club, club.record.settings, last, now):
            slot, numbers = news
            if channels := await weekly.channels(club):
                yield Post(
                    "weekly", stamp(slot), channels, partial(_written, club, numbers, slot), stamp(slot)
                )
            else:  # its games all came from the command line
                self._skipped[club.id] = slot, club.record.club.revision

    async def clubs_due(self, db: Connection, now: datetime) -> list[ClubRow]:
        posted = await posts.latest_sent(db, "weekly")
        return [
            row
            for row, stored in await clubs.with_settings(db)
            if await self._news(row, STORED.validate_json(stored), posted.get(row.id, 0), now)
        ]

    async def _news(
        self, row: ClubRow, settings: Settings, last: int, now: datetime
    ) -> tuple[datetime, list[int]] | None:
        """The slot that lacks its post, and that week's games, if it had any."""
        slot = weekly.open_slot(settings, last, now)
        if slot is None or self._skipped.get(row.id) == (slot, row.revision):
            return None
        if numbers := await weekly.news_for(self.database, row.id, settings, last, slot):
            return slot, numbers
        self._skipped[row.id] = slot, row.revision
        return None


class Backups(Posts):
    """The first goes out at once, which shows that it works. A week without a change gets none."""

    kinds, style = ("backup",), "periodical"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        row, channel = club.record.club, club.record.settings.backup
        async with club.database.reading() as db:
            last = (await posts.latest_sent(db, "backup", club.id)).get(club.id, 0)
        if channel and _owed(row, last, now):
            # The slot is the club's latest change, or the week's end: the same however often this is tried.
            due = max(stamp(moment(last) + _WEEK), row.revision)
            yield Post("backup", due, [channel], partial(_backup, club, now), due)

    async def clubs_due(self, db: Connection, now: datetime) -> list[ClubRow]:
        sent = await posts.latest_sent(db, "backup")
        return [row for row in await clubs.with_setting(db, "backup") if _owed(row, sent.get(row.id, 0), now)]


def newsletter(rated: Rated, numbers: Sequence[int] | None = None, until: datetime | None = None) -> Reply:
    return show.newsletter(rated, weekly.newsletter(rated, numbers), until)


async def _written(club: Club, numbers: Sequence[int], until: datetime) -> Reply:
    return await asyncio.to_thread(newsletter, await club.rated(), numbers, until)


def _owed(row: ClubRow, last: int, now: datetime) -> bool:
    return row.revision > last and now - moment(last) >= _WEEK


async def _backup(club: Club, now: datetime) -> Reply:
    async with club.heavy:
        data = await asyncio.to_thread(workbook.write, *await workbook.contents(club))
    record, said = club.record, _("`!import` in an empty club brings it all back.")
    whose = f"<#{record.club.channel}> " if record.club.channel else ""
    file = File(f"club-{record.settings.day_of(now)}.xlsx", data)
    return Reply(lines(f"{whose}**{_('Weekly backup')}**", said), file=file)
