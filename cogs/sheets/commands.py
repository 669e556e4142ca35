"""Spreadsheets in and out."""

import asyncio
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.client import prompts
from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club import action as actions
from bot.club import rights
from bot.club.action import Answer, Question
from bot.club.change import Change
from bot.club.request import stamp
from bot.club.sheets import imports, restoring, workbook
from bot.club.sheets.actions import Export, Import
from bot.errors import UserError
from bot.i18n import N_, _, language
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, File, Menu, Reply
from bot.sheets.choices import ROLES
from bot.sheets.reading import Sheet
from bot.storage import inbox
from cogs.sheets import read, show

Ways = Mapping[str, Import]  # by label

_COLUMN_MENUS = 3
_READING_KEPT = timedelta(minutes=2)  # so that the answer to a preview need not read the file again


class Sheets(Cog):
    _latest: tuple[Hashable, Sheet, datetime] | None = None  # the file that was read last, and when

    @command(
        "import",
        N_("Bring in games or members from an attached file"),
        "!import",
        read=lambda line: Import(),
        options=[Option("file", N_("A spreadsheet, or a text file of results"), required=True, kind="file")],
        details=N_(
            "Attach a CSV, xlsx or text file. You see how it is read first, and can change that. "
            "Sending a file again adds only its new and mended rows."
        ),
    )
    async def import_(self, call: Call, action: Import) -> Reply:
        if action.menu == "cancel":
            return await _finished(call, action, Reply(_("Cancelled. Nothing was changed.")))
        data = await _file(call, action)
        of_a_club = await asyncio.to_thread(workbook.is_workbook_of_a_club, data)
        if of_a_club and restoring.is_empty(call.record):
            return await _restore(call, action, data)
        sheet = await self._read(call, action, data)
        if of_a_club:
            sheet = replace(sheet, notes=[show.only_games(), *sheet.notes])
        if action.same is not None and action.settled is None:
            call.progress = _("Storing the games…")
            with suppress(imports.Undecided):  # someone has reported one of them since the preview
                async with call.slowly():
                    plan = await imports.store(
                        call.club, call.request, sheet, dict(action.same), action.duplicates
                    )
                return await _finished(call, action, show.imported(call.record, sheet, plan))
        change, past = Change(call.record, call.request, "import"), await imports.past_of(call.club)
        plan = await call.heavy(imports.plan, change, past, sheet, {}, action.duplicates)
        reply, understood = (
            await asyncio.to_thread(show.preview, sheet, plan),
            bool(sheet.games or sheet.members),
        )
        asks = action.menu or any(doubt.answers for doubt in sheet.doubts)
        if understood and not (plan.changes_anything or plan.duplicates or asks):
            return await _finished(call, action, reply)
        action = await _kept(call, action, data)
        if action.settled is not None:
            return await _next_look_alike(call, action, list(plan.look_alikes.items()))
        menu, action = action.menu, replace(action, menu=None, same=None)
        if menu and (menu.isdecimal() or menu in show.SETTINGS):
            hint = show.column(sheet.layouts[0][0], int(menu)) if menu.isdecimal() else _(show.SETTINGS[menu])
            menus = [(hint, _changed(action, show.values_of(menu, sheet)))]
            return await _ask(call, action, reply, {_("Back"): replace(action, menu="all")}, menus)
        ways = _ways(action, sheet, plan) if understood else {}
        if menu or not understood:
            return await _ask(call, action, reply, dict(list(ways.items())[:4]), _menus(action, sheet))
        return await _ask(
            call, action, reply, ways, last={_("Change the reading"): replace(action, menu="all")}
        )

    @command(
        "export",
        N_("Get the club's games, or the whole club, as a spreadsheet"),
        "!export",
        "!export all",
        read=read.export,
        options=[Option("what", N_("all, for the whole club"), words=("all",))],
        details=N_("`all` is for organisers: a workbook with the players, seasons, events and settings too."),
    )
    async def export(self, call: Call, action: Export) -> Reply:
        record = call.record
        if action.whole:
            rights.need(Import, call.request)  # it says which account is which player
            said = _("The whole club. `!import` in an empty club brings it all back.")
            return Reply(said, file=(await whole_club(call))[0], private=True)
        if not len(record.ledger):
            raise UserError(_("There are no games to export yet."), "!result Ann Bob vs Chloe Dev 21-15")
        file = File("games.csv", await call.heavy(imports.export, record))
        return Reply(text.games(len(record.ledger)), file=file)

    async def _read(self, call: Call, action: Import, data: bytes) -> Sheet:
        def progress(done: int, total: int) -> None:
            call.progress = _("Reading the file: {percent}%").format(percent=100 * done // max(total, 1))

        settings, players = call.record.settings, call.record.roster.known.values()
        today = settings.day_of(call.request.now)
        key = call.record.club, data, action.choices, today, language.get()
        if self._latest and self._latest[0] == key:
            return self._latest[1]
        progress(0, 1)
        sheet = await call.heavy(
            read.read_file, data, action.choices, today, settings.format, players, progress
        )
        self._latest = key, sheet, call.request.now
        return sheet

    async def tick(self, now: datetime) -> None:
        if self._latest and now - self._latest[2] > _READING_KEPT:
            self._latest = None


async def whole_club(call: Call) -> tuple[File, int]:
    """The workbook, and the revision that it holds."""
    rated, events = await workbook.contents(call.club)
    return File("club.xlsx", await call.heavy(workbook.write, rated, events)), rated.record.club.revision


async def _file(call: Call, action: Import) -> bytes:
    if action.upload:
        async with call.club.database.reading() as db:
            if (data := await inbox.upload(db, call.club.id, action.upload)) is None:
                raise UserError(_("I no longer have that file. Send it again."))
    elif (data := await call.origin.download()) is None:
        raise UserError(_("Attach a CSV, TSV or xlsx file to the same message."))
    return data


async def _kept(call: Call, action: Import, data: bytes) -> Import:
    """The file is kept for the answers: Discord's link to it expires."""
    if action.upload:
        return action
    async with call.club.database.writing() as db:
        return replace(
            action, upload=await inbox.save_upload(db, call.club.id, stamp(call.request.now), data)
        )


async def _finished(call: Call, action: Import, reply: Reply) -> Reply:
    if action.upload:
        async with call.club.database.writing() as db:
            await inbox.drop_upload(db, action.upload)
        if any(player.status == "forgotten" for player in call.record.roster.by_id.values()):
            await call.club.database.scrub()  # the file may have held their name
    return reply


async def _restore(call: Call, action: Import, data: bytes) -> Reply:
    sheets = await call.heavy(restoring.unpack, data)
    where = call.request.channel or call.origin.home, call.origin.may_post
    if action.menu == "club":
        async with call.slowly():
            restored = await restoring.store(call.club, call.request, sheets, *where)
        return await _finished(call, action, show.whole_club(restored, done=True))
    restored = await call.heavy(restoring.plan, Change(call.record, call.request, "import"), sheets, *where)
    action = await _kept(call, action, data)
    ways = {_("Import the club"): replace(action, menu="club")}
    return await _ask(call, action, show.whole_club(restored, done=False), ways)


async def _ask(
    call: Call,
    action: Import,
    reply: Reply,
    ways: Ways,
    menus: Sequence[tuple[str, Ways]] = (),
    last: Ways | None = None,
) -> Reply:
    """Buttons and menus are all answers to one question, so they are the asker's alone and outlive a restart."""
    ways = {**ways, _("Cancel"): Import(action.upload, menu="cancel"), **(last or {})}
    everything = [*ways.values(), *(way for _hint, more in menus for way in more.values())]
    asked = await prompts.pose(
        call.club, call.request, Question("", [actions.Option("", way) for way in everything])
    )
    call.request = replace(call.request, answers=False)  # the new question stays open
    answer, places = asked.buttons[-1].action, iter(range(len(everything)))
    assert isinstance(answer, Answer)
    buttons = [Button(label, Answer(answer.prompt, next(places)), replaces=True) for label in ways]
    shown = [
        Menu(hint, Answer(answer.prompt), "choice", [Choice(label, next(places)) for label in more])
        for hint, more in menus
    ]
    return replace(reply, buttons=buttons, menus=shown)


def _changed(action: Import, answers: Mapping[str, Mapping[str, Any]]) -> Ways:
    return {
        label: replace(action, choices=replace(action.choices, **change)) for label, change in answers.items()
    }


def _menus(action: Import, sheet: Sheet) -> list[tuple[str, Ways]]:
    columns = [
        (f"{label} = {_(ROLES[role])}", replace(action, menu=str(at)))
        for table, layout in sheet.layouts[:1]
        for at, role in enumerate(layout.roles)
        if (label := show.column(table, at))
    ]
    starts = range(0, len(columns), MENU_LENGTH)[:_COLUMN_MENUS]
    menus: list[tuple[str, Ways]] = [
        (_("Change a column"), dict(columns[at : at + MENU_LENGTH])) for at in starts
    ]
    names = [name for name in show.SETTINGS if name != "sheet" or len(sheet.tables) > 1]
    return [
        *menus,
        (_("Change something else"), {_(show.SETTINGS[name]): replace(action, menu=name) for name in names}),
    ]


def _ways(action: Import, sheet: Sheet, plan: imports.Plan) -> Ways:
    """The answers to the first open doubt, or else the ways to import."""
    if doubt := next((doubt for doubt in sheet.doubts if doubt.answers), None):
        return _changed(action, doubt.answers)
    alike, sure = tuple(plan.look_alikes.items()), replace(action, same=())
    if plan.duplicates and action.duplicates is None:
        # With look-alike names, those are the next question.
        then = action if alike else sure
        ways = {
            _("Import only the new: {what}").format(what=show.amount(plan)): replace(then, duplicates=False)
        }
        return (ways if plan.changes_anything else {}) | {
            _("Import the repeated games too"): replace(then, duplicates=True)
        }
    if not alike:
        return {_("Import {games}").format(games=show.amount(plan)): sure} if plan.changes_anything else {}
    ways, clear = {_("Import, names as they are"): sure}, all(len(others) == 1 for _name, others in alike)
    if clear:
        ways[_("Import, merging look-alikes")] = replace(
            action, same=tuple((name, other) for name, [other] in alike)
        )
    if not clear or 1 < len(alike) <= show.MOST_LOOK_ALIKES:
        ways[_("Choose for each name")] = replace(sure, settled=0)
    return ways


async def _next_look_alike(call: Call, action: Import, alike: Sequence[tuple[str, list[str]]]) -> Reply:
    settled = action.settled or 0
    if settled >= len(alike):
        raise UserError(_("The club's players have changed. Send the file again."))
    (name, others), further = (
        alike[settled],
        replace(action, settled=settled + 1 if alike[settled + 1 :] else None),
    )
    ways = {other: replace(further, same=(*(action.same or ()), (name, other))) for other in others}
    if len(others) > 1:
        ways, question = ways | {_("Someone else"): further}, _("Which player is {name}?").format(name=name)
    else:
        ways = {_("The same"): ways[others[0]], _("Two people"): further}
        question = _("Is {name} the same person as {other}?").format(name=name, other=others[0])
    return await _ask(call, action, Reply(text.escape(question)), ways)
