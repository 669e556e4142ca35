"""The shifts of points that no game so far could notice, as orthonormal columns with a row a player."""

import numpy as np

from bot.ratings.log import Floats, Ints

_ZERO = 1e-6


def with_strangers(basis: Floats, players: int) -> Floats:
    """Extended to so many players, the added ones being free to move alone."""
    seen, shifts = basis.shape
    if players == seen:
        return basis
    wider = np.zeros((players, shifts + players - seen))
    wider[:seen, :shifts] = basis
    np.fill_diagonal(wider[seen:, shifts:], 1)
    return wider


def narrowed(basis: Floats, players: Ints, rows: Floats) -> Floats:
    """What is left after the games that `normal.design` describes."""
    noticed = rows @ basis[players]
    noticed = noticed[np.abs(noticed).max(axis=1) > _ZERO]
    if not len(noticed):
        return basis
    _left, sizes, directions = np.linalg.svd(noticed)
    return basis @ directions[np.count_nonzero(sizes > _ZERO) :].T
