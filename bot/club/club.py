"""One club in memory: its record, its changes, and the solver task that keeps its ratings current."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any, cast

from bot.club import rulebook
from bot.club.change import Change, Kind
from bot.club.record import Rated, Record
from bot.club.request import AlreadyDone, Request
from bot.errors import UserError
from bot.i18n import _
from bot.storage import clubs, inbox, journal, news
from bot.storage.database import Connection, Database

_VIEWS_KEPT = 8


class Stale(Exception):
    """Another process changed the club first. Nothing was stored, and the action can run again."""


async def leave_receipt(db: Connection, request: Request) -> None:
    """Whatever a request stores, it stores once. An answer or an edit also settles the open question."""
    if request.receipt and not request.made:
        if not await inbox.leave_receipt(db, request.receipt, int(request.now.timestamp())):
            raise AlreadyDone
        if request.source and (request.answers or request.edited):
            await inbox.drop_prompts(db, request.source)


class Club:
    record: Record

    def __init__(self, database: Database, id: int) -> None:
        self.database, self.id = database, id
        self.heavy = asyncio.Lock()  # one long job at a time, so that other clubs always find a thread
        self._loaded = False
        self._refreshing, self._changing = asyncio.Lock(), asyncio.Lock()
        self._rated: Rated | None = None
        self._solver: asyncio.Task[None] | None = None
        self._views: dict[Hashable, Any] = {}

    @property
    def weight(self) -> int:
        """Roughly the bytes it holds."""
        if not self._loaded:
            return 0
        record = self.record
        return (
            30_000
            + 130 * len(record.games)
            + 400 * len(record.played)
            + 16 * len(record.roster.with_games) ** 2
        )

    async def reach(self, revision: int) -> None:
        """Reads what has changed, unless the record is that new already."""
        async with self._refreshing:
            old = self.record if self._loaded else None
            if not old or old.club.revision < revision:
                async with self.database.snapshot() as db:
                    found = await self._news(db, old)
                self.record, self._loaded = await asyncio.to_thread(Record.after, old, found), True

    async def record_in(self, db: Connection) -> Record:
        """The record as an open transaction sees it."""
        old = self.record
        return await asyncio.to_thread(Record.after, old, await self._news(db, old))

    async def _news(self, db: Connection, old: Record | None) -> news.News:
        if found := await news.since(db, self.id, old.club.revision if old else None):
            return found
        raise UserError(_("This club has been deleted."))

    @asynccontextmanager
    async def changing(self, request: Request, kind: Kind) -> AsyncIterator[Change]:
        """Stores all of a change, if the rulebook allows it, or none. Only this club waits while it is worked out."""
        asked = perf_counter()
        async with self._changing:
            waited, change = perf_counter() - asked, Change(self.record, request, kind)
            yield change
            if not (change.writes or request.receipt):
                return
            async with self.database.writing(waited) as db:
                await leave_receipt(db, request)
                if not change.writes:
                    return
                if not await clubs.advance(db, self.id, change.record.club.revision, change.id):
                    raise Stale
                await journal.write(db, self.id, change.made, change.writes)
                await journal.mark(db, self.id, change.undone)
                if change.beside:
                    await change.beside(db)
                after = await self.record_in(db)
                if not change.exempt:
                    await rulebook.check(db, change, after)
            request.made.append(change.made)
            async with self._refreshing:
                self.record = max(self.record, after, key=lambda record: record.club.revision)

    async def rated(self) -> Rated:
        """The ratings, never older than an acknowledged change. Callers who wait together share a refit."""
        wanted = self.record.club.revision
        while self._rated is None or self._rated.record.club.revision < wanted:
            if self._solver is None or self._solver.done():
                self._solver = asyncio.create_task(self._solve())
            await asyncio.shield(self._solver)
        return self._rated

    async def _solve(self) -> None:
        record, old = self.record, self._rated
        if old and all(
            getattr(old.record, name) is getattr(record, name) for name in ("ledger", "roster", "settings")
        ):
            self._rated = Rated(record, old.fit)
            if record.seasons != old.record.seasons:
                self._views = {}
        else:
            fit = await asyncio.to_thread(lambda: record.fit(record.log))
            self._rated, self._views = Rated(record, fit), {}

    async def view[T](self, work: Callable[..., T], *options: Hashable) -> tuple[Rated, T]:
        """`work(rated, *options)`, off the event loop, once for all who ask, and kept until the ratings change."""
        rated = await self.rated()
        views, key = self._views, (work, options)
        if key not in views:
            if len(views) >= _VIEWS_KEPT:
                del views[next(iter(views))]
            views[key] = asyncio.ensure_future(asyncio.to_thread(work, rated, *options))
        try:
            return rated, cast(T, await asyncio.shield(views[key]))
        except Exception:
            views.pop(key, None)
            raise
