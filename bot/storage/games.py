"""The `games`, `reports` and `changes` tables.

Many games cross as one text, not row by row: sqlite3 takes the GIL back for every row, which is slow
beside a busy thread.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from bot.games.game import Game
from bot.games.score import Format, Score
from bot.storage.database import Connection

Status = Literal["counts", "waits", "undone"]
Action = Literal["edit", "retype", "undo", "restore", "confirm"]  # to retype is to edit the report's message

# A game as whole numbers, with 0 for no partner and no cap.
FIELDS: tuple[str, ...] = ("day", "dated", "a1", "a2", "b1", "b2")
FIELDS += ("score_a", "score_b", "target", "setting", "cap", "start_a", "start_b", "timed")
_OPTIONAL = ("a2", "b2", "cap")
_COLUMNS = ", ".join(FIELDS)
_READ = [f"ifnull({field}, 0)" if field in _OPTIONAL else field for field in FIELDS]
_AMONG = "number IN (SELECT value FROM json_each(?))"
# CROSS JOIN fixes the order of the tables, which SQLite guesses wrongly without statistics.
_FROM_GAMES = (
    "FROM games CROSS JOIN reports ON reports.club = games.club AND id = report WHERE games.club = ?1"
)
_FROM_REPORTS = """FROM reports CROSS JOIN games INDEXED BY games_by_report
                   ON reports.club = games.club AND id = report WHERE reports.club = ?1"""


@dataclass(frozen=True)
class Report:
    id: int
    at: int
    channel: int | None
    member: int | None
    member_name: str | None
    imported: bool = False


@dataclass(frozen=True)
class StoredGame:
    number: int
    status: Status
    game: Game[int]
    report: Report


@dataclass(frozen=True)
class Change:
    action: Action
    at: int
    member: int | None
    member_name: str | None
    before: Game[int]


def fields_of(game: Game[int], borrowed_day: int = 0) -> tuple[int, ...]:
    score, format = game.score, game.score.format
    when = (game.day.toordinal(), 1) if game.day else (borrowed_day, 0)
    who = (*game.a, 0)[:2] + (*game.b, 0)[:2]
    rules = (format.target, int(format.setting), format.cap or 0)
    return (*when, *who, score.a, score.b, *rules, score.start_a, score.start_b, int(score.timed))


def score_of(fields: Sequence[int]) -> Score:
    a, b, target, setting, cap, start_a, start_b, timed = fields
    return Score(
        a, b, Format(target, bool(setting), cap or None), start_a, start_b, "timed" if timed else "finished"
    )


def game_of(fields: Sequence[int]) -> Game[int]:
    day, dated, a1, a2, b1, b2 = fields[:6]
    a, b = ((a1, a2), (b1, b2)) if a2 else ((a1,), (b1,))
    return Game(a, b, score_of(fields[6:]), date.fromordinal(day) if dated else None)


def packed(games: Iterable[Game[int]]) -> str:
    """Games as `add` takes them. One without a date follows the one before it."""
    rows, day = [], 0
    for game in games:
        fields = fields_of(game, day)
        rows.append(str(list(fields)))
        day = fields[0]
    return f"[{','.join(rows)}]"


def _written(values: Iterable[str]) -> str:
    return ", ".join(f"nullif({v}, 0)" if f in _OPTIONAL else v for f, v in zip(FIELDS, values, strict=True))


async def last_number(db: Connection, club: int) -> int:
    [(last,)] = await db.execute_fetchall("SELECT ifnull(max(number), 0) FROM games WHERE club = ?", [club])
    return int(last)


async def add(
    db: Connection, club: int, revision: int, report: Report, games: str, status: Status
) -> list[int]:
    """Stores `packed` games and returns their numbers."""
    first = await last_number(db, club) + 1
    await db.execute_fetchall(
        "INSERT OR IGNORE INTO reports VALUES (?, ?, ?, ?, ?, ?, ?)",
        (club, report.id, report.at, report.channel, report.member, report.member_name, report.imported),
    )
    values = _written(f"json_extract(value, '$[{i}]')" for i in range(len(FIELDS)))
    cursor = await db.execute(
        f"""INSERT INTO games (club, number, status, revision, report, {_COLUMNS})
            SELECT ?, ? + key, ?, ?, ?, {values} FROM json_each(?)""",
        (club, first, status, revision, report.id, games),
    )
    return list(range(first, first + cursor.rowcount))


async def changed_since(db: Connection, club: int, revision: int) -> str:
    [(text,)] = await db.execute_fetchall(
        f"""SELECT ifnull(group_concat(printf(?, status = 'counts', number, {", ".join(_READ)})), '')
            FROM games INDEXED BY games_by_revision WHERE club = ? AND revision > ?""",
        (",".join(["%d"] * (len(FIELDS) + 2)), club, revision),
    )
    return str(text)


def unpacked(changed: str) -> NDArray[np.int32]:
    """What `changed_since` returned, a row a game: whether it counts, its number, then `FIELDS`."""
    return np.fromstring(changed, np.int32, sep=",").reshape(-1, len(FIELDS) + 2)


async def _select(db: Connection, source: str, *values: object) -> list[StoredGame]:
    rows = await db.execute_fetchall(
        f"SELECT number, status, id, at, channel, member, member_name, imported, {', '.join(_READ)} {source}",
        values,
    )
    games = [StoredGame(row[0], row[1], game_of(row[8:]), Report(*row[2:8])) for row in rows]
    return sorted(games, key=lambda game: game.number)


async def _numbers(db: Connection, source: str, *values: object) -> list[int]:
    [(numbers,)] = await db.execute_fetchall(f"SELECT json_group_array(number) {source}", values)
    return sorted(json.loads(numbers))


async def numbered(db: Connection, club: int, numbers: Sequence[int]) -> list[StoredGame]:
    return await _select(db, f"{_FROM_GAMES} AND {_AMONG}", club, json.dumps(numbers))


async def against_themselves(db: Connection, club: int, numbers: Sequence[int]) -> list[StoredGame]:
    """Undone games can hold one player twice, after a merge."""
    twice = "(a1 IN (a2, b1, b2) OR a2 IN (b1, b2) OR b1 = b2)"
    return await _select(db, f"{_FROM_GAMES} AND {_AMONG} AND {twice}", club, json.dumps(numbers))


async def waiting(db: Connection, club: int, limit: int) -> list[StoredGame]:
    return await _select(db, f"{_FROM_GAMES} AND status = 'waits' ORDER BY number DESC LIMIT ?", club, limit)


async def of_report(db: Connection, club: int, report: int) -> list[StoredGame]:
    return await _select(db, f"{_FROM_REPORTS} AND id = ?", club, report)


async def in_another_club(db: Connection, club: int, report: int) -> bool:
    others = "SELECT id FROM clubs WHERE id != ?1 AND server = (SELECT server FROM clubs WHERE id = ?1)"
    return bool(
        await db.execute_fetchall(
            f"SELECT 1 FROM reports WHERE club IN ({others}) AND id = ?2", (club, report)
        )
    )


async def typed_alike(
    db: Connection, club: int, start: int, end: int, games: Iterable[Game[int]]
) -> list[StoredGame]:
    """The standing games reported in that time whose players and scores add up as those of one of `games`."""
    sums = [sum(game.players) * 1000 + game.score.a + game.score.b for game in games]
    alike = "(a1 + ifnull(a2, 0) + b1 + ifnull(b2, 0)) * 1000 + score_a + score_b IN (SELECT value FROM json_each(?))"
    source = f"{_FROM_REPORTS} AND at BETWEEN ? AND ? AND NOT imported AND status != 'undone' AND {alike}"
    return await _select(db, source, club, start, end, json.dumps(sums))


async def last_report(db: Connection, club: int, member: int | None) -> list[int]:
    """The games of a member's latest report that still stands; with no member, of the latest import."""
    latest = f"""SELECT id {_FROM_REPORTS} AND iif(?2 IS NULL, imported, member = ?2) AND status != 'undone'
                 ORDER BY at DESC, number DESC LIMIT 1"""
    return await _numbers(db, f"{_FROM_REPORTS} AND status != 'undone' AND id = ({latest})", club, member)


