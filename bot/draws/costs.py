"""What makes one game better than another, as a cost in squared points of margin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.draws.lineup import Lineup, Profiles, last_games
from bot.draws.wishes import Wishes

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

# Points are rescaled to this standard deviation, so that the weights suit any game length.
SPREAD = 3.0
# Smaller differences are not magnified: among near equals, variety matters more than decimals.
LEAST_SPREAD = 1.0
# So that a dead even game always costs less than playing someone out of turn.
MOST_AIM = 2.2

OPPOSED = 0.1
PARTNERED_FEW = 4.0
SINGLES_AGAIN = 10.0
GROUPS_UNJOINED = 0.5
# From here on, each outweighs everything before it.
OUT_OF_TURN = 1e3
SAME_AGAIN = 3e3
REJECTED = 2e4
STYLE = 1e6
WISH = 1e8
FORBIDDEN = 1e11

# Singles is doubles with these two stand-ins as partners, so that one search draws both.
STAND_INS = (-1, -2)

_NEXT, _AFTER = np.array([1, 2, 0]), np.array([2, 0, 1])


@dataclass(frozen=True)
class Weights:
    range: float
    opposed_often: float
    partnered_many: float
    same_four: float = SAME_AGAIN


ROUNDS = Weights(range=0.05, opposed_often=1.8, partnered_many=50)
EQUALS = 3.0  # the weight of the range on a night that insists on games among equals


def refills(spare: int) -> Weights:
    """The weights for refilled courts, when so many will still wait.

    One court has far fewer line-ups to choose from than a round, so variety costs it more in margin. Four of a
    standard cost little only in a long queue.
    """
    return Weights(range=float(np.interp(spare, (2, 10), (0.02, 0.3))), opposed_often=0.5, partnered_many=30)


@dataclass(frozen=True)
class Evidence:
    """All that a line-up is judged by."""

    present: Sequence[int]
    profiles: Profiles
    history: Sequence[Lineup]
    wishes: Wishes
    rejected: Sequence[Lineup]
    weights: Weights


@dataclass(frozen=True, eq=False)
class Costs:
    """Players are indices here. Each matrix has a row and a column a player."""

    points: Floats
    aim: float
    real: Bools  # false for a stand-in
    weights: Weights
    partners: Floats
    opponents: Floats
    last_game: Ints  # equal for players whose last game was the same one
    groups: Floats | None  # coded so that two sides have equal sums only if they hold the same groups
    unmixed: Bools | None  # pairs that are not mixed, when mixed doubles is wished for

    def of(self, games: Ints) -> Floats:
        """The cost of each row of a1, a2, b1, b2."""
        return np.asarray(self.completing(games[:, 1:].T)[0, np.arange(len(games)), games[:, 0]])

    def completing(self, trios: Ints) -> Floats:
        """The cost of each trio with each player as its fourth.

        `trios` has shape (3, trios). The result has shape (3, trios, players), and its first axis says
        which of the trio partners the fourth. This is the search's inner loop, hence the work in place.
        """
        left, right = trios[_NEXT], trios[_AFTER]
        points = self.points[trios]
        cost: Floats = (2 * points - points.sum(0))[..., None] + self.points
        np.abs(cost, out=cost)
        cost -= self.aim
        cost *= cost

        facing = self.opponents[trios]
        cost += self.partners[trios]
        cost -= facing
        within = self.partners[left, right] + self.opponents[trios, left] + self.opponents[trios, right]
        cost += within[..., None]

        high, low = np.where(self.real, self.points, -np.inf), np.where(self.real, self.points, np.inf)
        span = np.maximum(high[trios].max(0)[:, None], high) - np.minimum(low[trios].min(0)[:, None], low)
        last = self.last_game[trios]
        same_four = ((last[0] == last[1]) & (last[0] == last[2]))[:, None] & (
            last[0, :, None] == self.last_game
        )
        cost += facing.sum(0) + self.weights.range * span * span + self.weights.same_four * same_four

        if self.groups is not None:
            # A game says nothing about two groups that stand equally on both its sides.
            groups = self.groups[trios]
            cost += GROUPS_UNJOINED * ((groups.sum(0) - 2 * groups)[..., None] == self.groups)
        if self.unmixed is not None:
            # Counted by the court, so that a shortage spoils as few games as it can.
            cost += STYLE * (self.unmixed[trios] | self.unmixed[left, right][..., None])
        return cost


def costs_of(players: Sequence[int], evidence: Evidence, prices: Mapping[int, float]) -> Costs:
    """The costs among `players`, who are some of those present and perhaps the stand-ins."""
    present, profiles, history = evidence.present, evidence.profiles, evidence.history
    wishes, rejected, weights = evidence.wishes, evidence.rejected, evidence.weights
    index = {p: i for i, p in enumerate(players)}
    real = np.array([p not in STAND_INS for p in players])
    spread = max(float(np.std([profiles.points.get(p, 0.0) for p in present])), LEAST_SPREAD)
    points = np.array([profiles.points.get(p, 0.0) for p in players]) * SPREAD / spread
    aim = min(profiles.aim * SPREAD / spread, MOST_AIM)

    partnered, opposed = _meetings(index, history)
    # Among eight, never repeating a partner forces lopsided games. Among twelve it costs little.
    partners = partnered * np.interp(len(present), (8, 12), (PARTNERED_FEW, weights.partnered_many))
    opponents = OPPOSED * opposed + weights.opposed_often * np.maximum(opposed - 1, 0)

    latest = last_games(history)
    last_game = np.array([latest.get(p, -1 - i) for i, p in enumerate(players)])
    for i in set(last_game[last_game >= 0].tolist()):
        for side in history[i].a, history[i].b:
            if len(side) == 2 and all(p in index and latest[p] == i for p in side):
                partners[index[side[0]], index[side[1]]] += SAME_AGAIN
                partners[index[side[1]], index[side[0]]] += SAME_AGAIN
    partners += REJECTED * _meetings(index, rejected)[0]

    if not real.all():
        singles = [p for game in (*history, *rejected) if len(game.players) == 2 for p in game.players]
        again = SINGLES_AGAIN * np.array([singles.count(p) for p in players])
        partners += np.outer(again, ~real) + np.outer(~real, again) + FORBIDDEN * np.outer(~real, ~real)

    tags = np.array([{"m": 1, "f": -1}.get(profiles.tags.get(p, ""), 0) for p in players])
    alike = np.outer(tags, tags)
    if wishes.style == "level":
        # Dearer across the net, so that two of each play mixed and not men against women.
        partners += STYLE * (alike < 0)
        opponents += 1.1 * STYLE * (alike < 0)
    _add_wishes(partners, opponents, index, wishes)
    # Everyone on court has one partner, so this charges each price once.
    price = np.array([prices.get(p, 0.0) for p in players])
    partners += price[:, None] + price

    labels = [(0, profiles.groups[p]) if p in profiles.groups else (1, max(p, -1)) for p in players]
    codes = {label: i + (2.0 * len(players) * i) ** 2 for i, label in enumerate(sorted(set(labels)))}
    groups = np.array([codes[label] for label in labels]) if profiles.groups and len(codes) > 1 else None
    unmixed = alike > 0 if wishes.style == "mixed" else None
    return Costs(points, aim, real, weights, partners, opponents, last_game, groups, unmixed)


def _meetings(index: dict[int, int], games: Sequence[Lineup]) -> tuple[Floats, Floats]:
    """How often each two have been partners, and opponents."""
    partnered, opposed = np.zeros((2, len(index), len(index)))
    for game in games:
        a, b = ([index[p] for p in side if p in index] for side in (game.a, game.b))
        for side in a, b:
            if len(side) == 2:
                partnered[side[0], side[1]] += 1
        for pair in product(a, b):
            opposed[pair] += 1
    return partnered + partnered.T, opposed + opposed.T


def _add_wishes(partners: Floats, opponents: Floats, index: dict[int, int], wishes: Wishes) -> None:
    for wish in wishes.pairs:
        here = [index[p] for p in wish.players if p in index]
        if wish.kind == "together":
            # Any other partner costs, so the two also tend to sit out at the same time.
            one = np.isin(np.arange(len(index)), here)
            partners += WISH * (one[:, None] != one)
            partners[np.ix_(here, here)] = 0
        elif len(here) == 2:
            partners[here, here[::-1]] += 2 * WISH
            opponents[here, here[::-1]] += WISH
