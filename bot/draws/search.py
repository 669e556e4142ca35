"""The cheapest games: exactly for one court, and for more by tabu search over swaps of two players.

Many starts advance together as one array. A court costs the least of its three line-ups, so a swap is
judged with both its courts re-paired.
The work depends only on the size of the draw, and the result only on the input and the seed.
"""

from itertools import combinations

import numpy as np

from bot.draws.costs import Costs, Ints

# For each seat of a court, the other three.
_OTHERS = np.array([[1, 0, 0, 0], [2, 2, 1, 1], [3, 3, 3, 2]])
_BENCH = -1
_MOST_STEPS = 280


def search(costs: Costs, sure: int, courts: int, rng: np.random.Generator) -> Ints:
    """The cheapest games found, as rows of a1, a2, b1, b2. The first `sure` players are all in them."""
    if courts == 1:
        return _paired(costs, _best_four(costs, sure))
    players = len(costs.points)
    starts = max(4, 480 // players)
    walk = _Walk(costs, sure, _openings(costs, sure, courts, starts, rng))
    best, lowest = walk.fours.copy(), walk.cost.sum(1)
    for rest in rng.integers(1, 3 + players // 10, (min(6 * players, _MOST_STEPS), 2, starts)):
        walk.step(rest)
        total = walk.cost.sum(1)
        better = total < lowest
        best[better], lowest[better] = walk.fours[better], total[better]
    return _paired(costs, best[lowest.argmin()])


def _best_four(costs: Costs, sure: int) -> Ints:
    """Tries them all. Of equals, it takes those furthest forward."""
    players = len(costs.points)
    trios = np.array([(*range(sure), *rest) for rest in combinations(range(sure, players), 3 - sure)])
    cost = costs.completing(trios.T).min(0)
    cost[np.arange(players) <= trios[:, 2:]] = np.inf
    trio, fourth = np.divmod(cost.argmin(), players)
    return np.array([[*trios[trio], fourth]])


def _openings(costs: Costs, sure: int, courts: int, starts: int, rng: np.random.Generator) -> Ints:
    """For each start, the sure and a random choice of the others, put into fours roughly by level."""
    players = len(costs.points)
    chosen = np.argsort((np.arange(players) >= sure) + rng.random((starts, players)), axis=1)[:, : 4 * courts]
    # A crowd has fewer steps each in which to undo the blur.
    blur = rng.normal(0, min(1.5, (48 / players) ** 2), chosen.shape)
    level = np.where(costs.real[chosen], costs.points[chosen] + blur, np.inf)
    return np.take_along_axis(chosen, level.argsort(1), 1).reshape(starts, courts, 4)


def _paired(costs: Costs, fours: Ints) -> Ints:
    partner = costs.completing(fours[:, :3].T)[:, np.arange(len(fours)), fours[:, 3]].argmin(0)
    seats = np.array([[0, 3, 1, 2], [1, 3, 0, 2], [2, 3, 0, 1]])
    return np.take_along_axis(fours, seats[partner], 1)


class _Walk:
    """The state of every start.

    `change[s, p, q]` is what p's court would gain in cost with q instead, and `swaps[s, p, q]` is what
    exchanging the two would add in all.
    """

    def __init__(self, costs: Costs, sure: int, fours: Ints) -> None:
        (starts, courts), players = fours.shape[:2], len(costs.points)
        self.costs, self.fours = costs, fours
        self.each = np.arange(starts)
        self.cost = np.zeros((starts, courts))
        self.court = np.full((starts, players), _BENCH, np.int8)
        self.resting = np.tile(np.where(costs.real, 0, np.inf), (starts, 1))
        self.off_bench = np.where(np.arange(players) < sure, np.inf, 0)
        self.change = np.tile(self.off_bench, (starts, players, 1))
        self.swaps = np.empty_like(self.change)
        self._price(np.tile(np.arange(courts), (starts, 1)))
        self._add_up(*np.divmod(np.arange(starts * players), players))

    def step(self, rest: Ints) -> None:
        """Makes each start's best swap, even for the worse, and rests those two for `rest` steps."""
        # With no swap allowed this picks player 0 twice, which changes nothing.
        pair = np.array(np.divmod(self.swaps.reshape(len(self.each), -1).argmin(1), self.court.shape[1]))
        self.resting -= 1
        self.resting[self.each, pair] = np.maximum(self.resting[self.each, pair], rest)

        courts = self.court[self.each, pair]
        one, other = pair[:, :, None, None]
        self.fours = self.fours + (other - one) * ((self.fours == one).astype(int) - (self.fours == other))
        self.court[self.each, pair] = _BENCH
        self.change[self.each, pair] = self.off_bench
        seated = self._price(np.maximum(courts, 0, dtype=np.int64).T)
        # Only the swaps of these players have changed: on either court, just benched, or done resting.
        changed = self.resting == 0
        changed[self.each[:, None], seated] = changed[self.each, pair] = True
        self._add_up(*changed.nonzero())

    def _add_up(self, start: Ints, player: Ints) -> None:
        """Brings the swaps of each given player of each given start up to date."""
        swaps = self.change[start, player] + self.change[start, :, player]
        resting = self.resting > 0
        swaps[resting[start] | (self.court[start] == self.court[start, player, None])] = np.inf
        swaps[resting[start, player]] = np.inf
        self.swaps[start, player] = self.swaps[start, :, player] = swaps

    def _price(self, courts: Ints) -> Ints:
        """Brings the given courts of each start up to date. Returns who is on them."""
        start = self.each[:, None]
        fours = self.fours[start, courts]
        seated = fours.ravel()
        trios = fours.reshape(-1, 4)[:, _OTHERS].transpose(1, 0, 2).reshape(3, -1)
        cost = self.costs.completing(trios).min(0)
        now = cost[np.arange(len(seated)), seated]
        self.change[start[..., None], fours] = (cost - now[:, None]).reshape(*fours.shape, -1)
        self.court[start[..., None], fours] = courts[..., None]
        self.cost[start, courts] = now[::4].reshape(courts.shape)
        return fours.reshape(len(fours), -1)
