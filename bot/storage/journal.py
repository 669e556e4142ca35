"""The one way into the record, and out again: a change, and a step for every cell that it set."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from itertools import chain
from typing import Any

from bot.storage.database import Connection

Cells = dict[tuple[str, str], dict[Any, object]]  # by table and field, the value for each row's id

_ENCODE = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
# These have no `live`. A new row is blank, and its steps fill it in.
_ALWAYS_THERE = ("players", "settings")
_STANDING = ("live", "waits", "line", "fixture")  # a game's cells that are no part of its result
_ROWS_AT_ONCE = 500  # a statement takes 32,766 values


@dataclass(frozen=True)
class Made:
    """A change that has been stored."""

    id: int
    kind: str
    at: int
    member: int | None = None
    member_name: str | None = None
    channel: int | None = None
    source: int | None = None
    about: int | None = None
    event: int | None = None
    undone: bool = False


MADE = "changes.id, kind, at, member, member_name, channel, source, about, event, undone"


@dataclass
class Writes:
    """What a change is going to store."""

    rows: dict[tuple[str, Sequence[str]], list[Sequence[object]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    cells: Cells = field(default_factory=lambda: defaultdict(dict))

    def __bool__(self) -> bool:
        return bool(self.rows or self.cells)

    def add(self, table: str, columns: Sequence[str], cells: Sequence[object]) -> None:
        """The first column is the id."""
        self.rows[table, columns].append(cells)

    def ids(self, table: str) -> list[Any]:
        """The ids of the rows of that table that it adds or changes."""
        added = [row[0] for (name, _columns), rows in self.rows.items() if name == table for row in rows]
        return [*added, *{*cells for (name, _field), cells in self.cells.items() if name == table}]

    def set(self, table: str, id: int | str, field: str, value: object) -> None:
        self.cells[table, field][id] = value


async def write(db: Connection, club: int, made: Made, writes: Writes) -> None:
    """Many rows go in a statement: sqlite3 takes the GIL back for each one, which is slow beside a busy thread."""
    await db.execute_fetchall(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (club, *astuple(made))
    )
    for (table, columns), rows in writes.rows.items():
        always = table in _ALWAYS_THERE
        insert = f"INSERT {'OR IGNORE' * always} INTO {table} (club, {', '.join(columns)}{'' if always else ', live'})"
        blanks = f"({club:d}{', ?' * len(columns)}{'' if always else ', 1'})"
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            await db.execute_fetchall(f"{insert} VALUES {', '.join([blanks] * len(some))}", [*chain(*some)])
        step = "'id', value, value, value" if always else "'live', value, 0, 1"
        await db.execute_fetchall(
            f"INSERT INTO steps SELECT ?, ?, ?, {step} FROM json_each(?)",
            (club, made.id, table, _ENCODE([row[0] for row in rows])),
        )
    for (table, column), values_by_id in writes.cells.items():
        where = club, made.id, table, column
        await db.execute_fetchall(
            f"""INSERT INTO steps SELECT ?1, ?2, ?3, ?4, t.id, t.{column}, json_extract(new.value, '$[1]')
                FROM json_each(?5) new CROSS JOIN {table} t ON t.club = ?1 AND t.id = json_extract(new.value, '$[0]')""",
            (*where, _ENCODE(list(values_by_id.items()))),
        )
        steps = "FROM steps WHERE (club, change, tbl, field) = (?1, ?2, ?3, ?4)"
        await db.execute_fetchall(
            f"""UPDATE {table} SET {column} = (SELECT after {steps} AND id = +{table}.id)
                WHERE club = ?1 AND id IN (SELECT id {steps})""",
            where,
        )


async def reversal(db: Connection, club: int, change: int, *, again: bool = False) -> Cells | None:
    """The cells that would take a change back, or make it `again`. None if someone has set one differently since."""
    wanted = "after" if again else "before"
    cells: Cells = {}
    to_set, as_wanted = set[int](), set[int]()  # games, by whether a cell of their result is back already
    sql = "SELECT DISTINCT tbl, field FROM steps WHERE club = ? AND change = ?"
    for table, column in await db.execute_fetchall(sql, (club, change)):
        [(clashes, values, back)] = await db.execute_fetchall(
            f"""SELECT total(t.{column} IS NOT before AND t.{column} IS NOT after),
                json_group_array(json_array(t.id, {wanted})) FILTER (WHERE t.{column} IS NOT {wanted}),
                json_group_array(t.id) FILTER (WHERE t.{column} IS {wanted} AND before IS NOT after)
                FROM steps s CROSS JOIN {table} t ON t.club = s.club AND t.id = s.id
                WHERE (s.club, s.change, tbl, field) = (?, ?, ?, ?)""",
            (club, change, table, column),
        )
        if clashes:
            return None
        if values != "[]":
            cells[table, column] = dict(json.loads(values))
        if table == "games" and column not in _STANDING:
            to_set.update(cells.get((table, column), ()))
            as_wanted.update(json.loads(back))
    # A later correction may agree with each cell's old or new value, and still be neither result.
    return cells if to_set.isdisjoint(as_wanted) else None


async def mark(db: Connection, club: int, undone: Mapping[int, bool]) -> None:
    """Sets whether each of those changes is undone."""
    for change, flag in undone.items():
        await db.execute_fetchall(
            "UPDATE changes SET undone = ? WHERE club = ? AND id = ?", (flag, club, change)
        )


async def imported_since(db: Connection, club: int, time: int) -> bool:
    """Whether the club's events came from a workbook at that time or later."""
    events = "SELECT 1 FROM steps WHERE (club, change, tbl) = (?1, changes.id, 'events')"
    sql = f"SELECT 1 FROM changes WHERE club = ?1 AND id >= ?2 AND kind = 'import' AND EXISTS ({events})"
    return bool(await db.execute_fetchall(sql, (club, time)))


