"""Whose turn it is: the fewest turns first, then the longest wait, either strictly or at a price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Due = tuple[int, float]  # turns, and when the wait began

MOST_AHEAD = 2  # games

# In the squared points of margin that `costs` counts in.
TURN = 5.0
TEN_MINUTES = 3.0  # grows with the square of the wait, so that nobody is passed over for long


@dataclass(frozen=True)
class Pool:
    """Those whom a draw may choose from, in the order of the queue."""

    players: Sequence[int]
    seats: int
    sure: int  # so many of the first must play
    prices: Mapping[int, float] = field(default_factory=dict)  # what choosing each adds to the cost


def seats(waiting: int, courts: int, singles: bool) -> int:
    """How many of those waiting can play."""
    doubles = max(min(courts, waiting // 4), 0)
    spare = singles and doubles < courts and waiting % 4 >= 2
    return 4 * doubles + 2 * spare


def in_order(dues: Mapping[int, Due]) -> list[int]:
    """The equally due keep the order that they are given in."""
    return sorted(dues, key=dues.__getitem__)


def strict(dues: Mapping[int, Due], seats: int) -> Pool:
    """The most due play. The only choice is among those who tie for the last seats."""
    queue = in_order(dues)
    last = dues[queue[seats - 1]]
    players = [p for p in queue if dues[p] <= last]
    return Pool(players, seats, max(1, sum(dues[p] < last for p in players)))


def priced(dues: Mapping[int, Due], seats: int, fewest: int, now: float) -> Pool:
    """The first plays, with anyone who would not get too far ahead of the `fewest` turns in the hall."""
    queue = in_order(dues)
    last, _since = dues[queue[seats - 1]]
    players = [p for p in queue if dues[p][0] < fewest + MOST_AHEAD or dues[p][0] <= last]
    # Where the seats cannot be filled without those furthest ahead, those furthest behind must play too.
    behind = sum(dues[p][0] + MOST_AHEAD <= last for p in players)
    return Pool(players, seats, max(1, behind), {p: _price(*dues[p], now) for p in players})


def _price(turns: int, since: float, now: float) -> float:
    # Capped at two hours, so that a night left running cannot outweigh a redraw or a wish.
    minutes = min(max(now - since, 0) / 60, 120)
    return TURN * turns - TEN_MINUTES * (minutes / 10) ** 2
