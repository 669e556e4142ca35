"""Who did best in a period of games. Guests win no awards, so these go to regular players only."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bot.club.competitions.honours import Honour, honours
from bot.club.record import Rated, Record, as_shown
from bot.club.record.ledger import Ledger
from bot.club.roster.players import SEXES
from bot.club.standings.actions import ShowTable
from bot.club.standings.seasons import Period
from bot.club.standings.table import Row, in_places, table
from bot.games.game import Game
from bot.ratings.log import NOBODY, Bools, Floats
from bot.ratings.methods import METHODS

_UPSET_CHANCE = 1 / 3
_LEAST_GAIN = 0.02  # of a game
_LEAST_SHARE = 0.6  # of a pair's games won, with the even ones added
_MOST_SHARING = 3
_KNOWN_GAMES = 10  # before these, a change of points is the bot learning, and not the player
_PAIR_GAMES = 3
_EVEN_GAMES = 6  # added to a pair's record, so that 12-2 beats 3-0


@dataclass(frozen=True)
class Upset:
    game: Game[int]
    chance: float  # the winners', beforehand


@dataclass(frozen=True)
class Partners:
    players: tuple[int, int]
    won: int
    games: int


@dataclass(frozen=True)
class SeasonReport:
    period: Period
    players: int
    table: list[Row]  # those with enough games in the season, placed among themselves
    by_tag: dict[str, list[int]]  # each tag's leaders
    most_improved: tuple[int, float] | None
    best_attendance: tuple[list[int], int] | None  # with the number of days
    best_partners: Partners | None
    upset: Upset | None
    titles: list[Honour]  # in the order that they were won


def _regular(record: Record) -> Bools:
    """Whether each player id is a regular's. NOBODY counts as one."""
    regular = np.zeros(len(record.played) + 1, np.bool_)
    regular[[NOBODY, *(p.id for p in record.roster.known.values() if p.status == "regular")]] = True
    return regular


def biggest_upset(record: Record, games: Ledger, chances: Floats, known: Bools) -> Upset | None:
    """The least likely win, if it was unlikely enough.

    `chances` are side A's, and `known` says of each seat whether its player's points meant anything yet.
    """
    a_won = games.outcomes > 0
    winners = np.where(a_won[:, None], games.seats[:, :2], games.seats[:, 2:])
    # A win that the head start gave is no surprise.
    earned = games.each(lambda score: score.lead) * games.outcomes > 0
    counts = earned & _regular(record)[winners].all(axis=1) & (known | (games.seats == NOBODY)).all(axis=1)
    theirs = np.where(counts, np.where(a_won, chances, 1 - chances), 1)
    if theirs.min(initial=1) >= _UPSET_CHANCE:
        return None
    [(_number, game)] = games[np.array([theirs.argmin()])]
    return Upset(game.winners_first(), float(theirs.min()))


def season_report(rated: Rated, period: Period, nights: Mapping[int, int]) -> SeasonReport:
    """A season's table and awards, given the club nights that each player checked in to during it."""
    record, games = rated.record, rated.record.ledger[period.start : period.end]
    rows = table(rated, ShowTable(season=period.id)).rows
    standings = in_places(row for row in rows if row.games >= max(record.settings.minimum, 1))
    return SeasonReport(
        period=period,
        players=int(np.count_nonzero(games.games_each(len(record.played)))),
        table=standings,
        by_tag=_tag_leaders(record, standings),
        most_improved=_most_improved(rated, period, standings),
        best_attendance=_best_attendance(record, games, nights),
        best_partners=_best_partners(record, games),
        upset=_upset_of_season(record, period),
        titles=[each for each in honours(record)[::-1] if period.start < each.place <= period.end],
    )


def _tag_leaders(record: Record, standings: list[Row]) -> dict[str, list[int]]:
    """The leaders of each sex, and of each minority that the club's own leader is not in."""
    leaders = {}
    for tag in sorted({tag for row in standings for tag in record.player(row.player).tags}):
        rows = [row for row in standings if tag in record.player(row.player).tags]
        apart = tag in SEXES or (2 * len(rows) <= len(standings) and rows[0].position != 1)
        if apart and 1 < len(rows) < len(standings):
            leaders[tag] = [row.player for row in rows if row.points == rows[0].points]
    return leaders


def stands_out(winners: int, players: int) -> bool:
    """Whether so few share an award that it means something."""
    return winners <= max(min(_MOST_SHARING, players // 2), 1)


def _most_improved(rated: Rated, period: Period, standings: list[Row]) -> tuple[int, float] | None:
    """Who gained most since the season began or, if they were new then, since its first quarter or half."""
    record, gains = rated.record, dict[int, float]()
    # A past season's table has the scale of its own end.
    last = rated if period.end == len(record.ledger) else Rated(record, record.fit(record.log[: period.end]))
    for quarter in range(3):
        cut = period.start + quarter * (period.end - period.start) // 4
        known = record.ledger[:cut].games_each(len(record.played)) >= _KNOWN_GAMES
        if rows := [row for row in standings if known[row.player] and row.player not in gains]:
            then = as_shown(last.earlier(record.log[:cut]).points)[record.index]
            gains |= {row.player: round(row.points - float(then[row.player]), 1) for row in rows}
    best = max(gains.items(), key=lambda entry: entry[1], default=None)
    return best if best and best[1] >= _LEAST_GAIN * record.length else None


def _best_attendance(
    record: Record, games: Ledger, nights: Mapping[int, int]
) -> tuple[list[int], int] | None:
    """Who came on most days: those with a game, or club nights if more, as not every game is reported."""
    dated = games[games.dated]
    visits = np.unique(dated.seats.astype(np.int64) << 32 | dated.days[:, None]) >> 32
    days = np.bincount(visits[visits != NOBODY], minlength=len(record.played))
    for player, count in nights.items():
        days[player] = max(int(days[player]), count)
    days *= _regular(record)[:-1]
    best = np.flatnonzero(days == days.max()).tolist()
    return (
        (best, int(days.max()))
        if days.max() > 1 and stands_out(len(best), int(np.count_nonzero(days)))
        else None
    )


def _best_partners(record: Record, games: Ledger) -> Partners | None:
    sides = np.sort(games.seats.reshape(-1, 2), axis=1).astype(np.int64)
    won = (games.outcomes[:, None] * [1, -1]).ravel() > 0
    wanted, size = (sides[:, 0] != NOBODY) & _regular(record)[sides].all(axis=1), len(record.played)
    pairs, which, counts = np.unique(sides[wanted] @ [size, 1], return_inverse=True, return_counts=True)
    wins = np.bincount(which, won[wanted], len(pairs))
    shares = (wins + _EVEN_GAMES / 2) / (counts + _EVEN_GAMES) * (counts >= _PAIR_GAMES)
    if shares.max(initial=0) < _LEAST_SHARE:
        return None
    best = shares.argmax()
    return Partners(divmod(int(pairs[best]), size), int(wins[best]), int(counts[best]))


def _upset_of_season(record: Record, period: Period) -> Upset | None:
    ledger = record.ledger[: period.end]
    _margins, chances = METHODS[record.settings.method].rolling(record.log[: period.end])
    seats = ledger.seats.ravel()
    order = seats.argsort(kind="stable")
    earlier = np.empty_like(order)  # for each seat, its player's games before that one
    earlier[order] = np.arange(len(seats)) - np.searchsorted(seats[order], seats[order])
    known = earlier.reshape(-1, 4) >= _KNOWN_GAMES
    return biggest_upset(record, ledger[period.start :], chances[period.start :], known[period.start :])
