"""Spreadsheets in and out."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.client import prompts
from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command, tap
from bot.club import action as actions
from bot.club import rights
from bot.club.action import Answer, Question
from bot.club.change import Change
from bot.club.request import stamp
from bot.club.sheets import imports, memory, restoring, unpacking, workbook
from bot.club.sheets.actions import CancelImport, ChangeReading, Export, Import, ImportClub
from bot.club.sheets.naming import Naming
from bot.errors import UserError
from bot.i18n import N_, _, language
from bot.notation.line import wordless
from bot.replies import text
from bot.replies.reply import Button, Choice, File, Menu, Reply
from bot.sheets.reading import Reader, Sheet
from bot.storage import inbox
from cogs.sheets import read, show, wizard

type Read = tuple[Sheet, Naming]

_READING_KEPT = timedelta(minutes=2)  # so that the answer to a preview need not read the file again


class Sheets(Cog):
    _latest: tuple[Hashable, Read, datetime] | None = None  # the file that was read last, and when

    @command(
        "import",
        N_("Bring in games or members from an attached file"),
        "!import",
        read=wordless(Import()),
        options=[
            SlashOption("file", N_("A spreadsheet, or a text file of results"), required=True, kind="file")
        ],
        details=N_(
            "Attach a CSV, xlsx or text file. You see how it is read first, and can change that. "
            "Sending a file again adds only its new and mended rows."
        ),
        keywords="upload, spreadsheet, load, migrate, transfer, bulk, 取り込み, 取込, 読み込み,"
        " インポート, アップロード, upload results, past results file, past games file",
    )
    async def import_(self, call: Call, action: Import) -> Reply:
        data = await _file(call, action.upload)
        if restoring.is_empty(call.record) and await asyncio.to_thread(workbook.is_workbook_of_a_club, data):
            whole = restoring.preview(call.record, call.request, await call.heavy(unpacking.unpack, data))
            upload = action.upload or await _keep(call, data)
            controls = wizard.Controls({_("Import the club"): ImportClub(upload)})
            return await _ask(call, upload, show.whole_club(whole, done=False), controls)
        sheet, naming = await self._read(call, action, data)
        named = action.same is not None and action.settled is None  # every doubtful name is settled
        if named:
            call.progress = _("Storing the games…")
            with suppress(
                imports.Undecided
            ):  # the names, or a report since the preview, show more games to be here
                async with call.slowly():
                    plan = await imports.store(call.club, call.request, sheet, naming, action)
                return await _finished(call, action.upload, show.imported(call.record, sheet, plan))
        plan, reply = await _preview(call, action if named else replace(action, same=None), sheet, naming)
        # The organiser may be after another sheet than the one that is remembered.
        chosen = len(sheet.tables) > 1 and sheet.choices.sheet
        asks = chosen or any(doubt.answers for doubt in sheet.doubts)
        if sheet.understood and not (plan.changes_anything or plan.duplicates or asks):
            return await _finished(call, action.upload, reply)
        upload = action.upload or await _keep(call, data)
        if action.settled is not None:
            question, controls = wizard.next_name(action, plan)
            return await _ask(call, upload, Reply(text.escape(question)), controls)
        controls = wizard.under_preview(replace(action, upload=upload), sheet, plan)
        return await _ask(call, upload, reply, controls)

    @tap
    async def change_reading(self, call: Call, action: ChangeReading) -> Reply:
        assert action.of.upload
        sheet, naming = await self._read(call, action.of, await _file(call, action.of.upload))
        plan, reply = await _preview(call, action.of, sheet, naming)
        return await _ask(call, action.of.upload, reply, wizard.under_menus(action, sheet, plan))

    @tap
    async def import_club(self, call: Call, action: ImportClub) -> Reply:
        contents = await call.heavy(unpacking.unpack, await _file(call, action.upload))
        channel = call.request.channel or call.origin.home
        async with call.slowly():
            restored = await restoring.store(call.club, call.request, contents, channel, call.origin.may_post)
        return await _finished(call, action.upload, show.whole_club(restored, done=True))

    @tap
    async def cancel_import(self, call: Call, action: CancelImport) -> Reply:
        return await _finished(call, action.upload, Reply(_("Cancelled. Nothing was changed.")))

    @command(
        "export",
        N_("Get the club's games, or the whole club, as a spreadsheet"),
        "!export",
        "!export all",
        read=read.export,
        options=[SlashOption("what", N_("all, for the whole club"), words=("all",))],
        details=N_("`all` is for organisers: a workbook with the players, seasons, events and settings too."),
        synonyms="backup download",
        keywords="spreadsheet, save, copy, data, print, ダウンロード, エクスポート, 保存, 出力, 書き出し, save file",
    )
    async def export(self, call: Call, action: Export) -> Reply:
        record = call.record
        if action.whole:
            rights.need(Import, call.request)  # it says which account is which player
            call.need_privacy(action)
            said = _("The whole club. `!import` in an empty club brings it all back.")
            data = await call.heavy(workbook.write, *await workbook.contents(call.club), True)
            return Reply(said, file=File("club.xlsx", data), private=True)
        if not len(record.ledger):
            raise UserError(_("There are no games to export yet."), "!result Ann Bob vs Chloe Dev 21-15")
        file = File("games.csv", await call.heavy(imports.export, record))
        return Reply(text.games(len(record.ledger)), file=file)

    async def _read(self, call: Call, action: Import, data: bytes) -> Read:
        def progress(done: int, total: int) -> None:
            call.progress = _("Reading the file: {percent}%").format(percent=100 * done // max(total, 1))

        record, settings = call.record, call.record.settings
        reader = Reader(action.choices, settings.day_of(call.request.now), settings.format, progress)
        key = record.club, data, action.choices, reader.today, language.get()
        if not self._latest or self._latest[0] != key:
            progress(0, 1)
            earlier = await memory.of(call.club)

            def work() -> Read:
                sheet = read.read_file(data, reader, record.roster.known.values(), earlier)
                return sheet, read.naming(record, sheet, earlier)

            self._latest = key, await call.heavy(work), call.request.now
        return self._latest[1]

    def tidy(self, now: datetime) -> None:
        if self._latest and now - self._latest[2] > _READING_KEPT:
            self._latest = None


async def _file(call: Call, upload: int | None) -> bytes:
    if upload:
        async with call.club.database.reading() as db:
            if (data := await inbox.upload(db, call.club.id, upload)) is None:
                raise UserError(_("I no longer have that file. Send it again."))
    elif (data := await call.origin.download()) is None:
        raise UserError(_("Attach a CSV, TSV or xlsx file to the same message."))
    return data


async def _keep(call: Call, data: bytes) -> int:
    """Keeps the file for the answers, since Discord's link to it expires."""
    async with call.club.database.writing() as db:
        return await inbox.save_upload(db, call.club.id, stamp(call.request.now), data)