async def news(db: Connection, club: int, start: int, end: int, first_day: int) -> list[int]:
    """The games reported in that time. Imported history from before `first_day` is no news."""
    condition = "at >= ? AND at < ? AND status = 'counts' AND (NOT imported OR day >= ?)"
    return await _numbers(db, f"{_FROM_REPORTS} AND {condition}", club, start, end, first_day)


async def latest_channel(db: Connection, club: int) -> int | None:
    sql = "SELECT channel FROM reports WHERE club = ? AND channel NOT NULL ORDER BY at DESC, id DESC LIMIT 1"
    return next((row[0] for row in await db.execute_fetchall(sql, [club])), None)


async def shared(db: Connection, club: int, one: int, other: int) -> list[int]:
    """The standing games that both players are in."""
    both = "?2 IN (a1, a2, b1, b2) AND ?3 IN (a1, a2, b1, b2)"
    return await _numbers(
        db, f"FROM games WHERE club = ?1 AND status != 'undone' AND {both}", club, one, other
    )


async def with_status(
    db: Connection, club: int, numbers: Sequence[int], statuses: Sequence[Status]
) -> list[int]:
    source = f"FROM games WHERE club = ? AND {_AMONG} AND status IN (SELECT value FROM json_each(?))"
    return await _numbers(db, source, club, json.dumps(numbers), json.dumps(statuses))


async def set_status(
    db: Connection, club: int, revision: int, numbers: Sequence[int], to: Status, action: Action, by: Report
) -> None:
    where, values = f"WHERE club = ? AND {_AMONG}", (club, json.dumps(numbers))
    await _keep_history(db, action, by, where, values)
    await db.execute_fetchall(f"UPDATE games SET status = ?, revision = ? {where}", (to, revision, *values))


async def edit(
    db: Connection,
    club: int,
    revision: int,
    number: int,
    game: Game[int],
    status: Status,
    action: Action,
    by: Report,
) -> None:
    where = "WHERE club = ? AND number = ?"
    await _keep_history(db, action, by, where, (club, number))
    [(day,)] = await db.execute_fetchall(f"SELECT day FROM games {where}", (club, number))
    await db.execute_fetchall(
        f"UPDATE games SET (status, revision, {_COLUMNS}) = (?, ?, {_written('?' * len(FIELDS))}) {where}",
        (status, revision, *fields_of(game, day), club, number),
    )


async def _keep_history(
    db: Connection, action: Action, by: Report, where: str, values: Sequence[object]
) -> None:
    await db.execute_fetchall(
        f"""INSERT INTO changes (action, at, member, member_name, club, number, {_COLUMNS})
            SELECT ?, ?, ?, ?, club, number, {_COLUMNS} FROM games {where}""",
        (action, by.at, by.member, by.member_name, *values),
    )


async def history(db: Connection, club: int, number: int) -> list[Change]:
    rows = await db.execute_fetchall(
        f"""SELECT action, at, member, member_name, {", ".join(_READ)}
            FROM changes WHERE club = ? AND number = ? ORDER BY id""",
        (club, number),
    )
    return [Change(row[0], row[1], row[2], row[3], game_of(row[4:])) for row in rows]
