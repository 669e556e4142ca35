"""Finds the club that a channel belongs to, and keeps the busy ones in memory."""

import json
from dataclasses import replace

from bot.club.club import Club, leave_receipt
from bot.club.record.settings import STORED
from bot.club.request import Request
from bot.errors import UserError
from bot.i18n import _
from bot.storage import clubs
from bot.storage.clubs import ClubRow
from bot.storage.database import Database

LOCAL_SERVER = 1  # the local chat's; no Discord id is this small

_CACHE_BYTES = 64 * 2**20


class Clubs:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._cache: dict[int, Club] = {}
        self._weights: dict[int, int] = {}  # of the cached clubs, the one that was used longest ago first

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
        if row.id not in self._cache:
            self._cache[row.id] = Club(self.database, row.id)
        club = self._cache[row.id]
        before = self._weights.pop(row.id, 0)
        self._weights[row.id] = before
        await club.reach(row.revision)
        if row.id in self._weights and club.weight != before:
            self._weights[row.id] = club.weight
            self._make_room()
        return club

    def _make_room(self) -> None:
        """The largest club is not counted: one at the limit would otherwise be read again for every command."""
        weights = self._weights
        largest = max(weights, key=weights.__getitem__)
        excess = sum(weights.values()) - weights[largest] - _CACHE_BYTES
        for id in list(weights)[:-1]:
            if excess <= 0:
                break
            if id != largest:
                excess -= weights[id]
                self._drop(id)

    def _drop(self, id: int) -> None:
        self._cache.pop(id, None)
        self._weights.pop(id, None)

    async def of_server(self, server: int) -> list[ClubRow]:
        async with self.database.reading() as db:
            return await clubs.of_server(db, server)

    async def found(self, club: Club, request: Request, channel: int) -> None:
        """Gives a channel a club of its own, which starts with the server's settings."""
        record = club.record
        if record.club.channel:
            raise UserError(_("This channel already has its own club."))
        settings = replace(
            record.settings, nights=(), backup=None, weekly=replace(record.settings.weekly, channel=None)
        )
        values = {
            name: json.dumps(value) for name, value in STORED.dump_python(settings, mode="json").items()
        }
        async with self.database.writing() as db:
            await leave_receipt(db, request)
            await clubs.create(db, record.club.server, channel, json.dumps(values))

    async def delete(self, club: Club, revision: int) -> None:
        """Deletes a club, but only as it stood at `revision`, which is what was exported."""
        async with self.database.writing() as db:
            if not await clubs.delete(db, club.id, revision):
                raise UserError(_("The club has changed since that export, so I deleted nothing. Ask again."))
        self._drop(club.id)
        await self.database.scrub()
