"""From an expected margin to a score and a head start.

Every rally goes to a side with one fixed chance. As in clubs' handicap rules, a game with a start has no
setting, and neither side's start is beyond two thirds of the game.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import comb, floor

from bot.games.score import Format

NEAR = 0.1  # a chance this close to a half counts as an even game
# A score cannot be negative, so no start may leave the stronger side below zero more often than this.
BELOW_ZERO = 0.005


@dataclass(frozen=True)
class Start:
    weaker: int  # 0 or more
    stronger: int  # 0 or less
    chance: float  # the stronger side's, from this start
    even: bool  # false when nothing within the bounds comes near


def expected_score(margin: float, format: Format) -> tuple[int, int] | None:
    """A legal score for sides A and B, or None when it is too close to call."""
    lead = _rounded(margin)
    if not lead:
        return None
    loser = max(format.target - max(lead, 2 if format.setting else 1), 0)
    return (format.target, loser) if margin > 0 else (loser, format.target)


@lru_cache(maxsize=1024)
def head_start(margin: float, format: Format) -> Start:
    """The start for the most even game, whichever side the margin favours.

    Up to 6 in a game to 21 it is a plus start alone. The weaker side gets half of any further gap, and a
    minus start evens the rest. Where that minus would be too deep, the plus grows instead.
    """
    target, rally, lead = format.target, rally_chance(abs(margin), format), _rounded(margin)
    most, plain = _bound(target), round(2 * target / 7)
    if lead <= plain:
        return _nearest(rally, target, ((plus, 0) for plus in range(most + 1 if lead else 1)))
    for plus in range((plain + lead) // 2, most + 1):
        start = _evened(rally, target, plus)
        if start.stronger and _playable(rally, target, plus, start.stronger):
            return start
    starts = ((plus, -minus) for plus in range(plain, most + 1) for minus in range(most + 1))
    return _nearest(rally, target, (start for start in starts if _playable(rally, target, *start)))


def minus_start(margin: float, format: Format) -> int | None:
    """How far below zero the stronger side starts against nil instead. None if that is too deep."""
    if not _rounded(margin):
        return 0
    rally = rally_chance(abs(margin), format)
    minus = _evened(rally, format.target, 0).stronger
    return -minus if _playable(rally, format.target, 0, minus) else None


def rally_chance(margin: float, format: Format) -> float:
    """Side A's chance of a rally, at which the weaker side wins `target - margin` to the other's `target`."""
    # Even a forecast whitewash leaves the weaker side some rallies.
    stronger = format.target / (2 * format.target - min(abs(margin), format.target - 0.5))
    return stronger if margin >= 0 else 1 - stronger


def _race(rally: float, ours: int, theirs: int) -> float:
    """The chance of winning `ours` rallies before losing `theirs`."""
    return sum(comb(ours - 1 + lost, lost) * rally**ours * (1 - rally) ** lost for lost in range(theirs))


def _nearest(rally: float, target: int, starts: Iterable[tuple[int, int]]) -> Start:
    chances = {(plus, minus): _race(rally, target - minus, target - plus) for plus, minus in starts}
    # Where every chance rounds to 1, the largest start is the nearest.
    best = min(chances, key=lambda each: (round(abs(chances[each] - 0.5), 12), -each[0], each[1]))
    return Start(*best, chances[best], abs(chances[best] - 0.5) <= NEAR)


def _evened(rally: float, target: int, plus: int) -> Start:
    """Finds the best minus start for this plus. One past the bound stands for all that are deeper."""
    return _nearest(rally, target, ((plus, -minus) for minus in range(_bound(target) + 2)))


def _playable(rally: float, target: int, plus: int, minus: int) -> bool:
    # A huge margin is often an overestimate, so the risk is never taken as less than in an even game.
    rally = min(rally, (target - minus) / (2 * target - plus - minus))
    return not minus or (-minus <= _bound(target) and _race(1 - rally, target - plus, -minus) < BELOW_ZERO)


def _bound(target: int) -> int:
    return 2 * target // 3


def _rounded(margin: float) -> int:
    # A half rounds up, whichever side it favours and whatever the solver's last digit.
    return floor(abs(margin) + 0.5 + 1e-9)
