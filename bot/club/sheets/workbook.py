"""Writes the whole club as one workbook. `unpacking` reads it back."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any

lazy from rustpy_xlsxwriter import write_worksheets

from bot.club.club import Club
from bot.club.record import Rated
from bot.club.sessions import register
from bot.club.sheets.contents import GameRow, Rows, contents_of
from bot.club.sheets.fields import cell_of, headers_of
from bot.club.standings.actions import ShowTable
from bot.club.standings.table import table
from bot.games.names import new_name
from bot.games.player import Player
from bot.sheets.writing import HEADER, TEXT_MARK, as_text, score_cells
from bot.storage import clubs, imports
from bot.storage.rows import TABLES, Entry, Event

type Line = dict[str, Any]

VERSION = 1
# Sheets go by these names in every language, since they are read back.
ABOUT, GAMES, WAITING, SETTINGS = "Evencourt", "Games", "Waiting", "Settings"
REGISTER = "Register"  # like the table, it is only for people to read
GAME_COLUMNS = ("number", *HEADER, "fixture", "follows")  # an undated game follows the games of that day


def is_workbook_of_a_club(data: bytes) -> bool:
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)).open("xl/workbook.xml") as index:
        return f'name="{ABOUT}"'.encode() in index.read(100_000)
    return False


def sheet_of(kind: type) -> str:
    return TABLES[kind].name.capitalize()


def name_cells(player: Player) -> tuple[str, str]:
    """How a game names the player: as a rule, and if another has the same name."""
    name = player.name
    # A workbook keeps text as text. Only what reading would take off needs a guard.
    plain = as_text(name) if name.startswith(TEXT_MARK) or new_name(name) != name else name
    return plain, f"{plain} #{player.id}"


async def contents(club: Club) -> tuple[Rated, Rows]:
    """The club at one revision, with the rows of events that have ended too."""
    while True:
        rated = await club.rated()
        async with club.database.snapshot() as db:
            row = rated.record.club
            if await clubs.at(db, row.server, row.channel) == row:
                return rated, await imports.live_rows(db, club.id)
        await club.reach(row.revision + 1)


def write(rated: Rated, rows: Rows, accounts: bool = False) -> bytes:
    """With `accounts` the file says which account is which player, and must reach nobody but an organiser."""
    record, held = rated.record, contents_of(rated.record, rows, accounts=accounts)
    games = sorted(held.games, key=lambda game: game.day)
    sheets: dict[str, Iterable[Line]] = {
        "Table": [
            {"place": row.position, "name": record.name(row.player), "points": row.points}
            | {"games": row.games, "won": row.won, "lost": row.lost}
            for row in table(rated, ShowTable()).rows
        ],
    }
    for name, waits in (GAMES, False), (WAITING, True):
        if some := [game for game in games if game.waits == waits]:
            sheets[name] = _games(some, held.rows[Player])
    visits = register.visits_of(record, rows[Event], rows[Entry])
    sheets[REGISTER] = list(register.sheet(record, visits)) if visits else []
    sheets |= {sheet_of(kind): list(map(_cells, part)) for kind, part in held.rows.items()}
    sheets[SETTINGS] = [
        {"setting": name, "value": "" if cell is None else str(cell)}
        for name, cell in _cells(held.settings).items()
    ]
    filled = {name: lines for name, lines in sheets.items() if lines}
    about = {"version": VERSION, "server": str(held.server), "channel": str(held.channel)}
    filled[ABOUT] = [
        about | {"sheets": ", ".join(name for name in filled if name not in ("Table", REGISTER))}
    ]
    file = io.BytesIO()
    write_worksheets(
        list(filled.items()),
        file,
        freeze_panes={"general": {"row": 1}},
        datetime_format="yyyy-mm-dd",
        bold_headers=True,
        column_width={"general": 14},
    )
    return file.getvalue()


def _cells(row: Any) -> Line:
    return {header: cell_of(getattr(row, name)) for name, header in headers_of(type(row)).items()}


def _games(games: Sequence[GameRow], players: Sequence[Player]) -> Iterator[Line]:
    cells = {player.id: name_cells(player) for player in players}
    holders = Counter(plain for plain, _numbered in cells.values())
    names: dict[int | None, str] = {id: both[holders[both[0]] > 1] for id, both in cells.items()}
    day_cell, scored = cache(lambda day: cell_of(date.fromordinal(day)) if day else None), cache(score_cells)
    for game in games:
        when, follows = (day_cell(game.day), None) if game.dated else (None, day_cell(game.day))
        line = game.number, when, *map(names.get, game.seats), *scored(game.score), game.fixture, follows
        yield dict(zip(GAME_COLUMNS, line, strict=True))
