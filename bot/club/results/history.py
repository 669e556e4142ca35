"""Looking games up: by player, by day, or one with all its changes."""

from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np

from bot.club.club import Club
from bot.club.people import look_up
from bot.club.record.ledger import Ledger
from bot.club.request import Request
from bot.club.results.actions import ListGames
from bot.club.stored import stored_game
from bot.games.player import Who
from bot.storage import games
from bot.storage.games import StoredGame, Version


@dataclass(frozen=True)
class Listing:
    search: ListGames  # in terms that mean the same for anyone
    games: Ledger  # newest first


async def of_game(club: Club, number: int) -> tuple[StoredGame, list[Version]]:
    await stored_game(club, number)
    async with club.database.snapshot() as db:
        [stored] = await games.numbered(db, club.id, [number])
        return stored, await games.history(db, club.id, stored)


async def undone(club: Club) -> list[int]:
    """The numbers of the games that are undone, the latest first."""
    async with club.database.reading() as db:
        return (await games.undone(db, club.id))[::-1]


async def listing(club: Club, request: Request, action: ListGames) -> Listing:
    players = await look_up(club, request, action.players)
    found = club.record.games
    if action.day:
        found = found[
            found.place_of(action.day) : found.place_of((action.until or action.day) + timedelta(1))
        ]
    wanted = np.ones(len(found), np.bool_)
    for player in players:
        wanted &= found.side_of(player) != 0
    return Listing(replace(action, players=tuple(map(Who, players))), found[np.flatnonzero(wanted)[::-1]])
