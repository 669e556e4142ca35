"""The table and the seasons."""

from contextlib import nullcontext

from bot.client.bot import Evencourt
from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club import seasons
from bot.club.standings import Choice, read_choice, split_page, table
from bot.i18n import N_, _
from bot.ratings.methods import METHODS
from bot.replies import standings as show
from bot.replies.reply import Reply
from bot.replies.text import escape, lines

_SEASON = N_("The season's name")


class Standings(Cog):
    @command(
        N_("Show the table"),
        "!rank",
        "!rank singles",
        "!rank all",
        "!rank elo",
        "!rank blend box-cox logistic",
        option=Option(
            "view",
            N_("singles, doubles, all, a season or another method"),
            words=("singles", "doubles", "all", *METHODS),
        ),
        details=N_(
            "Add up each side's points: the difference is the expected margin. `all` includes guests and absent"
            " players. Other views of the same games: classic, offence, defence, elo, colley, pagerank and blend."
        ),
        aliases=["ranks", "ranking", "rankings", "table", "standings", "leaderboard", "players"],
    )
    async def rank(self, call: Call) -> Reply:
        return await _table(call, *read_choice(call.text, call.record))

    @command(
        N_("List the seasons, or show one's table"),
        "!season",
        option=Option("name", _SEASON),
        aliases=["seasons"],
        group="show",
    )
    async def season(self, call: Call) -> Reply:
        name, page = split_page(call.text)
        if name in ("", "list"):
            return show.season_list(call.record, page)
        return await _table(call, Choice(season=seasons.need(call.record, name).place), page)

    @command(
        N_("Start a season, which closes the one before"),
        "!season new Spring",
        "!season new Autumn from 2026-09-01",
        option=Option("name", N_("Its name, then “from” and a date unless it starts now"), required=True),
        details=N_("A season decides who is listed and which games are counted. Points carry on."),
        who="organiser",
        aliases=["start"],
        under=season,
    )
    async def new(self, call: Call) -> Reply:
        started = await seasons.start(call.club, call.request, call.text)
        note = _("The season {name} has begun. Points carry on.").format(name=escape(started.name))
        if not seasons.stretches(call.record)[started.place - 1].end:
            return Reply(note)
        final = await _table(call, Choice(season=started.place - 1), 1)
        return Reply(lines(note, final.text), final.buttons)

    @command(
        N_("Remove a season: its games join the one before"),
        "!season remove Spring",
        option=Option("name", _SEASON, required=True),
        who="organiser",
        under=season,
    )
    async def remove(self, call: Call) -> Reply:
        removed = await seasons.remove(call.club, call.request, call.text)
        return Reply(
            _("{name} is no longer a season. All its games are kept.").format(name=escape(removed.name))
        )


async def _table(call: Call, choice: Choice, page: int) -> Reply:
    async with call.bot.cooldown.turn(call.request.member) if choice.method else nullcontext():
        rated, found = await call.club.view(table, choice)
    return show.standings(rated.record, choice, found, page)


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Standings(bot))
