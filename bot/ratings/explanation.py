"""Why a player's points moved: their own recent games, and everybody else's."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.ratings.fit import Fit
from bot.ratings.log import Log


@dataclass(frozen=True)
class Step:
    """One game, with margins for the player's own side."""

    game: int  # index into the log
    expected: float
    actual: float
    change: float  # of the player's points


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]  # oldest first
    before: float  # the player's points before the first step
    after: float  # and now

    @property
    def own(self) -> float:
        return sum(step.change for step in self.steps)

    @property
    def others(self) -> float:
        """The change that came from games without this player, since the first step."""
        return self.after - self.before - self.own


def explain(log: Log, player: int, fit: Callable[[Log], Fit], games: int = 5) -> Explanation:
    """The player's last `games` games, and what else has changed their points since."""
    appearances = np.argwhere(log.sides == player).tolist()
    steps, starts = [], []
    for game, seat in appearances[-games:]:
        table, sign = fit(log[:game]), 1 if seat < 2 else -1
        starts.append(float(table.points[player]))
        expected = sign * float(table.expected(log[game : game + 1])[0])
        change = float(fit(log[: game + 1]).points[player]) - starts[-1]
        steps.append(Step(game, expected, sign * float(log.margins[game]), change))
    now = float(fit(log).points[player])
    return Explanation(tuple(steps), starts[0] if starts else now, now)
