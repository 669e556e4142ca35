"""The weekly post and backup: each exactly once a week, whatever happens to the bot."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.client.call import Call
from bot.client.command import Cog, Services, command
from bot.club.record import Rated
from bot.club.record.settings import STORED, Settings
from bot.club.request import moment, stamp
from bot.club.sheets import workbook
from bot.club.standings import weekly
from bot.club.standings.actions import ShowWeek
from bot.i18n import N_, _
from bot.replies.reply import File, Reply
from bot.replies.text import lines
from bot.storage import clubs, posts
from bot.storage.clubs import ClubRow
from bot.storage.posts import Post
from cogs.standings.show import weekly as show
from cogs.standings.show.table import no_games


class Weekly(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._skipped: dict[
            int, tuple[datetime, int]
        ] = {}  # by club, the slot and revision that had no games

    @command("weekly", N_("Show the latest week's news"), "!weekly", read=lambda line: ShowWeek())
    async def weekly(self, call: Call, action: ShowWeek) -> Reply:
        rated = await call.club.rated()
        return await call.heavy(_newsletter, rated) if len(rated.record.ledger) else no_games()

    async def tick(self, now: datetime) -> None:
        async with self.clubs.database.reading() as db:
            rows, posted = await clubs.with_settings(db), await posts.latest_sent(db, "weekly")
            backed_up = await posts.latest_sent(db, "backup")
        for row, stored in rows:
            settings = STORED.validate_json(stored)
            for what, job, last in (
                ("weekly post", self._post_if_due, posted),
                ("backup", self._back_up_if_due, backed_up),
            ):
                if self.outlet.reaches(row.server) and self.outlet.due((what, row.id), now):
                    async with self.outlet.trying(what, row.id, now):
                        await job(row, settings, last.get(row.id, 0), now)

    async def _back_up_if_due(self, row: ClubRow, settings: Settings, last: int, now: datetime) -> None:
        """The first goes out at once, which shows that it works. A week without a change gets none."""
        if not settings.backup or row.revision <= last or now - moment(last) < timedelta(7):
            return
        club = await self.clubs.of(row)

        async def make() -> Reply:
            async with club.heavy:
                data = await asyncio.to_thread(workbook.write, *await workbook.contents(club))
            whose = f"<#{row.channel}> " if row.channel else ""
            said = _("`!import` in an empty club brings it all back.")
            return Reply(
                lines(f"{whose}**{_('Weekly backup')}**", said),
                file=File(f"club-{settings.day_of(now)}.xlsx", data),
            )

        # The slot is the club's latest change, or the week's end: the same however often this is tried.
        due = max(moment(last) + timedelta(7), moment(row.revision))
        await self.outlet.once(club, Post(row.id, "backup", stamp(due)), [settings.backup], due, make)

    async def _post_if_due(self, row: ClubRow, settings: Settings, last: int, now: datetime) -> None:
        slot = weekly.open_slot(settings, last, now)
        if slot is None or self._skipped.get(row.id) == (slot, row.revision):
            return
        numbers = await weekly.news_for(self.clubs.database, row.id, settings, last, slot)
        if not numbers:
            self._skipped[row.id] = slot, row.revision
            return
        club = await self.clubs.of(row)
        if not (channels := await weekly.channels(club)):  # its games all came from the command line
            self._skipped[row.id] = slot, row.revision
            return

        async def make() -> Reply:
            return await asyncio.to_thread(_newsletter, await club.rated(), numbers)

        await self.outlet.once(club, Post(row.id, "weekly", stamp(slot)), channels, slot, make)


def _newsletter(rated: Rated, numbers: Sequence[int] | None = None) -> Reply:
    return show.newsletter(rated, weekly.newsletter(rated, numbers))
