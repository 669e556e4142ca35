"""Ranking points with their uncertainty, and the forecasts that follow from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.ratings.log import Floats, Ints


@dataclass(frozen=True)
class Forecast:
    """For side A. Sides that the games cannot compare yet still get the best guess."""

    margin: float
    spread: float  # standard error of the margin
    chance: float
    comparable: bool


@dataclass(frozen=True, eq=False)
class Fit:
    points: Floats  # sums to zero over the players who have games
    covariance: Floats
    noise: float  # standard deviation of one game's margin
    null_space: Floats  # a row a player: the shifts of points that no game could notice
    singles_factor: float = 1.0

    @property
    def uncertainty(self) -> Floats:
        return np.sqrt(np.maximum(np.diag(self.covariance), 0))

    @property
    def groups(self) -> Ints:
        """A label a player. Two players can be compared when their labels are equal."""
        return np.unique(self.null_space.round(6) + 0.0, axis=0, return_inverse=True)[1].ravel()

    def forecast(self, a: Sequence[int], b: Sequence[int]) -> Forecast:
        players = [*a, *b]
        signs = np.repeat([1.0, -1.0], len(a)) * (self.singles_factor if len(a) == 1 else 1)
        margin = float(signs @ self.points[players])
        variance = max(float(signs @ self.covariance[np.ix_(players, players)] @ signs), 0)
        chance = (1 + math.erf(margin / math.sqrt(2 * (variance + self.noise**2)))) / 2
        comparable = bool(np.all(np.abs(signs @ self.null_space[players]) < 1e-6))
        return Forecast(margin, math.sqrt(variance), chance, comparable)
