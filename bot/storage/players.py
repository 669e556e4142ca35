"""The `players` table."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.storage.database import Connection

Status = Literal["regular", "guest", "retired", "forgotten"]


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    aliases: tuple[str, ...] = ()
    member: int | None = None
    status: Status = "regular"
    level: float = 0.0  # as a share of a game
    tag: str | None = None
    added: bool = False


async def load(db: Connection, club: int) -> list[Player]:
    sql = "SELECT id, name, aliases, member, status, level, tag, added FROM players WHERE club = ?"
    return [
        Player(id, name, tuple(json.loads(aliases)), member, status, level, tag, bool(added))
        for id, name, aliases, member, status, level, tag, added in await db.execute_fetchall(sql, [club])
    ]


async def save(db: Connection, club: int, players: Collection[Player]) -> None:
    if not players:
        return
    await db.executemany(
        """INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (club, id) DO UPDATE
           SET name = ?3, aliases = ?4, member = ?5, status = ?6, level = ?7, tag = ?8, added = ?9""",
        [
            (club, p.id, p.name, json.dumps(p.aliases), p.member, p.status, p.level, p.tag, p.added)
            for p in players
        ],
    )
    await db.execute_fetchall(
        "UPDATE clubs SET roster_revision = revision, last_player = max(last_player, ?) WHERE id = ?",
        (max(player.id for player in players), club),
    )


async def merge(db: Connection, club: int, revision: int, gone: int, kept: int) -> None:
    """Gives all of one player's games, and their history, to another."""
    for seat in "a1", "a2", "b1", "b2":
        where = f"WHERE club = ?1 AND {seat} = ?2"
        await db.execute_fetchall(f"UPDATE changes SET {seat} = ?3 {where}", (club, gone, kept))
        await db.execute_fetchall(
            f"UPDATE games SET {seat} = ?3, revision = ?4 {where}", (club, gone, kept, revision)
        )
    await db.execute_fetchall("DELETE FROM players WHERE club = ? AND id = ?", (club, gone))


async def forget_signatures(db: Connection, club: int, member: int | None, names: Sequence[str]) -> None:
    """Takes an account, and whoever signed with one of these names, out of the history."""
    signed = "member = ? OR member_name COLLATE NOCASE IN (SELECT value FROM json_each(?))"
    for table in "reports", "changes":
        sql = f"UPDATE {table} SET member = NULL, member_name = NULL WHERE club = ? AND ({signed})"
        await db.execute_fetchall(sql, (club, member, json.dumps(names)))
