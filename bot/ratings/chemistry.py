"""Partnerships that do better or worse than their points predict.

The evidence is the error of the adaptive forecast before each of a pair's games. Without chemistry those
errors are independent, even while players improve. They are regressed on the pair and on all the players,
because points soak up part of any chemistry: all of it, for a pair that never splits.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bot.ratings import adaptive
from bot.ratings.log import SIGNS, Log
from bot.ratings.normal import LeastSquares, equations

FALSE_ALARMS = 0.03  # the share of clubs without any chemistry that may be told of some
FEWEST_GAMES = 5
_INSEPARABLE = 1e-6
_BATCH = 2000  # pairs at a time, to bound memory
_SPREAD = 0.07  # of real effects, as a share of a game: thinner evidence is shrunk towards zero


@dataclass(frozen=True)
class Partnership:
    players: tuple[int, int]  # the lower index first
    games: int
    effect: float  # points a game beyond the forecast, shrunk
    uncertainty: float
    convincing: bool  # even allowing for all the pairs that were tested


def chemistry(log: Log, fewest: int = FEWEST_GAMES) -> list[Partnership]:
    """Every pair with `fewest` games together, the best first. None convinces on under FEWEST_GAMES."""
    forecasts = adaptive.rolling(log)
    weights = 1 / (forecasts.variances + forecasts.noises / log.weights)
    errors = log.margins - forecasts.margins
    matrix, right = equations(log, errors, weights)
    root = LeastSquares(matrix).root()
    inverse = root @ root.T
    errors = errors - log.differences(inverse @ right)

    # From here on, a row for each side of each doubles game, seen from that side.
    doubles = ~log.singles
    sides = np.vstack([log.sides[doubles], np.roll(log.sides[doubles], 2, axis=1)])
    weights, errors = np.tile(weights[doubles], 2), np.append(errors[doubles], -errors[doubles])
    low, high = np.sort(sides[:, :2], axis=1).T
    codes, pair, games = np.unique(low * log.players + high, return_inverse=True, return_counts=True)
    evidence, precision = np.bincount(pair, weights * errors), np.bincount(pair, weights).astype(np.float64)

    tested = games >= FEWEST_GAMES
    for batch in np.array_split(np.flatnonzero(tested), tested.sum() // _BATCH + 1):
        rows = np.isin(pair, batch)
        overlap = np.zeros((len(batch), log.players))
        np.add.at(
            overlap,
            (np.searchsorted(batch, pair[rows])[:, None], sides[rows]),
            np.outer(weights[rows], SIGNS),
        )
        left = precision[batch] - ((overlap @ inverse) * overlap).sum(axis=1)
        tested[batch] = left > _INSEPARABLE * precision[batch]
        precision[batch] = np.maximum(left, 0)

    threshold = -NormalDist().inv_cdf(FALSE_ALARMS / 2 / max(tested.sum(), 1))  # Bonferroni's, both ways
    convincing = tested & (np.abs(evidence) > threshold * np.sqrt(precision))
    variances = 1 / (precision + 1 / (_SPREAD * log.length) ** 2)
    columns = codes, games, evidence * variances, np.sqrt(variances), convincing
    pairs = [
        Partnership(divmod(code, log.players), count, effect, uncertainty, sure)
        for code, count, effect, uncertainty, sure in zip(
            *(column[games >= fewest].tolist() for column in columns), strict=True
        )
    ]
    return sorted(pairs, key=lambda partnership: -partnership.effect)
