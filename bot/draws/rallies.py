"""Many simulated matches at once, by the rally model of `games.handicap`.

A side wins a game if it takes enough of the rallies that the longest possible game would have. Their count is
binomial, and is drawn here from the normal curve.
"""

from dataclasses import dataclass

import numpy as np

from bot.draws.costs import Bools, Floats, Ints
from bot.games.score import Format

_SUREST = 0.97  # of a game's length, as a margin
_RALLY_VARIANCE = 1.6  # of a margin, for each point of a game's length


@dataclass(frozen=True)
class Outcomes:
    """For each run. The games and points are those of both sides, and only those that were still to play."""

    won: Bools  # by side A
    games: Ints
    points: Ints


def form(noise: float, length: int) -> float:
    """How much of a club's noise is not the luck of the rallies, as a share of a game."""
    return float(np.sqrt(max(noise**2 - _RALLY_VARIANCE * length, 0)) / length)


def play(
    margins: Floats,
    starts: Ints,
    format: Format,
    needed: tuple[int, int],
    wobble: float,
    rng: np.random.Generator,
) -> Outcomes:
    """Plays the rest of a match once for each of side A's `margins`.

    Those and `wobble`, their spread from game to game, are shares of a game.
    `starts` has a row a side, and `needed` is how many more games each must win.
    """
    runs, target = len(margins), format.target
    games, points = np.zeros((2, 2, runs), np.int64)
    # Setting favours the stronger side about as much as one more point would. A game with a start has none.
    ours, theirs = target - starts + (format.setting & ~starts.any(0))
    rallies = ours + theirs - 1
    for _game in range(sum(needed) - 1):
        today = margins + wobble * rng.standard_normal(runs)
        stronger = 1 / (2 - np.minimum(np.abs(today), _SUREST))
        rally = np.where(today >= 0, stronger, 1 - stronger)
        spare = (
            rallies * rally - ours + 0.5 + np.sqrt(rallies * rally * (1 - rally)) * rng.standard_normal(runs)
        )
        won = np.array([spare > 0, spare <= 0])
        lead = np.ceil(np.abs(spare) / np.where(won[0], rally, 1 - rally)).astype(np.int64)
        live = (games[0] < needed[0]) & (games[1] < needed[1])
        games += won & live
        points += live * np.where(won, target, np.maximum(target - lead, np.maximum(starts, 0)))
    return Outcomes(games[0] >= needed[0], games, points)
