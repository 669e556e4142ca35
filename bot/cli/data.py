"""`import`, `export` and `backup`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot import environment
from bot.cli.reading import read
from bot.club.club import Club, Stale
from bot.club.clubs import LOCAL_SERVER, Clubs
from bot.club.request import Request
from bot.club.setup import imports
from bot.errors import UserError
from bot.i18n import _
from bot.replies import sheets as show
from bot.replies.text import plain
from bot.storage import backups
from bot.storage.database import Database, explained


@asynccontextmanager
async def _club(path: Path, options: Namespace, *, create: bool) -> AsyncIterator[Club]:
    server = options.server or LOCAL_SERVER
    async with Database.open(path) as database:
        clubs = Clubs(database)
        channels = [row.channel for row in await clubs.of_server(server)]
        if options.channel not in channels and (options.channel or (options.server and not create)):
            raise UserError(_("{path} has no club with that id.").format(path=path))
        yield await clubs.at(server, options.channel)


def import_(options: Namespace) -> None:
    path, sheet = environment.load().evencourt_db, read(options)

    async def store() -> str:
        async with _club(path, options, create=True) as club:
            while True:
                try:
                    plan, numbers = await imports.store(club, Request.unasked(datetime.now(UTC)), sheet, {})
                    return show.imported(club.record, sheet, plan, numbers, whole=True).text
                except Stale:  # the bot took a report in the meantime
                    await club.reach(club.record.club.revision + 1)

    print(plain(asyncio.run(store())))


def export(options: Namespace) -> None:
    path = environment.load().evencourt_db

    async def write() -> bytes:
        async with _club(path, options, create=False) as club:
            return imports.export(club.record)

    sys.stdout.buffer.write(asyncio.run(write()))


def backup(options: Namespace) -> None:
    database = environment.load().evencourt_db
    to = options.path / database.name if options.path.is_dir() else options.path
    if not database.exists():
        raise UserError(_("There is no database at {path} yet.").format(path=database))
    if to.exists() and to.samefile(database):
        raise UserError(_("That is the database itself. Choose another place for the copy."))
    with explained():
        backups.copy(database, to)
    print(_("Saved: {path}").format(path=to))
