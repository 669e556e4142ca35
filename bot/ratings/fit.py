"""Ranking points with their uncertainty, and the forecasts that follow from them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.ratings.log import Floats, Ints, Log

Progress = Callable[[int, int], None]

# Until a club's games say otherwise, a margin as a share of a game has this variance over the game's
# length, which is about what the luck of the rallies gives. The guess weighs as much as NOISE_GAMES games.
NOISE = 1.6
NOISE_GAMES = 10
YOUTH = 20  # games until a club's forecasts are half trusted: the first ones flatter every method
LEAST_CHANCE = 0.01
_NEGLIGIBLE = 1e-10  # a squared distance in the null space


def win_chances(margins: Floats, variances: Floats, games: Ints, youth: float = YOUTH) -> Floats:
    """Side A's, from its expected margins and the variance of the actual ones, after so many games."""
    trust = (games + 1) / (games + 1 + youth)
    # A logistic curve as wide as the normal one, whose longer tails suit real upsets.
    chances = (1 + np.tanh(0.85 * trust * margins / np.sqrt(variances))) / 2
    return np.asarray(np.clip(chances, LEAST_CHANCE, 1 - LEAST_CHANCE))


@dataclass(frozen=True)
class Forecast:
    """For side A. Sides that the games cannot compare yet still get the best guess."""

    margin: float
    spread: float  # standard error of the margin
    chance: float
    comparable: bool


@dataclass(frozen=True, eq=False)
class Forecasts:
    """For side A of every game of a log, each from the games before it."""

    margins: Floats
    variances: Floats  # of the expected margin
    noises: Floats  # variance of the game itself

    def chances(self, youth: float = YOUTH) -> Floats:
        return win_chances(self.margins, self.variances + self.noises, np.arange(len(self.margins)), youth)


@dataclass(frozen=True, eq=False)
class Fit:
    points: Floats  # sums to zero over the players who have games
    covariance: Floats
    noise: float  # standard deviation of one game's margin
    null_space: Floats  # a row a player: the shifts of points that no game could notice
    games: int
    singles_factor: float = 1.0

    @property
    def uncertainty(self) -> Floats:
        return np.sqrt(np.maximum(np.diag(self.covariance), 0))

    @cached_property
    def groups(self) -> Ints:
        """A label a player, from 0. Two players can be compared when their labels are equal."""
        if not len(self.points):
            return np.zeros(0, np.int64)
        products = self.null_space @ self.null_space.T
        squares = np.diag(products)
        alike = squares[:, None] + squares - 2 * products < _NEGLIGIBLE
        return np.asarray(np.unique(alike.argmax(axis=1), return_inverse=True)[1], np.int64)

    def forecast(self, a: Sequence[int], b: Sequence[int]) -> Forecast:
        players = [*a, *b]
        signs = np.repeat([1.0, -1.0], len(a)) * (self.singles_factor if len(a) == 1 else 1)
        margin = signs @ self.points[players]
        variance = np.maximum(signs @ self.covariance[np.ix_(players, players)] @ signs, 0)
        chance = win_chances(margin, variance + self.noise**2, np.array(self.games))
        unknown = signs @ self.null_space[players]
        return Forecast(
            float(margin), math.sqrt(variance), float(chance), bool(unknown @ unknown < _NEGLIGIBLE)
        )

    def expected(self, log: Log) -> Floats:
        """The margin that these points give side A in each game of a log."""
        return log.differences(self.points) * np.where(log.singles, self.singles_factor, 1)


def noise_scales(log: Log) -> Floats:
    """After 0, 1, 2… games: what turns NOISE into squared points, at the lengths played so far."""
    shortness = np.cumsum(1 / log.targets) / np.arange(1, len(log) + 1)
    return np.append(log.length, shortness * log.length**2)
