"""The `clubs` table."""

from typing import NamedTuple

from bot.storage.database import Connection


class ClubRow(NamedTuple):
    id: int
    server: int
    channel: int
    settings: str
    night: str | None
    revision: int
    roster_revision: int
    last_player: int
    weekly_posted: int
    weekly_tried: int


_SELECT = f"SELECT {', '.join(ClubRow._fields)} FROM clubs"


async def _select(db: Connection, rest: str, *values: int) -> list[ClubRow]:
    return [ClubRow(*row) for row in await db.execute_fetchall(f"{_SELECT} {rest}", values)]


async def at(db: Connection, server: int, channel: int) -> ClubRow | None:
    """The channel's own club if it has one, or else the server's."""
    rows = await _select(db, "WHERE server = ? AND channel IN (0, ?) ORDER BY channel DESC", server, channel)
    return rows[0] if rows else None


async def get(db: Connection, club: int) -> ClubRow | None:
    return next(iter(await _select(db, "WHERE id = ?", club)), None)


async def of_server(db: Connection, server: int) -> list[ClubRow]:
    return await _select(db, "WHERE server = ?", server)


async def every(db: Connection) -> list[ClubRow]:
    return await _select(db, "")


async def create(db: Connection, server: int, channel: int = 0, settings: str = "{}") -> None:
    sql = "INSERT OR IGNORE INTO clubs (server, channel, settings) VALUES (?, ?, ?)"
    await db.execute_fetchall(sql, (server, channel, settings))


async def delete(db: Connection, club: int) -> None:
    # Games go first: otherwise each deleted player would be looked for in every game.
    await db.execute_fetchall("DELETE FROM games WHERE club = ?", [club])
    await db.execute_fetchall("DELETE FROM clubs WHERE id = ?", [club])


async def next_revision(db: Connection, club: int) -> int | None:
    sql = "UPDATE clubs SET revision = revision + 1 WHERE id = ? RETURNING revision"
    return next((row[0] for row in await db.execute_fetchall(sql, [club])), None)


async def save_settings(db: Connection, club: int, settings: str) -> None:
    await db.execute_fetchall("UPDATE clubs SET settings = ? WHERE id = ?", (settings, club))


async def save_night(db: Connection, club: int, night: str | None) -> None:
    await db.execute_fetchall("UPDATE clubs SET night = ? WHERE id = ?", (night, club))


async def mark_weekly(db: Connection, club: int, slot: int, *, posted: bool) -> None:
    column = "weekly_posted" if posted else "weekly_tried"
    await db.execute_fetchall(f"UPDATE clubs SET {column} = ? WHERE id = ?", (slot, club))
