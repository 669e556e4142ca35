"""Players' points as they stood earlier in the log, for charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bot.ratings.fit import Fit
from bot.ratings.log import Floats, Ints, Log

SAMPLES = 48
_FEWEST_DAYS = 3


@dataclass(frozen=True, eq=False)
class History:
    """A row a moment and a column a chosen player, who has NaN until their first game."""

    games: Ints  # how many had been played
    days: Ints  # date ordinals; 0 where the games are sampled by count
    points: Floats
    uncertainty: Floats


def history(log: Log, players: Sequence[int], fit: Callable[[Log], Fit], samples: int = SAMPLES) -> History:
    """The table at the end of each day since the first of these players began, or of `samples` such days.

    Games without a date, or of a few days only, are sampled by count. The last row is the present; there are none for players who
    have not played.
    """
    chosen = list(players)
    seated = [np.flatnonzero(log.sides.ravel() == player)[:1] // 4 for player in chosen]
    debuts = np.array([games[0] if len(games) else len(log) for games in seated], np.int64)
    ends = np.flatnonzero((np.diff(log.days, append=-1) != 0) | (log.days == 0)) + 1
    ends = ends[ends > debuts.min(initial=len(log))]
    by_day = len(ends) >= _FEWEST_DAYS
    if not by_day:
        ends = np.arange(debuts.min(initial=len(log)), len(log)) + 1
    ends = ends[np.linspace(len(ends) - 1, 0, min(samples, len(ends))).round().astype(np.int64)[::-1]]

    points, uncertainty = np.zeros((2, len(ends), len(chosen)))
    for row, end in enumerate(ends):
        table = fit(log[:end])
        points[row], uncertainty[row] = table.points[chosen], table.uncertainty[chosen]
    too_early = ends[:, None] <= debuts
    points[too_early] = uncertainty[too_early] = np.nan
    return History(ends, log.days[ends - 1] * by_day, points, uncertainty)
