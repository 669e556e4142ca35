"""The table and the seasons."""

from contextlib import nullcontext
from dataclasses import replace

from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club.standings import seasons
from bot.club.standings.actions import ListSeasons, RemoveSeason, ShowTable, StartSeason
from bot.club.standings.table import table
from bot.i18n import N_, _
from bot.notation.commands import standings as read
from bot.ratings.methods import METHODS
from bot.replies import standings as show
from bot.replies.reply import Reply
from bot.replies.text import escape, lines

_SEASON = N_("The season's name")


class Standings(Cog):
    @command(
        "rank",
        N_("Show the table"),
        "!rank",
        "!rank singles",
        "!rank all",
        "!rank elo",
        "!rank blend box-cox logistic",
        read=read.rank,
        options=[
            Option(
                "view",
                N_("singles, doubles, all, a tag, a season or another method"),
                words=("singles", "doubles", "all", *METHODS),
            )
        ],
        details=N_(
            "Add up each side's points: the difference is the expected margin. `all` includes guests and absent"
            " players. Other views of the same games: classic, offence, defence, elo, colley, pagerank and blend."
        ),
        aliases=["ranks", "ranking", "rankings", "table", "standings", "leaderboard"],
    )
    async def rank(self, call: Call, action: ShowTable) -> Reply:
        refits = action.method or action.kind or action.season is not None
        async with call.slowly() if refits else nullcontext():
            rated, found = await call.club.view(table, replace(action, page=1))
        return show.standings(rated.record, action, found)

    @command(
        "season",
        N_("List the seasons, or show one's table"),
        "!season",
        read=read.season,
        options=[Option("name", _SEASON)],
        aliases=["seasons"],
        slash="show",
    )
    async def season(self, call: Call, action: ListSeasons) -> Reply:
        return show.season_list(call.record, action.page)

    @command(
        "season new",
        N_("Start a season, which closes the one before"),
        "!season new Spring",
        "!season new Autumn from 2026-09-01",
        read=read.new_season,
        options=[Option("name", N_("Its name, then “from” and a date unless it starts now"), required=True)],
        details=N_("A season decides who is listed and which games are counted. Points carry on."),
        aliases=["start"],
        replayed="missed",
    )
    async def new(self, call: Call, action: StartSeason) -> Reply:
        closed, started = await seasons.start(call.club, call.request, action)
        note = _("The season {name} has begun. Points carry on.").format(name=escape(started.name))
        if not closed.end:
            return Reply(note)
        final = await self.rank(call, ShowTable(season=closed.id))
        return Reply(lines(note, final.text), final.buttons)

    @command(
        "season remove",
        N_("Remove a season: its games join the one before"),
        "!season remove Spring",
        read=read.remove_season,
        options=[Option("name", _SEASON, required=True)],
        replayed="missed",
    )
    async def remove(self, call: Call, action: RemoveSeason) -> Reply:
        removed = await seasons.remove(call.club, call.request, action)
        return Reply(
            _("{name} is no longer a season. All its games are kept.").format(name=escape(removed.name))
        )
