"""Looking deeper: charts, explanations, pairs, and how good the ratings are."""

import numpy as np

from bot.client.bot import Evencourt
from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club.record import Rated
from bot.club.standings import Choice, split_page, table
from bot.errors import UserError
from bot.i18n import N_, _
from bot.ratings import methods
from bot.ratings.chemistry import Partnership, chemistry
from bot.ratings.compare import compare
from bot.replies import charts, profiles
from bot.replies import methods as show
from bot.replies.reply import Reply
from bot.replies.standings import no_games

_PLAYER = Option("player", N_("Who, if not you"), players=True)


class Insights(Cog):
    @command(N_("Explain why a player's points moved"), "!why Ann", option=_PLAYER)
    async def why(self, call: Call) -> Reply:
        player = await call.look_up(lambda naming: naming.one(call.text))
        return await call.heavy(profiles.why, await call.club.rated(), player)

    @command(
        N_("Draw players' points over time"),
        "!chart Ann Bob Chloe",
        option=Option("players", N_("Up to eight players"), players=True),
        aliases=["graph"],
    )
    async def chart(self, call: Call) -> Reply:
        players = await call.look_up(lambda naming: naming.people(call.text))
        if len(players) > charts.MOST_LINES:
            raise UserError(_("A chart holds at most {limit} players.").format(limit=charts.MOST_LINES))
        return await call.heavy(profiles.chart, await call.club.rated(), players)

    @command(
        N_("Show two players' record, against each other and together"),
        "!h2h Ann Bob",
        option=Option("players", N_("Two players"), required=True, players=True),
    )
    async def h2h(self, call: Call) -> Reply:
        players = await call.look_up(lambda naming: naming.people(call.text))
        if len(players) == 1:
            players = await call.look_up(lambda naming: naming.people(f"me, {call.text}"))
        if len(players) != 2:
            raise UserError(_("Name two players."))
        return await call.heavy(profiles.head_to_head, await call.club.rated(), *players)

    @command(
        N_("Find the pairs who do better than their points predict"),
        "!chemistry",
        "!chemistry Ann",
        option=Option("player", N_("A player, to see all their partners"), players=True),
    )
    async def chemistry(self, call: Call) -> Reply:
        name, page = split_page(call.text)
        player = await call.look_up(lambda naming: naming.one(name)) if name else None
        async with self.bot.cooldown.turn(call.request.member):
            rated, pairs = await call.club.view(_partnerships)
        return await call.heavy(profiles.chemistry, rated.record, pairs, player, page)

    @command(N_("See how far the rating methods agree"), "!compare")
    async def compare(self, call: Call) -> Reply:
        return await call.heavy(_comparison, await call.club.rated())

    @command(
        N_("Test how well each method forecasts this club's games"),
        "!evaluate",
        "!evaluate elo",
        option=Option("method", N_("One method instead of all"), words=tuple(methods.METHODS)),
    )
    async def evaluate(self, call: Call) -> Reply:
        chosen = [methods.find(call.text)] if call.text else list(methods.METHODS.values())
        record = call.record

        def work() -> Reply:
            found = methods.evaluate(record.log, chosen)
            return Reply(show.evaluation(found, record.settings.method), file=show.accuracy_chart(found))

        return (
            await call.heavy(work)
            if len(record.ledger)
            else Reply(f"{_('There is too little to judge.')} {no_games()}")
        )


def _partnerships(rated: Rated) -> list[Partnership]:
    return chemistry(rated.record.log)


def _comparison(rated: Rated) -> Reply:
    record, rows = rated.record, table(rated, Choice()).rows
    ranked = [row.player for row in rows if row.position]
    listed = ranked if len(ranked) > 2 else [row.player for row in rows]
    if len(listed) < 2:
        return Reply(no_games())
    words, picture = show.comparison(
        record, compare(record.log, np.isin(np.arange(record.log.players), listed))
    )
    return Reply(words, file=picture)


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Insights(bot))