async def _changes(db: Connection, where: str, *values: object) -> list[Made]:
    return [Made(*row) for row in await db.execute_fetchall(f"SELECT {MADE} FROM changes {where}", values)]


async def get(db: Connection, club: int, change: int) -> Made | None:
    return next(iter(await _changes(db, "WHERE club = ? AND id = ?", club, change)), None)


async def by_member(db: Connection, club: int, member: int, until: int, limit: int) -> list[Made]:
    """A member's changes up to that time, the latest first."""
    where = "INDEXED BY changes_by_member WHERE club = ? AND member = ? AND at <= ? ORDER BY id DESC LIMIT ?"
    return await _changes(db, where, club, member, until, limit)


async def standing(db: Connection, club: int, kind: str) -> list[Made]:
    """The changes of a kind that are not undone, the latest first."""
    return await _changes(db, "WHERE club = ? AND kind = ? AND NOT undone ORDER BY id DESC", club, kind)


async def last_before(db: Connection, club: int, until: int, span: int) -> list[Made]:
    """The last change before that time, and those within `span` of it."""
    last = "SELECT max(id) FROM changes WHERE club = ?1 AND id < ?2"
    return await _changes(
        db, f"WHERE club = ?1 AND id BETWEEN ({last}) - ?3 AND ?2 ORDER BY id", club, until, span
    )


async def about(db: Connection, club: int, change: int) -> list[Made]:
    """What undid, redid or followed from a change, the latest first."""
    return await _changes(db, "WHERE club = ?1 AND id > ?2 AND about = ?2 ORDER BY id DESC", club, change)


async def of_source(db: Connection, source: int) -> list[tuple[int, Made]]:
    """What a message did, in order, each with its club."""
    rows = await db.execute_fetchall(
        f"SELECT club, {MADE} FROM changes WHERE source = ? ORDER BY id", [source]
    )
    return [(row[0], Made(*row[1:])) for row in rows]


async def touched(db: Connection, club: int, change: int) -> dict[str, list[Any]]:
    """By table, the ids of the rows that a change touched."""
    sql = "SELECT tbl, json_group_array(DISTINCT id) FROM steps WHERE club = ? AND change = ? GROUP BY tbl"
    return {table: sorted(json.loads(ids)) for table, ids in await db.execute_fetchall(sql, (club, change))}


async def strands_something(db: Connection, club: int, change: int) -> bool:
    """Whether a change took away an event or a fixture that a live row still refers to."""
    gone = "SELECT id FROM steps WHERE (club, change, tbl, field) = (?1, ?2, '{}', 'live') AND NOT after"
    tests = [
        f"(EXISTS ({gone.format(parent + 's')}) AND EXISTS "
        f"(SELECT 1 FROM {table} WHERE club = ?1 AND live AND {parent} IN ({gone.format(parent + 's')})))"
        for table, parent in (("games", "fixture"), ("fixtures", "event"), ("entries", "event"))
    ]
    return bool(await db.execute_fetchall(f"SELECT 1 WHERE {' OR '.join(tests)}", (club, change)))


async def revives_an_orphan(db: Connection, club: int, change: int) -> bool:
    """Whether a change gave a live game to a fixture that has been taken out of its event."""
    sql = """SELECT 1 FROM steps s CROSS JOIN games g ON g.club = ?1 AND g.id = s.id
             CROSS JOIN fixtures f ON f.club = ?1 AND f.id = g.fixture CROSS JOIN events e ON e.club = ?1 AND e.id = f.event
             WHERE (s.club, s.change, tbl) = (?1, ?2, 'games') AND field IN ('live', 'fixture') AND before IS NOT after
             AND g.live AND NOT f.live AND e.live AND (e.kind = 'night' OR e.ended IS NULL)"""
    return bool(await db.execute_fetchall(sql, (club, change)))


async def changed_between(db: Connection, club: int, since: int, made: Made) -> dict[str, list[int]]:
    """Of the games and the events' fields that a change set, those that others changed after `since` and left so."""
    # An undo with no source only made way for another reading of the member's own message.
    rows = await db.execute_fetchall(
        """SELECT tbl, s.id, field, before, after FROM steps s CROSS JOIN changes c ON c.club = ?1 AND c.id = change
           WHERE s.club = ?1 AND change > ?2 AND change < ?3 AND NOT (kind = 'undo' AND source IS NULL AND member IS ?4)
           AND field NOT IN ('live', 'waits', 'line')
           AND (tbl, s.id, iif(tbl = 'games', '', field)) IN (
               SELECT tbl, id, iif(tbl = 'games', '', field) FROM steps
               WHERE (club, change) = (?1, ?3) AND tbl IN ('games', 'events')
           ) ORDER BY change""",
        (club, since, made.id, made.member),
    )
    first: dict[tuple[str, int, str], object] = {}
    differs = {(t, id, f): first.setdefault((t, id, f), before) != after for t, id, f, before, after in rows}
    found = defaultdict(list)
    for table, id, _field in filter(differs.get, differs):
        found[table].append(id)
    return found


async def any_since(db: Connection, club: int, kind: str, since: int) -> bool:
    """Whether there has been a change of that kind after that time."""
    return bool(await _changes(db, "WHERE club = ? AND id >= ? AND kind = ? LIMIT 1", club, since, kind))
