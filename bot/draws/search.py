"""Tabu search over swaps of two players, with many starts advancing together as one array.

A court costs the least of its three line-ups, so a swap is judged with both its courts re-paired.
The work depends only on the size of the draw, and the result only on the input and the seed.
"""

import numpy as np

from bot.draws.costs import Costs, Ints

# For each seat of a court, the other three.
_OTHERS = np.array([[1, 0, 0, 0], [2, 2, 1, 1], [3, 3, 3, 2]])
_BENCH = -1


def search(costs: Costs, places: Ints, courts: int, rng: np.random.Generator) -> Ints:
    """The cheapest games found, as rows of a1, a2, b1, b2.

    The first `4 * courts` players are due to play. Any of them may give way to a later player whose
    entry in `places` is the same.
    """
    players = len(places)
    steps = 6 * players if courts > 1 else 6
    starts = max(6, 480 // players)
    walk = _Walk(costs, places, _openings(costs, places, courts, starts, rng))
    best, lowest = walk.fours.copy(), walk.cost.sum(1)
    for rest in rng.integers(1, 3 + players // 10, (steps, 2, starts)):
        walk.step(rest)
        total = walk.cost.sum(1)
        better = total < lowest
        best[better], lowest[better] = walk.fours[better], total[better]
    return _paired(costs, best[lowest.argmin()])


def _openings(costs: Costs, places: Ints, courts: int, starts: int, rng: np.random.Generator) -> Ints:
    """For each start, a random choice among the equally due, put into fours roughly by level."""
    by_place = np.argsort(places, kind="stable")
    shuffled = np.argsort(places + rng.random((starts, len(places))), axis=1)
    chosen = shuffled[:, by_place < 4 * courts]
    level = np.where(costs.real[chosen], costs.points[chosen] + rng.normal(0, 1.5, chosen.shape), np.inf)
    return np.take_along_axis(chosen, level.argsort(1), 1).reshape(starts, courts, 4)


def _paired(costs: Costs, fours: Ints) -> Ints:
    partner = costs.completing(fours[:, :3].T)[:, np.arange(len(fours)), fours[:, 3]].argmin(0)
    seats = np.array([[0, 3, 1, 2], [1, 3, 0, 2], [2, 3, 0, 1]])
    return np.take_along_axis(fours, seats[partner], 1)


class _Walk:
    """The state of every start. `change[s, p, q]` is what p's court would gain in cost with q instead."""

    def __init__(self, costs: Costs, places: Ints, fours: Ints) -> None:
        starts, courts = fours.shape[:2]
        self.costs, self.fours = costs, fours
        self.each = np.arange(starts)
        self.cost = np.zeros((starts, courts))
        self.court = np.full((starts, len(places)), _BENCH, np.int8)
        self.resting = np.tile(np.where(costs.real, 0, np.inf), (starts, 1))
        self.off_bench = np.where(places[:, None] == places, 0, np.inf)
        self.change = np.tile(self.off_bench, (starts, 1, 1))
        self._price(np.tile(np.arange(courts), (starts, 1)))

    def step(self, rest: Ints) -> None:
        """Makes each start's best swap, even for the worse, and rests those two for `rest` steps."""
        change = self.change + np.where(self.resting > 0, np.inf, 0)[:, None]
        swaps = change + change.transpose(0, 2, 1)
        np.putmask(swaps, self.court[:, :, None] == self.court[:, None], np.inf)
        # With no swap allowed this picks player 0 twice, which changes nothing.
        pair = np.array(np.divmod(swaps.reshape(len(swaps), -1).argmin(1), swaps.shape[1]))
        self.resting -= 1
        self.resting[self.each, pair] = np.maximum(self.resting[self.each, pair], rest)

        courts = self.court[self.each, pair]
        one, other = pair[:, :, None, None]
        self.fours = self.fours + (other - one) * ((self.fours == one).astype(int) - (self.fours == other))
        self.court[self.each, pair] = _BENCH
        self.change[self.each, pair] = self.off_bench[pair]
        self._price(np.maximum(courts, 0, dtype=np.int64).T)

    def _price(self, courts: Ints) -> None:
        """Brings the given courts of each start up to date."""
        start = self.each[:, None]
        fours = self.fours[start, courts]
        seated = fours.ravel()
        trios = fours.reshape(-1, 4)[:, _OTHERS].transpose(1, 0, 2).reshape(3, -1)
        cost = self.costs.completing(trios).min(0)
        now = cost[np.arange(len(seated)), seated]
        self.change[start[..., None], fours] = (cost - now[:, None]).reshape(*fours.shape, -1)
        self.court[start[..., None], fours] = courts[..., None]
        self.cost[start, courts] = now[::4].reshape(courts.shape)
