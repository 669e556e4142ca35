"""What kind of club this is: the constants of `model` under which its own games are most likely.

Where every game is drawn to be even, doubling everyone's points fits almost as well, so the scale of the
table rests on these constants. They are found by Fisher scoring on the marginal likelihood, as in restricted
maximum likelihood (Harville, 1977), with a log-normal prior on each variance. Drift is taken here as a
straight trend for each player, which lets all the games be one set of normal equations.
"""

from dataclasses import replace

import numpy as np

from bot.ratings.fit import NOISE, estimated_noise
from bot.ratings.log import Floats, Ints, Log
from bot.ratings.model import (
    ESTABLISHED_GAMES,
    EXPERIENCE,
    OBSERVED,
    PLAYERS,
    TIMELESS_GAMES,
    Equations,
    Model,
    equations_from,
    lateness,
)
from bot.ratings.normal import gram, triangular_inverse, whitener

_LAST_REVIEW = 3000  # games. Later ones would add little, and each review means a whole refit
# How far a club may be from the defaults: standard deviations of the logarithms of its spread, latecomers,
# levelled and drift, and of the worth of a level itself.
_DOUBTS = np.array([1.2, 0.8, 0.9, 1.5])
_WORTH_DOUBT = 0.8
_WORTHS = 0.25, 4.0
_BELIED = 3  # standard errors
_STEPS = 3
_HELD = 0.1
_LONG_LOG = 750  # games, from which the least drift grows until it has doubled
# Simulated clubs that play even games for years keep their scale best at this, whether or not they drift.
_REVERSION = 1.0
_LEAST_VARIANCE = 0.002  # near equals have no scale to keep
_TRENDS = 48  # the busiest players have one, which bounds the cost in a large club
_SLOPE = 1.2  # the variance of the trend through a random walk, over that of the whole walk


