"""Finds the club that a channel belongs to, and keeps the busy ones in memory."""

from collections import OrderedDict
from dataclasses import replace

from bot.club.club import Club
from bot.club.request import Request
from bot.club.settings import STORED
from bot.errors import UserError
from bot.i18n import _
from bot.storage import clubs
from bot.storage.clubs import ClubRow
from bot.storage.database import Database

LOCAL_SERVER = 1  # the local chat's; no Discord id is this small

_CACHE_BYTES = 32 * 2**20


class Clubs:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._cache: OrderedDict[int, Club] = OrderedDict()

    async def at(self, server: int, channel: int = 0) -> Club:
        """Asks the database every time, because the command line may have changed it."""
        async with self.database.reading() as db:
            row = await clubs.at(db, server, channel)
        if row:
            return await self.of(row)
        async with self.database.writing() as db:
            await clubs.create(db, server)
        return await self.at(server, channel)

    async def of(self, row: ClubRow) -> Club:
        new = row.id not in self._cache
        if new:
            self._cache[row.id] = Club(self.database, row.id)
        club = self._cache[row.id]
        self._cache.move_to_end(row.id)
        await club.reach(row.revision)
        if new:
            weight = sum(other.weight for other in self._cache.values())
            while weight > _CACHE_BYTES and len(self._cache) > 1:
                weight -= self._cache.popitem(last=False)[1].weight
        return club

    async def rows(self, server: int | None = None) -> list[ClubRow]:
        async with self.database.reading() as db:
            return await (clubs.every(db) if server is None else clubs.of_server(db, server))

    async def found(self, club: Club, request: Request, channel: int) -> None:
        """Gives a channel a club of its own, which starts with the server's settings."""
        if club.record.row.channel:
            raise UserError(_("This channel already has its own club."))
        async with club.changing(request) as change:
            old = change.record.settings
            settings = replace(old, seasons=(), weekly=replace(old.weekly, channel=None))
            await clubs.create(
                change.db, change.record.row.server, channel, STORED.dump_json(settings).decode()
            )

    async def delete(self, club: Club, revision: int) -> None:
        """Only as it stood at `revision`, which is what was exported."""
        async with self.database.writing() as db:
            if await clubs.next_revision(db, club.id) != revision + 1:
                raise UserError(_("The club has changed since that export, so I deleted nothing. Ask again."))
            await clubs.delete(db, club.id)
        self._cache.pop(club.id, None)
        await self.database.scrub()
