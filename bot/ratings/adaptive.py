"""Least squares with damping and drift: the table and the forecasts of the one filter in `model`.

A player's points are their strength θ, less the mean over those who have games, times the game's length.
"""

from dataclasses import replace

import numpy as np

from bot.ratings import beliefs, kalman
from bot.ratings.checkpoints import Checkpoints
from bot.ratings.fit import Fit, Forecasts, Progress, estimated_noise, noise_scales
from bot.ratings.log import Floats, Ints, Log, sides_of
from bot.ratings.model import EXPERIENCE, FOUNDING_GAMES, OBSERVED, Model, experience, stretch, stretch_ends
from bot.ratings.normal import equations
from bot.ratings.null_space import with_strangers

UNDAMPED_GAMES = 3
MODEL = Model()

checkpoints = Checkpoints()


def fit(log: Log, model: Model = MODEL) -> Fit:
    damped = _fit(log, model)
    if len(log) >= FOUNDING_GAMES:
        return damped
    # Only the points are phased in: they are no surer for being undamped.
    if len(log) <= UNDAMPED_GAMES:
        return replace(damped, points=_undamped(log), singles_factor=1.0)
    phase = (len(log) - UNDAMPED_GAMES) / (FOUNDING_GAMES - UNDAMPED_GAMES)
    lighter = replace(model, spread=model.spread / phase, singles_factor=model.singles_factor**phase)
    light = _fit(log, lighter)
    return replace(damped, points=light.points, singles_factor=light.singles_factor)


def _undamped(log: Log) -> Floats:
    """The least change to the levels that fits the games best."""
    points, active = log.levels.copy(), log.played > 0
    if len(log):
        matrix, right = equations(log, log.margins - log.differences(log.levels), log.weights)
        points[active] += np.linalg.lstsq(matrix[np.ix_(active, active)], right[active], rcond=1e-9)[0]
        points[active] -= points[active].mean()
    return points


def _fit(log: Log, model: Model) -> Fit:
    ordered, numbers = log.by_debut()
    kept = checkpoints.beliefs(ordered, model)
    now = beliefs.observe(kept, stretch(ordered, kept.games, kept.played, model))
    posterior = beliefs.solve(now.information)

    noise, scale = float(estimated_noise(1, posterior.squares, len(log))), model.scale(log)
    unit, strangers, levelled = scale * log.length, numbers >= len(now.played), log.levels != 0
    rows = np.where(strangers, len(now.played) + levelled, numbers)
    return Fit(
        points=_on_the_table(posterior.mean[:, None], now.played, rows, unit)[:, 0] + log.levels * strangers,
        root=_on_the_table(posterior.root, now.played, rows, unit * noise**0.5),
        novelty=strangers * model.newcomer_variance(len(log)) * noise * unit**2,
        noise=float(np.sqrt(noise * noise_scales(log)[-1])),
        null_space=with_strangers(now.null_space, log.players)[numbers],
        games=len(log),
        singles_factor=model.singles_factor / scale,
        pulls=model.pull * (strangers & ~levelled) if len(log) >= FOUNDING_GAMES else None,
    )


def _on_the_table(states: Floats, played: Ints, rows: Ints, unit: float) -> Floats:
    """Turns rows by state into rows by player, with experience folded in and the club's mean taken off.

    After the players with games comes a row for any stranger, then one for a stranger with a level.
    """
    seen = len(played)
    table = np.outer(np.append(experience(played), [0, 0]), states[0])
    table[:seen] += states[1:]
    table[: seen + 1] -= table.sum(axis=0) / max(seen, 1)
    table = table.take(rows, axis=0)
    table *= unit
    return table


def rolling(log: Log, progress: Progress | None = None, model: Model = MODEL) -> Forecasts:
    """What `fit` forecasts for each game from the games before it, in one pass."""
    log = log.by_debut()[0]
    leads, variances = _filtered(log, progress, model)
    squares = (log.margins / log.length - leads) ** 2 / (variances + 1 / (log.targets * log.weights))
    noises = estimated_noise(1, squares.cumsum() - squares, np.arange(len(log)))
    margins, variances = leads * log.length, noises * variances * log.length**2

    # The table differs from the filter while damping phases in, and in the scale of a first doubles game.
    for game in {*range(min(FOUNDING_GAMES, len(log))), *np.flatnonzero(~log.singles)[:1].tolist()}:
        earlier = replace(log[:game], levels=log.levels[: log.sides[: game + 1].max() + 1])
        forecast = fit(earlier, model).forecast(*sides_of(log.sides[game]))
        margins[game], variances[game] = forecast.margin, forecast.spread**2
    return Forecasts(margins, variances, noises * noise_scales(log)[:-1])


def _filtered(log: Log, progress: Progress | None, model: Model) -> tuple[Floats, Floats]:
    """Each game's forecast as a share of a game, and its variance in units of the noise."""
    leads, variances = np.zeros((2, len(log)))
    old = beliefs.blank(model)
    for end in sorted({*stretch_ends(log), len(log)}):
        part = stretch(log[:end], old.games, old.played, model)
        prior = beliefs.solve(beliefs.admitted(old, part))
        mean, covariance, size = prior.mean, prior.root @ prior.root.T, kalman.block_size(len(part.played))
        states, values = part.columns[:, EXPERIENCE:] - EXPERIENCE, part.values[:, EXPERIENCE:]
        for start in range(0, len(part.games), size):
            block, games = (
                slice(start, start + size),
                slice(old.games + start, min(old.games + start + size, end)),
            )
            leads[games], variances[games] = kalman.update(
                mean,
                covariance,
                states[block],
                values[block],
                part.values[block, OBSERVED],
                part.precisions[block],
            )
            if progress:
                progress(games.stop, len(log))
        if end < len(log):
            old = beliefs.advance(old, log[:end], model)
    return leads, variances
