"""The SQLite file: one connection that writes, and others that read without waiting for it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from time import perf_counter

import aiosqlite

from bot.errors import UserError
from bot.i18n import _
from bot.storage.schema import migrate

logger = logging.getLogger(__name__)

Connection = aiosqlite.Connection

_READERS = 2  # loading a large club keeps one busy, and other clubs must not wait for that
_BUSY_SECONDS = 10  # outlasts an import from the command line
_TRY_MILLISECONDS = 100  # SQLite's own waiting cannot be cancelled, so a writer waits in short tries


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
    def __init__(self, path: Path, writer: Connection, readers: list[Connection]) -> None:
        self.path = path
        # Coroutines would share a connection's one transaction, so each has it alone from start to end.
        self._writer, self._writing = writer, asyncio.Lock()
        self._idle = asyncio.LifoQueue[Connection]()
        for reader in readers:
            self._idle.put_nowait(reader)

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Database]:
        async with AsyncExitStack() as stack:
            with explained():
                await asyncio.to_thread(migrate, path)
                writer, *readers = [
                    await stack.enter_async_context(
                        aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
                    )
                    for _connection in range(1 + _READERS)
                ]
                # FULL: a game is on the disk before it is acknowledged. Secure: a forgotten name is gone.
                await writer.executescript(
                    "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                    f"PRAGMA busy_timeout = {_TRY_MILLISECONDS};"
                )
            database = cls(path, writer, readers)
            try:
                yield database
            finally:
                await database._writing.acquire()

    @asynccontextmanager
    async def writing(self, waited: float = 0) -> AsyncIterator[Connection]:
        """One transaction: all of it is stored, or none. The writer has already `waited` so many seconds."""
        # Counted from joining the queue: otherwise the tenth writer would wait ten times as long for a lock.
        deadline = perf_counter() + _BUSY_SECONDS - waited
        async with self._writing, _transaction(self._writer):
            await _begin_writing(self._writer, deadline)
            yield self._writer

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Lends a reader, for statements that need not agree with each other."""
        reader = await self._idle.get()
        try:
            with explained():
                yield reader
        finally:
            self._idle.put_nowait(reader)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        """Lends a reader whose statements all see the same moment."""
        async with self.reading() as reader, _transaction(reader):
            await reader.execute_fetchall("BEGIN")
            yield reader

    async def scrub(self) -> None:
        """Empties the write-ahead log, which still holds what was just deleted. The deletion stands anyway."""
        deadline, busy = perf_counter() + _BUSY_SECONDS, True
        with suppress(StorageError), explained():
            while busy and perf_counter() < deadline:
                async with self._writing:
                    [(busy, *_pages)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def check(self) -> None:
        async with self.reading() as db:
            [(verdict,)] = await db.execute_fetchall("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise StorageError(_("The database is damaged. The host needs to restore a backup."))


async def _begin_writing(db: Connection, deadline: float) -> None:
    while True:
        try:
            await db.execute_fetchall("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or perf_counter() > deadline:
                raise


@asynccontextmanager
async def _transaction(db: Connection) -> AsyncIterator[None]:
    """Commits or rolls back. Begin inside it: a statement still runs when its task is cancelled."""
    with explained():
        try:
            yield
            await db.commit()
        except BaseException:
            await db.rollback()
            raise
