"""The record's small tables, each a frozen dataclass whose fields are its columns."""

import json
from dataclasses import dataclass, fields
from datetime import date, time
from functools import cached_property
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic_core import to_json, to_jsonable_python

from bot.games.player import Player
from bot.games.score import Format
from bot.storage.database import Connection

# "open" leaves the format to the draw.
Contest = Literal["open", "round robin", "knockout", "groups", "boxes", "americano"]
# The last three part entries that are level. Of those, only a play-off is played.
Part = Literal["main", "plate", "third place", "play-off", "named", "lot"]


@dataclass(frozen=True)
class Season:
    """A season, which starts at a place in the log: that is ordered by day and then by game number."""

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
    opened_at: int | None = None
    closing: bool = False
    ended_at: int | None = None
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
    series: int | None = 0  # the id of the regular night that it is a date of
    zone: str | None = None  # whose clocks `starts` was set by
    minutes: int | None = None  # until its planned end
    venue: str = ""
    casual: bool = False  # a member's own
    shut: bool = False  # its sign-up was closed early
    planned_at: int | None = None
    moved_at: int | None = None  # when it got a new time or place, or was called off
    opponent: str = ""  # of a league match, which the team `tag` plays
    picked_at: int | None = None  # when that team's sheet was last posted
    score: tuple[int, ...] = ()  # ours, then theirs
    equals: bool = False
    closed_courts: tuple[int, ...] = ()
    plate: bool = False
    third: bool = False  # a match for third place
    twice: bool = False
    total: int | None = None  # of both sides' points in a game, in place of a target
    day: date | None = None  # that a competition is announced for
    clock: time | None = None
    edition: int = 1  # of the rules that it was drawn under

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
    gone_at: int | None = None
    credit: int = 0
    own: bool = False
    seed: int | None = None
    points: float = 0.0
    guest: bool = False  # at the time
    sponsor: int | None = None  # the player who brought them
    paid: bool = False
    notified_at: int | None = None  # when they were picked for a team, or put back on a waiting list
    rested_at: int | None = None  # when they last asked to sit out a game
    graded: bool = False  # an organiser has set those points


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
    drawn_at: int | None = None
    closed_at: int | None = None
    called_off_at: int | None = None
    seeds: tuple[int, ...] = ()
    pool: int | None = None
    node: int | None = None
    put_off_at: int | None = None
    chosen: bool = False  # by a member, and not by the draw
    part: Part = "main"
    total: bool = False  # both sides' points add up to the format's target
    level: tuple[int, ...] = ()  # the seeds that it is to part
    ruled_at: int | None = None  # when an organiser awarded or closed it
    ruled_on: tuple[int, ...] = ()  # the seeds that were in it then
    awarded: int | None = None  # to this seed, or with none to neither side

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


def column_of(field: str) -> str:
    """The name that a field is stored under. A time's has no `_at`."""
    return field.removesuffix("_at")


class SqlTable[R]:
    def __init__(self, name: str, row: Any, *in_json: str) -> None:
        self.name, self.row, self._in_json = name, row, in_json
        self._fields = tuple(field.name for field in fields(row))
        self.columns = tuple(map(column_of, self._fields))

    def cell(self, column: str, value: object) -> object:
        """A field's value as SQLite holds it."""
        return to_json(value).decode() if column in self._in_json else to_jsonable_python(value)

    def cells(self, row: R) -> list[object]:
        return [self.cell(name, getattr(row, name)) for name in self._fields]

    @cached_property
    def _rows(self) -> TypeAdapter[list[R]]:
        return TypeAdapter(list[self.row])  # type: ignore[name-defined]

    async def load(self, db: Connection, club: int, where: str = "live", *values: object) -> list[R]:
        """The rows in order of id, unless `where` ends in another order. The club is `?1` there."""
        pairs = ", ".join(
            f"'{f}', {f'json({f})' if f in self._in_json else column_of(f)}" for f in self._fields
        )
        chosen = f"SELECT * FROM {self.name} WHERE club = ?1 AND {where}"
        if "ORDER BY" not in where:
            chosen += " ORDER BY id"
        sql = f"SELECT json_group_array(json_object({pairs})) FROM ({chosen})"
        [(rows,)] = await db.execute_fetchall(sql, (club, *values))
        return self._rows.validate_json(rows)

    async def among(self, db: Connection, club: int, ids: list[int]) -> list[R]:
        """The rows with those ids, live or not."""
        return await self.load(db, club, "id IN (SELECT value FROM json_each(?2))", json.dumps(ids))


PLAYERS = SqlTable[Player]("players", Player, "aliases", "tags")
SEASONS = SqlTable[Season]("seasons", Season)
EVENTS = SqlTable[Event]("events", Event, "numbers", "score", "closed_courts")
ENTRIES = SqlTable[Entry]("entries", Entry)
FIXTURES = SqlTable[Fixture]("fixtures", Fixture, "a", "b", "format", "seeds", "level", "ruled_on")
WISHES = SqlTable[Wish]("wishes", Wish)

TABLES: dict[type, SqlTable[Any]] = {t.row: t for t in (PLAYERS, SEASONS, EVENTS, ENTRIES, FIXTURES, WISHES)}
