"""A Kalman update by several games at once, which still yields each game's forecast from those before it.

Row i of a Cholesky factor depends only on the rows above it. So factoring the games' joint covariance gives
the same forecasts as taking the games one by one, at the speed of matrix products.
"""

import numpy as np

from bot.ratings.log import Floats, Ints
from bot.ratings.normal import whitener


def update(
    mean: Floats, covariance: Floats, states: Ints, values: Floats, observed: Floats, precisions: Floats
) -> tuple[Floats, Floats]:
    """Updates the state in place, and gives each game's forecast and the variance of that.

    A game observes the sum of its row of `values` times its row of `states`.
    """
    cross = (values[:, None] @ covariance.take(states, axis=0))[:, 0]
    joint = (values[:, None] @ cross.T[states])[:, 0] + np.diag(1 / precisions)
    whiten = whitener(joint)
    gains, surprises = whiten @ cross, whiten @ (observed - (values * mean[states]).sum(axis=1))
    mean += surprises @ gains
    covariance -= gains.T @ gains
    deviations = 1 / whiten.diagonal()
    return observed - surprises * deviations, deviations**2 - 1 / precisions


def block_size(players: int) -> int:
    """Games to an update: larger clubs take more, to rewrite their larger covariance less often."""
    return 32 if players < 128 else 96 if players < 640 else 256
