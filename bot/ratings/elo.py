"""Arpad Elo's rating, game by game. A side's rating is its players' mean, and a tie is half a win.

Side A's chance is 1 / (1 + 10^(-lead / 400)). Each of its players gains K (result - chance), and each
opponent loses as much, so the club's mean stays where it started.
"""

from collections.abc import Iterator

import numpy as np

from bot.ratings.log import NOBODY, Floats
from bot.ratings.replay import Replay

START = 1500.0
K = 32
_SCALE = 400


def history(replay: Replay) -> Iterator[Floats]:
    ratings: list[float] = []
    for log in replay.stretches:
        ratings += [START] * (log.players - len(ratings))
        results = (log.outcomes + 1) / 2
        for a1, a2, b1, b2, result in zip(*log.sides.T.tolist(), results.tolist(), strict=True):
            lead = ratings[a1] - ratings[b1]
            if a2 != NOBODY:
                lead = (lead + ratings[a2] - ratings[b2]) / 2
            change = K * (result - 1 / (1 + 10 ** (-lead / _SCALE)))
            ratings[a1] += change
            ratings[b1] -= change
            if a2 != NOBODY:
                ratings[a2] += change
                ratings[b2] -= change
        yield np.array(ratings)
