"""Ways to bring a method's ratings to one scale: a mean of 0 and a standard deviation of 1.

Box-Cox (George Box and David Cox) and Yeo-Johnson (In-Kwon Yeo and Richard Johnson) also take out skew, by
the power that makes the ratings likeliest to be normal.
"""

import numpy as np
lazy from scipy.special import boxcox1p

from bot.ratings.log import Floats

# The same fixed choice for every club: a search by scipy.stats would cost a second to import.
_POWERS = np.linspace(-2, 4, 31)[:, None]
_ROUNDING = 1e-5


def z_score(ratings: Floats) -> Floats:
    centred = ratings - ratings.sum() / len(ratings)
    deviation = np.sqrt(centred @ centred / len(ratings))
    return centred / deviation if deviation > _ROUNDING else np.zeros(len(ratings))


def box_cox(ratings: Floats) -> Floats:
    """Box and Cox's transform. It needs positive input, so the lowest is put a standard deviation above zero."""
    scores = z_score(ratings)
    heights = scores - scores.min()
    return _likeliest(boxcox1p(heights, _POWERS), np.log1p(heights))


def yeo_johnson(ratings: Floats) -> Floats:
    scores = z_score(ratings)
    signs, sizes = np.sign(scores), np.abs(scores)
    return _likeliest(signs * boxcox1p(sizes, 1 + signs * (_POWERS - 1)), signs * np.log1p(sizes))


def _likeliest(transformed: Floats, logs: Floats) -> Floats:
    """Picks the likeliest of the rows, one a power. Each rating's derivative is exp((power - 1) logs)."""
    if not logs.any():
        return logs
    likelihood = (_POWERS[:, 0] - 1) * logs.mean() - np.log(transformed.std(axis=1))
    return z_score(transformed[likelihood.argmax()])
