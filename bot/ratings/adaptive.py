"""Least squares with damping, which phases in between a club's third and tenth games."""

from dataclasses import replace

import numpy as np

from bot.ratings import classic
from bot.ratings.fit import Fit
from bot.ratings.log import Log
from bot.ratings.normal import normal_equations


def fit(log: Log) -> Fit:
    plain = classic.fit(log)
    if len(log) <= 3:
        return plain
    matrix, right = normal_equations(log.sides, log.players, log.margins)
    damping = 4 * min(1, (len(log) - 3) / 7)
    inverse = np.linalg.inv(matrix + damping * np.eye(log.players))
    points = inverse @ (right + damping * log.levels)
    points[log.played > 0] -= points[log.played > 0].mean()
    return replace(plain, points=points, covariance=inverse * plain.noise**2)
