"""All that a club's workbook holds. It follows `storage.rows`, so a new table or column travels by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from bot.club.record import Record
from bot.club.record.settings import Settings
from bot.club.sheets.fields import travels, with_ids
from bot.games.player import Player
from bot.games.score import Score
from bot.storage.rows import TABLES

type Rows = Mapping[type, Sequence[Any]]  # by the class of each of `TABLES`


class GameRow(NamedTuple):
    number: int
    waits: bool
    fixture: int | None
    day: int  # an ordinal. An undated game follows the games of that day
    dated: bool
    seats: tuple[int | None, ...]  # a1, a2, b1, b2
    score: Score


@dataclass(frozen=True)
class Contents:
    """Merged players are one, and levels are in points."""

    server: int
    channel: int
    settings: Settings
    rows: Rows
    games: Sequence[GameRow]  # by number


def contents_of(record: Record, stored: Rows, *, accounts: bool) -> Contents:
    """The record with its live rows, less what never travels in a file."""
    roster, players = record.roster, set(record.roster.known)
    live = {TABLES[kind].name: {row.id for row in rows} for kind, rows in stored.items()}

    def today(table: str, id: int) -> int | None:
        if table != "players":
            return id if id in live[table] else None
        players.add(id := roster.now(id))
        return id

    rows = {kind: [with_ids(_for_file(row, accounts), today) for row in stored[kind]] for kind in stored}
    people = [
        replace(_for_file(player, accounts), level=round(player.level * record.length, 10))
        for player in map(roster.by_id.__getitem__, sorted(players))
    ]
    games = record.games[record.games.numbers.argsort()]
    columns = games.numbers, games.waits, games.fixtures, games.days, games.dated, games.seats, games.codes
    ids = {id: id for id in players}
    played = [
        GameRow(n, waits, today("fixtures", of), day, dated, tuple(map(ids.get, seats)), games.scores[code])
        for n, waits, of, day, dated, seats, code in zip(*(c.tolist() for c in columns), strict=True)
    ]
    club, settings = record.club, _for_file(record.settings, accounts)
    return Contents(club.server, club.channel, settings, {Player: people, **rows}, played)


def _for_file(row: Any, accounts: bool) -> Any:
    """The row with defaults in place of what stays behind."""
    stay = (f for f in fields(row) if not travels(f.name) or (f.name == "member" and not accounts))
    return replace(row, **{f.name: f.default for f in stay})
