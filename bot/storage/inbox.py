"""What has been heard and what waits for an answer: `receipts`, `servers`, `channels`, `prompts` and `uploads`."""

import json
from collections.abc import Collection, Mapping
from datetime import timedelta

from bot.storage.database import Connection

PROMPTS_KEPT = timedelta(7)
RECEIPTS_KEPT = timedelta(30)


async def leave_receipt(db: Connection, key: str, seconds: int) -> bool:
    """Notes that an event has been dealt with. Returns False if it was before."""
    return bool((await db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?)", (key, seconds))).rowcount)


async def has_receipt(db: Connection, key: str) -> bool:
    return bool(await db.execute_fetchall("SELECT 1 FROM receipts WHERE key = ?", [key]))


async def servers(db: Connection) -> dict[int, str | None]:
    """Each known server's locale."""
    return {row[0]: row[1] for row in await db.execute_fetchall("SELECT id, locale FROM servers")}


async def save_servers(db: Connection, locales: Mapping[int, str | None]) -> None:
    await db.executemany("INSERT OR REPLACE INTO servers VALUES (?, ?)", locales.items())


async def add_channel(db: Connection, channel: int, server: int, heard: int) -> None:
    await db.execute_fetchall("INSERT OR IGNORE INTO channels VALUES (?, ?, ?)", (channel, server, heard))


async def channels(db: Connection) -> list[tuple[int, int, int]]:
    """Each channel's id, its server, and the second up to which it has been heard."""
    return [(id, server, heard) for id, server, heard in await db.execute_fetchall("SELECT * FROM channels")]


async def mark_heard(db: Connection, channels: Collection[int], until: int) -> None:
    await db.execute_fetchall(
        "UPDATE channels SET heard = max(heard, ?) WHERE id IN (SELECT value FROM json_each(?))",
        (until, json.dumps(list(channels))),
    )


async def _add(db: Connection, table: str, now: int, *values: object) -> int:
    """Adds a row whose id is the time, so that a restored backup never gives an old button another meaning."""
    id = f"(SELECT max(?, ifnull(max(seq), 0) + 1) FROM sqlite_sequence WHERE name = '{table}')"
    cursor = await db.execute(f"INSERT INTO {table} VALUES ({id}{', ?' * len(values)})", (now, *values))
    assert cursor.lastrowid
    return cursor.lastrowid


async def save_prompt(
    db: Connection, club: int, now: int, source: int | None, member: int | None, waiting: str
) -> int:
    return await _add(db, "prompts", now, club, source, member, waiting)


async def prompt(db: Connection, club: int, id: int) -> str | None:
    rows = await db.execute_fetchall("SELECT waiting FROM prompts WHERE club = ? AND id = ?", (club, id))
    return next((waiting for (waiting,) in rows), None)


async def latest_question(db: Connection, club: int, member: int) -> tuple[int, int] | None:
    """When the member was last asked something that is still open, and about which message."""
    sql = "SELECT id, source FROM prompts WHERE club = ? AND member = ? ORDER BY id DESC LIMIT 1"
    return next(((id, source) for id, source in await db.execute_fetchall(sql, (club, member))), None)


async def has_prompt(db: Connection, source: int) -> bool:
    return bool(await db.execute_fetchall("SELECT 1 FROM prompts WHERE source = ?", [source]))


async def drop_prompts(db: Connection, source: int) -> None:
    await db.execute_fetchall("DELETE FROM prompts WHERE source = ?", [source])


async def save_upload(db: Connection, club: int, now: int, data: bytes) -> int:
    return await _add(db, "uploads", now, club, data)


async def upload(db: Connection, club: int, id: int) -> bytes | None:
    rows = await db.execute_fetchall("SELECT data FROM uploads WHERE club = ? AND id = ?", (club, id))
    return next((data for (data,) in rows), None)


async def drop_upload(db: Connection, id: int) -> None:
    await db.execute_fetchall("DELETE FROM uploads WHERE id = ?", [id])


async def prune(db: Connection, seconds: int) -> None:
    for table in "prompts", "uploads":
        oldest = (seconds - PROMPTS_KEPT.total_seconds()) * 1e6
        await db.execute_fetchall(f"DELETE FROM {table} WHERE id < ?", [oldest])
    await db.execute_fetchall("DELETE FROM receipts WHERE at < ?", [seconds - RECEIPTS_KEPT.total_seconds()])
