"""Other rating systems behind one interface: four packages, and two kinds of Elo.

kickscore and TrueSkill Through Time are in `benchmarks/rivals.txt`, and are left out where they are missing.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from statistics import NormalDist, fmean
from typing import Protocol

import numpy as np
import trueskill
from openskill.models import PlackettLuce

from bot.ratings.fit import NOISE
from bot.ratings.log import NOBODY, Floats, Log

Side = list[int]


class Peer(Protocol):
    def chance(self, a: Side, b: Side) -> float: ...

    def learn(self, a: Side, b: Side, lead: float) -> None:
        """`lead` is side A's margin as a share of a game."""

    def ratings(self) -> list[float]: ...


class OpenSkill:
    """Plackett-Luce with the package's defaults."""

    def __init__(self, log: Log) -> None:
        self._model = PlackettLuce()
        self._players = [self._model.rating() for _ in range(log.players)]

    def chance(self, a: Side, b: Side) -> float:
        return self._model.predict_win(_teams(self._players, a, b))[0]

    def learn(self, a: Side, b: Side, lead: float) -> None:
        new_a, new_b = self._model.rate(_teams(self._players, a, b), ranks=[int(lead < 0), int(lead > 0)])
        for player, rating in zip(a + b, new_a + new_b, strict=True):
            self._players[player] = rating

    def ratings(self) -> list[float]:
        return [player.mu for player in self._players]


class TrueSkill:
    """The package's defaults with no draws, so a tie teaches it nothing."""

    def __init__(self, log: Log) -> None:
        self._model = trueskill.TrueSkill(draw_probability=0)
        self._players = [self._model.create_rating() for _ in range(log.players)]

    def chance(self, a: Side, b: Side) -> float:
        side_a, side_b = _teams(self._players, a, b)
        lead = sum(player.mu for player in side_a) - sum(player.mu for player in side_b)
        variance = sum(player.sigma**2 + self._model.beta**2 for player in side_a + side_b)
        return NormalDist().cdf(lead / math.sqrt(variance))

    def learn(self, a: Side, b: Side, lead: float) -> None:
        if lead:
            new_a, new_b = self._model.rate(_teams(self._players, a, b), ranks=[lead < 0, lead > 0])
            for player, rating in zip(a + b, new_a + new_b, strict=True):
                self._players[player] = rating

    def ratings(self) -> list[float]:
        return [player.mu for player in self._players]


class Elo:
    """K = 32, a side's rating being its players' mean."""

    def __init__(self, log: Log) -> None:
        self._ratings = [0.0] * log.players

    def chance(self, a: Side, b: Side) -> float:
        return self._expected(a, b, scale=400)

    def learn(self, a: Side, b: Side, lead: float) -> None:
        self._move(a, b, (np.sign(lead) + 1) / 2 - self.chance(a, b))

    def ratings(self) -> list[float]:
        return list(self._ratings)

    def _expected(self, a: Side, b: Side, scale: float) -> float:
        side_a, side_b = _teams(self._ratings, a, b)
        return 1 / (1 + 10 ** ((fmean(side_b) - fmean(side_a)) / scale))

    def _move(self, a: Side, b: Side, surprise: float) -> None:
        for player in a + b:
            self._ratings[player] += self._step(player) * (surprise if player in a else -surprise)

    def _step(self, player: int) -> float:
        return 32


class ShareElo(Elo):
    """Elo on the share of points won, faster for newcomers. Its constants were tuned on the six real logs."""

    K, NEWCOMER_K, NEWCOMER_GAMES, WIN_SCALE = 32, 128, 20, 220

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._played: Counter[int] = Counter()

    def chance(self, a: Side, b: Side) -> float:
        return self._expected(a, b, self.WIN_SCALE)

    def learn(self, a: Side, b: Side, lead: float) -> None:
        share = 0.5 + lead / (2 * (2 - abs(lead)))
        self._move(a, b, share - self._expected(a, b, scale=400))
        self._played.update(a + b)

    def _step(self, player: int) -> float:
        return self.NEWCOMER_K if self._played[player] < self.NEWCOMER_GAMES else self.K


class Smoother(ABC):
    """A system that refits the whole history, after each of the first EAGER games, then as it grows by GROWTH."""

    EAGER = 0
    GROWTH: float

    def __init__(self, log: Log) -> None:
        self._names = [str(player) for player in range(log.players)]
        self._games: list[tuple[list[str], list[str], float]] = []
        self._fitted = 0

    def learn(self, a: Side, b: Side, lead: float) -> None:
        self._games.append((*_teams(self._names, a, b), lead))
        if len(self._games) <= self.EAGER or len(self._games) >= self._fitted * (1 + self.GROWTH):
            self._refit()
            self._fitted = len(self._games)

    @abstractmethod
    def _refit(self) -> None: ...


