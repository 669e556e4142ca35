"""The weekly post."""

from bot.client.call import Call
from bot.client.command import Cog, command
from bot.club.standings.actions import ShowWeek
from bot.i18n import N_
from bot.replies.reply import Reply
from cogs.standings.posts import Backups, Newsletters, newsletter
from cogs.standings.show.table import no_games


class Weekly(Cog):
    posts = Newsletters, Backups

    @command(
        "weekly",
        N_("Show the latest week's news"),
        "!weekly",
        read=lambda line: ShowWeek(),
        keywords="newsletter, digest, roundup, 週報",
    )
    async def weekly(self, call: Call, action: ShowWeek) -> Reply:
        rated = await call.club.rated()
        return await call.heavy(newsletter, rated) if len(rated.record.ledger) else no_games()
