"""What imports and exports ask. Forgetting a player deletes the names that files had for them, by a trigger."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from bot.storage import rows
from bot.storage.database import Connection
from bot.storage.games import PLAY

type Cells = list[Any]  # a game's, in the order of `PLAY`

_MOST_READINGS = 200


@dataclass(frozen=True)
class Past:
    """The club's games and their edits, as JSON to be unpacked off the event loop."""

    games: str = "[]"
    files: str = "[]"
    edits: str = "[]"
    renamed: str = "[]"

    def each_game(self) -> Iterator[tuple[int, bool, int, int | None, list[Cells], list[Cells]]]:
        """Its number, whether it is live, its file, its row, its versions and its mends.

        A file goes by its first import: 0 for a typed game, and below 0 if the import was undone. The versions
        run from the last time that a file wrote it to now. If files have corrected it, the mends are the game as
        it first was, and then before and after each of those corrections.
        """
        files: dict[int, int | None] = dict(json.loads(self.files))
        edits: dict[int, dict[int, tuple[bool, dict[str, Any]]]] = {}
        for number, change, undone, field, before in json.loads(self.edits):
            edits.setdefault(number, {}).setdefault(change, (undone, {}))[1][field] = before
        for number, live, change, line, *cells in json.loads(self.games):
            file, versions, since = files.get(change, 0), [cells], None
            mends: list[Cells] = []
            for edit, (undone, before) in (
                sorted(edits[number].items(), reverse=True) if number in edits else ()
            ):
                earlier = [before.get(field, cell) for field, cell in zip(PLAY, versions[0], strict=True)]
                if files.get(edit):
                    since, mends = since or versions[:], [earlier, versions[0], *mends]
                versions[: undone and len(versions) > 1] = [earlier]
            file = -change if file is None and not live else file or 0
            yield number, live, file, line, since or versions, mends and [versions[0], *mends]


async def past(db: Connection, club: int) -> Past:
    fields = ", ".join(f"'{field}'" for field in PLAY)
    [row] = await db.execute_fetchall(
        f"""SELECT
            (SELECT json_group_array(json_array(id, live, change, line, {", ".join(PLAY)})) FROM games WHERE club = ?1),
            (SELECT json_group_array(json_array(id, iif(undone, NULL, ifnull(about, id))))
             FROM changes WHERE club = ?1 AND kind = 'import'),
            (SELECT json_group_array(json_array(s.id, change, undone, field, before))
             FROM steps s CROSS JOIN changes c ON c.club = s.club AND c.id = change
             WHERE s.club = ?1 AND tbl = 'games' AND field IN ({fields})),
            (SELECT json_group_array(DISTINCT id) FROM steps WHERE club = ?1 AND tbl = 'players' AND field = 'name')""",
        [club],
    )
    return Past(*row)


async def mended(db: Connection, club: int, change: int) -> list[int]:
    """The games that an import corrected. The others that it touched, it added."""
    sql = "SELECT id FROM steps WHERE (club, change, tbl, field) = (?, ?, 'games', 'day')"
    return [number for (number,) in await db.execute_fetchall(sql, (club, change))]


async def readings(db: Connection, club: int) -> list[tuple[str, dict[str, int]]]:
    """How the latest imports that still stand were read, and whom their names stood for. The latest is first."""
    found = await db.execute_fetchall(
        """SELECT settled, (SELECT json_group_object(name, player) FROM file_names n
                            WHERE n.club = r.club AND n.change = r.change)
           FROM readings r CROSS JOIN changes c ON c.club = r.club AND c.id = r.change
           WHERE r.club = ? AND NOT undone ORDER BY r.change DESC LIMIT ?""",
        (club, _MOST_READINGS),
    )
    return [(settled, json.loads(names)) for settled, names in found]


async def save_reading(
    db: Connection, club: int, change: int, settled: str, personal: bool, names: Mapping[str, int]
) -> None:
    await db.execute_fetchall("INSERT INTO readings VALUES (?, ?, ?, ?)", (club, change, settled, personal))
    await db.execute_fetchall(
        "INSERT INTO file_names SELECT ?, ?, key, value FROM json_each(?)", (club, change, json.dumps(names))
    )


async def live_rows(db: Connection, club: int) -> dict[type, list[Any]]:
    """Every table but the players, with the events that have ended and the head starts that were only offered."""
    theirs = "live AND (event IS NULL OR event IN (SELECT id FROM events WHERE club = ?1 AND live))"
    return {
        kind: await table.load(db, club, theirs if "event" in table.columns else "live")
        for kind, table in rows.TABLES.items()
        if table is not rows.PLAYERS
    }
