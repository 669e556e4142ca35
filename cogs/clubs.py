"""Which club a channel uses, and founding or deleting one."""

from dataclasses import replace

from bot.client import prompts
from bot.client.call import Call
from bot.client.command import Cog, command
from bot.club import action as actions
from bot.club.action import Question
from bot.club.setup import imports
from bot.club.setup.actions import DeleteClub, FoundClub, ShowClub
from bot.errors import UserError
from bot.i18n import N_, _
from bot.replies.reply import File, Reply
from bot.replies.text import games, lines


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
        export = File("games.csv", await call.heavy(imports.export, record))
        if len(record.ledger) and not call.origin.can_carry(export):
            raise UserError(_("I cannot attach the export here, so I will not delete the club."))
        text = _("Here is the export. Delete this club for good, with its {games}, players and settings?")
        sure = actions.Option(_("Delete the club"), DeleteClub(record.club.revision))
        question = Question(text.format(games=games(len(record.ledger))), [sure])
        return replace(await prompts.pose(call.club, call.request, question), file=export)
