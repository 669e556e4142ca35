"""The `posts` table: what the bot has posted unasked."""

from dataclasses import astuple, dataclass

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


async def of_club(db: Connection, club: int, kind: str) -> list[Post]:
    rows = await db.execute_fetchall("SELECT * FROM posts WHERE club = ? AND kind = ?", (club, kind))
    return [Post(*row) for row in rows]


async def get(db: Connection, club: int, kind: str, slot: int) -> Post | None:
    sql = "SELECT * FROM posts WHERE club = ? AND kind = ? AND slot = ?"
    return next((Post(*row) for row in await db.execute_fetchall(sql, (club, kind, slot))), None)


async def latest_sent(db: Connection, kind: str) -> dict[int, int]:
    """By club, the last slot whose post went out."""
    sql = "SELECT club, max(slot) FROM posts WHERE kind = ? AND sent GROUP BY club"
    return {row[0]: row[1] for row in await db.execute_fetchall(sql, [kind])}


async def save(db: Connection, post: Post) -> None:
    """Nothing happens if the club was deleted while its post went out."""
    sql = "INSERT OR REPLACE INTO posts SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM clubs WHERE id = ?1"
    await db.execute_fetchall(sql, astuple(post))


async def drop(db: Connection, post: Post) -> None:
    await db.execute_fetchall("DELETE FROM posts WHERE (club, kind, slot) = (?, ?, ?)", astuple(post)[:3])
