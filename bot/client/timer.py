"""What happens without a command: the clock's changes to each club, its posts, and the daily tidying."""

import asyncio
from collections.abc import Sequence
from datetime import date, datetime
from functools import partial

from bot.client.command import Cog, Services
from bot.storage import backups, clubs, inbox, posts
from bot.storage.clubs import ClubRow


class Timer:
    def __init__(self, services: Services, cogs: Sequence[Cog]) -> None:
        self._clubs, self._keeper, self._cogs = services.clubs, services.keeper, cogs
        self._database = services.clubs.database
        self._tidied: date | None = None

    async def load(self, now: datetime) -> None:
        """Has the first tick look at every live post, which a crash or a restored backup may have left behind."""
        live = [*each.kinds for each in self._keeper.declared if each.style in ("live", "board")]
        async with self._database.reading() as db:
            self._keeper.alarms |= dict.fromkeys(await posts.clubs_with(db, live), now)

    async def visit_clubs(self, now: datetime) -> None:
        """Loads only the clubs that have something due."""
        keeper = self._keeper
        async with self._database.reading() as db:
            due = await clubs.among(db, [club for club, alarm in keeper.alarms.items() if alarm <= now])
            for each in keeper.declared:
                due += await each.clubs_due(db, now)
        for row in {row.id: row for row in due}.values():
            if keeper.outlet.reaches(row.server):
                await keeper.backoff.attempt(row, "timer", partial(self._visit, row, now))

    async def _visit(self, row: ClubRow, now: datetime) -> None:
        club = await self._clubs.of(row)
        for cog in self._cogs:
            name = f"{type(cog).__name__} timer"
            await self._keeper.backoff.attempt(row, name, partial(cog.advance, club, now, None))
        await self._keeper.refresh(club, periodicals=True)

    async def tidy(self, now: datetime) -> None:
        """Lets the cogs tidy. Once a day, also copies the database and drops old questions and receipts."""
        for cog in self._cogs:
            cog.tidy(now)
        if self._tidied != now.date():
            self._tidied = now.date()
            await asyncio.to_thread(backups.keep_daily, self._database.path, now.date())
            async with self._database.writing() as db:
                await inbox.prune(db, int(now.timestamp()))
