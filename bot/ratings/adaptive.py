"""Least squares with damping and drift: the table and the forecasts of the one filter in `model`.

A player's points are their strength θ, less the mean of the established members, times the game's length.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from bot.ratings import beliefs, kalman
from bot.ratings.checkpoints import Checkpoints, digests_at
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
        return replace(
            damped, points=_undamped(replace(log, levels=model.worth * log.levels)), singles_factor=1.0
        )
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
        model=model,
        reviews=[] if prior.learned else reviews(ordered),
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
    """What `fit` forecasts for each game from the games before it.

    The log is cut at each stretch's end and each review. Whole parts are kept, so a new game costs only the last.
    """
    log = log.by_debut()[0]
    reviewed = reviews(log)
    cuts = sorted({*reviewed, *stretch_ends(log)})
    digests, found, kept = digests_at(log, cuts, model), np.empty((3, len(log))), None
    for start, end in pairwise(sorted({0, *cuts, len(log)})):
        key = b"%d:%b" % (log.length, digests[end]) if end in digests else None
        if key and (part := checkpoints.forecasts.get(key)) is not None:
            kept = None
        else:
            if kept is None or start in reviewed:
                kept = checkpoints.beliefs(log[:start], model)
            else:
                kept = beliefs.advance(kept, log[:start])
            part = _forecasts_from(log[:end], start, kept, model)
            if key:
                checkpoints.forecasts.put(key, part)
        found[:, start:end] = part
        if progress:
            progress(end, len(log))
    margins, variances, noises = found
    return Forecasts(margins, variances, noises * noise_scales(log)[:-1])


def _forecasts_from(log: Log, start: int, kept: beliefs.Beliefs, prior: Model) -> Floats:
    """For the games from `start` on: a row of forecast margins, one of their variances, and one of the noise."""
    leads, variances, squares = _filtered(log, _caught_up(kept, log[:start]) if kept.games < start else kept)
    noises = estimated_noise(1, squares, np.arange(start, len(log)))
    found = np.array([leads * log.length, noises * variances * log.length**2, noises])

    # The table differs from the filter while damping phases in, and in the scale of a first doubles game.
    for game in {*range(FOUNDING_GAMES), *np.flatnonzero(~log.singles)[:1].tolist()}:
        if start <= game < len(log):
            seen = log.sides[: game + 1].max() + 1
            earlier = replace(log[:game], levels=log.levels[:seen], guests=log.are_guests[:seen])
            forecast = fit(earlier, prior).forecast(*sides_of(log.sides[game]))
            found[:2, game - start] = forecast.margin, forecast.spread**2
    return found


def _filtered(log: Log, old: beliefs.Beliefs) -> tuple[Floats, Floats, Floats]:
    """Each later game's forecast as a share of a game, its variance over the noise, and the `squares` before it."""
    part = equations_from(log, old.games, old.played, old.model)
    known, observed = beliefs.solve(beliefs.admitted(old, part)), part.values[:, OBSERVED]
    mean, covariance, size = known.mean, known.root @ known.root.T, kalman.block_size(len(part.played))
    states, values = part.columns[:, EXPERIENCE:] - EXPERIENCE, part.values[:, EXPERIENCE:]
    leads, variances = np.zeros((2, len(observed)))
    for first in range(0, len(observed), size):
        block = slice(first, first + size)
        leads[block], variances[block] = kalman.update(
            mean, covariance, states[block], values[block], observed[block], part.precisions[block]
        )
    errors = (observed - leads) ** 2 / (variances + 1 / part.precisions)
    return leads, variances, known.squares + errors.cumsum() - errors
