"""`!players`: everyone in the club, with or without games."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

import numpy as np

from bot.club.club import Club
from bot.club.record import Record
from bot.games.names import name_key
from bot.games.player import Player
from bot.ratings.log import Ints
from bot.storage import news

_ORDER = ("regular", "guest", "retired")


@dataclass(frozen=True)
class Listed:
    player: Player
    games: int
    last_played: date | None
    nights: int


def last_places(record: Record) -> Ints:
    """By player id, one more than the place in the ledger of their latest game; 0 without one."""
    places = np.zeros(len(record.played) + 1, np.int64)
    np.maximum.at(places, record.ledger.seats.ravel(), np.arange(4 * len(record.ledger)) // 4 + 1)
    return places[:-1]


def likeliest_first(record: Record) -> list[Player]:
    """The players in a menu's order: tonight's, then current members by their latest game, then the rest."""
    places, tonight = last_places(record), record.tonight.entries if record.tonight else {}
    return sorted(
        (player for player in record.roster.known.values() if player.status != "forgotten"),
        key=lambda p: (p.id not in tonight, p.status == "retired", -places[p.id], name_key(p.name)),
    )


async def nights_attended(club: Club, since: int = 0, until: int | None = None) -> dict[int, int]:
    """How many club nights in that time each player checked in to."""
    async with club.database.reading() as db:
        visits = await news.attendance(db, club.id, since, until)
    nights = defaultdict[int, set[int]](set)
    for player, events in visits.items():
        nights[club.record.roster.now(player)].update(events)
    return {player: len(events) for player, events in nights.items()}


def everyone(record: Record, nights: dict[int, int], tag: str | None) -> list[Listed]:
    places, ledger, found = last_places(record), record.ledger, []
    for player in record.roster.known.values():
        if player.status != "forgotten" and (tag is None or tag in player.tags):
            place = places[player.id] - 1
            day = date.fromordinal(ledger.days[place]) if place >= 0 and ledger.dated[place] else None
            found.append(Listed(player, int(record.played[player.id]), day, nights.get(player.id, 0)))
    return sorted(found, key=lambda row: (_ORDER.index(row.player.status), name_key(row.player.name)))
