"""The shifts of points that no game so far could notice, as orthonormal columns with a row a player."""

import numpy as np

from bot.ratings.log import Floats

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


def narrowed(basis: Floats, rows: Floats) -> Floats:
    """What is left after some games, given as rows with a column a player."""
    noticed = rows @ basis
    noticed = noticed[np.abs(noticed).max(axis=1) > _ZERO]
    if not len(noticed):
        return basis
    _left, sizes, directions = np.linalg.svd(noticed)
    return np.asarray(basis @ directions[np.count_nonzero(sizes > _ZERO) :].T)
