"""The SQLite file: one connection that writes, and one that reads without waiting for it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from bot.errors import UserError
from bot.i18n import _
from bot.storage.schema import migrate

logger = logging.getLogger(__name__)

Connection = aiosqlite.Connection

_BUSY_SECONDS = 10  # outlasts an import from the command line


class StorageError(UserError):
    """The file, not the user, is at fault."""


@contextmanager
def explained() -> Iterator[None]:
    """Turns the failures that a host can mend into a sentence. Any other is a bug, and stays one."""
    try:
        yield
    except sqlite3.Error as error:
        causes = {
            sqlite3.SQLITE_FULL: _(
                "The disk is full, so nothing was saved. The host needs to free some space."
            ),
            sqlite3.SQLITE_IOERR: _(
                "The disk failed or is full, so nothing was saved. The host needs to check it."
            ),
            sqlite3.SQLITE_BUSY: _(
                "Another program has locked the database, so nothing was saved. Try again."
            ),
            sqlite3.SQLITE_READONLY: _(
                "The database is read-only. The host needs to let the bot write to it."
            ),
            sqlite3.SQLITE_CANTOPEN: _(
                "The database cannot be opened. Check EVENCOURT_DB and its permissions."
            ),
            sqlite3.SQLITE_CORRUPT: _("The database is damaged. The host needs to restore a backup."),
            sqlite3.SQLITE_NOTADB: _("The database file is damaged or not a database. Restore a backup."),
        }
        if cause := causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            logger.error("SQLite: %s", error)
            raise StorageError(cause) from error
        raise


class Database:
    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.path = path
        self._writer, self._reader = writer, reader
        # Coroutines share a connection's one transaction, so each holds a lock from start to end.
        self._writing, self._reading = asyncio.Lock(), asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        async with AsyncExitStack() as stack:
            with explained():
                await asyncio.to_thread(migrate, path)
                writer, reader = [
                    await stack.enter_async_context(
                        aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
                    )
                    for _connection in range(2)
                ]
                # FULL: a game is on the disk before it is acknowledged. Secure: a forgotten name is gone.
                await writer.executescript(
                    "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                )
            database = cls(path, writer, reader)
            try:
                yield database
            finally:
                await database._writing.acquire()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Connection]:
        """One transaction: all of it is stored, or none."""
        async with self._writing, _transaction(self._writer, "BEGIN IMMEDIATE"):
            yield self._writer

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """For statements that need not agree with each other."""
        async with self._reading:
            with explained():
                yield self._reader

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        """For statements that must see the same moment."""
        async with self._reading, _transaction(self._reader, "BEGIN"):
            yield self._reader

    async def scrub(self) -> None:
        """Empties the write-ahead log, which still holds what was just deleted."""
        async with self._writing, self._reading:
            with explained():
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def check(self) -> None:
        async with self.reading() as db:
            [(verdict,)] = await db.execute_fetchall("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise StorageError(_("The database is damaged. The host needs to restore a backup."))


@asynccontextmanager
async def _transaction(db: Connection, begin: str) -> AsyncIterator[None]:
    with explained():
        try:
            await db.execute_fetchall(begin)
            yield
            await db.commit()
        except BaseException:
            await db.rollback()
            raise
