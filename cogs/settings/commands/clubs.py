"""Which club a channel uses, and founding or deleting one."""

from dataclasses import replace

from bot import limits
from bot.client import prompts
from bot.client.call import Call
from bot.client.command import Cog, command
from bot.club import action as actions
from bot.club.action import Question
from bot.club.record import Rated
from bot.club.settings.actions import DeleteClub, FoundClub, ShowClub
from bot.club.sheets import restoring, unpacking, workbook
from bot.club.sheets.contents import Rows
from bot.errors import UserError
from bot.i18n import N_, _
from bot.notation.line import wordless
from bot.replies.reply import File, Reply
from bot.replies.text import games, lines
from bot.storage.games import numbered


class ChannelClubs(Cog):
    @command(
        "club", N_("Show which club this channel uses"), "!club", read=lambda line: ShowClub(), slash="show"
    )
    async def club(self, call: Call, action: ShowClub) -> Reply:
        own = call.record.club.channel
        where = _("This channel has its own club.") if own else _("This channel uses the server's club.")
        return Reply(lines(where, games(len(call.record.ledger))))

    @command(
        "club new",
        N_("Give this channel its own club, for another sport or group"),
        "!club new",
        read=wordless(FoundClub()),
        undoable=False,
        keywords="second club, separate, separate points, separate table, another sport, 別のクラブ, 別の競技, 分ける",
    )
    async def new(self, call: Call, action: FoundClub) -> Reply:
        if not action.sure and not call.record.club.channel and (going := await _going_on(call)):
            text = _(
                "The server's club is using this channel: {things}. "
                "Their buttons and commands would stop working here. Give it its own club anyway?"
            )
            sure = actions.Option(_("Start a new club here"), FoundClub(sure=True))
            raise Question(text.format(things=", ".join(going)), [sure])
        await self.clubs.found(call.club, call.request, call.origin.home)
        return Reply(_("This channel now has its own club, with its own players, games and settings."))

    @command(
        "club delete",
        N_("Delete the whole club, after an export"),
        "!club delete",
        read=wordless(DeleteClub()),
        keywords="remove everything, start over, uninstall, 初期化",
    )
    async def delete(self, call: Call, action: DeleteClub) -> Reply:
        if action.revision is not None:
            await self.clubs.delete(call.club, action.revision)
            return Reply(_("The club is deleted."), private=True)
        call.need_privacy(action)
        rated, rows = await workbook.contents(call.club)
        record, export = rated.record, File("club.xlsx", await call.heavy(_proven_export, rated, rows))
        text = _(
            "Here is the export. Save it now, since Discord does not keep this message. "
            "Delete this club for good, with its {games}, players and settings?"
        )
        sure = actions.Option(_("Delete the club"), DeleteClub(record.club.revision))
        too_large = len(export.data) > limits.UPLOAD_BYTES
        if too_large:
            text = _(
                "The export is too large for Discord. The host can save it first, with evencourt export --all. "
                "Delete this club for good, with its {games}, players and settings?"
            )
        elif not restoring.is_empty(record) and not call.origin.can_carry(export):
            raise UserError(_("I cannot attach the export here, so I will not delete the club."))
        question = Question(text.format(games=games(len(record.games))), [sure])
        asked = await prompts.pose(call.club, call.request, question)
        return replace(asked, file=None if too_large else export, private=True)


def _proven_export(rated: Rated, rows: Rows) -> bytes:
    data = workbook.write(rated, rows, accounts=True)
    try:
        unpacking.prove(data, rated.record, rows)
    except UserError as reason:
        message = _("The export would not bring this club back, so I will not delete it. {reason}")
        raise UserError(message.format(reason=reason)) from None
    return data


async def _going_on(call: Call) -> list[str]:
    """Names whatever the server's club has under way in this channel."""
    record, here = call.record, (call.origin.home, call.request.channel)
    going = [
        event.name or (_("a club night") if event.opened_at else _("a sign-up"))
        for each in record.events.values()
        if (event := each.event).channel in here
    ]
    if any(night.channel in here for night in record.settings.nights):
        going.append(_("a night that comes every week"))
    async with call.club.database.reading() as db:
        waiting = await numbered(db, call.club.id, record.games.numbers[record.games.waits].tolist())
    if any(game.report.channel in here for game in waiting):
        going.append(_("results that wait for confirmation"))
    return list(dict.fromkeys(going))
