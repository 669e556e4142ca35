"""The order of a table, for one set of results or for many simulated ones at once.

A group follows the BWF's General Competition Regulations, 16.2: matches won; between two who are level, their own
match; among more, the difference in games and then in points, going back to their own match whenever just two are
left level; then the lot.
"""

from typing import Literal

import numpy as np

from bot.draws.costs import Ints

# Each step's keys refine those of the step before, so the first that differs says what parted two entries.
Step = Literal["first", "played", "own match", "games", "points", "conceded", "won"]
type Keys = list[tuple[Step, Ints]]

_RANGE = 1 << 16  # wider than any difference in games or points


def group_keys(beat: Ints, games: Ints, points: Ints, *, played: bool = False) -> Keys:
    """The steps of the regulation. `beat[..., i, j]` counts i's wins over j, and the others are differences.

    With `played`, a defeat is worth more than a match that was not played.
    """
    own, won = np.sign(beat - beat.swapaxes(-1, -2)), beat.sum(-1, dtype=np.int64)
    keys: Keys = [("first", won), ("played", won * 2 * won.shape[-1] + played * beat.sum(-2))]

    def own_match() -> None:
        key = keys[-1][1]
        level = key[..., :, None] == key[..., None, :]
        keys.append(("own match", 3 * key + (level.sum(-1) == 2) * (own * level).sum(-1)))

    own_match()
    differences: Keys = [("games", games), ("points", points)]
    for step, figure in differences:
        keys.append((step, _RANGE * keys[-1][1] + figure))
        own_match()
    return keys


def americano_keys(scored: Ints, conceded: Ints, won: Ints) -> Keys:
    """Most points first, then the fewest against, then the most games won."""
    against = scored * _RANGE - conceded
    return [("first", scored), ("conceded", against), ("won", against * _RANGE + won)]


def order(keys: Keys, lot: Ints) -> Ints:
    """Indices, the best first. `lot` numbers the entries from 0, and the highest wins it."""
    return np.argsort(-(keys[-1][1] * len(lot) + lot), axis=-1)
