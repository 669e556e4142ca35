"""What has changed in a club since a revision: one read serves reports, undos and other processes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from bot.games.player import Player
from bot.storage import games, rows
from bot.storage.clubs import SETTINGS, ClubRow
from bot.storage.database import Connection
from bot.storage.rows import Entry, Event, Fixture, Season, Wish

LEDGER = ("id", "live", "waits", "change", "fixture", *games.PLAY)

_NUMBERED = ("games", *(table.name for table in rows.TABLES.values()))
_AMONG = "IN (SELECT value FROM json_each(?2))"
_OPEN = "live AND ended IS NULL"
_RECENT = "starts > (SELECT revision FROM clubs WHERE id = ?1) - 2 * 86400000000"  # a revision is a time
_OFFERS = "SELECT id FROM fixtures WHERE club = ?1 AND event IS NULL ORDER BY id DESC LIMIT 40"
_STEPS = "SELECT id FROM steps WHERE club = ?1 AND change > ?2 AND tbl = '{}'"


@dataclass(frozen=True)
class Events:
    events: Sequence[Event] = ()
    entries: Sequence[Entry] = ()
    fixtures: Sequence[Fixture] = ()
    wishes: Sequence[Wish] = ()
    offers: Sequence[Fixture] = ()  # the latest first
    ended: Sequence[Event] = ()  # every league match, and the other sessions of the last two days and later


@dataclass(frozen=True)
class News:
    """The parts of a club that have changed. The others are None."""

    club: ClubRow
    last_ids: dict[str, int]  # by table
    settings: str | None
    players: list[Player] | None
    seasons: list[Season] | None
    events: Events | None  # the nights that have not ended
    # By id, those that have changed. A club keeps them all for its honours, so they are not all read again.
    competitions: dict[int, Events]
    games: dict[str, str] | None  # for each column of `LEDGER`, a JSON list


async def since(db: Connection, club: int, revision: int | None) -> News | None:
    """What has changed after a revision, or with none everything. None if the club has been deleted."""
    last = ", ".join(f"(SELECT ifnull(max(id), 0) FROM {table} WHERE club = ?1)" for table in _NUMBERED)
    changed = "(SELECT json_group_array(DISTINCT tbl) FROM steps WHERE club = ?1 AND change > ?2)"
    sql = f"SELECT *, {SETTINGS}, {changed}, {last} FROM clubs WHERE id = ?1"
    if not (row := next(iter(await db.execute_fetchall(sql, (club, revision))), None)):
        return None
    tables = {"settings", *_NUMBERED} if revision is None else set(json.loads(row[5]))
    of_events = tables & {"events", "entries", "fixtures", "wishes"}
    return News(
        club=ClubRow(*row[:4]),
        last_ids=dict(zip(_NUMBERED, row[6:], strict=True)),
        settings=row[4] if "settings" in tables else None,
        players=await rows.PLAYERS.load(db, club, "1") if "players" in tables else None,
        seasons=await rows.SEASONS.load(db, club) if "seasons" in tables else None,
        events=await _nights(db, club) if of_events else None,
        competitions=await _competitions(db, club, revision) if of_events else {},
        games=await _games(db, club, revision) if "games" in tables else None,
    )


async def _competitions(db: Connection, club: int, revision: int | None) -> dict[int, Events]:
    """The rows of the competitions that have changed. One that was cancelled or undone comes without its event."""
    parts = (
        f"SELECT event FROM ({_STEPS.format(t)}) s CROSS JOIN {t} t ON t.club = ?1 AND t.id = s.id"
        for t in ("entries", "fixtures")
    )
    touched = " UNION ".join([_STEPS.format("events"), *parts])
    sql = f"SELECT id FROM events WHERE club = ?1 AND kind != 'night' AND (?2 IS NULL OR id IN ({touched}))"
    ids = [id for (id,) in await db.execute_fetchall(sql, (club, revision))]
    if not ids:
        return {}
    listed = json.dumps(ids)
    events = await rows.EVENTS.load(db, club, f"{_OPEN} AND id {_AMONG}", listed)
    entries = await _of_events(db, club, rows.ENTRIES, listed)
    fixtures = await _of_events(db, club, rows.FIXTURES, listed)
    own = _grouped(events, "id"), _grouped(entries, "event"), _grouped(fixtures, "event")
    return {id: Events(own[0].get(id, []), own[1].get(id, []), own[2].get(id, [])) for id in ids}


def _grouped[Row](found: Sequence[Row], field: str) -> dict[int, list[Row]]:
    by = attrgetter(field)
    return {key: list(group) for key, group in groupby(sorted(found, key=by), by)}


async def _nights(db: Connection, club: int) -> Events:
    offers = await rows.FIXTURES.load(db, club, f"id IN ({_OFFERS}) ORDER BY id DESC")
    found = await rows.EVENTS.load(db, club, f"{_OPEN} AND kind = 'night'")
    ended = await rows.EVENTS.load(
        db, club, f"live AND ended AND kind = 'night' AND (opponent != '' OR {_RECENT})"
    )
    if not found:
        return Events(offers=offers, ended=ended)
    nights = json.dumps([night.id for night in found])
    return Events(
        found,
        await _of_events(db, club, rows.ENTRIES, nights),
        await _of_events(db, club, rows.FIXTURES, nights),
        await _of_events(db, club, rows.WISHES, nights),
        offers,
        ended,
    )


async def _of_events[Row](db: Connection, club: int, table: rows.SqlTable[Row], events: str) -> list[Row]:
    """The live rows of those events. Asked in one step, SQLite would read all of the club's history to keep its order."""
    theirs = f"SELECT id FROM {table.name} WHERE club = ?1 AND event {_AMONG}"
    return await table.load(db, club, f"live AND id IN ({theirs})", events)


async def _games(db: Connection, club: int, revision: int | None) -> dict[str, str]:
    """A column at a time: row by row, sqlite3 would take the GIL back for each."""
    which = "live AND ?2 IS NULL" if revision is None else f"id IN ({_STEPS.format('games')})"
    columns = ", ".join(f"json_group_array({column})" for column in LEDGER)
    [row] = await db.execute_fetchall(
        f"SELECT {columns} FROM games WHERE club = ?1 AND {which}", (club, revision)
    )
    return dict(zip(LEDGER, row, strict=True))


async def attendance(db: Connection, club: int, since: int, until: int | None) -> dict[int, list[int]]:
    """By player, the club nights that they came to, of those that opened in that time."""
    visits = await db.execute_fetchall(
        """SELECT player, json_group_array(event)
           FROM entries CROSS JOIN events ON events.club = entries.club AND events.id = event
           WHERE entries.club = :club AND entries.live AND events.live AND kind = 'night' AND status IN ('in', 'out')
             AND opened >= :since AND (:until IS NULL OR opened < :until)
           GROUP BY player""",
        {"club": club, "since": since, "until": until},
    )
    return {player: json.loads(events) for player, events in visits}
