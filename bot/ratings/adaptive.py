"""Least squares with damping and drift: the table and the forecasts of the one filter in `model`.

A player's points are their strength θ, less the mean of the established members, times the game's length.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from bot.ratings import beliefs, kalman
from bot.ratings.checkpoints import Checkpoints
from bot.ratings.evidence import reviews
from bot.ratings.fit import Fit, Forecasts, Progress, estimated_noise, noise_scale, noise_scales
from bot.ratings.log import Floats, Ints, Log, sides_of
from bot.ratings.model import (
    EXPERIENCE,
    FOUNDING_GAMES,
    OBSERVED,
    Model,
    equations_from,
    experience,
    shares_of_zero,
    stretch_ends,
)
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


def _fit(log: Log, prior: Model) -> Fit:
    ordered, numbers = log.by_debut()
    now = _caught_up(checkpoints.beliefs(ordered, prior), ordered)
    model, posterior = now.model, beliefs.solve(now.information)

    noise, scale = float(estimated_noise(1, posterior.squares, len(log))), model.scale(log)
    unit, strangers, levelled = scale * log.length, numbers >= len(now.played), log.levels != 0
    rows, late = np.where(strangers, len(now.played) + levelled, numbers), len(log) >= FOUNDING_GAMES
    states = np.column_stack([posterior.mean * unit, posterior.root * (unit * noise**0.5)])
    table = _on_the_table(states, now.played, shares_of_zero(ordered, now.played)).take(rows, axis=0)
    return Fit(
        points=table[:, 0] + model.worth * log.levels * strangers,
        root=table[:, 1:],
        novelty=strangers * model.variances(late, levelled) * (noise * unit**2),
        noise=float(np.sqrt(noise * noise_scale(log))),
        null_space=with_strangers(now.null_space, log.players)[numbers],
        games=len(log),
        singles_factor=model.singles_factor / scale,
        pulls=model.pull * (strangers & ~levelled) if late else None,
        worth=model.worth,
    )


def _caught_up(kept: beliefs.Beliefs, log: Log) -> beliefs.Beliefs:
    """The beliefs after the games that follow the log's last whole stretch."""
    return beliefs.observe(kept, equations_from(log, kept.games, kept.played, kept.model))


def _on_the_table(states: Floats, played: Ints, shares: Floats) -> Floats:
    """Turns rows by state into rows by player, with experience folded in and the club's mean taken off.

    After the players with games comes a row for any stranger, then one for a stranger with a level.
    """
    seen = len(played)
    table = np.outer(np.append(experience(played), [0, 0]), states[0])
    table[:seen] += states[1:]
    table[: seen + 1] -= shares @ table[:seen]
    return table


def rolling(log: Log, progress: Progress | None = None, model: Model = MODEL) -> Forecasts:
    """What `fit` forecasts for each game from the games before it."""
    log = log.by_debut()[0]
    leads, variances, squares = _filtered(log, progress, model)
    noises = estimated_noise(1, squares, np.arange(len(log)))
    margins, variances = leads * log.length, noises * variances * log.length**2

    # The table differs from the filter while damping phases in, and in the scale of a first doubles game.
    for game in {*range(min(FOUNDING_GAMES, len(log))), *np.flatnonzero(~log.singles)[:1].tolist()}:
        seen = log.sides[: game + 1].max() + 1
        earlier = replace(log[:game], levels=log.levels[:seen], guests=log.are_guests[:seen])
        forecast = fit(earlier, model).forecast(*sides_of(log.sides[game]))
        margins[game], variances[game] = forecast.margin, forecast.spread**2
    return Forecasts(margins, variances, noises * noise_scales(log)[:-1])


def _filtered(log: Log, progress: Progress | None, prior: Model) -> tuple[Floats, Floats, Floats]:
    """Each game's forecast as a share of a game, its variance over the noise, and the `squares` before it."""
    leads, variances, squares = np.zeros((3, len(log)))
    kept, reviewed, ends = beliefs.blank(prior), reviews(log), stretch_ends(log)
    for start, end in pairwise(sorted({0, *reviewed, *ends, len(log)})):
        if start in reviewed:
            kept = checkpoints.beliefs(log[:start], prior)
        elif start:
            kept = beliefs.advance(kept, log[:start])
        old = _caught_up(kept, log[:start]) if kept.games < start else kept
        part = equations_from(log[:end], start, old.played, old.model)
        known, observed = beliefs.solve(beliefs.admitted(old, part)), part.values[:, OBSERVED]
        mean, covariance, size = known.mean, known.root @ known.root.T, kalman.block_size(len(part.played))
        states, values = part.columns[:, EXPERIENCE:] - EXPERIENCE, part.values[:, EXPERIENCE:]
        for first in range(0, end - start, size):
            block, games = slice(first, first + size), slice(start + first, min(start + first + size, end))
            leads[games], variances[games] = kalman.update(
                mean, covariance, states[block], values[block], observed[block], part.precisions[block]
            )
            if progress:
                progress(games.stop, len(log))
        errors = (observed - leads[start:end]) ** 2 / (variances[start:end] + 1 / part.precisions)
        squares[start:end] = known.squares + errors.cumsum() - errors
    return leads, variances, squares
