"""A change while it is being made. Nothing is stored until it is whole."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, Literal

from pydantic_core import to_json

from bot.club.record import Record
from bot.club.request import Request, stamp
from bot.games.game import Game
from bot.games.player import Player
from bot.storage import games
from bot.storage.database import Connection
from bot.storage.journal import Made, Writes
from bot.storage.rows import TABLES, Entry, Event, Fixture, Season, Wish, column_of

# Stored in the journal. `cogs.results.show.undo` says each in words.
Kind = Literal[
    "report", "retype", "edit", "withdraw", "restore", "confirm", "import",
    "add", "remove", "status", "rename", "alias", "link", "unlink", "merge", "level", "tag", "mentions",
    "season", "setting",
    "night", "options", "in", "out", "draw", "done", "rest", "court", "wish", "end", "schedule", "sign-up",
    "redraw", "swap", "choose", "drop", "holiday", "move up", "paid", "team", "match score",
    "competition", "rules", "enter", "leave", "substitute", "seeding", "put off", "ruling", "close", "cancel",
    "award", "no-show", "tie-break", "handicap", "stand", "replay",
    "undo", "redo", "follow", "offer", "claim", "forget",
]  # fmt: skip


class Change:
    def __init__(self, record: Record, request: Request, kind: Kind) -> None:
        self.record, self.request, self.kind = record, request, kind
        self.id = max(stamp(request.at if request.missed else request.now), record.club.revision + 1)
        self.about: int | None = None
        self.event: int | None = None  # once that has ended, this cannot be undone
        self.writes = Writes()
        self.undone: dict[int, bool] = {}  # by change, for those that it takes back or makes again
        self.beside: Callable[[Connection], Awaitable[None]] | None = (
            None  # writes what is outside the record
        )
        self.exempt = False  # from the rulebook: a whole club comes back with whatever faults it had
        self._last_ids = dict(record.last_ids)
        self._last_ids["games"] = max(self._last_ids["games"], request.number - 1)

    @property
    def time(self) -> int:
        """When it is made. That is also its id, which is therefore never used again, even after a backup is restored."""
        return self.id

    @property
    def made(self) -> Made:
        request = self.request
        signed = (
            (None,) * 4
            if self.kind in ("follow", "offer")
            else (request.member, request.member_name or None, request.channel, request.source)
        )
        return Made(self.id, self.kind, stamp(request.edited or request.at), *signed, self.about, self.event)

    def _next_id(self, table: str) -> int:
        self._last_ids[table] += 1
        return self._last_ids[table]

    def add[Row: (Player, Season, Event, Entry, Fixture, Wish)](self, row: Row) -> Row:
        """Adds a row, and returns it with its id."""
        table = TABLES[type(row)]
        row = replace(row, id=self._next_id(table.name))
        self.writes.add(table.name, table.columns, table.cells(row))
        return row

    def set[Row: (Player, Season, Event, Entry, Fixture, Wish)](self, row: Row, **fields: Any) -> Row:
        """Sets a row's fields. Only what differs is written, so that undoing it leaves other people's changes alone."""
        table = TABLES[type(row)]
        for name, value in fields.items():
            if value != getattr(row, name):
                self.writes.set(table.name, row.id, column_of(name), table.cell(name, value))
        return replace(row, **fields)

    def remove(self, row: Season | Event | Entry | Fixture | Wish) -> None:
        self.writes.set(TABLES[type(row)].name, row.id, "live", False)

    def configure(self, name: str, value: object) -> None:
        if value != getattr(self.record.settings, name):
            self.writes.add("settings", ("id",), [name])
            self.writes.set("settings", name, "value", to_json(value).decode())

    def add_game(
        self, game: Game[int], *, line: int, waits: bool = False, fixture: int | None = None, place: int = 0
    ) -> int:
        """Adds a game, and returns its number. One without a date is ordered as if played on the day `place`."""
        number = self._next_id("games")
        self.writes.add(
            "games", games.COLUMNS, (number, waits, self.id, line, fixture, *games.cells_of(game, place))
        )
        return number

    def correct_game(self, number: int, game: Game[int], place: int) -> None:
        """Writes every cell of a game, changed or not: half of one edit must never be undone under another."""
        for name, value in zip(games.PLAY, games.cells_of(game, place), strict=True):
            self.writes.set("games", number, name, value)

    def set_games(self, numbers: Iterable[int], **cells: int | None) -> None:
        for number in numbers:
            for name, value in cells.items():
                self.writes.set("games", number, name, value)
