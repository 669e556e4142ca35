"""Sergey Brin and Larry Page's PageRank, in which each loser votes for the winners.

A walker follows a vote of the player they are at, or now and then jumps to anyone. A player's rating is the
percentage of time that the walker spends with them.
"""

from collections.abc import Iterator

import numpy as np

from bot.ratings.log import NOBODY, Floats, Log
from bot.ratings.replay import Replay, running_sums

DAMPING = 0.85


def history(replay: Replay) -> Iterator[Floats]:
    for (votes,) in running_sums((_votes(log),) for log in replay.stretches):
        yield 100 * stationary(votes)


def stationary(votes: Floats) -> Floats:
    """The walker's shares, given a row of votes a voter. From someone who never voted, it jumps to anyone."""
    cast = votes.sum(axis=1)
    follow = votes.T * (DAMPING / np.where(cast > 0, cast, 1))
    # Every jump is uniform, so the jumps only scale the solution.
    shares = np.linalg.solve(np.eye(len(votes)) - follow, np.ones(len(votes)))
    return np.asarray(shares / shares.sum())


def _votes(log: Log) -> Floats:
    """A loss is one vote, split between the winners. A tie is none."""
    sides = np.where(log.outcomes[:, None] > 0, log.sides, log.sides[:, [2, 3, 0, 1]])
    winners, losers = sides[:, [0, 0, 1, 1]], sides[:, [2, 3, 2, 3]]
    cast = (winners != NOBODY) & (losers != NOBODY) & (log.outcomes[:, None] != 0)
    weights = np.where(log.singles, 1.0, 0.5)[:, None] * cast
    votes = np.bincount((losers * log.players + winners)[cast], weights[cast], log.players**2)
    return votes.reshape(log.players, log.players).astype(np.float64)
