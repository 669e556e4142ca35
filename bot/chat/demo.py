"""A simulated club with a season of games, so that every command has something to show."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from bot.club.clubs import LOCAL_SERVER, Clubs
from bot.club.request import Request
from bot.club.sheets import imports
from bot.club.sheets.actions import Import
from bot.club.sheets.naming import Naming
from bot.games.game import Game
from bot.ratings.simulation import simulate
from bot.sheets.reading import Sheet
from bot.storage.database import Database
from bot.storage.rows import Season

_WEEKS, _GAMES_A_WEEK = 26, 30


async def fill(path: Path, today: date) -> None:
    """One club night a week, the last of them yesterday."""
    last = today - timedelta(1)
    club = simulate(
        players=14,
        games=_WEEKS * _GAMES_A_WEEK,
        drift=2,
        newcomers=2,
        singles=0.1,
        pair_effects={(1, 2): 8},
        games_a_day=_GAMES_A_WEEK,
        last_day=last,
    )
    games: list[Game[str]] = [
        replace(game, day=game.day and last - 7 * (last - game.day)) for game in club.games
    ]
    async with Database.open(path) as database:
        local = await Clubs(database).at(LOCAL_SERVER)
        request = Request.unasked(datetime.combine(last, time(), UTC))
        await imports.store(local, request, Sheet(games, [], [], 21), Naming(), Import())
        async with local.changing(request, "season") as change:
            change.add(Season(0, "First half", last - timedelta(weeks=_WEEKS)))
            change.add(Season(0, "Second half", last - timedelta(weeks=_WEEKS // 2 - 1)))
