"""One club in memory: its record, its changes, and the solver task that keeps its ratings current."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, TypeVar, cast

from bot import limits
from bot.club.record import Rated, Record
from bot.club.request import AlreadyDone, Request
from bot.club.settings import STORED, Settings
from bot.errors import UserError
from bot.i18n import _
from bot.storage import clubs, games, inbox, players
from bot.storage.database import Connection, Database

T = TypeVar("T")

_VIEWS_KEPT = 8
_RECEIPTS_KEPT = 64


@dataclass(frozen=True)
class Change:
    """An open transaction, and the record as it was when that began."""

    db: Connection
    club: int
    revision: int
    record: Record

    async def save_settings(self, settings: Settings) -> None:
        await clubs.save_settings(self.db, self.club, STORED.dump_json(settings).decode())


@dataclass(frozen=True)
class Offer:
    """A head start that the bot suggested. People forget to type it with the result."""

    weaker: frozenset[int]
    stronger: frozenset[int]
    start: int
    at: float

    @classmethod
    def of(cls, a: Iterable[int], b: Iterable[int], start: int, at: datetime) -> "Offer":
        """`start` is side B's, or side A's if it is negative."""
        weaker, stronger = (b, a) if start > 0 else (a, b)
        return cls(frozenset(weaker), frozenset(stronger), abs(start), at.timestamp())


class Club:
    record: Record

    def __init__(self, database: Database, id: int) -> None:
        self.database, self.id = database, id
        self.offers: deque[Offer] = deque(maxlen=2 * limits.COURTS)
        # The latest requests that were stored, so that a failure after that is never called a loss.
        self.saved: deque[str] = deque(maxlen=_RECEIPTS_KEPT)
        self._loaded = False
        self._refreshing = asyncio.Lock()
        self._rated: Rated | None = None
        self._solver: asyncio.Task[None] | None = None
        self._views: dict[Hashable, Any] = {}

    @property
    def weight(self) -> int:
        """Roughly the bytes it holds."""
        return (
            30_000 + 130 * len(self.record.ledger) + 16 * len(self.record.played) ** 2 if self._loaded else 0
        )

    async def reach(self, revision: int) -> None:
        """Reads what has changed, unless the record is that new already."""
        async with self._refreshing:
            old = self.record if self._loaded else None
            if old and old.row.revision >= revision:
                return
            async with self.database.snapshot() as db:
                row = await clubs.get(db, self.id)
                if row is None:
                    raise UserError(_("This club has been deleted."))
                same_roster = old and old.row.roster_revision == row.roster_revision
                roster = None if same_roster else await players.load(db, self.id)
                changed = await games.changed_since(db, self.id, old.row.revision if old else -1)
            self.record = await asyncio.to_thread(Record.after, old, row, roster, changed)
            self._loaded = True

    @asynccontextmanager
    async def changing(self, request: Request | None = None) -> AsyncIterator[Change]:
        """Stores all of a change or none of it, and a request's change only once."""
        async with self.database.writing() as db:
            change = await self.begin(db, request)
            yield change
        if request:
            self.saved.append(request.receipt)
        await self.reach(change.revision)

    async def begin(self, db: Connection, request: Request | None = None) -> Change:
        """Within an open transaction, which several clubs may share."""
        revision = await clubs.next_revision(db, self.id)
        if revision is None:
            raise UserError(_("This club has been deleted."))
        await self.reach(revision - 1)
        if request:
            await self.leave_receipt(db, request)
        return Change(db, self.id, revision, self.record)

    async def leave_receipt(self, db: Connection, request: Request) -> None:
        at = int(request.now.timestamp())
        if not await inbox.leave_receipt(db, request.receipt, at):
            raise AlreadyDone
        if request.answers or request.now != request.at:  # an answer or an edit settles the open question
            await inbox.drop_question(db, request.source)

    async def configure(self, request: Request, **values: Any) -> None:
        async with self.changing(request) as change:
            await change.save_settings(replace(change.record.settings, **values))

    async def rated(self) -> Rated:
        """Never older than a change that has been acknowledged. Callers who wait together share a refit."""
        wanted = self.record.row.revision
        while self._rated is None or self._rated.record.row.revision < wanted:
            if self._solver is None or self._solver.done():
                self._solver = asyncio.create_task(self._solve())
            await asyncio.shield(self._solver)
        return self._rated

    async def _solve(self) -> None:
        record, old = self.record, self._rated
        inputs = "ledger", "roster", "settings"
        if old and all(getattr(old.record, name) is getattr(record, name) for name in inputs):
            self._rated = Rated(record, old.fit)
        else:
            fit = await asyncio.to_thread(lambda: record.fit(record.log))
            self._rated, self._views = Rated(record, fit), {}

    async def view(self, work: Callable[..., T], *options: Hashable) -> tuple[Rated, T]:
        """`work(rated, *options)`, off the event loop and kept until the ratings change."""
        rated = await self.rated()
        views, key = self._views, (work, options)
        if key not in views:
            value = await asyncio.to_thread(work, rated, *options)
            if len(views) >= _VIEWS_KEPT:
                del views[next(iter(views))]
            views[key] = value
        return rated, cast(T, views[key])
