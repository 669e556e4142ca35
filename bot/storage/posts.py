"""The `posts` table: what the bot has posted unasked."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from bot.storage.clubs import ClubRow
from bot.storage.database import Connection


@dataclass(frozen=True)
class PostRow:
    club: int
    kind: str
    slot: int
    sent: bool = False  # not while it may or may not have gone out
    channel: int | None = None
    message: int | None = None
    version: int = 0

    @property
    def key(self) -> tuple[str, int]:
        return self.kind, self.slot


async def of_club(db: Connection, club: int, kinds: Sequence[str]) -> list[PostRow]:
    sql = "SELECT * FROM posts WHERE club = ? AND kind IN (SELECT value FROM json_each(?))"
    return [PostRow(*row) for row in await db.execute_fetchall(sql, (club, json.dumps(kinds)))]


async def clubs_with(db: Connection, kinds: Sequence[str]) -> list[int]:
    sql = "SELECT DISTINCT club FROM posts WHERE kind IN (SELECT value FROM json_each(?))"
    return [club for (club,) in await db.execute_fetchall(sql, [json.dumps(kinds)])]


async def latest_sent(db: Connection, kind: str, club: int | None = None) -> dict[int, int]:
    """By club, or for one, the last slot whose post went out."""
    whose = f"club = {club:d} AND" if club else ""
    sql = f"SELECT club, max(slot) FROM posts WHERE {whose} kind = ? AND sent GROUP BY club"
    return {row[0]: row[1] for row in await db.execute_fetchall(sql, [kind])}


async def competitions_due(db: Connection, now: int, soon: int) -> list[ClubRow]:
    """The clubs with one on court, or with a period of boxes that has ended, or ends by `soon` with no reminder."""
    reminded = "SELECT 1 FROM posts WHERE (club, kind, slot) = (e.club, 'reminder', e.id) AND sent"
    running = "live AND e.kind != 'night' AND opened AND NOT closing AND ended IS NULL"
    sql = f"""SELECT * FROM clubs WHERE id IN
              (SELECT club FROM events e WHERE {running} AND (courts OR due <= ?1 OR due <= ?2 AND NOT EXISTS ({reminded})))"""
    return [ClubRow(*row) for row in await db.execute_fetchall(sql, (now, soon))]


async def save(db: Connection, post: PostRow) -> None:
    """Stores a post. Nothing happens if the club was deleted while its post went out."""
    sql = "INSERT OR REPLACE INTO posts SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM clubs WHERE id = ?1"
    await db.execute_fetchall(sql, astuple(post))


async def drop(db: Connection, post: PostRow) -> None:
    await db.execute_fetchall("DELETE FROM posts WHERE (club, kind, slot) = (?, ?, ?)", astuple(post)[:3])
