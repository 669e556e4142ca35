"""The order of a table, for one set of results or for many simulated ones at once.

A group follows the BWF's General Competition Regulations, 16.2: matches won; between two who are level, their own
match; among more, the difference in games and then in points, going back to their own match whenever just two are
left level; then the lot.
"""

import numpy as np

from bot.draws.costs import Ints

_RANGE = 1 << 16  # wider than any difference in games or points


def group_order(beat: Ints, games: Ints, points: Ints, lot: Ints, *, played: bool = False) -> Ints:
    """Indices, the best first. `beat[..., i, j]` is 1 if i beat j. `games` and `points` are differences.

    With `played`, a defeat is worth more than a match that was not played.
    """
    key = beat.sum(-1, dtype=np.int64) * len(lot) + played * beat.sum(-2)
    own = beat - beat.swapaxes(-1, -2)
    for figure in games, points, lot:
        level = key[..., :, None] == key[..., None, :]
        key = 3 * key + (level.sum(-1) == 2) * (own * level).sum(-1)
        key = _RANGE * key + figure
    return np.argsort(-key, axis=-1)


def americano_order(scored: Ints, conceded: Ints, lot: Ints) -> Ints:
    """Most points first, then the fewest against."""
    return np.argsort(-((scored * _RANGE - conceded) * _RANGE + lot), axis=-1)
