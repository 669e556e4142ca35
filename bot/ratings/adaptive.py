"""Least squares with damping and drift, each as strong as this club's own games call for.

The points are the average of the filters in `beliefs`, weighted by how well each forecast the games so far.
"""

from dataclasses import replace

import numpy as np

from bot.ratings import classic
from bot.ratings.beliefs import FOUNDING_GAMES, Beliefs, Model, advance, blank, experience, judged
from bot.ratings.checkpoints import CAPACITY, Checkpoints
from bot.ratings.fit import Fit, Forecasts, Progress, noise_scales
from bot.ratings.log import NOBODY, Floats, Ints, Log
from bot.ratings.null_space import with_strangers

UNDAMPED_GAMES = 3
MODEL = Model()

checkpoints = Checkpoints(CAPACITY)


def fit(log: Log, model: Model = MODEL) -> Fit:
    damped = _fit(log, model)
    if len(log) >= FOUNDING_GAMES:
        return damped
    # Only the points are phased in: they are no surer for being undamped.
    if len(log) <= UNDAMPED_GAMES:
        beyond_levels = replace(log, margins=log.margins - log.differences(log.levels))
        points, factor = classic.fit(beyond_levels).points, 1.0
        if len(log):
            active = log.played > 0
            points[active] += log.levels[active] - log.levels[active].mean()
    else:
        phase = (len(log) - UNDAMPED_GAMES) / (FOUNDING_GAMES - UNDAMPED_GAMES)
        spreads = tuple(spread / phase**3 for spread in model.spreads)
        light = _fit(log, replace(model, spreads=spreads, singles_factor=model.singles_factor**phase))
        points, factor = light.points, light.singles_factor
    return replace(damped, points=points, singles_factor=factor)


def _fit(log: Log, model: Model) -> Fit:
    ordered, numbers = log.by_debut()
    beliefs = checkpoints.beliefs(ordered, model)
    weights, noises = judged(beliefs.squares, beliefs.vagueness, beliefs.games)
    mean = weights @ beliefs.means
    disagreement = beliefs.means - mean
    covariance = np.tensordot(weights * noises, beliefs.covariances, 1)
    covariance += (disagreement.T * weights) @ disagreement

    seen, unit = len(beliefs.played), beliefs.scale * log.length
    strangers = np.flatnonzero(numbers >= seen)
    rows = np.where(numbers < seen, numbers, seen + (log.levels != 0))
    points = _on_the_table(mean[:, None], beliefs, rows)[:, 0] * unit
    points[strangers] += log.levels[strangers]
    covariance = _on_the_table(_on_the_table(covariance, beliefs, rows).T, beliefs, rows)
    covariance[strangers, strangers] += (weights * noises) @ beliefs.newcomer_spreads
    covariance *= unit**2
    return Fit(
        points=points,
        covariance=covariance,
        noise=float(np.sqrt(weights @ noises * noise_scales(log)[-1])),
        null_space=with_strangers(beliefs.null_space, log.players)[numbers],
        games=len(log),
        singles_factor=beliefs.singles.factor / beliefs.scale,
    )


def _on_the_table(states: Floats, beliefs: Beliefs, rows: Ints) -> Floats:
    """Turns rows by state into rows by player, with experience folded in and the club's mean taken off.

    After the players with games comes a row for any stranger, then one for a stranger with a level.
    """
    seen = len(beliefs.played)
    table = np.zeros((seen + 2, states.shape[1]))
    table[:seen] = states[1:] + np.outer(experience(beliefs.played), states[0])
    table[: seen + 1] -= table.sum(axis=0) / max(seen, 1)
    return table[rows]


def rolling(log: Log, progress: Progress | None = None, model: Model = MODEL) -> Forecasts:
    """What `fit` forecasts for each game from the games before it, in one pass."""
    log = log.by_debut()[0]
    margins, variances, noises = np.zeros((3, len(log)))
    beliefs = blank(model)
    while beliefs.games < len(log):
        old, (beliefs, step) = beliefs, advance(beliefs, log)
        games = slice(old.games, beliefs.games)
        weights, noise = judged(
            _before(old.squares, step.surprises**2),
            _before(old.vagueness, np.log(step.deviations)),
            np.arange(games.start, games.stop),
        )
        each = log.margins[games] / log.length - step.surprises * step.deviations
        margins[games] = (weights * each).sum(axis=0)
        unsure = noise * (step.deviations**2 - 1 / log.targets[games]) + (each - margins[games]) ** 2
        variances[games], noises[games] = (weights * unsure).sum(axis=0), (weights * noise).sum(axis=0)
        if progress:
            progress(beliefs.games, len(log))
    margins, variances, noises = (
        margins * log.length,
        variances * log.length**2,
        noises * noise_scales(log)[:-1],
    )

    # The table differs from the filters while damping phases in, and in the scale of a first doubles game.
    for game in {*range(min(FOUNDING_GAMES, len(log))), *np.flatnonzero(~log.singles)[:1].tolist()}:
        earlier = replace(log[:game], levels=log.levels[: log.sides[: game + 1].max() + 1])
        a, b = (side[side != NOBODY].tolist() for side in log.sides[game].reshape(2, 2))
        table = fit(earlier, model)
        forecast = table.forecast(a, b)
        margins[game], variances[game], noises[game] = forecast.margin, forecast.spread**2, table.noise**2
    return Forecasts(margins, variances, noises)


def _before(start: Floats, steps: Floats) -> Floats:
    """Each filter's running total just before each game."""
    return np.column_stack([start, steps[:, :-1]]).cumsum(axis=1)
