"""The `posts` table: what the bot has posted unasked."""

from dataclasses import astuple, dataclass

from bot.storage.clubs import ClubRow
from bot.storage.database import Connection


@dataclass(frozen=True)
class Post:
    club: int
    kind: str
    slot: int
    sent: bool = False
    channel: int | None = None
    message: int | None = None
    told: int = 0


async def of_club(db: Connection, club: int, *kinds: str) -> list[Post]:
    sql = f"SELECT * FROM posts WHERE club = ? AND kind IN ({', '.join('?' * len(kinds))})"
    rows = await db.execute_fetchall(sql, (club, *kinds))
    return [Post(*row) for row in rows]


async def get(db: Connection, club: int, kind: str, slot: int) -> Post | None:
    sql = "SELECT * FROM posts WHERE club = ? AND kind = ? AND slot = ?"
    return next((Post(*row) for row in await db.execute_fetchall(sql, (club, kind, slot))), None)


async def latest_sent(db: Connection, kind: str) -> dict[int, int]:
    """By club, the last slot whose post went out."""
    sql = "SELECT club, max(slot) FROM posts WHERE kind = ? AND sent GROUP BY club"
    return {row[0]: row[1] for row in await db.execute_fetchall(sql, [kind])}


async def competitions_due(db: Connection, now: int, soon: int) -> list[ClubRow]:
    """The clubs with one on court, or with a period of boxes that has ended, or ends by `soon` with no reminder."""
    told = "SELECT 1 FROM posts WHERE (club, kind, slot) = (e.club, 'reminder', e.id) AND sent"
    running = "live AND e.kind != 'night' AND opened AND NOT closing AND ended IS NULL"
    sql = f"""SELECT * FROM clubs WHERE id IN
              (SELECT club FROM events e WHERE {running} AND (courts OR due <= ?1 OR due <= ?2 AND NOT EXISTS ({told})))"""
    return [ClubRow(*row) for row in await db.execute_fetchall(sql, (now, soon))]


async def save(db: Connection, post: Post) -> None:
    """Nothing happens if the club was deleted while its post went out."""
    sql = "INSERT OR REPLACE INTO posts SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM clubs WHERE id = ?1"
    await db.execute_fetchall(sql, astuple(post))


async def drop(db: Connection, post: Post) -> None:
    await db.execute_fetchall("DELETE FROM posts WHERE (club, kind, slot) = (?, ?, ?)", astuple(post)[:3])
