"""Forgetting: the only writes that go round the journal, since they must leave it no trace to undo from."""

import json
from collections.abc import Sequence

from bot.storage.database import Connection

_IN = "IN (SELECT value FROM json_each(?2))"


async def account(db: Connection, club: int, member: int) -> None:
    for sql in (
        "UPDATE players SET member = NULL, claimed = 0 WHERE club = ?1 AND member = ?2",
        "UPDATE events SET host = NULL WHERE club = ?1 AND host = ?2",
        "UPDATE changes SET member = NULL, member_name = NULL WHERE club = ?1 AND member = ?2",
        "DELETE FROM steps WHERE club = ?1 AND field IN ('member', 'host') AND ?2 IN (before, after)",
        "DELETE FROM prompts WHERE club = ?1 AND instr(waiting, ?2)",
    ):
        await db.execute_fetchall(sql, (club, member))


async def player(db: Connection, club: int, id: int, label: str, names: Sequence[str]) -> None:
    """Leaves only `label`, and takes whoever signed with one of the `names` out of the history."""
    await db.execute_fetchall(
        """UPDATE players SET name = ?3, aliases = '[]', member = NULL, claimed = 0, status = 'forgotten',
           tags = '[]', added = 0, quiet = 0 WHERE club = ?1 AND id = ?2""",
        (club, id, label),
    )
    await db.execute_fetchall("DELETE FROM steps WHERE club = ? AND tbl = 'players' AND id = ?", (club, id))
    # A file that waits for its import may hold the name in a form that cannot be searched.
    await db.execute_fetchall("DELETE FROM uploads WHERE club = ?", [club])
    for sql in (
        f"UPDATE changes SET member = NULL, member_name = NULL WHERE club = ?1 AND member_name COLLATE NOCASE {_IN}",
        # Only a name in full: Ann must not close a question about Annie.
        """DELETE FROM prompts WHERE club = ?1 AND EXISTS (
                SELECT 1 FROM json_tree(waiting) part, json_each(?2) name WHERE part.type = 'text'
                AND instr(' ' || replace(replace(part.atom, ',', ' '), '"', ' ') || ' ', ' ' || name.value || ' '))""",
    ):
        await db.execute_fetchall(sql, (club, json.dumps(names, ensure_ascii=False)))


async def announce(db: Connection, club: int, now: int) -> None:
    """An unsigned change that sets nothing, so that every process reads the players and events again."""
    await db.execute_fetchall("UPDATE clubs SET revision = max(revision + 1, ?) WHERE id = ?", (now, club))
    latest = "FROM clubs WHERE id = ?"
    await db.execute_fetchall(
        f"INSERT INTO changes (club, id, kind, at) SELECT id, revision, 'forget', revision {latest}", [club]
    )
    for table in "players", "events":
        await db.execute_fetchall(
            f"INSERT INTO steps SELECT id, revision, ?, 'id', 0, 0, 0 {latest}", (table, club)
        )
