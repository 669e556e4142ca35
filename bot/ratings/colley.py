"""Wesley Colley's rating, from wins alone: (2I + M) r = 1 + (wins - losses) / 2.

It is Laplace's (wins + 1) / (games + 2), corrected for partners and opponents. M is Massey's matrix.
"""

from collections.abc import Iterator

import numpy as np

from bot.ratings.log import Floats
from bot.ratings.normal import equations
from bot.ratings.replay import Replay, running_sums


def history(replay: Replay) -> Iterator[Floats]:
    parts = (equations(log, log.outcomes / 2, np.ones(len(log))) for log in replay.stretches)
    for matrix, right in running_sums(parts):
        yield np.asarray(np.linalg.solve(matrix + 2 * np.eye(len(right)), 1 + right))
