"""Spreadsheets in and out."""

from functools import partial

from bot.client.bot import Evencourt
from bot.client.call import Call
from bot.client.command import Cog, command
from bot.club import imports
from bot.errors import UserError
from bot.i18n import N_, _
from bot.replies import sheets as show
from bot.replies.reply import File, Reply
from bot.replies.text import escape, games
from bot.sheets.reading import AmbiguousDates, Sheet, read_sheet


class Sheets(Cog):
    @command(
        N_("Bring in games from an attached spreadsheet"),
        "!import",
        details=N_(
            "Attach a CSV, TSV or xlsx file. You see a preview first, and games already here are not added again."
        ),
        who="organiser",
        name="import",
        takes_file=True,
    )
    async def import_(self, call: Call) -> Reply:
        if call.file is None:
            raise UserError(_("Attach a CSV, TSV or xlsx file to the same message."))
        sheet = await _read(call, call.file)
        plan = await call.heavy(imports.plan, call.record, sheet, {})
        if not plan.games:
            return show.imported(call.record, sheet, plan, [])
        options = {"import": _("Import {games}").format(games=games(len(plan.games)))}
        if plan.look_alikes:
            options = {"import": _("Import, names as they are"), "merge": _("Import, merging look-alikes")}
            if 1 < len(plan.look_alikes) <= show.MOST_LOOK_ALIKES:
                options["choose"] = _("Choose for each name")
        answer = call.ask("import", show.preview(sheet, plan), options)
        same = {name: other for name, other in plan.look_alikes.items() if _merges(call, answer, name, other)}
        call.progress = _("Storing the games…")
        plan, numbers = await imports.store(call.club, call.request, sheet, same)
        return show.imported(call.record, sheet, plan, numbers)

    @command(N_("Get all the club's games as a spreadsheet"), "!export")
    async def export(self, call: Call) -> Reply:
        record = call.record
        if not len(record.ledger):
            raise UserError(_("There are no games to export yet."), "!result Ann Bob vs Chloe Dev 21-15")
        return Reply(
            games(len(record.ledger)), file=File("games.csv", await call.heavy(imports.export, record))
        )


async def _read(call: Call, data: bytes) -> Sheet:
    def progress(done: int, total: int) -> None:
        call.progress = _("Reading the file: {percent}%").format(percent=100 * done // max(total, 1))

    progress(0, 1)
    order = call.request.answers.get("dates")
    try:
        return await call.heavy(
            partial(read_sheet, data, day_first=order == "day" if order else None, progress=progress)
        )
    except AmbiguousDates as error:
        call.ask("dates", Reply(escape(str(error))), {"day": _("Day first"), "month": _("Month first")})
        raise


def _merges(call: Call, answer: str, name: str, other: str) -> bool:
    if answer != "choose":
        return answer == "merge"
    question = _("Is {name} the same person as {other}?").format(name=name, other=other)
    return call.request.ask(f"same {name}", question, {"yes": _("The same"), "no": _("Two people")}) == "yes"


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Sheets(bot))