async def _finished(call: Call, upload: int | None, reply: Reply) -> Reply:
    if upload:
        async with call.club.database.writing() as db:
            await inbox.drop_upload(db, upload)
        if any(player.status == "forgotten" for player in call.record.roster.by_id.values()):
            await call.club.database.scrub()  # the file may have held their name
    return reply


async def _preview(call: Call, action: Import, sheet: Sheet, naming: Naming) -> tuple[imports.Plan, Reply]:
    change, past = Change(call.record, call.request, "import"), await imports.past_of(call.club)
    plan = await call.heavy(imports.plan, change, past, sheet, naming, action)
    if action.same is not None:
        plan.look_alikes = {}
    return plan, await asyncio.to_thread(show.preview, sheet, plan)


async def _ask(call: Call, upload: int, reply: Reply, controls: wizard.Controls) -> Reply:
    """Makes buttons and menus the answers to one question, so they are the asker's alone and outlive a restart."""
    ways = {**controls.buttons, _("Cancel"): CancelImport(upload), **controls.last}
    everything = [*ways.values(), *(*more.values() for _hint, more in controls.menus)]
    asked = await prompts.pose(
        call.club, call.request, Question("", [actions.Option("", way) for way in everything])
    )
    call.request = replace(call.request, answers=False)  # the new question stays open
    answer, places = asked.buttons[-1].action, iter(range(len(everything)))
    assert isinstance(answer, Answer)
    buttons = [Button(label, Answer(answer.prompt, next(places)), replaces=True) for label in ways]
    menus = [
        Menu(hint, Answer(answer.prompt), "choice", [Choice(label, next(places)) for label in more])
        for hint, more in controls.menus
    ]
    return replace(reply, buttons=buttons, menus=menus)
