"""Forgetting: the only writes that go round the journal, since they must leave it no trace to undo from."""

import json
from collections.abc import Sequence

from bot.storage import journal
from bot.storage.database import Connection
from bot.storage.journal import Made, Writes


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
    """Leaves a player only `label`, and closes the questions that hold one of their `names`."""
    await db.execute_fetchall(
        """UPDATE players SET name = ?3, aliases = '[]', member = NULL, claimed = 0, status = 'forgotten',
           tags = '[]', added = 0, quiet = 0, away = NULL WHERE club = ?1 AND id = ?2""",
        (club, id, label),
    )
    await db.execute_fetchall("DELETE FROM steps WHERE club = ? AND tbl = 'players' AND id = ?", (club, id))
    # A file that waits for its import may hold the name in a form that cannot be searched.
    await db.execute_fetchall("DELETE FROM uploads WHERE club = ?", [club])
    # An account of that name that reported their games may be theirs, or a namesake's: it loses only the name.
    await db.execute_fetchall(
        """UPDATE changes SET member_name = NULL WHERE club = ?1 AND member IN (
               SELECT member FROM games CROSS JOIN changes c ON c.club = ?1 AND c.id = change
               WHERE games.club = ?1 AND ?3 IN (a1, a2, b1, b2)
               AND member_name COLLATE NOCASE IN (SELECT value FROM json_each(?2))
           ) AND member NOT IN (SELECT member FROM players WHERE club = ?1 AND member NOT NULL)""",
        (club, json.dumps(names, ensure_ascii=False), id),
    )
    # Only a name in full: Ann must not close a question about Annie.
    sql = """DELETE FROM prompts WHERE club = ?1 AND EXISTS (
                SELECT 1 FROM json_tree(waiting) part, json_each(?2) name WHERE part.type = 'text'
                AND instr(' ' || replace(replace(part.atom, ',', ' '), '"', ' ') || ' ', ' ' || name.value || ' '))"""
    await db.execute_fetchall(sql, (club, json.dumps(names, ensure_ascii=False)))


async def announce(db: Connection, club: int, made: Made) -> None:
    """Stores a change that sets nothing, so that every process reads the players and events again."""
    await db.execute_fetchall("UPDATE clubs SET revision = ? WHERE id = ?", (made.id, club))
    await journal.write(db, club, made, Writes())
    for table in "players", "events":
        await db.execute_fetchall("INSERT INTO steps VALUES (?, ?, ?, 'id', 0, 0, 0)", (club, made.id, table))