class Kickscore(Smoother):
    """Margins as shares of a game, with the noise that Evencourt first assumes. Time is counted in games."""

    SPREAD, DRIFT, EAGER, GROWTH = 0.008, 2e-6, 400, 0.01

    def __init__(self, log: Log) -> None:
        from kickscore import DifferenceModel, kernel

        super().__init__(log)
        self._model = DifferenceModel()
        self._noises = (NOISE / log.targets).tolist()
        for name in self._names:
            self._model.add_item(name, kernel.Constant(self.SPREAD) + kernel.Wiener(self.DRIFT, t0=0))
        self._model.fit()

    def chance(self, a: Side, b: Side) -> float:
        done = len(self._games)
        return self._model.probabilities(*_teams(self._names, a, b), var=self._noises[done], t=done + 1)[0]

    def ratings(self) -> list[float]:
        now = np.array([len(self._games) + 1.0])
        return [self._model.item[name].predict(now)[0][0] for name in self._names]

    def _refit(self) -> None:
        for time, (a, b, lead) in enumerate(self._games[self._fitted :], self._fitted + 1):
            self._model.observe(a, b, diff=lead, var=self._noises[time - 1], t=time)
        self._model.fit(lr=0.5)  # full steps diverge where partners seldom split


class ThroughTime(Smoother):
    """TrueSkill Through Time with no draws, and drift for each of a player's games."""

    SIGMA, GAMMA, GROWTH = 1, 0.03, 0.08

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._skills = dict.fromkeys(self._names, NormalDist(0, self.SIGMA))

    def chance(self, a: Side, b: Side) -> float:
        # A performance is a skill plus noise of one unit.
        ours, theirs = (
            sum(self._skills[name] + NormalDist() for name in side) for side in _teams(self._names, a, b)
        )
        return (theirs - ours).cdf(0)

    def ratings(self) -> list[float]:
        return [skill.mean for skill in self._skills.values()]

    def learn(self, a: Side, b: Side, lead: float) -> None:
        """Between refits, each game updates its own players, so that no forecast is stale."""
        from trueskillthroughtime import Game, Gaussian, Player

        if lead:
            sides = _teams(self._names, a, b)
            teams = [
                [
                    Player(
                        Gaussian(self._skills[name].mean, math.hypot(self._skills[name].stdev, self.GAMMA))
                    )
                    for name in side
                ]
                for side in sides
            ]
            for side, skills in zip(sides, Game(teams, [lead > 0, lead < 0]).posteriors(), strict=True):
                self._skills |= {
                    name: NormalDist(new.mu, new.sigma) for name, new in zip(side, skills, strict=True)
                }
        super().learn(a, b, lead)

    def _refit(self) -> None:
        from trueskillthroughtime import History

        winners_first = [[a, b] if lead > 0 else [b, a] for a, b, lead in self._games if lead]
        if winners_first:
            history = History(winners_first, sigma=self.SIGMA, gamma=self.GAMMA)
            history.convergence(epsilon=0.01, iterations=10, verbose=False)
            for name, curve in history.learning_curves().items():
                self._skills[name] = NormalDist(curve[-1][1].mu, curve[-1][1].sigma)


PEERS: dict[str, Callable[[Log], Peer]] = {
    "OpenSkill": OpenSkill,
    "TrueSkill": TrueSkill,
    "Elo": Elo,
    "Share Elo": ShareElo,
}
SMOOTHERS: dict[str, Callable[[Log], Peer]] = {
    name: peer
    for name, package, peer in (
        ("kickscore", "kickscore", Kickscore),
        ("TrueSkill Through Time", "trueskillthroughtime", ThroughTime),
    )
    if find_spec(package)
}


def _teams(players: list, a: Side, b: Side) -> list[list]:
    return [[players[player] for player in side] for side in (a, b)]


def games_of(log: Log) -> Iterator[tuple[Side, Side, float]]:
    for (a1, a2, b1, b2), lead in zip(log.sides.tolist(), (log.margins / log.length).tolist(), strict=True):
        yield ([a1], [b1], lead) if a2 == NOBODY else ([a1, a2], [b1, b2], lead)


def rolling_chances(peer: Peer, log: Log) -> Floats:
    """Side A's chance in every game, from the games before it."""
    chances = []
    for a, b, lead in games_of(log):
        chances.append(peer.chance(a, b))
        peer.learn(a, b, lead)
    return np.array(chances)


def replay_openskill(log: Log) -> list[float]:
    """Everyone's OpenSkill rating after the whole log, with no forecasts on the way."""
    peer = OpenSkill(log)
    for game in games_of(log):
        peer.learn(*game)
    return peer.ratings()
