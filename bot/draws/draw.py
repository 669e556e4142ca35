"""One draw: from a queue of players to the line-ups for some courts."""

from collections.abc import Sequence

import numpy as np

from bot.draws.costs import STAND_INS, costs_of
from bot.draws.lineup import Lineup, Profiles
from bot.draws.search import search
from bot.draws.wishes import Wishes


def seats(waiting: int, courts: int, singles: bool) -> int:
    """How many of those waiting can play."""
    doubles = min(courts, waiting // 4)
    spare = singles and doubles < courts and waiting % 4 >= 2
    return 4 * doubles + 2 * spare


def draw(
    queue: Sequence[tuple[int, int]],
    playing: int,
    present: Sequence[int],
    profiles: Profiles,
    history: Sequence[Lineup],
    wishes: Wishes,
    rejected: Sequence[Lineup],
    seed: Sequence[int],
) -> list[Lineup]:
    """Line-ups for the first `playing` of the queue: strongest court first, and singles last.

    The queue holds each player with their place. The search chooses among those who share a place.
    """
    due = {place for _player, place in queue[:playing]}
    stand_ins = [(p, -1) for p in STAND_INS[: playing % 4]]
    players, places = zip(*stand_ins, *(entry for entry in queue if entry[1] in due), strict=True)
    costs = costs_of(players, present, profiles, history, wishes, rejected)
    rows = search(costs, np.array(places), (playing + 2) // 4, np.random.default_rng(seed))

    def side(indices: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted(players[i] for i in indices if costs.real[i]))

    order = np.lexsort((-costs.points[rows].sum(1), ~costs.real[rows].all(1)))
    return [Lineup(*sorted((side(row[:2]), side(row[2:])))) for row in rows[order].tolist()]
