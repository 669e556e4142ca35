"""From an expected margin to a score, a head start and a minus start."""

from functools import lru_cache
from math import comb, floor

from bot import limits
from bot.games.score import Format


def head_start(margin: float, format: Format) -> int:
    """What the weaker side starts on: the rounded margin, short of a whole game."""
    return min(_rounded(margin), format.target - 1)


def expected_score(margin: float, format: Format) -> tuple[int, int] | None:
    """A legal score for sides A and B, or None when it is too close to call."""
    lead = _rounded(margin)
    if not lead:
        return None
    loser = max(format.target - max(lead, 2 if format.setting else 1), 0)
    return (format.target, loser) if margin > 0 else (loser, format.target)


@lru_cache(maxsize=1024)
def minus_start(margin: float, format: Format) -> int:
    """How far below zero the stronger side starts for the most even game."""
    rally = format.target / (2 * format.target - min(abs(margin), format.target - 1))
    previous = 1.0
    for start in range(limits.POINTS + 1):
        chance = win_chance(rally, -start, format)
        if chance <= 0.5:
            return start - (previous - 0.5 < 0.5 - chance)
        previous = chance
    return limits.POINTS


def win_chance(rally: float, start: int, format: Format) -> float:
    """For a side that starts on `start` against nil and wins each rally with this chance.

    The cap is left out: it changes the chance by less than a thousandth.
    """
    ours, theirs = format.target - start - 1, format.target - 1
    outright = sum(
        comb(ours + lost, lost) * rally ** (ours + 1) * (1 - rally) ** lost for lost in range(theirs)
    )
    level = comb(ours + theirs, theirs) * rally**ours * (1 - rally) ** theirs
    from_level = rally**2 / (rally**2 + (1 - rally) ** 2) if format.setting else rally
    return outright + level * from_level


def _rounded(margin: float) -> int:
    # A half rounds up, whichever side it favours and whatever the solver's last digit.
    return floor(abs(margin) + 0.5 + 1e-9)
