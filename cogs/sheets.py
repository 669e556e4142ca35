"""Spreadsheets in and out."""

from dataclasses import replace
from functools import partial

from bot.client import prompts
from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club import action as actions
from bot.club.action import Question
from bot.club.change import Change
from bot.club.request import stamp
from bot.club.setup import imports
from bot.club.setup.actions import Export, Import
from bot.errors import UserError
from bot.i18n import N_, _
from bot.replies import sheets as show
from bot.replies.reply import File, Reply
from bot.replies.text import games
from bot.sheets.reading import AmbiguousDates, Sheet, read_sheet
from bot.storage import inbox


class Sheets(Cog):
    @command(
        "import",
        N_("Bring in games from an attached spreadsheet"),
        "!import",
        read=lambda line: Import(),
        options=[Option("file", N_("A CSV, TSV or xlsx file"), required=True, kind="file")],
        details=N_(
            "Attach a CSV, TSV or xlsx file. You see a preview first, and games already here are not added again."
        ),
    )
    async def import_(self, call: Call, action: Import) -> Reply:
        action, data = await _file(call, action)
        sheet = await _read(call, action, data)
        plan = await call.heavy(imports.plan, Change(call.record, call.request, "import"), sheet, {})
        if not plan.games:
            return show.imported(call.record, sheet, plan, [])
        alike = tuple(plan.look_alikes.items())
        if action.same is None:
            asked = await prompts.pose(
                call.club, call.request, Question("", _ways(action, len(plan.games), alike))
            )
            call.request = replace(call.request, answers=False)  # the new question stays open
            return replace(show.preview(sheet, plan), buttons=asked.buttons)
        if action.settled is not None and action.settled < len(alike):
            (name, other), further = alike[action.settled], replace(action, settled=action.settled + 1)
            same = actions.Option(_("The same"), replace(further, same=(*action.same, (name, other))))
            question = _("Is {name} the same person as {other}?").format(name=name, other=other)
            raise Question(question, [same, actions.Option(_("Two people"), further)])
        call.progress = _("Storing the games…")
        plan, numbers = await imports.store(call.club, call.request, sheet, dict(action.same))
        async with call.club.database.writing() as db:
            await inbox.drop_upload(db, action.upload or 0)
        return show.imported(call.record, sheet, plan, numbers)

    @command("export", N_("Get all the club's games as a spreadsheet"), "!export", read=lambda line: Export())
    async def export(self, call: Call, action: Export) -> Reply:
        record = call.record
        if not len(record.ledger):
            raise UserError(_("There are no games to export yet."), "!result Ann Bob vs Chloe Dev 21-15")
        return Reply(
            games(len(record.ledger)), file=File("games.csv", await call.heavy(imports.export, record))
        )


async def _file(call: Call, action: Import) -> tuple[Import, bytes]:
    """The attached file is kept for the answers: Discord's link to it expires."""
    club = call.club
    if action.upload:
        async with club.database.reading() as db:
            data = await inbox.upload(db, club.id, action.upload)
    elif (data := await call.origin.download()) is not None:
        async with club.database.writing() as db:
            action = replace(
                action, upload=await inbox.save_upload(db, club.id, stamp(call.request.now), data)
            )
    if data is None:
        raise UserError(_("Attach a CSV, TSV or xlsx file to the same message."))
    return action, data


async def _read(call: Call, action: Import, data: bytes) -> Sheet:
    def progress(done: int, total: int) -> None:
        call.progress = _("Reading the file: {percent}%").format(percent=100 * done // max(total, 1))

    progress(0, 1)
    try:
        return await call.heavy(partial(read_sheet, data, day_first=action.day_first, progress=progress))
    except AmbiguousDates as error:
        orders = (_("Day first"), True), (_("Month first"), False)
        raise Question(
            str(error), [actions.Option(label, replace(action, day_first=first)) for label, first in orders]
        ) from None


def _ways(action: Import, count: int, alike: tuple[tuple[str, str], ...]) -> list[actions.Option]:
    ways = {_("Import {games}").format(games=games(count)): replace(action, same=())}
    if alike:
        ways = {
            _("Import, names as they are"): replace(action, same=()),
            _("Import, merging look-alikes"): replace(action, same=alike),
        }
    if 1 < len(alike) <= show.MOST_LOOK_ALIKES:
        ways[_("Choose for each name")] = replace(action, same=(), settled=0)
    return [actions.Option(*way) for way in ways.items()]
