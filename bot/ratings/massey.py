"""Kenneth Massey's offence and defence: points scored = own side's offence - other side's defence.

The least squares fall into two halves. Margins give each player's offence + defence, which is the `classic`
rating. Total scores give offence - defence, here called openness. Both have a mean of zero.
"""

from collections.abc import Iterator
from itertools import starmap

import numpy as np

from bot.ratings import classic
from bot.ratings.log import NOBODY, Floats, Log
from bot.ratings.normal import LeastSquares, normal_equations
from bot.ratings.replay import Replay, running_sums

_BASELINES = 2  # one for doubles, one for singles


def offence(replay: Replay) -> Iterator[Floats]:
    for total, difference in zip(replay.follow(classic.history), replay.follow(openness), strict=True):
        yield (total + difference) / 2


def defence(replay: Replay) -> Iterator[Floats]:
    for total, attack in zip(replay.follow(classic.history), replay.follow(offence), strict=True):
        yield total - attack


def scaled_totals(log: Log) -> Floats:
    """The winners score the standard game, and the losers that less the margin."""
    return 2 * log.length - np.abs(log.margins)


def openness(replay: Replay) -> Iterator[Floats]:
    def with_baselines(log: Log) -> tuple[Floats, Floats]:
        players = np.where(log.sides == NOBODY, NOBODY, log.sides + _BASELINES)
        columns = np.column_stack([log.singles, players])
        # A game without a score says nothing of how many points were played.
        weights = log.scored.astype(np.float64)
        return normal_equations(columns, _BASELINES + log.players, scaled_totals(log), weights, np.ones(5))

    sums = running_sums(map(with_baselines, replay.stretches))
    return (LeastSquares(matrix).solve(right) for matrix, right in starmap(_without_baselines, sums))


def _without_baselines(matrix: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Eliminates them, so that they take up the average score and the players only what differs from it."""
    base, rest = slice(_BASELINES), slice(_BASELINES, None)
    shares = matrix[rest, base] / np.maximum(matrix.diagonal()[base], 1)
    return matrix[rest, rest] - shares @ matrix[base, rest], right[rest] - shares @ right[base]
