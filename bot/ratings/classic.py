"""Least squares for doubles (Kenji Yamazaki); in singles it is Massey's rating.

The points P minimise the sum of w ((P_a1 + P_a2) - (P_b1 + P_b2) - D)² over the games, where w is 1 unless
the game has no score. Where that leaves them open, the smallest solution is taken, which gives each
independent group a mean of zero.
"""

from collections.abc import Iterator

import numpy as np

from bot.ratings import kalman
from bot.ratings.fit import Fit, Forecasts, Progress, estimated_noise, noise_scales
from bot.ratings.log import NOBODY, SIGNS, Floats, Log
from bot.ratings.normal import LeastSquares, equations
from bot.ratings.replay import Replay, running_sums

SPREAD = 0.17  # of players' points where the games say nothing, as a share of a game
_ZERO = 1e-8


def points(log: Log) -> Floats:
    """The points of `fit`, without the cost of their uncertainties."""
    return _solved(log)[0]


def history(replay: Replay) -> Iterator[Floats]:
    sums = running_sums(map(_equations, replay.stretches))
    return (LeastSquares(matrix).solve(right) for matrix, right in sums)


def fit(log: Log) -> Fit:
    table, system = _solved(log)
    active, root = log.played > 0, system.root()
    squares = log.weights @ (log.margins - log.differences(table)) ** 2
    noise = estimated_noise(noise_scales(log)[-1], squares, len(log) - root.shape[1])
    # The zero sum settles the one shift that moves everybody alike.
    shifts = system.null_space * active[:, None]
    shifts[active] -= shifts.sum(axis=0) / max(int(active.sum()), 1)
    return Fit(
        points=table,
        root=np.hstack([np.sqrt(noise) * root, SPREAD * log.length * shifts]),
        novelty=np.where(active, 0, (SPREAD * log.length) ** 2),
        noise=float(np.sqrt(noise)),
        null_space=system.null_space,
        games=len(log),
    )


def _equations(log: Log) -> tuple[Floats, Floats]:
    return equations(log, log.margins, log.weights)


def _solved(log: Log) -> tuple[Floats, LeastSquares]:
    matrix, right = _equations(log)
    system = LeastSquares(matrix)
    return np.where(matrix.diagonal() > 0, system.solve(right), log.levels), system


def rolling(log: Log, progress: Progress | None = None) -> Forecasts:
    """What `fit` forecasts for each game from the games before it, by recursive least squares."""
    log = log.by_debut()[0]
    size, signs, weights = log.sides.max(initial=-1) + 1, SIGNS * (log.sides != NOBODY), log.weights
    table, inverse, unknown = np.zeros(size), np.zeros((size, size)), np.eye(size)
    margins, leverages, ignorance, spare = np.zeros((4, len(log)))
    done = seen = 0
    while done < len(log):
        games = slice(done, done + kalman.block_size(int(size)))
        sides, rows = log.sides[games], signs[games]
        novel = np.einsum("gi,gij,gj->g", rows, unknown[sides[:, :, None], sides[:, None]], rows) > _ZERO
        if novel[0]:
            players, row = sides[0, rows[0] != 0], rows[0, rows[0] != 0]
            new, fitted = players >= seen, row @ table[players]
            reach = max(seen, players.max() + 1)
            cross, direction = row @ inverse[players, :reach], row @ unknown[players, :reach]
            leverage, novelty = cross[players] @ row, direction @ direction
            margins[done] = fitted + row[new] @ log.levels[players[new]]
            leverages[done], ignorance[done] = leverage, novelty - row[~new].sum() ** 2 / max(seen, 1)
            # Greville's update of a pseudo-inverse: a game that compares something new is fitted exactly.
            gain = direction / novelty
            table[:reach] += gain * (log.margins[done] - fitted)
            half = gain * (1 / weights[done] + leverage) / 2 - cross
            inverse[:reach, :reach] += np.column_stack([gain, half]) @ np.array([half, gain])
            unknown[:reach, :reach] -= np.outer(gain, direction)
            done, seen = done + 1, reach
        else:
            games = slice(done, done + int(np.append(novel, True).argmax()))
            margins[games], leverages[games] = kalman.update(
                table, inverse, log.sides[games], signs[games], log.margins[games], weights[games]
            )
            spare[games], done = 1, games.stop
        if progress:
            progress(done, len(log))
    squares = spare * (log.margins - margins) ** 2 / (leverages + 1 / weights)
    noises = estimated_noise(noise_scales(log)[:-1], squares.cumsum() - squares, spare.cumsum() - spare)
    return Forecasts(margins, noises * leverages + (SPREAD * log.length) ** 2 * ignorance, noises)