def reviews(log: Log) -> list[int]:
    """After how many games the constants are learned afresh, in a log that is numbered by debut.

    That is whenever the log has grown by a third. A crowd waits longer, as a review is cubic in the players.
    """
    found, games = [], TIMELESS_GAMES
    seen = np.maximum.accumulate(log.sides[:_LAST_REVIEW].ravel())
    while 4 * games <= len(seen):
        found.append(games)
        games += max(games // 3, int(seen[4 * games - 1]) ** 2 // 256)
    return found


def learn(log: Log, prior: Model) -> Model:
    """The constants for a log that is numbered by debut.

    One wrong level must not rescale the table, so those of visitors, and any that games belie, teach nothing.
    """
    played = log.played
    regular = played >= min(np.median(played[played > 0]) / 2, ESTABLISHED_GAMES)
    levels = log.levels * (regular & ~log.are_guests)
    model, belied = _likeliest(replace(log, levels=levels), prior)
    if not len(belied):
        return model
    levels[belied] = 0
    return _likeliest(replace(log, levels=levels), prior)[0]


def _likeliest(log: Log, prior: Model) -> tuple[Model, Ints]:
    """The constants, and the players whose games belie their levels."""
    part = equations_from(log, 0, np.zeros(0, np.int64), prior)
    players, trends = len(part.played), min(len(part.played), _TRENDS)
    # The unknowns, in order: β, each s, the worth of a level, each trend. The first column is the observed.
    worth = PLAYERS + players
    states = _from_departures(part, prior, worth + 1 + trends)
    information = states.T @ _information(part, trends) @ states
    squares, right, matrix = information[OBSERVED, OBSERVED], information[OBSERVED, 1:], information[1:, 1:]

    # Which of the four constants multiply the variance of each unknown.
    kinds = np.zeros((len(right), len(_DOUBTS)))
    kinds[1 : 1 + players, 0], kinds[1 : 1 + players, 1], kinds[1 : 1 + players, 2] = (
        1,
        lateness(part.late, part.levelled),
        part.levelled,
    )
    kinds[worth:, 3] = 1
    usual = np.full(len(right), prior.drift)
    # A few players' levels say little of what everyone's are worth.
    usual[0], usual[worth - 1] = prior.experience_variance, (_WORTH_DOUBT * part.levelled.mean()) ** 2 / NOISE
    usual[1 : 1 + players] = prior.variances(part.late, part.levelled)

    logs, identity = np.zeros(len(_DOUBTS)), np.eye(len(right))
    for _step in range(_STEPS):
        # In units of each unknown's prior deviation.
        deviations = np.sqrt(usual * np.exp(kinds @ logs))
        root = whitener(deviations[:, None] * matrix * deviations + identity)
        covariance = root.T @ root
        mean = covariance @ (deviations * right)
        noise = estimated_noise(1, squares - mean @ (deviations * right), len(log))
        settled = identity - covariance
        slope = (mean**2 / noise - settled.diagonal()) @ kinds / 2 - logs / _DOUBTS**2
        curvature = kinds.T @ settled**2 @ kinds / 2 + np.diag(_DOUBTS**-2)
        logs += np.linalg.solve(curvature, slope).clip(-1, 1)

    # Each player's departure from their level, against what all the others make of levels.
    errors = np.sqrt(noise * settled.diagonal()[1 : 1 + players].clip(0))
    belied = np.flatnonzero(part.levelled & (np.abs(mean[1 : 1 + players]) > _BELIED * errors))
    departures = deviations * mean
    strengths = states[PLAYERS:worth, 1:] @ departures - states[PLAYERS:worth, OBSERVED]
    spread, latecomers, levelled, drift = np.exp(logs).tolist()
    # However steady a club has been, one player's leap must be followed, through ever more old games.
    least = prior.drift * min(max(len(log) / _LONG_LOG, 1), 2)
    absent = 1 / (1 + (prior.drift * drift / least / 2) ** 2)
    model = replace(
        prior,
        learned=True,
        spread=prior.spread * spread,
        latecomers=prior.latecomers * latecomers,
        levelled=prior.levelled * levelled,
        worth=prior.worth * float(np.clip(1 + departures[worth - 1], *_WORTHS)),
        experience=prior.experience + float(departures[0]),
        # Between reviews it barely moves, or one newcomer's debut would move all who are still learning.
        experience_variance=prior.experience_variance * _HELD,
        drift=max(prior.drift * drift, least),
        reversion=_REVERSION * least * absent * _blindness(part, strengths / np.sqrt(noise)),
    )
    return model, belied


def _blindness(part: Equations, strengths: Floats) -> float:
    """How even the games are, from 0 for random fours to 1, over the variance of these strengths.

    Drift that is allowed for but absent adds spread to the table. Uneven games take that back, and even ones
    cannot, so without reversion the table would swell for ever.
    """
    signs, seated = part.values[:, PLAYERS:], strengths[part.games.sides]
    variance = (
        np.average((seated - np.average(seated, weights=signs**2)) ** 2, weights=signs**2) + _LEAST_VARIANCE
    )
    unevenness = np.sum(np.einsum("gs,gs->g", signs, seated) ** 2) / np.sum(signs**2) / variance
    return float(max(1 - unevenness, 0) / variance)


def _information(part: Equations, trends: int) -> Floats:
    """The games' normal equations, in which the busiest players also rise or fall steadily about their s."""
    players, sides = len(part.played), part.games.sides
    busiest = np.argsort(-part.played, kind="stable")[:trends]
    columns: Ints = np.zeros(players, np.int64)
    columns[busiest] = PLAYERS + players + 1 + np.arange(trends)
    games = np.maximum(part.played, 1)[sides]
    walks = np.sqrt(_SLOPE * part.played * (columns > 0))[sides]
    return gram(
        np.hstack([part.columns, columns[sides]]),
        np.hstack([part.values, part.values[:, PLAYERS:] * walks * (part.before / games - 0.5)]),
        part.precisions,
        PLAYERS + players + 1 + trends,
    )


def _from_departures(part: Equations, prior: Model, size: int) -> Floats:
    """The matrix that gives the unknowns from their departures from the prior, which are independent."""
    worth = PLAYERS + len(part.played)
    rows = np.eye(worth)
    rows[EXPERIENCE, OBSERVED], rows[PLAYERS:] = prior.experience, part.debuts
    states = np.eye(size)
    states[:worth, :worth] = triangular_inverse(rows)
    states[:worth, worth] = states[:worth, PLAYERS:worth] @ part.debuts[:, OBSERVED]
    return states
