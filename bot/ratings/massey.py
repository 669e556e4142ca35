"""Kenneth Massey's offence and defence: points scored = own side's offence - other side's defence.

The least squares fall into two halves. Margins give each player's offence + defence, which is the `classic`
rating. Total scores give offence - defence, here called openness. Both have a mean of zero.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from bot.ratings.log import NOBODY, Floats, Log
from bot.ratings.normal import normal_equations
from bot.ratings.replay import Replay, running_sums

_RIDGE = 1e-6
_BASELINES = 2  # one for doubles, one for singles


def offence(replay: Replay) -> Iterator[Floats]:
    for total, difference in zip(replay.follow(points), replay.follow(openness), strict=True):
        yield (total + difference) / 2


def defence(replay: Replay) -> Iterator[Floats]:
    for total, attack in zip(replay.follow(points), replay.follow(offence), strict=True):
        yield total - attack


def points(replay: Replay) -> Iterator[Floats]:
    parts = (normal_equations(log.sides, log.players, log.margins) for log in replay.stretches)
    return _minimum_norm(running_sums(parts), len(replay.stretches))


def scaled_totals(log: Log) -> Floats:
    """The winners score the standard game, and the losers that less the margin."""
    return 2 * log.length - np.abs(log.margins)


def openness(replay: Replay) -> Iterator[Floats]:
    def equations(log: Log) -> tuple[Floats, Floats]:
        players = np.where(log.sides == NOBODY, NOBODY, log.sides + _BASELINES)
        columns = np.column_stack([log.singles, players])
        return normal_equations(columns, _BASELINES + log.players, scaled_totals(log), signs=np.ones(5))

    sums = running_sums(map(equations, replay.stretches))
    return _minimum_norm((_without_baselines(*system) for system in sums), len(replay.stretches))


def _without_baselines(matrix: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Eliminates them, so that they take up the average score and the players only what differs from it."""
    base, rest = slice(_BASELINES), slice(_BASELINES, None)
    shares = matrix[rest, base] / np.maximum(matrix.diagonal()[base], 1)
    return matrix[rest, rest] - shares @ matrix[base, rest], right[rest] - shares @ right[base]


def _minimum_norm(systems: Iterable[tuple[Floats, ...]], count: int) -> Iterator[Floats]:
    for number, (matrix, right) in enumerate(systems, 1):
        if number < count:
            # Several times quicker, and near enough for forecasts. The last solution is the one shown.
            yield np.asarray(np.linalg.solve(matrix + _RIDGE * np.eye(len(right)), right))
        else:
            values, vectors = np.linalg.eigh(matrix)
            known = values > 1e-8
            yield vectors[:, known] @ (right @ vectors[:, known] / values[known])
