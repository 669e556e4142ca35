"""How good forecasts were, given what happened. A tie has no winner, so it counts only in margin errors.

A forecast is of a level game. A fair head start makes the scoreboard's winner a coin flip whatever the
forecast, so such a game is judged by its margin: it goes to the side that won more rallies.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bot.ratings.log import Bools, Floats, Ints

FEWEST_GAMES = 30
# Forecasts that know nothing ever collect this many bits in at most one club in twenty (Ville's inequality).
PROOF = math.log2(20)
_FALSE_CLAIMS = 0.05  # the share of clubs where one of several equal methods may be called better
_LEAST_LEAD = 0.02  # of the winners. A smaller one is of no use to anybody, however sure
_LEVEL = 1e-9  # a chance this near to a half names no favourite
_CHART_POINTS = 100


@dataclass(frozen=True)
class Fifth:
    """A fifth of the forecasts, by how sure they were."""

    games: int
    stated: float  # the mean chance given to the favourite
    won: float  # the share that the favourite won


@dataclass(frozen=True, eq=False)
class Trend:
    """Accuracy over time: after each of `games`, the share of the latest `window` winners that were called."""

    games: Ints
    winners_called: Floats
    window: int


@dataclass(frozen=True, eq=False)
class Accuracy:
    games: int
    decided: int  # games with a winner
    scored: int  # games with a score, which alone count in the margin errors
    information: float  # bits a game: 0 is a coin flip, 1 is certainty
    calls: Floats  # for each game with a winner: 1 if called, 0 if not, and a half for an even forecast
    margin_error: float  # mean absolute error in points
    level_error: float  # the same for always forecasting a level game
    calibration: tuple[Fifth, ...]  # least sure first
    reliable_after: int | None  # games until the total information passed PROOF for good
    trend: Trend

    @property
    def winners_called(self) -> float:
        return _mean(self.calls, empty=0.5)

    @property
    def too_few_games(self) -> bool:
        return self.decided < FEWEST_GAMES

    @property
    def too_little(self) -> bool:
        """Too few games, or nothing in them that these forecasts have told from luck."""
        return self.too_few_games or self.reliable_after is None

    def beats(self, other: Accuracy, rivals: int) -> bool:
        """Whether clearly more of the same games were called: McNemar's test, shared among so many rivals."""
        lead = self.calls - other.calls
        luck = NormalDist().inv_cdf(1 - _FALSE_CLAIMS / 2 / rivals) * math.sqrt(lead @ lead)
        return bool(lead.sum() > max(luck, _LEAST_LEAD * self.decided))


def judge(actual: Floats, margins: Floats, chances: Floats, scored: Bools | None = None) -> Accuracy:
    """Scores side A's forecast margins and chances against its actual margins. By default all have scores."""
    measured = np.ones(len(actual), np.bool_) if scored is None else scored
    decided = np.flatnonzero(actual)
    winners = np.where(actual > 0, chances, 1 - chances)[decided]
    bits = 1 + np.log2(np.maximum(winners, np.finfo(float).eps))
    called = np.where(np.abs(winners - 0.5) < _LEVEL, 0.5, winners > 0.5)
    return Accuracy(
        games=len(actual),
        decided=len(decided),
        scored=int(measured.sum()),
        information=_mean(bits),
        calls=called,
        margin_error=_mean(np.abs(actual - margins)[measured]),
        level_error=_mean(np.abs(actual)[measured]),
        calibration=_calibration(np.maximum(winners, 1 - winners), called),
        reliable_after=_reliable_after(bits, decided + 1),
        trend=_trend(called, decided + 1),
    )


def _mean(values: Floats, empty: float = 0.0) -> float:
    return float(values.mean()) if len(values) else empty


def _calibration(stated: Floats, won: Floats) -> tuple[Fifth, ...]:
    # Rounded, so that equal chances stay in playing order whichever side won.
    fifths = np.array_split(np.argsort(stated.round(9), kind="stable"), 5)
    return tuple(Fifth(len(part), _mean(stated[part]), _mean(won[part])) for part in fifths if len(part))


def _reliable_after(bits: Floats, numbers: Ints) -> int | None:
    lowest_to_come = np.minimum.accumulate(bits.cumsum()[::-1])[::-1]
    proven = numbers[lowest_to_come >= PROOF]
    return int(proven[0]) if len(proven) else None


def _trend(called: Floats, numbers: Ints) -> Trend:
    count = len(called)
    window = min(count, max(FEWEST_GAMES, count // 5))
    ends = np.linspace(count, window, min(_CHART_POINTS, count - window + 1, count)).astype(np.int64)[::-1]
    totals = np.append(0, called).cumsum()
    return Trend(numbers[ends - 1], (totals[ends] - totals[ends - window]) / max(window, 1), window)
