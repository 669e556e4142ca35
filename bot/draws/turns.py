"""Whose turn it is: those who have sat out, by fewest turns and then longest wait, either strictly or at a price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.draws.costs import OUT_OF_TURN

MOST_AHEAD = 2  # games
MOST_IN_A_ROW = 2
JUST_OFF = 60  # seconds

# In the squared points of margin that `costs` counts in.
TURN = 5.0
TEN_MINUTES = 3.0  # grows with the square of the wait, so that nobody is passed over for long
STRAIGHT_BACK = 2.0


@dataclass(frozen=True)
class Peg:
    turns: int  # games begun, plus a latecomer's credit
    since: float  # when the wait began, in seconds. Equal for those who came in, or came off, together
    run: int = 0  # games in a row, until they have sat through the start or the end of another

    @property
    def due(self) -> tuple[int, int, float]:
        """Sorts the queue."""
        return min(self.run, MOST_IN_A_ROW), self.turns, self.since


@dataclass(frozen=True)
class Pool:
    """Those whom a draw may choose from."""

    players: Sequence[int]
    seats: int
    sure: int  # so many of the first must play
    prices: Mapping[int, float] = field(default_factory=dict)  # what choosing each adds to the cost


def seats(waiting: int, courts: int, singles: bool) -> int:
    """How many of those waiting can play."""
    doubles = max(min(courts, waiting // 4), 0)
    spare = singles and doubles < courts and waiting % 4 >= 2
    return 4 * doubles + 2 * spare


def in_order(pegs: Mapping[int, Peg]) -> list[int]:
    """The queue. The equally due keep the order that they are given in."""
    return sorted(pegs, key=lambda player: pegs[player].due)


def strict(pegs: Mapping[int, Peg], seats: int) -> Pool:
    """The most due play. The only choice is among those who tie for the last seats."""
    queue = in_order(pegs)
    last = pegs[queue[seats - 1]].due
    players = [p for p in queue if pegs[p].due <= last]
    return Pool(players, seats, max(1, sum(pegs[p].due < last for p in players)))


def priced(pegs: Mapping[int, Peg], seats: int, fewest: int, now: float) -> Pool:
    """The first plays, with anyone who would get neither a third game in a row nor too far ahead of the `fewest` turns."""
    queue = in_order(pegs)
    sure = queue[:1]
    fresh = [p for p in queue if pegs[p].run < MOST_IN_A_ROW]
    if len(fresh) < seats:
        sure = fresh or sure
    else:
        queue = fresh
    # If only one of two went on, three would go straight back on, and one of those a third time.
    if sum(not pegs[p].run for p in queue) == 2:
        sure = [*dict.fromkeys([*sure, *queue[:2]])]
    last = sorted(pegs[p].turns for p in queue)[seats - 1]
    # Where the seats cannot be filled without those furthest ahead, those furthest behind must play too.
    most = max(last, *(pegs[p].turns for p in sure))
    sure = [*dict.fromkeys([*sure, *(p for p in queue if pegs[p].turns + MOST_AHEAD <= most)])][: seats - 1]
    others = [p for p in queue if p not in sure and pegs[p].turns <= max(last, fewest + MOST_AHEAD - 1)]
    return Pool([*sure, *others], seats, len(sure), {p: _price(pegs[p], now) for p in queue})


def waiters_first(pool: Pool, pegs: Mapping[int, Peg], now: float) -> Pool:
    """The pool, priced so that those who have sat out play first, by fewest turns, however uneven the game."""
    rank = {p: (2, 0) if peg.run else (now - peg.since < JUST_OFF, peg.turns) for p, peg in pegs.items()}
    last = sorted(rank[p] for p in pool.players)[pool.seats - 1]
    behind = {p: (rank[p] > last) - (rank[p] < last) for p in pool.players}
    return replace(pool, prices={p: pool.prices[p] + OUT_OF_TURN * behind[p] for p in pool.players})


def _price(peg: Peg, now: float) -> float:
    # Capped at two hours, so that a night left running cannot outweigh a redraw or a wish.
    minutes = min(max(now - peg.since, 0) / 60, 120)
    return TURN * peg.turns + STRAIGHT_BACK * peg.run - TEN_MINUTES * (minutes / 10) ** 2
