"""What has been heard and what waits for an answer: `receipts`, `channels` and `questions`."""

import json
from collections.abc import Collection

from bot.storage.database import Connection

_QUESTION_SECONDS = 7 * 86_400
_RECEIPT_SECONDS = 30 * 86_400


async def leave_receipt(db: Connection, key: str, at: int) -> bool:
    """False when that event has been dealt with before."""
    return bool(
        await db.execute_fetchall("INSERT OR IGNORE INTO receipts VALUES (?, ?) RETURNING 1", (key, at))
    )


async def has_receipt(db: Connection, key: str) -> bool:
    return bool(await db.execute_fetchall("SELECT 1 FROM receipts WHERE key = ?", [key]))


async def add_channel(db: Connection, channel: int, server: int, heard: int) -> None:
    await db.execute_fetchall("INSERT OR IGNORE INTO channels VALUES (?, ?, ?)", (channel, server, heard))


async def channels(db: Connection) -> list[tuple[int, int, int]]:
    """Each channel's id, its server, and the time up to which it has been heard."""
    return [(id, server, heard) for id, server, heard in await db.execute_fetchall("SELECT * FROM channels")]


async def mark_heard(db: Connection, channels: Collection[int], until: int) -> None:
    await db.execute_fetchall(
        "UPDATE channels SET heard = max(heard, ?) WHERE id IN (SELECT value FROM json_each(?))",
        (until, json.dumps(list(channels))),
    )


async def save_question(
    db: Connection, club: int, source: int, at: int, waiting: str, file: bytes | None
) -> int:
    [(id,)] = await db.execute_fetchall(
        "INSERT INTO questions (club, source, at, waiting, file) VALUES (?, ?, ?, ?, ?) RETURNING id",
        (club, source, at, waiting, file),
    )
    return int(id)


async def question(db: Connection, club: int, id: int) -> tuple[str, bytes | None] | None:
    rows = await db.execute_fetchall(
        "SELECT waiting, file FROM questions WHERE club = ? AND id = ?", (club, id)
    )
    return next(((waiting, file) for waiting, file in rows), None)


async def drop_question(db: Connection, source: int) -> None:
    await db.execute_fetchall("DELETE FROM questions WHERE source = ?", [source])


async def drop_questions(db: Connection, club: int) -> None:
    await db.execute_fetchall("DELETE FROM questions WHERE club = ?", [club])


async def prune(db: Connection, now: int) -> None:
    await db.execute_fetchall("DELETE FROM questions WHERE at < ?", [now - _QUESTION_SECONDS])
    # An edit's receipt stays, because pinning the message delivers that edit again at any age.
    sql = "DELETE FROM receipts WHERE at < ? AND key NOT GLOB '[0-9]* *'"
    await db.execute_fetchall(sql, [now - _RECEIPT_SECONDS])
