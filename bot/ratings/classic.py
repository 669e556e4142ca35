"""Least squares for doubles (Kenji Yamazaki); in singles it is Massey's rating.

The points P minimise the sum of ((P_a1 + P_a2) - (P_b1 + P_b2) - D)² over the games.
"""

import numpy as np

from bot.ratings.fit import Fit
from bot.ratings.log import Log

SIGNS = np.array([1.0, 1.0, -1.0, -1.0])


def fit(log: Log) -> Fit:
    size, seats = log.players + 1, log.sides + 1
    cells = (seats[:, :, None] * size + seats[:, None, :]).ravel()
    signs = np.tile(np.outer(SIGNS, SIGNS).ravel(), len(log))
    matrix = np.bincount(cells, signs, size * size).reshape(size, size)[1:, 1:]
    right = np.bincount(seats.ravel(), np.outer(log.margins, SIGNS).ravel(), size)[1:]
    values, vectors = np.linalg.eigh(matrix)
    known = values > 1e-8
    inverse = (vectors[:, known] / values[known]) @ vectors[:, known].T
    noise = log.length / 4
    unknown = vectors[:, ~known]
    return Fit(inverse @ right, inverse * noise**2 + 9 * unknown @ unknown.T, noise, unknown)
