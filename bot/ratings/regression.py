"""Weights that turn rating gaps into margins and chances.

Gaps have a row a game and a column a method, in standard deviations of that method's ratings. There is no
intercept, so swapping the sides mirrors a forecast, and no negative weight, so a higher rating never hurts.
"""

import numpy as np
lazy from scipy.optimize import nnls

from bot.ratings.log import Floats

# Before any games, a gap of 1 is worth this much, shared equally between the methods.
PRIOR_LEAD = 0.03  # as a share of the game
PRIOR_LOG_ODDS = 0.2
# How firmly: each equals about as much evidence as fifteen games of doubles.
LEAD_RIDGE = 60.0
LOG_ODDS_RIDGE = 15.0

_REFITS = 20
_NEWTON_STEPS = 20


def on_leads(gaps: Floats, leads: Floats) -> Floats:
    """Ridge regression on margins as shares of the game."""
    count = gaps.shape[1]
    matrix = gaps.T @ gaps + LEAD_RIDGE * np.eye(count)
    return _non_negative(matrix, gaps.T @ leads + LEAD_RIDGE * PRIOR_LEAD / count)


def on_wins(gaps: Floats, leads: Floats, guess: Floats | None = None) -> Floats:
    """Logistic ridge regression by Newton's method. A tie has no winner and is left out."""
    count = gaps.shape[1]
    winners = gaps * np.sign(leads)[:, None]
    weights = np.zeros(count) if guess is None else guess
    for _step in range(_NEWTON_STEPS):
        chances = logistic(winners @ weights)
        matrix = (winners.T * (chances * (1 - chances))) @ winners + LOG_ODDS_RIDGE * np.eye(count)
        gradient = (1 - chances) @ winners + LOG_ODDS_RIDGE * (PRIOR_LOG_ODDS / count - weights)
        weights, before = _non_negative(matrix, matrix @ weights + gradient), weights
        if np.abs(weights - before).max() < 1e-5:
            break
    return weights


def logistic(log_odds: Floats) -> Floats:
    # Clipped, so that no chance rounds to 0 or 1.
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -20, 20))))


def next_refit(games: int) -> int:
    """Weights settle as the games add up, so they are refitted ever less often."""
    return games + 1 + games // _REFITS


def forecasts(gaps: Floats, leads: Floats) -> tuple[Floats, Floats]:
    """Each game's lead and chance from one method's gaps, with slopes fitted to the games before it."""
    column = gaps[:, None]
    expected, log_odds = np.zeros((2, len(gaps)))
    start, slope = 0, np.zeros(1)
    while start < len(gaps):
        block = slice(start, next_refit(start))
        expected[block] = column[block] @ on_leads(column[:start], leads[:start])
        slope = on_wins(column[:start], leads[:start], slope)
        log_odds[block] = column[block] @ slope
        start = block.stop
    return np.clip(expected, -1, 1), logistic(log_odds)


def _non_negative(matrix: Floats, right: Floats) -> Floats:
    """The best solution of these normal equations with no negative weight."""
    # One method's slope, which is all that most tables and forecasts need, is not worth SciPy's import.
    if len(right) == 1:
        return np.asarray(np.maximum(right / matrix[0], 0))
    factor = np.linalg.cholesky(matrix)
    return nnls(factor.T, np.linalg.solve(factor, right))[0]
