"""A Kalman update by several games at once, which still yields each game's forecast from those before it.

Row i of a Cholesky factor depends only on the rows above it. So factoring the games' joint covariance gives
the same surprises as taking the games one by one, at the speed of matrix products.
"""

from dataclasses import dataclass

import numpy as np

from bot.ratings.log import Floats


@dataclass(frozen=True, eq=False)
class Update:
    mean: Floats
    covariance: Floats
    surprises: Floats  # each game's forecast error, in standard deviations
    deviations: Floats  # that standard deviation


def update(mean: Floats, covariance: Floats, cross: Floats, joint: Floats, errors: Floats) -> Update:
    """The state after some games. Every argument may have a leading axis of independent filters.

    `cross` is the games' covariance with the state, `joint` that with one another (only its lower triangle
    is read), and `errors` their margins less what `mean` expects.
    """
    factor = np.linalg.cholesky(joint)
    whiten = np.linalg.inv(factor)
    gains, surprises = whiten @ cross, whiten @ errors[..., None]
    learned = gains.mT @ gains
    return Update(
        mean=mean + (gains.mT @ surprises)[..., 0],
        covariance=np.subtract(covariance, learned, out=learned),
        surprises=surprises[..., 0],
        deviations=np.diagonal(factor, axis1=-2, axis2=-1),
    )


def block_size(players: int) -> int:
    """Games to an update: larger clubs take more, to rewrite their larger covariance less often."""
    return 32 if players < 128 else 64 if players < 640 else 256
