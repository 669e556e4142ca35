"""`import`, `export` and `backup`."""

import asyncio
import gc
import sys
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from bot import environment
from bot.cli.reading import file_of, questions, read
from bot.club.club import Club, Stale
from bot.club.clubs import LOCAL_SERVER, Clubs
from bot.club.request import Request
from bot.club.sheets import imports, memory, restoring, unpacking, workbook
from bot.club.sheets.actions import Import
from bot.errors import UserError
from bot.i18n import _
from bot.replies.text import plain
from bot.storage import backups
from bot.storage.database import Database, explained
from cogs.sheets import show
from cogs.sheets.read import naming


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
    path, (data, room) = environment.load().evencourt_db, file_of(options)
    gc.disable()  # it would only walk the growing list of games again and again

    async def store() -> str:
        async with _club(path, options, create=True) as club:
            while True:
                try:
                    return await _import(club, options, data, room)
                except Stale:  # the bot took a report in the meantime
                    await club.reach(club.record.club.revision + 1)

    try:
        print(plain(asyncio.run(store())))
    finally:
        gc.enable()


async def _import(club: Club, options: Namespace, data: bytes, room: int) -> str:
    record, request = club.record, Request.unasked(datetime.now(UTC))
    if restoring.is_empty(record) and workbook.is_workbook_of_a_club(data):
        # The bot itself posts only within the club's server, whatever a channel's id is.
        restored = await restoring.store(club, request, unpacking.unpack(data, room), options.channel, bool)
        return show.whole_club(restored, done=True).text
    earlier = await memory.of(club)
    sheet = read(options, data, room, record.settings, record.roster.known.values(), earlier)
    if options.as_read and sheet.layouts and sheet.doubts:  # that settles the columns for the next file too
        sheet.choices = replace(sheet.choices, columns=sheet.layouts[0][1].roles)
    names = naming(record, sheet, earlier)
    duplicates = options.duplicates and options.duplicates == "keep"
    async with club.changing(request, "import") as change:
        plan = imports.plan(change, await imports.past_of(club), sheet, names, Import(duplicates=duplicates))
        print(plain(show.preview(sheet, plan, whole=True).text), flush=True)
        asked = questions(sheet, options)
        if not options.as_read and (unsure := [name for name in plan.look_alikes if name in names.typed]):
            asked += [_("These may be players of the club: {names}").format(names=", ".join(unsure))]
            asked += [f"  --as-read  ({_('They are new players')})"]
        undecided = (plan.duplicates or plan.unsure) and duplicates is None
        advice = _("Add --duplicates drop to leave out the games that are here, or --duplicates keep.")
        if asked or (undecided and plan.changes_anything):
            raise UserError(
                "\n".join(["", _("Nothing was stored."), *asked, *([advice] if undecided else [])])
            )
    if not plan.changes_anything:
        return advice if undecided else _("Nothing was stored.")
    return show.imported(club.record, sheet, plan).text


def export(options: Namespace) -> None:
    path = environment.load().evencourt_db
    if options.all and sys.stdout.isatty():
        raise UserError(_("Send the workbook to a file: evencourt export --all > club.xlsx"))

    async def write() -> bytes:
        async with _club(path, options, create=False) as club:
            if options.all:
                return workbook.write(*await workbook.contents(club), accounts=True)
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
