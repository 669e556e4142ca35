"""The table and the seasons."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import ClassVar

from bot.client.call import Call
from bot.client.command import Cog, Filler, SlashOption, command
from bot.club.action import Action
from bot.club.roster.listing import nights_attended
from bot.club.standings import seasons
from bot.club.standings.actions import (
    ListSeasons,
    MyPlace,
    MyPoints,
    RemoveSeason,
    ReportSeason,
    ShowTable,
    StartSeason,
)
from bot.club.standings.awards import season_report
from bot.club.standings.table import table
from bot.i18n import N_, _
from bot.ratings.methods import METHODS
from bot.replies.reply import Reply
from bot.replies.text import escape, lines
from cogs.standings import read
from cogs.standings.show import awards
from cogs.standings.show import table as show

_SEASON = N_("The season's name")


class Standings(Cog):
    readers: ClassVar[dict[type[Action], Filler]] = {MyPlace: read.my_place, MyPoints: read.my_points}

    @command(
        "rank",
        N_("Show the table"),
        "!rank",
        "!rank me",
        "!rank singles",
        "!rank december",
        read=read.rank,
        options=[
            SlashOption(
                "view",
                N_("me, singles, doubles, all, a season, a month or a tag"),
                words=("me", "singles", "doubles", "all", "last month", *METHODS),
            )
        ],
        details=N_(
            "Add a season, a month, a tag or a player. `all` includes guests and absent players."
            " Other views of the same games: classic, offence, defence, elo, colley, pagerank and blend."
        ),
        aliases=["ranks", "ranking", "rankings", "table", "standings", "leaderboard"],
        synonyms="ladder league 順位 順位表 ランキング",
        keywords="who top, who best, leader, number one, my place, 首位, men table, ladies table, junior table, singles table",
    )
    async def rank(self, call: Call, action: ShowTable) -> Reply:
        player = (await call.look_up([action.around]))[0] if action.around else None
        refits = action.method or action.kind or action.by_date or action.season is not None
        async with call.slowly() if refits else nullcontext():
            rated, found = await call.club.view(table, replace(action, page=1, around=None))
        record = rated.record
        if player and record.settings.top and found.row(player) not in found.top(record.settings.top):
            own = record.player(player).member == call.request.member or call.request.organiser
            if not (own and call.origin.whispers):
                return show.kept_private(record)
        return show.standings(record, action, found, player)

    @command(
        "season",
        N_("List the seasons, or show one's table"),
        "!season",
        read=read.season,
        options=[SlashOption("name", _SEASON)],
        aliases=["seasons"],
        slash="show",
        keywords="past season, season table",
    )
    async def season(self, call: Call, action: ListSeasons) -> Reply:
        return show.season_list(call.record, action.page)

    @command(
        "season new",
        N_("Start a season, which closes the one before"),
        "!season new Spring",
        "!season new Autumn from 2026-09-01",
        read=read.new_season,
        options=[
            SlashOption("name", N_("Its name, then “from” and a date unless it starts now"), required=True)
        ],
        details=N_("The old season's report is posted. Wins and losses start again, and points carry on."),
        aliases=["start"],
        keywords="reset, reset table, fresh start, from scratch, リセット",
    )
    async def new(self, call: Call, action: StartSeason) -> Reply:
        closed, started = await seasons.start(call.club, call.request, action)
        note = _("The season {name} has begun. Points carry on.").format(name=escape(started.name))
        if closed.start == closed.end:
            return Reply(note)
        # The season has begun whatever else the organiser has running, so no cooldown may refuse this.
        final = await asyncio.to_thread(await _reporter(call, closed))
        return replace(final, text=lines(note, final.text))

    @command(
        "season report",
        N_("Show a season's leaders and awards, with a picture"),
        "!season report",
        "!season report Spring",
        read=read.season_report,
        options=[SlashOption("name", _SEASON)],
        aliases=["awards", "summary", "review"],
        keywords="season winner, most improved, prize, end of season, 表彰",
    )
    async def report(self, call: Call, action: ReportSeason) -> Reply:
        """Reports the named season, or else the latest that has games."""
        played = [each for each in seasons.periods(call.record) if each.start < each.end]
        if not played:
            return show.no_games()
        period = played[-1] if action.season is None else seasons.get(call.record, action.season)
        if period not in played:
            return Reply(_("No games were played."))
        return await call.heavy(await _reporter(call, period))

    @command(
        "season remove",
        N_("Remove a season: its games join the one before"),
        "!season remove Spring",
        read=read.remove_season,
        options=[SlashOption("name", _SEASON, required=True)],
        keywords="wrong season",
    )
    async def remove(self, call: Call, action: RemoveSeason) -> Reply:
        removed = await seasons.remove(call.club, call.request, action)
        return Reply(
            _("{name} is no longer a season. All its games are kept.").format(name=escape(removed.name))
        )


async def _reporter(call: Call, period: seasons.Period) -> Callable[[], Reply]:
    """The heavy part of a report, ready to run."""
    rated = await call.club.rated()
    period = seasons.get(rated.record, period.id)
    nights = await nights_attended(call.club, *seasons.times(rated.record, period))
    return lambda: awards.season(rated.record, season_report(rated, period, nights))
