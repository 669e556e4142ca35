"""Kenneth Massey's offence and defence: points scored = own side's offence - other side's defence.

The least squares fall into two halves. Margins give each player's offence + defence, which is the `classic`
rating. Total scores give offence - defence, here called openness. Both have a mean of zero.
"""

from collections.abc import Iterator

import numpy as np

from bot.ratings.log import NOBODY, Floats, Log
from bot.ratings.normal import normal_equations
from bot.ratings.replay import Replay, running_sums

_ZERO = 1e-11  # relative to the matrix
_STEPS_A_PLAYER = 4
_BASELINES = 2  # one for doubles, one for singles


def offence(replay: Replay) -> Iterator[Floats]:
    for total, difference in zip(replay.follow(points), replay.follow(openness), strict=True):
        yield (total + difference) / 2


def defence(replay: Replay) -> Iterator[Floats]:
    for total, attack in zip(replay.follow(points), replay.follow(offence), strict=True):
        yield total - attack


def rate(log: Log) -> Floats:
    """The points of `classic.fit` alone, without its uncertainties."""
    return _minimum_norm(*equations(log, log.margins))


def points(replay: Replay) -> Iterator[Floats]:
    parts = (equations(log, log.margins) for log in replay.stretches)
    return (_minimum_norm(*system) for system in running_sums(parts))


def equations(log: Log, observed: Floats) -> tuple[Floats, Floats]:
    if not log.singles.all():
        return normal_equations(log.sides, log.players, observed)
    # Massey's own matrix needs only a count of who met whom, which is several times quicker.
    size, a, b = log.players, log.sides[:, 0], log.sides[:, 2]
    matrix = np.zeros((size, size))
    np.subtract.at(matrix.reshape(-1), a * size + b, 1.0)
    matrix += matrix.T
    np.fill_diagonal(matrix, -matrix.sum(axis=1))
    return matrix, np.subtract(np.bincount(a, observed, size), np.bincount(b, observed, size), dtype=float)


def scaled_totals(log: Log) -> Floats:
    """The winners score the standard game, and the losers that less the margin."""
    return 2 * log.length - np.abs(log.margins)


def openness(replay: Replay) -> Iterator[Floats]:
    def with_baselines(log: Log) -> tuple[Floats, Floats]:
        players = np.where(log.sides == NOBODY, NOBODY, log.sides + _BASELINES)
        columns = np.column_stack([log.singles, players])
        return normal_equations(columns, _BASELINES + log.players, scaled_totals(log), signs=np.ones(5))

    sums = running_sums(map(with_baselines, replay.stretches))
    return (_minimum_norm(*_without_baselines(*system)) for system in sums)


def _without_baselines(matrix: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Eliminates them, so that they take up the average score and the players only what differs from it."""
    base, rest = slice(_BASELINES), slice(_BASELINES, None)
    shares = matrix[rest, base] / np.maximum(matrix.diagonal()[base], 1)
    return matrix[rest, rest] - shares @ matrix[base, rest], right[rest] - shares @ right[base]


def _minimum_norm(matrix: Floats, right: Floats) -> Floats:
    """By conjugate gradients, which from zero stay clear of whatever the games leave open.

    A club needs a few dozen products with the matrix, where `classic.fit` factorises it for uncertainties.
    """
    solution, residual, direction = np.zeros(len(right)), right, right
    error, zero = residual @ residual, _ZERO * matrix.diagonal().max(initial=1)
    for _step in range(_STEPS_A_PLAYER * len(right) + 1):
        if error < zero**2:
            return solution
        product = matrix @ direction
        curvature = direction @ product
        if curvature < zero * (direction @ direction):
            break  # rounding errors point where no game can see, and a step there would be unbounded
        solution += error / curvature * direction
        residual = residual - error / curvature * product
        error, before = residual @ residual, error
        direction = residual + error / before * direction
    return np.asarray(np.linalg.pinv(matrix, rtol=_ZERO, hermitian=True) @ right)
