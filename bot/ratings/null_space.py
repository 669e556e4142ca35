"""The shifts of points that no game so far could notice, as orthonormal columns with a row a player."""

import numpy as np

from bot.ratings.log import SIGNS, Floats, Ints
from bot.ratings.normal import normal_equations

_ZERO = 1e-9


def with_strangers(basis: Floats, players: int) -> Floats:
    """Extends a basis to so many players, the added ones being free to move alone."""
    seen, shifts = basis.shape
    if players == seen:
        return basis
    wider = np.zeros((players, shifts + players - seen))
    wider[:seen, :shifts] = basis
    np.fill_diagonal(wider[seen:, shifts:], 1)
    return wider


def narrowed(basis: Floats, sides: Ints) -> Floats:
    """The shifts that these games do not notice either."""
    if basis.shape[1] <= 1:  # only the shift of everyone alike, which no game notices
        return basis
    # One mixture of the shifts, in proportions that cannot cancel, picks out the games that notice any.
    probe = np.append(basis @ np.cos(np.arange(basis.shape[1]) ** 2), 0)
    sides = sides[np.abs(probe[sides] @ SIGNS) > _ZERO]
    if not len(sides):
        return basis
    ones = np.ones(len(sides))
    sizes, directions = np.linalg.eigh(basis.T @ normal_equations(sides, len(basis), ones, ones)[0] @ basis)
    return np.asarray(basis @ directions[:, sizes < _ZERO])
