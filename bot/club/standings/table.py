"""The table: who is listed, in which order, with which record."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from bot.club.record import Rated, Record, as_shown
from bot.club.record.ledger import Ledger
from bot.club.standings import seasons
from bot.club.standings.actions import ShowTable
from bot.games.names import name_key
from bot.ratings import methods
from bot.ratings.log import Floats, Ints

_ACTIVE_DAYS = 183


@dataclass(frozen=True, slots=True)
class Row:
    player: int
    position: int | None  # None under the minimum of games
    points: float
    games: int
    won: int
    lost: int


@dataclass(frozen=True)
class Ranking:
    rows: list[Row]  # those with a position first
    games: int
    decimals: int
    unlisted: int  # guests, the retired and the long absent
    apart: list[int]  # listed players who cannot be compared with the largest group

    def row(self, player: int) -> Row | None:
        return next((row for row in self.rows if row.player == player), None)

    def top(self, places: int | None) -> list[Row]:
        """The rows down to that position; all of them for None."""
        return [row for row in self.rows if not places or (row.position and row.position <= places)]


def in_places(rows: Iterable[Row]) -> list[Row]:
    """The rows, numbered from 1 among themselves. Equal points share a place."""
    places: dict[float, int] = {}
    return [replace(row, position=places.setdefault(row.points, place)) for place, row in enumerate(rows, 1)]


def period_of(record: Record, choice: ShowTable) -> seasons.Period:
    if choice.since and choice.until:
        return seasons.days(record, choice.since, choice.until)
    return seasons.month(record, choice.month) if choice.month else seasons.get(record, choice.season)


def table(rated: Rated, choice: ShowTable) -> Ranking:
    """Works out the table that was chosen.

    The current season lists those who have not played in it yet too, since their points carry on.
    """
    record = rated.record
    period = period_of(record, choice)
    log, ledger, start = record.log[: period.end], record.ledger[: period.end], period.start
    if choice.kind:
        wanted = log.singles == (choice.kind == "singles")
        log, ledger, start = log[wanted], ledger[wanted], int(wanted[:start].sum())
    counted = ledger[start:]
    listing = counted if period.closed else ledger
    method = methods.find(choice.method or record.settings.method)
    if not method.fit:
        return tabulate(record, listing, counted, method.rate(log), choice, decimals=method.decimals)
    official = len(log) == len(record.log) and method.name == record.settings.method
    fit = rated.fit if official else method.fit(log)
    return tabulate(record, listing, counted, fit.points, choice, groups=fit.groups)


def tabulate(
    record: Record,
    ledger: Ledger,
    counted: Ledger,
    points: Floats,
    choice: ShowTable,
    *,
    decimals: int = 1,
    groups: Ints | None = None,
) -> Ranking:
    """The players of `ledger`, with their records in `counted`. They tie when the figure shown is the same.

    `points` and `groups` are by index in the log.
    """
    points, groups = points[record.index], None if groups is None else groups[record.index]
    experience, (games, won, lost) = ledger.games_each(len(points)), counted.records(len(points))
    # Games from before the first date count as played on it.
    days = np.maximum(ledger.days, ledger.days[ledger.days > 0].min(initial=ledger.days.max(initial=0)))
    active = ledger[days >= days.max(initial=0) - _ACTIVE_DAYS].games_each(len(points))
    roster, shown = record.roster.by_id, as_shown(points, decimals).tolist()
    played = [p for p in np.flatnonzero(experience).tolist() if choice.tag in (None, *roster[p].tags)]
    listed = [p for p in played if choice.everyone or (active[p] and roster[p].status == "regular")]
    placed = experience >= record.settings.minimum
    listed.sort(key=lambda p: (not placed[p], -shown[p], name_key(roster[p].name)))
    rows = [Row(p, None, shown[p], int(games[p]), int(won[p]), int(lost[p])) for p in listed]
    ranked = int(placed[listed].sum())
    rows[:ranked] = in_places(rows[:ranked])
    apart = []
    if groups is not None and listed:
        [(largest, _size)] = Counter(groups[listed].tolist()).most_common(1)
        apart = [p for p in listed if groups[p] != largest]
    return Ranking(rows, len(counted), decimals, len(played) - len(listed), apart)
