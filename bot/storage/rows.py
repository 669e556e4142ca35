"""The record's small tables, each a frozen dataclass whose fields are its columns."""

import json
from dataclasses import dataclass, fields
from datetime import date
from functools import cached_property
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic_core import to_json, to_jsonable_python

from bot.games.player import Player
from bot.games.score import Format
from bot.storage.database import Connection

# "open" leaves the format to the draw.
Contest = Literal["open", "round robin", "knockout", "groups", "boxes", "americano"]


@dataclass(frozen=True)
class Season:
    """It starts at this place in the log, which is ordered by day and then by game number."""

    id: int
    name: str
    day: date
    number: int = 0


@dataclass(frozen=True)
class Event:
    id: int
    kind: Literal["night"] | Contest
    channel: int
    name: str = ""
    host: int | None = None
    starts: int | None = None
    places: int | None = None
    opened: int | None = None
    closing: bool = False
    ended: int | None = None
    courts: int = 0
    rounds: bool = False
    handicaps: bool = False
    singles: bool = False
    style: Literal["any", "mixed", "level"] = "any"
    target: int | None = None
    best_of: int = 1
    final_of: int | None = None
    tag: str | None = None
    size: int | None = None
    advance: int | None = None
    games: int | None = None
    weeks: int | None = None
    period: int = 1
    due: int | None = None
    numbers: tuple[int, ...] = ()  # of its courts, unless they count from 1

    @property
    def court_numbers(self) -> tuple[int, ...]:
        return self.numbers or tuple(range(1, self.courts + 1))


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    event: int
    player: int
    # Of those who have left a competition, the "out" keep their results in its table and the "struck" do not.
    status: Literal["coming", "waiting", "moved up", "declined", "in", "out", "struck", "replaced"]
    since: int
    partner: int | None = None
    gone: int | None = None
    credit: int = 0
    own: bool = False
    seed: int | None = None
    points: float = 0.0


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    event: int | None
    a: tuple[int, ...]
    b: tuple[int, ...]
    format: Format
    start_a: int = 0
    start_b: int = 0
    best_of: int = 1
    court: int | None = None
    drawn: int | None = None
    closed: int | None = None
    called_off: int | None = None
    seeds: tuple[int, ...] = ()
    pool: int | None = None
    node: int | None = None
    put_off: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return self.a + self.b


@dataclass(frozen=True, slots=True)
class Wish:
    id: int
    event: int
    bond: Literal["together", "apart"]
    one: int
    other: int


class Table[R]:
    def __init__(self, name: str, row: Any, *in_json: str) -> None:
        self.name, self.row, self._in_json = name, row, in_json
        self.columns = tuple(field.name for field in fields(row))

    def cell(self, column: str, value: object) -> object:
        """A field's value as SQLite holds it."""
        return to_json(value).decode() if column in self._in_json else to_jsonable_python(value)

    def cells(self, row: R) -> list[object]:
        return [self.cell(column, getattr(row, column)) for column in self.columns]

    @cached_property
    def _rows(self) -> TypeAdapter[list[R]]:
        return TypeAdapter(list[self.row])  # type: ignore[name-defined]

    async def load(self, db: Connection, club: int, where: str = "live", *values: object) -> list[R]:
        """In order of id, unless `where` ends in another. The club is `?1` there."""
        pairs = ", ".join(f"'{c}', {f'json({c})' if c in self._in_json else c}" for c in self.columns)
        chosen = f"SELECT * FROM {self.name} WHERE club = ?1 AND {where}"
        if "ORDER BY" not in where:
            chosen += " ORDER BY id"
        sql = f"SELECT json_group_array(json_object({pairs})) FROM ({chosen})"
        [(rows,)] = await db.execute_fetchall(sql, (club, *values))
        return self._rows.validate_json(rows)

    async def among(self, db: Connection, club: int, ids: list[int]) -> list[R]:
        """Live or not."""
        return await self.load(db, club, "id IN (SELECT value FROM json_each(?2))", json.dumps(ids))


PLAYERS = Table[Player]("players", Player, "aliases", "tags")
SEASONS = Table[Season]("seasons", Season)
EVENTS = Table[Event]("events", Event, "numbers")
ENTRIES = Table[Entry]("entries", Entry)
FIXTURES = Table[Fixture]("fixtures", Fixture, "a", "b", "format", "seeds")
WISHES = Table[Wish]("wishes", Wish)

TABLES: dict[type, Table[Any]] = {t.row: t for t in (PLAYERS, SEASONS, EVENTS, ENTRIES, FIXTURES, WISHES)}
