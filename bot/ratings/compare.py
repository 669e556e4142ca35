"""How far the methods agree on the order of the players: with each other, and with a simulated truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from bot.ratings.fit import Progress
from bot.ratings.log import Bools, Floats, Ints, Log
from bot.ratings.methods import METHODS, Method
from bot.ratings.simulation import Simulation

RIGHT_ORDER = 0.7  # a Kendall's tau at which 85% of pairs of players are the right way round
_CURVE_POINTS = 20


@dataclass(frozen=True)
class Dispute:
    """A player's best and worst places, counted from 1, and the methods that give them."""

    player: int
    best: int
    best_by: str
    worst: int
    worst_by: str


@dataclass(frozen=True, eq=False)
class Comparison:
    methods: tuple[str, ...]  # the rows and columns of both matrices
    kendall: Floats
    spearman: Floats
    disputes: tuple[Dispute, ...]  # the widest first; players whom all methods place alike are left out
    leaders: tuple[frozenset[int], ...]  # by each method


@dataclass(frozen=True, eq=False)
class Curve:
    """A method's rank correlation with the truth after each of `games`, as the mean over the clubs."""

    method: str
    games: Ints
    kendall: Floats
    spearman: Floats

    @property
    def games_needed(self) -> int | None:
        """When Kendall's tau first reaches RIGHT_ORDER, read between the two nearest points."""
        if not (reached := np.flatnonzero(self.kendall >= RIGHT_ORDER)).size:
            return None
        around = slice(max(reached[0] - 1, 0), reached[0] + 1)
        return round(float(np.interp(RIGHT_ORDER, self.kendall[around], self.games[around])))


def correlations(ratings: Floats) -> Floats:
    """A matrix of Kendall's tau-b and one of Spearman's rho, between the rows of these ratings.

    Both are cosines: of who is above whom, and of the centred ranks. SciPy would take a second to import.
    Ratings that put nobody above anybody agree with nothing.
    """
    pairs, ranks = np.zeros((len(ratings), len(ratings))), np.zeros(ratings.shape)
    for player, own in enumerate(ratings.T):
        above = np.sign(own[:, None] - ratings)
        pairs += above @ above.T
        ranks[:, player] = above.sum(axis=1)
    products = np.array([pairs, ranks @ ranks.T])
    squares = np.maximum(products.diagonal(axis1=1, axis2=2), 1)
    cosines = products / np.sqrt(squares[:, :, None] * squares[:, None])
    return np.where(np.eye(len(ratings)), 1, cosines)


def compare(log: Log, among: Bools, methods: Sequence[Method] = tuple(METHODS.values())) -> Comparison:
    """All games count in the ratings, but only the players in `among` are placed."""
    players = np.flatnonzero(among & (log.played > 0))
    names = tuple(method.name for method in methods)
    ratings = np.array([method.rate(log)[players] for method in methods])
    kendall, spearman = correlations(ratings)
    places = np.array([1 + np.searchsorted(np.sort(-each), -each) for each in ratings])
    disputes = [
        Dispute(player, int(own.min()), names[own.argmin()], int(own.max()), names[own.argmax()])
        for player, own in zip(players.tolist(), places.T, strict=True)
        if np.ptp(own)
    ]
    disputes.sort(key=lambda dispute: (dispute.best - dispute.worst, dispute.best))
    leaders = tuple(frozenset(players[each == 1].tolist()) for each in places)
    return Comparison(names, kendall, spearman, tuple(disputes), leaders)


def against_truth(
    clubs: Sequence[Simulation], methods: Sequence[Method], progress: Progress | None = None
) -> list[Curve]:
    """How soon each method finds the true order of those who have played. Early games get more points."""
    total = min(len(club.log) for club in clubs)
    games = np.unique(np.geomspace(min(10, total), total, _CURVE_POINTS).round()) if total else np.zeros(0)
    counts = games.astype(np.int64)
    found = np.zeros((len(methods), 2, len(counts)))
    for step, (club, point) in enumerate(product(clubs, range(len(counts))), 1):
        log = club.log[: counts[point]]
        played, truth = log.played > 0, club.truth(len(log))
        for row, method in zip(found, methods, strict=True):
            row[:, point] += correlations(np.array([method.rate(log), truth])[:, played])[:, 0, 1]
        if progress:
            progress(step, len(clubs) * len(counts))
    return [Curve(each.name, counts, *row / len(clubs)) for each, row in zip(methods, found, strict=True)]
