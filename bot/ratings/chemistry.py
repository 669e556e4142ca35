"""Partnerships that do better or worse than their points predict.

The evidence is the error of the adaptive forecast before each of a pair's games. Without chemistry those
errors are independent, even while players improve, so their weighted sum can be tested like a coin.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bot.ratings import adaptive
from bot.ratings.log import Log

FALSE_ALARMS = 0.02  # the share of clubs without any chemistry that may be told of some
FEWEST_GAMES = 5
_SPREAD = 0.07  # of real effects, as a share of a game: thinner evidence is shrunk towards zero


@dataclass(frozen=True)
class Partnership:
    players: tuple[int, int]  # the lower index first
    games: int
    effect: float  # points a game beyond the forecast, shrunk
    uncertainty: float
    convincing: bool  # even allowing for all the pairs that were tested


def chemistry(log: Log) -> list[Partnership]:
    """Every pair that has played together, the best first."""
    forecasts, doubles = adaptive.rolling(log), ~log.singles
    weights = np.repeat(1 / (forecasts.variances + forecasts.noises)[doubles], 2)
    errors = np.outer((log.margins - forecasts.margins)[doubles], [1, -1]).ravel()
    low, high = np.sort(log.sides[doubles].reshape(-1, 2), axis=1).T
    codes, pair, games = np.unique(low * log.players + high, return_inverse=True, return_counts=True)
    evidence, precision = np.bincount(pair, weights * errors), np.bincount(pair, weights)

    tested = games >= FEWEST_GAMES
    threshold = -NormalDist().inv_cdf(FALSE_ALARMS / 2 / max(tested.sum(), 1))  # Bonferroni's, both ways
    convincing = tested & (np.abs(evidence) > threshold * np.sqrt(precision))
    variances = 1 / (precision + 1 / (_SPREAD * log.length) ** 2)
    columns = codes, games, evidence * variances, np.sqrt(variances), convincing
    pairs = [
        Partnership(divmod(code, log.players), count, effect, uncertainty, sure)
        for code, count, effect, uncertainty, sure in zip(
            *(column.tolist() for column in columns), strict=True
        )
    ]
    return sorted(pairs, key=lambda partnership: -partnership.effect)
