"""Least squares for doubles (Kenji Yamazaki); in singles it is Massey's rating.

The points P minimise the sum of ((P_a1 + P_a2) - (P_b1 + P_b2) - D)² over the games. Where that leaves them
open, the smallest solution is taken, which gives each independent group a mean of zero.
"""

import numpy as np

from bot.ratings import kalman
from bot.ratings.fit import NOISE, NOISE_GAMES, Fit, Forecasts, Progress, noise_scales
from bot.ratings.log import NOBODY, SIGNS, Floats, Ints, Log
from bot.ratings.normal import normal_equations
from bot.ratings.null_space import with_strangers

SPREAD = 0.17  # of players' points where the games say nothing, as a share of a game
_ZERO = 1e-8


def fit(log: Log) -> Fit:
    ordered, numbers = log.by_debut()
    seen = int(ordered.sides.max(initial=-1)) + 1
    matrix, right = normal_equations(ordered.sides, seen, log.margins)
    values, vectors = np.linalg.eigh(matrix)
    known = values > _ZERO
    root, unknown = vectors[:, known] / np.sqrt(values[known]), vectors[:, ~known]
    points = np.append(root @ (right @ root), ordered.levels[seen:])
    residuals = log.margins - ordered.differences(points)
    noise = _noise(noise_scales(log)[-1], residuals @ residuals, np.asarray(len(log) - known.sum()))

    prior = (SPREAD * log.length) ** 2
    covariance = np.eye(log.players) * prior
    # The zero sum settles the one shift that moves everybody alike.
    covariance[:seen, :seen] = noise * (root @ root.T) + prior * (unknown @ unknown.T - 1 / max(seen, 1))
    return Fit(
        points=points[numbers],
        covariance=covariance[numbers][:, numbers],
        noise=float(np.sqrt(noise)),
        null_space=with_strangers(unknown, log.players)[numbers],
        games=len(log),
    )


def rolling(log: Log, progress: Progress | None = None) -> Forecasts:
    """What `fit` forecasts for each game from the games before it, by recursive least squares."""
    log = log.by_debut()[0]
    size = log.sides.max(initial=-1) + 1
    points, inverse, unknown = np.zeros(size), np.zeros((size, size)), np.eye(size)
    margins, leverages, ignorance, squares, spare = np.zeros((5, len(log)))
    done = seen = 0
    while done < len(log):
        players, rows = _design(log.sides[done : done + kalman.block_size(seen)])
        novel = ((rows @ unknown[np.ix_(players, players)]) * rows).sum(axis=1) > _ZERO
        if novel[0]:
            players, (row,) = _design(log.sides[done : done + 1])
            new, fitted = players >= seen, row @ points[players]
            reach = max(seen, players[-1] + 1)
            cross, direction = row @ inverse[players, :reach], row @ unknown[players, :reach]
            leverage, novelty = cross[players] @ row, direction @ direction
            margins[done] = fitted + row[new] @ log.levels[players[new]]
            leverages[done], ignorance[done] = leverage, novelty - row[~new].sum() ** 2 / max(seen, 1)
            # Greville's update of a pseudo-inverse: a game that compares something new is fitted exactly.
            gain = direction / novelty
            points[:reach] += gain * (log.margins[done] - fitted)
            half = gain * (1 + leverage) / 2 - cross
            inverse[:reach, :reach] += np.column_stack([gain, half]) @ np.array([half, gain])
            unknown[:reach, :reach] -= np.outer(gain, direction)
            done, seen = done + 1, reach
        else:
            rows = rows[: np.append(novel, True).argmax()]
            games = slice(done, done + len(rows))
            cross = rows @ inverse[players]
            joint = cross[:, players] @ rows.T + np.eye(len(rows))
            step = kalman.update(points, inverse, cross, joint, log.margins[games] - rows @ points[players])
            points, inverse, done = step.mean, step.covariance, games.stop
            margins[games] = log.margins[games] - step.surprises * step.deviations
            leverages[games], squares[games], spare[games] = step.deviations**2 - 1, step.surprises**2, 1
        if progress:
            progress(done, len(log))
    noises = _noise(noise_scales(log)[:-1], squares.cumsum() - squares, spare.cumsum() - spare)
    return Forecasts(margins, noises * leverages + (SPREAD * log.length) ** 2 * ignorance, noises)


def _noise(scale: Floats, squares: Floats | float, spare: Floats | Ints) -> Floats:
    """A game's variance, from the squared residuals and the games to spare once the points are fixed."""
    return (NOISE_GAMES * NOISE * scale + squares) / (NOISE_GAMES + spare)


def _design(sides: Ints) -> tuple[Ints, Floats]:
    """The players in a few games, and X for them alone: a row a game, with 1 for side A and -1 for B."""
    present = np.zeros(sides.max() + 2, np.bool_)
    present[sides] = True
    present[NOBODY] = True
    rows = np.zeros((len(sides), present.sum()))
    rows[np.arange(len(sides))[:, None], (present.cumsum() - 1)[sides]] = SIGNS
    return np.flatnonzero(present[:NOBODY]), rows[:, :NOBODY]
