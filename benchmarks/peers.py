"""Other rating systems behind one interface: the OpenSkill and TrueSkill packages, and two kinds of Elo."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import NormalDist, fmean
from typing import Protocol

import numpy as np
import trueskill
from openskill.models import PlackettLuce

from bot.ratings.log import NOBODY, Floats, Log

Side = list[int]


class Peer(Protocol):
    def chance(self, a: Side, b: Side) -> float: ...

    def learn(self, a: Side, b: Side, lead: float) -> None:
        """`lead` is side A's margin as a share of a game."""

    def ratings(self) -> list[float]: ...


class OpenSkill:
    """Plackett-Luce with the package's defaults."""

    def __init__(self, players: int) -> None:
        self._model = PlackettLuce()
        self._players = [self._model.rating() for _ in range(players)]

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

    def __init__(self, players: int) -> None:
        self._model = trueskill.TrueSkill(draw_probability=0)
        self._players = [self._model.create_rating() for _ in range(players)]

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

    def __init__(self, players: int) -> None:
        self._ratings = [0.0] * players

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

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self._played: Counter[int] = Counter()

    def chance(self, a: Side, b: Side) -> float:
        return self._expected(a, b, self.WIN_SCALE)

    def learn(self, a: Side, b: Side, lead: float) -> None:
        share = 0.5 + lead / (2 * (2 - abs(lead)))
        self._move(a, b, share - self._expected(a, b, scale=400))
        self._played.update(a + b)

    def _step(self, player: int) -> float:
        return self.NEWCOMER_K if self._played[player] < self.NEWCOMER_GAMES else self.K


PEERS: dict[str, Callable[[int], Peer]] = {
    "OpenSkill": OpenSkill,
    "TrueSkill": TrueSkill,
    "Elo": Elo,
    "Share Elo": ShareElo,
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
    peer = OpenSkill(log.players)
    for game in games_of(log):
        peer.learn(*game)
    return peer.ratings()
