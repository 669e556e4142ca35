"""Looking games up: by player, by day, or one with all its changes."""

import re
from dataclasses import dataclass

import numpy as np

from bot.club.club import Club
from bot.club.corrections import stored_game
from bot.club.ledger import Ledger
from bot.club.naming import look_up
from bot.club.record import Record
from bot.club.request import Request
from bot.club.standings import split_page
from bot.games.days import ANY_DAY, read_day
from bot.games.names import name_key
from bot.storage import games
from bot.storage.games import Change, StoredGame

_MOST_WAITING = 5


@dataclass(frozen=True)
class Listing:
    record: Record
    games: Ledger  # newest first
    waiting: list[StoredGame]
    page: int
    line: str  # the same search, in words that mean the same for anyone on any day


def read_number(text: str) -> int | None:
    number = re.fullmatch(r"#?(\d{1,9})", text)
    return int(number[1]) if number else None


async def of_game(club: Club, number: int) -> tuple[StoredGame, list[Change]]:
    async with club.database.snapshot() as db:
        return await stored_game(db, club.id, number), await games.history(db, club.id, number)


async def waiting(club: Club) -> list[StoredGame]:
    async with club.database.reading() as db:
        return await games.waiting(db, club.id, _MOST_WAITING)


async def listing(club: Club, request: Request, text: str) -> Listing:
    text, page = split_page(text)
    day = None
    if (typed := ANY_DAY.search(text)) and name_key(typed[0]) not in club.record:
        day = read_day(typed[0], club.record.settings.day_of(request.at))
        text = (text[: typed.start()].removesuffix("on ") + text[typed.end() :]).strip()
    players = await look_up(club, request, lambda naming: naming.people(text)) if text else []
    record = club.record
    wanted = record.ledger.days == day.toordinal() if day else np.ones(len(record.ledger), bool)
    for player in players:
        wanted &= record.ledger.side_of(player) != 0
    unconfirmed = (
        await waiting(club) if record.settings.confirm and page == 1 and not (day or players) else []
    )
    line = " ".join(["games", *(f"<p{player}>" for player in players), *([str(day)] if day else [])])
    return Listing(record, record.ledger[np.flatnonzero(wanted)[::-1]], unconfirmed, page, line)
