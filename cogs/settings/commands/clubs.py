"""Which club a channel uses, and founding or deleting one."""

from dataclasses import replace

from bot import limits
from bot.client import prompts
from bot.client.call import Call
from bot.client.command import Cog, command
from bot.club import action as actions
from bot.club.action import Question
from bot.club.settings.actions import DeleteClub, FoundClub, ShowClub
from bot.club.sheets import restoring
from bot.errors import UserError
from bot.i18n import N_, _
from bot.replies.reply import Reply
from bot.replies.text import games, lines
from cogs.sheets.commands import whole_club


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
        read=lambda line: FoundClub(),
        replayed="always",
    )
    async def new(self, call: Call, action: FoundClub) -> Reply:
        await self.clubs.found(call.club, call.request, call.origin.home)
        return Reply(_("This channel now has its own club, with its own players, games and settings."))

    @command(
        "club delete",
        N_("Delete the whole club, after an export"),
        "!club delete",
        read=lambda line: DeleteClub(),
    )
    async def delete(self, call: Call, action: DeleteClub) -> Reply:
        record = call.record
        if action.revision is not None:
            await self.clubs.delete(call.club, action.revision)
            return Reply(_("The club is deleted."))
        export, revision = await whole_club(call)
        text = _("Here is the export. Delete this club for good, with its {games}, players and settings?")
        sure = actions.Option(_("Delete the club"), DeleteClub(revision))
        too_large = len(export.data) > limits.UPLOAD_BYTES
        if too_large:
            text = _(
                "The export is too large for Discord. The host can save it first, with evencourt export --all. "
                "Delete this club for good, with its {games}, players and settings?"
            )
        elif not restoring.is_empty(record) and not call.origin.can_carry(export):
            raise UserError(_("I cannot attach the export here, so I will not delete the club."))
        question = Question(text.format(games=games(len(record.ledger))), [sure])
        return replace(
            await prompts.pose(call.club, call.request, question), file=None if too_large else export
        )
