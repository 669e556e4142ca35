"""Least squares for doubles (Kenji Yamazaki); in singles it is Massey's rating.

The points P minimise the sum of ((P_a1 + P_a2) - (P_b1 + P_b2) - D)² over the games.
"""

import numpy as np

from bot.ratings.fit import Fit
from bot.ratings.log import Log
from bot.ratings.normal import normal_equations


def fit(log: Log) -> Fit:
    matrix, right = normal_equations(log.sides, log.players, log.margins)
    values, vectors = np.linalg.eigh(matrix)
    known = values > 1e-8
    inverse = (vectors[:, known] / values[known]) @ vectors[:, known].T
    noise = log.length / 4
    unknown = vectors[:, ~known]
    return Fit(inverse @ right, inverse * noise**2 + 9 * unknown @ unknown.T, noise, unknown)
