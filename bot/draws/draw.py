"""One draw: from a pool of players to the line-ups for some courts."""

from collections.abc import Sequence

import numpy as np

from bot.draws.costs import REJECTED, STAND_INS, Evidence, costs_of
from bot.draws.lineup import Lineup
from bot.draws.search import search
from bot.draws.turns import Pool


def draw(pool: Pool, evidence: Evidence, rng: np.random.Generator) -> list[Lineup]:
    """Strongest court first, and singles last."""
    stand_ins = STAND_INS[: pool.seats % 4]
    players = [*stand_ins, *pool.players]
    costs = costs_of(players, evidence, pool.prices)
    rows = search(costs, len(stand_ins) + pool.sure, (pool.seats + 2) // 4, rng)

    def side(indices: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted(players[i] for i in indices if costs.real[i]))

    order = np.lexsort((-costs.points[rows].sum(1), ~costs.real[rows].all(1)))
    return [Lineup(*sorted((side(row[:2]), side(row[2:])))) for row in rows[order].tolist()]


def cheapest_first(doubles: Sequence[Lineup], evidence: Evidence) -> list[Lineup]:
    """Without those that were just redrawn, while there are others."""
    players, rows = np.unique([game.players for game in doubles], return_inverse=True)
    cost = costs_of(players.tolist(), evidence, {}).of(rows.reshape(-1, 4))
    return [doubles[i] for i in cost.argsort(kind="stable") if cost[i] < cost.min() + REJECTED / 2]
