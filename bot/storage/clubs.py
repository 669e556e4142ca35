"""The `clubs` table, and the settings of many clubs at once."""

import json
from typing import NamedTuple

from bot.storage.database import Connection

# As one JSON object, for a query on `clubs`.
SETTINGS = (
    "(SELECT json_group_object(id, json(value)) FROM settings WHERE club = clubs.id AND value NOT NULL)"
)


class ClubRow(NamedTuple):
    id: int
    server: int
    channel: int
    revision: int


async def _select(db: Connection, rest: str, *values: int | str) -> list[ClubRow]:
    return [ClubRow(*row) for row in await db.execute_fetchall(f"SELECT * FROM clubs {rest}", values)]


async def at(db: Connection, server: int, channel: int) -> ClubRow | None:
    """The channel's own club if it has one, or else the server's."""
    rows = await _select(db, "WHERE server = ? AND channel IN (0, ?) ORDER BY channel DESC", server, channel)
    return rows[0] if rows else None


async def of_server(db: Connection, server: int) -> list[ClubRow]:
    return await _select(db, "WHERE server = ?", server)


async def with_settings(db: Connection) -> list[tuple[ClubRow, str]]:
    """Lists every club with its settings as JSON, so that the timer need not load them all."""
    return [
        (ClubRow(*row[:-1]), row[-1]) for row in await db.execute_fetchall(f"SELECT *, {SETTINGS} FROM clubs")
    ]


async def with_setting(db: Connection, name: str) -> list[ClubRow]:
    having = "SELECT club FROM settings WHERE id = ? AND value != 'null'"
    return await _select(db, f"WHERE id IN ({having})", name)


async def among(db: Connection, ids: list[int]) -> list[ClubRow]:
    return await _select(db, "WHERE id IN (SELECT value FROM json_each(?))", json.dumps(ids))


async def with_events_in_play(db: Connection) -> list[ClubRow]:
    playing = "SELECT club FROM events WHERE live AND opened AND courts AND ended IS NULL"
    return await _select(db, f"WHERE id IN ({playing})")


async def create(db: Connection, server: int, channel: int = 0, settings: str = "{}") -> None:
    """Adds a club unless it is there. `settings` holds each setting's JSON as a string."""
    cursor = await db.execute(
        "INSERT OR IGNORE INTO clubs (server, channel) VALUES (?, ?)", (server, channel)
    )
    if cursor.rowcount:
        sql = "INSERT INTO settings SELECT ?, key, value FROM json_each(?)"
        await db.execute_fetchall(sql, (cursor.lastrowid, settings))


async def advance(db: Connection, club: int, old: int, new: int) -> bool:
    """Moves a club on to a new revision. Returns False if it is no longer at the `old` one."""
    sql = "UPDATE clubs SET revision = ? WHERE id = ? AND revision = ?"
    return bool((await db.execute(sql, (new, club, old))).rowcount)


async def delete(db: Connection, club: int, revision: int) -> bool:
    """Deletes a club. Returns False if it is no longer at that revision."""
    sql = "DELETE FROM clubs WHERE id = ? AND revision = ?"
    return bool((await db.execute(sql, (club, revision))).rowcount)
