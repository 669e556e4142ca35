"""Games as cells, and the queries that the ledger in memory cannot answer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from bot.games.game import Game
from bot.games.score import Format, Score
from bot.storage.database import Connection
from bot.storage.journal import MADE, Made

SEATS = ("a1", "a2", "b1", "b2")
SCORE = ("score_a", "score_b", "target", "setting", "cap", "start_a", "start_b", "ending", "reached")
PLAY = ("day", "dated", *SEATS, *SCORE)  # what an edit sets
COLUMNS = ("id", "waits", "change", "line", "fixture", *PLAY)

_AMONG = "games.id IN (SELECT value FROM json_each(?))"
# CROSS JOIN fixes the order of the tables, which SQLite guesses wrongly without statistics.
_BY_CHANGE = (
    "changes CROSS JOIN games INDEXED BY games_by_change ON games.club = changes.club AND change = changes.id"
)
_BY_GAME = "games CROSS JOIN changes ON games.club = changes.club AND change = changes.id"


@dataclass(frozen=True)
class StoredGame:
    number: int
    live: bool
    waits: bool
    line: int | None
    fixture: int | None
    place: int  # the day that orders it, even if it has no date
    game: Game[int]
    report: Made


@dataclass(frozen=True)
class Version:
    """A change to a game, and the game as it was before and after."""

    made: Made
    before: Game[int]
    after: Game[int]
    live: bool | None  # None if the change left that alone
    waits: bool | None


def cells_of(game: Game[int], borrowed_day: int) -> tuple[object, ...]:
    """A game's cells, in the order of `PLAY`."""
    when = (game.day.toordinal(), 1) if game.day else (borrowed_day, 0)
    who = (*game.a, None)[:2] + (*game.b, None)[:2]
    return *when, *who, *score_cells(game.score)


def score_cells(score: Score) -> tuple[object, ...]:
    """A score's cells, in the order of `SCORE`."""
    rules = score.format.target, int(score.format.setting), score.format.cap
    reached = score.reached and "{} {}".format(*score.reached)
    return score.a, score.b, *rules, score.start_a, score.start_b, score.ending, reached


def score_of(cells: Sequence[Any]) -> Score:
    """The score that the cells of `SCORE` hold."""
    a, b, target, setting, cap, start_a, start_b, ending, reached = cells
    score = Score(a, b, Format(target, bool(setting), cap), start_a, start_b, ending)
    return score.stopped_at(reached.split()) if reached else score


def _game_of(cells: Mapping[str, Any]) -> Game[int]:
    a, b = (tuple(cells[seat] for seat in side if cells[seat]) for side in (SEATS[:2], SEATS[2:]))
    day = date.fromordinal(cells["day"]) if cells["dated"] else None
    return Game(a, b, score_of([cells[column] for column in SCORE]), day)


async def _select(db: Connection, source: str, *values: object) -> list[StoredGame]:
    sql = f"SELECT games.id, live, waits, line, fixture, {', '.join(PLAY)}, {MADE} FROM {source}"
    found = []
    for number, live, waits, line, fixture, *rest in await db.execute_fetchall(sql, values):
        game, report = _game_of(dict(zip(PLAY, rest, strict=False))), Made(*rest[len(PLAY) :])
        found.append(StoredGame(number, bool(live), bool(waits), line, fixture, rest[0], game, report))
    return sorted(found, key=lambda stored: stored.number)


async def _numbers(db: Connection, source: str, *values: object) -> list[int]:
    [(numbers,)] = await db.execute_fetchall(f"SELECT json_group_array(games.id) FROM {source}", values)
    return sorted(json.loads(numbers))


async def numbered(db: Connection, club: int, numbers: Sequence[int]) -> list[StoredGame]:
    return await _select(db, f"{_BY_GAME} WHERE games.club = ? AND {_AMONG}", club, json.dumps(numbers))


async def of_message(db: Connection, club: int, source: int) -> list[StoredGame]:
    """Every game that a message has ever reported."""
    where = "source = ? AND +changes.club = ? AND kind != 'import'"
    return await _select(db, f"{_BY_CHANGE} WHERE {where}", source, club)


async def undone(db: Connection, club: int, among: Sequence[int] | None = None) -> list[int]:
    if among is None:
        return await _numbers(db, "games WHERE club = ? AND NOT live", club)
    return await _numbers(db, f"games WHERE club = ? AND NOT live AND {_AMONG}", club, json.dumps(among))


async def news(db: Connection, club: int, start: int, end: int, first_day: int) -> list[int]:
    """The games reported in that time. Imported history from before `first_day` is no news."""
    # A change is never stored before it was asked for, so its id narrows the search.
    when = "changes.id >= ?2 AND at >= ?2 AND at < ?3 AND (kind != 'import' OR day >= ?4)"
    where = f"changes.club = ?1 AND {when} AND live AND NOT waits"
    return await _numbers(db, f"{_BY_CHANGE} WHERE {where}", club, start, end, first_day)


async def latest_channel(db: Connection, club: int) -> int | None:
    """Where the latest report was made."""
    sql = """SELECT channel FROM changes WHERE club = ? AND kind IN ('report', 'import') AND channel NOT NULL
             ORDER BY id DESC LIMIT 1"""
    return next((row[0] for row in await db.execute_fetchall(sql, [club])), None)


async def history(db: Connection, club: int, stored: StoredGame) -> list[Version]:
    """What has happened to a game since its report, in order."""
    rows = await db.execute_fetchall(
        f"""SELECT {MADE}, field, before, after
            FROM steps CROSS JOIN changes ON changes.club = steps.club AND changes.id = change
            WHERE steps.club = ? AND change > ? AND tbl = 'games' AND steps.id = ? ORDER BY change DESC""",
        (club, stored.report.id, stored.number),
    )
    cells, versions = dict(zip(PLAY, cells_of(stored.game, stored.place), strict=True)), []
    for made, group in groupby(rows, key=lambda row: Made(*row[:-3])):
        after, steps = _game_of(cells), [row[-3:] for row in group]
        cells |= {field: before for field, before, _after in steps}
        flags = {field: bool(value) for field, _before, value in steps}
        versions.append(Version(made, _game_of(cells), after, flags.get("live"), flags.get("waits")))
    return versions[::-1]
