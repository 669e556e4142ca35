"""The whole club as one workbook."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from datetime import date
from functools import cache
from typing import Any

lazy from rustpy_xlsxwriter import write_worksheets

from bot.club.club import Club
from bot.club.record import Rated, Record
from bot.club.record.ledger import Ledger
from bot.club.sheets.fields import cell_of, gives_rights, with_ids
from bot.club.standings.actions import ShowTable
from bot.club.standings.table import table
from bot.games.names import new_name
from bot.ratings.log import NOBODY
from bot.sheets.writing import HEADER, TEXT_MARK, as_text, score_cells
from bot.storage import clubs, imports
from bot.storage.news import Events
from bot.storage.rows import Entry, Event, Fixture, Season, Wish

Line = dict[str, Any]

VERSION = 1
# Sheets go by these names in every language, since they are read back.
ABOUT, GAMES, WAITING, PLAYERS, SETTINGS = "Evencourt", "Games", "Waiting", "Players", "Settings"
PARTS: dict[str, type[Season | Event | Entry | Fixture | Wish]] = {
    "Seasons": Season,
    "Events": Event,
    "Entries": Entry,
    "Fixtures": Fixture,
    "Wishes": Wish,
}
GAME_COLUMNS = ("number", *HEADER, "fixture", "follows")  # an undated game follows the games of that day
NOT_FOR_FILES = ("claimed", "merged")  # of a player


def is_workbook_of_a_club(data: bytes) -> bool:
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)).open("xl/workbook.xml") as index:
        return f'name="{ABOUT}"'.encode() in index.read(100_000)
    return False


def name_cell(name: str) -> str:
    """A workbook keeps text as text. Only what reading would take off needs a guard."""
    return as_text(name) if name.startswith(TEXT_MARK) or new_name(name) != name else name


async def contents(club: Club) -> tuple[Rated, Events]:
    """At one revision, with the events that have ended too."""
    while True:
        rated = await club.rated()
        async with club.database.snapshot() as db:
            row = rated.record.club
            now = await clubs.at(db, row.server, row.channel)
            if now == row:
                return rated, await imports.every_event(db, club.id)
        await club.reach(row.revision + 1)


def write(rated: Rated, events: Events) -> bytes:
    record, roster = rated.record, rated.record.roster
    players = set(roster.known)

    def today(table: str, id: int) -> int:
        if table == "players":
            players.add(id := roster.now(id))
        return id

    rows = record.seasons, events.events, events.entries, events.fixtures, events.wishes
    parts = {
        name: [_cells(with_ids(_values(row), today)) for row in part]
        for name, part in zip(PARTS, rows, strict=True)
    }
    games, fixtures = record.games, {line["id"] for line in parts["Fixtures"]}
    people = [_values(roster.by_id[id]) for id in sorted(players)]
    about = {"version": VERSION, "server": str(record.club.server), "channel": str(record.club.channel)}
    sheets: dict[str, Iterable[Line]] = {
        "Table": [
            {"place": row.position, "name": record.name(row.player), "points": row.points}
            | {"games": row.games, "won": row.won, "lost": row.lost}
            for row in table(rated, ShowTable()).rows
        ],
        GAMES: _games(record, games[~games.waits], fixtures),
        WAITING: list(_games(record, games[games.waits], fixtures)),
        PLAYERS: [_cells(each | {"level": round(each["level"] * record.length, 10)}) for each in people],
        **parts,
        SETTINGS: [
            {"setting": name, "value": str(cell or "") if cell != 0 else "0"}
            for name, cell in _cells(_values(record.settings)).items()
        ],
        ABOUT: [about],
    }
    file, filled = io.BytesIO(), [(name, lines) for name, lines in sheets.items() if lines]
    write_worksheets(
        filled,
        file,
        freeze_panes={"general": {"row": 1}},
        datetime_format="yyyy-mm-dd",
        bold_headers=True,
        column_width={"general": 14},
    )
    return file.getvalue()


def _values(row: Any) -> Line:
    return {
        f.name: getattr(row, f.name)
        for f in fields(row)
        if not gives_rights(f.name) and f.name not in NOT_FOR_FILES
    }


def _cells(values: Line) -> Line:
    return {name: cell_of(value) for name, value in values.items()}


def _games(record: Record, games: Ledger, fixtures: set[int]) -> Iterator[Line]:
    names = {id: name_cell(player.name) for id, player in record.roster.by_id.items()} | {NOBODY: None}
    scores = list(map(score_cells, games.scores))
    day_cell = cache(lambda day: cell_of(date.fromordinal(day)) if day else None)
    columns = games.numbers, games.days, games.dated, games.codes, games.fixtures, *games.seats.T
    for number, day, dated, code, fixture, a1, a2, b1, b2 in zip(*(c.tolist() for c in columns), strict=True):
        when, follows = (day_cell(day), None) if dated else (None, day_cell(day))
        cells = number, when, names[a1], names[a2], names[b1], names[b2], *scores[code]
        yield dict(
            zip(GAME_COLUMNS, (*cells, fixture if fixture in fixtures else None, follows), strict=True)
        )
