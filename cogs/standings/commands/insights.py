"""Looking deeper: charts, explanations, pairs, and how good the ratings are."""

from dataclasses import replace

import numpy as np

from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command
from bot.club.record import Rated
from bot.club.standings.actions import Chart, Chemistry, Compare, Evaluate, HeadToHead, ShowTable, Why
from bot.club.standings.profiles import partnerships
from bot.club.standings.table import table
from bot.errors import UserError
from bot.i18n import N_, _, language
from bot.ratings import methods
from bot.ratings.compare import compare
from bot.replies import charts
from bot.replies.reply import Reply
from cogs.roster.read import one_player
from cogs.standings import read
from cogs.standings.show import agreement, profiles
from cogs.standings.show import methods as show
from cogs.standings.show.table import no_games


class Insights(Cog):
    @command(
        "why",
        N_("Explain why a player's points moved"),
        "!why Ann",
        read=one_player(Why),
        options=[SlashOption("player", N_("Who, if not you"), players=True)],
        keywords="why points, points down, points up, points drop, lost points,"
        " points change, 下がる, 上がる, ポイント 減る, above me, below me",
    )
    async def why(self, call: Call, action: Why) -> Reply:
        [player] = await call.look_up([action.player])
        return await call.heavy(profiles.why, await call.club.rated(), player)

    @command(
        "chart",
        N_("Draw players' points over time"),
        "!chart Ann Bob Chloe",
        read=read.chart,
        options=[SlashOption("players", N_("Up to eight players"), players=True)],
        aliases=["graph"],
        keywords="progress, trend, plot, improving, over time, points history, グラフ, 推移",
    )
    async def chart(self, call: Call, action: Chart) -> Reply:
        players = await call.look_up(action.players)
        if len(players) > charts.MOST_LINES:
            raise UserError(_("A chart holds at most {limit} players.").format(limit=charts.MOST_LINES))
        return await call.heavy(profiles.chart, await call.club.rated(), players)

    @command(
        "h2h",
        N_("Show two players' record, against each other and together"),
        "!h2h Ann Bob",
        read=read.head_to_head,
        options=[SlashOption("players", N_("Two players"), required=True, players=True)],
        keywords="head to head, versus, against, times beaten, record against, compare players, 対戦成績, 直接対決",
    )
    async def h2h(self, call: Call, action: HeadToHead) -> Reply:
        players = await call.look_up(action.players)
        async with call.slowly():
            rated, pairs = await call.club.view(partnerships)
        return await call.heavy(profiles.head_to_head, rated, pairs, *players)

    @command(
        "chemistry",
        N_("Find the pairs who do better than their points predict"),
        "!chemistry",
        "!chemistry Ann",
        read=read.chemistry,
        options=[SlashOption("player", N_("A player, to see their best partners"), players=True)],
        keywords="best partner, best with, good partner, partnership, synergy, 相性",
    )
    async def chemistry(self, call: Call, action: Chemistry) -> Reply:
        player = (await call.look_up([action.player]))[0] if action.player else None
        async with call.slowly():
            rated, pairs = await call.club.view(partnerships)
        return await call.heavy(profiles.chemistry, rated.record, pairs, player)

    @command("compare", N_("See how far the rating methods agree"), "!compare", read=lambda line: Compare())
    async def compare(self, call: Call, action: Compare) -> Reply:
        async with call.slowly():
            return (await call.club.view(_comparison, action, language.get()))[1]

    @command(
        "evaluate",
        N_("Test how well each method forecasts this club's games"),
        "!evaluate",
        "!evaluate elo",
        read=read.evaluate,
        options=[SlashOption("method", N_("One method instead of all"), words=tuple(methods.METHODS))],
        keywords="accurate, accuracy, reliable, trust, points right, 精度, 正確, 的中, 信頼",
    )
    async def evaluate(self, call: Call, action: Evaluate) -> Reply:
        if not len(call.record.ledger):
            return replace(no_games(), text=f"{_('There is too little to judge.')} {no_games().text}")
        async with call.slowly():
            return (await call.club.view(_evaluation, action, language.get()))[1]


def _evaluation(rated: Rated, action: Evaluate, _language: str) -> Reply:
    log, official = rated.record.log, rated.record.settings.method
    everything = action.figures and not action.method
    chosen = list(methods.METHODS.values()) if everything else [methods.find(action.method or official)]
    found = methods.evaluate(log, chosen)
    if action.figures:
        picture = show.accuracy_chart(found, official) if everything else None
        return Reply(show.evaluation(found, official), file=picture)
    return show.how_good(found[0], official, action)


def _comparison(rated: Rated, action: Compare, _language: str) -> Reply:
    record, rows = rated.record, table(rated, ShowTable()).rows
    ranked = [row.player for row in rows if row.position]
    listed = ranked if len(ranked) > 2 else [row.player for row in rows]
    if len(listed) < 2:
        return no_games()
    # A blend of the others is no second opinion, and takes longer than all of them.
    chosen = [method for name, method in methods.METHODS.items() if action.figures or name != "blend"]
    found = compare(record.log, np.isin(record.rated_ids, listed), chosen)
    return agreement.figures(record, found) if action.figures else agreement.summary(record, found)
