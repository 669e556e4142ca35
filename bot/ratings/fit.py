"""Ranking points with their uncertainty, and the forecasts that follow from them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.ratings.log import Floats, Ints, Log, sides_of
from bot.ratings.model import Model

Progress = Callable[[int, int], None]

# Until a club's games say otherwise, a margin as a share of a game has this variance over the game's
# length, which is about what the luck of the rallies gives. The guess weighs as much as NOISE_GAMES games.
NOISE = 1.6
NOISE_GAMES = 10
YOUTH = 15  # games until a club's forecasts are half trusted: the first ones flatter every method
LEAST_CHANCE = 0.01
# Below this, doubt has cut the odds to those of under half the margin, and the two tell different stories.
_LEAST_CONVICTION = 0.5
# A share of the error of a forecast, and at most a share of a game's noise: about 1.5 and 3 in a game to 21.
_TELLING, _TELLING_WITH_STARTS = (0.52, 0.26), (1.5, 0.52)
_NEGLIGIBLE = 1e-10  # a squared distance in the null space


def win_chances(margins: Floats, variances: Floats, games: Ints, youth: float = YOUTH) -> Floats:
    """Side A's chances, from its expected margins and the actual ones' variance, after so many games."""
    # A logistic curve as wide as the normal one, whose longer tails suit real upsets.
    chances = (1 + np.tanh(0.85 * _trust(games, youth) * margins / np.sqrt(variances))) / 2
    return np.asarray(np.clip(chances, LEAST_CHANCE, 1 - LEAST_CHANCE))


def _trust(games: Ints, youth: float = YOUTH) -> Floats:
    return (games + 1) / (games + 1 + youth)


@dataclass(frozen=True)
class Forecast:
    """What side A can expect of a game. Sides that the games cannot compare yet still get the best guess."""

    margin: float
    spread: float  # standard error of the margin
    chance: float
    comparable: bool
    young: bool  # too few games, of the club or of these players, for a chance that agrees with the margin


@dataclass(frozen=True, eq=False)
class Forecasts:
    """What side A could expect of every game of a log, each from the games before it."""

    margins: Floats
    variances: Floats  # of the expected margin
    noises: Floats  # variance of a scored game itself

    def chances(self, youth: float = YOUTH) -> Floats:
        return win_chances(self.margins, self.variances + self.noises, np.arange(len(self.margins)), youth)


@dataclass(frozen=True, eq=False)
class Fit:
    points: Floats  # above the club's mean
    root: Floats  # a row a player; root @ root.T is the covariance, but for `novelty`
    novelty: Floats  # the variance of a player without games, which is theirs alone; 0 for the others
    noise: float  # standard deviation of one game's margin
    null_space: Floats  # a row a player: the shifts of points that no game could notice
    games: int
    singles_factor: float = 1.0
    pulls: Floats | None = None  # how far each player is guessed from their company; see `points_in`
    model: Model | None = None  # the constants that set the table's scale, where a method has any
    reviews: Sequence[int] = ()  # after how many games they were learned afresh

    @property
    def worth(self) -> float:
        """The points that one point of level gives a player without games."""
        return self.model.worth if self.model else 1.0

    @cached_property
    def covariance(self) -> Floats:
        return np.asarray(self.root @ self.root.T + np.diag(self.novelty))

    @cached_property
    def uncertainty(self) -> Floats:
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", self.root, self.root) + self.novelty))

    @cached_property
    def groups(self) -> Ints:
        """A label a player, from 0. Two players can be compared when their labels are equal."""
        if not len(self.points):
            return np.zeros(0, np.int64)
        products = self.null_space @ self.null_space.T
        squares = np.diag(products)
        alike = squares[:, None] + squares - 2 * products < _NEGLIGIBLE
        return np.asarray(np.unique(alike.argmax(axis=1), return_inverse=True)[1], np.int64)

    def points_in(self, players: Sequence[int]) -> Floats:
        """The points that add up to the forecast of a game between these players.

        They are the table's, but that a stranger is moved towards the known players in the game.
        """
        return np.asarray(self._mixture(players) @ self.points[list(players)])

    def forecast(self, a: Sequence[int], b: Sequence[int]) -> Forecast:
        """Forecasts a game. A player without games may fill several seats, as a different stranger in each."""
        players = [*a, *b]
        signs = np.repeat([1.0, -1.0], len(a)) * (self.singles_factor if len(a) == 1 else 1)
        weights, novelty = signs @ self._mixture(players), self.novelty[players]
        margin, error = weights @ self.points[players], weights @ self.root[players]
        variance, games = error @ error + signs**2 @ novelty, np.array(self.games)
        total, unknown = variance + self.noise**2, signs @ self.null_space[players]
        return Forecast(
            margin=float(margin),
            spread=math.sqrt(variance),
            chance=float(win_chances(margin, total, games)),
            comparable=bool(unknown @ unknown < _NEGLIGIBLE and not novelty.any()),
            young=bool(_trust(games) * self.noise / math.sqrt(total) < _LEAST_CONVICTION),
        )

    def expected(self, log: Log) -> Floats:
        """The margin that these points give side A in each game of a log."""
        margins = log.differences(self.points) * np.where(log.singles, self.singles_factor, 1)
        for game in np.flatnonzero(np.append(self.novelty, 0)[log.sides].any(axis=1)):
            margins[game] = self.forecast(*sides_of(log.sides[game])).margin
        return margins

    def telling_margin(self, players: Sequence[int], *, starts: bool = False) -> float:
        """The predicted margin that a draw among these players should aim for, with head starts or without.

        Dead even games say nothing of how far apart players are. A margin well inside the error of a forecast
        teaches that, and is not felt on court. A head start makes a wider one fair.
        """
        if not players or self.games < YOUTH:  # until then, games are uneven enough by accident
            return 0
        root = self.root[list(players)]
        error = 2 * math.sqrt(root.var(axis=0).sum() + self.novelty[list(players)].mean())
        share, most = _TELLING_WITH_STARTS if starts else _TELLING
        return min(share * error, most * self.noise)

    def _mixture(self, players: Sequence[int]) -> Floats:
        known = self.novelty[list(players)] == 0
        if self.pulls is None or not known.any():
            return np.eye(len(players))
        pulls = self.pulls[list(players)]
        return np.asarray(np.diag(1 - pulls) + np.outer(pulls, known / known.sum()))


def estimated_noise(scale: Floats | float, squares: Floats | float, spare: Floats | Ints | int) -> Floats:
    """Blends the guess of NOISE times `scale` with squared errors that have `spare` degrees of freedom."""
    return np.asarray((NOISE_GAMES * NOISE * scale + squares) / (NOISE_GAMES + spare))


def noise_scale(log: Log) -> float:
    """The last of `noise_scales`."""
    return float(np.mean(1 / log.targets)) * log.length**2 if len(log) else log.length


def noise_scales(log: Log) -> Floats:
    """After 0, 1, 2… games: what turns NOISE into squared points, at the lengths played so far."""
    shortness = np.cumsum(1 / log.targets) / np.arange(1, len(log) + 1)
    return np.append(log.length, shortness * log.length**2)
