"""Why a player's points moved: their own recent games, everybody else's, and reviews of the club's scale."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.ratings import adaptive
from bot.ratings.fit import Fit
from bot.ratings.log import NOBODY, Log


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
    reviewed: float = 0  # the part of that change which reviews made

    @property
    def own(self) -> float:
        return sum(step.change for step in self.steps)

    @property
    def others(self) -> float:
        """The change that came from games without this player, since the first step."""
        return self.after - self.before - self.own - self.reviewed


def on_scale_of(now: Fit, earlier: Fit, log: Log) -> Fit:
    """The `earlier` fit of that log, redone if a review has rescaled the table since.

    What then differs from `now` is the doing of games alone.
    """
    return adaptive.fit(log, now.model) if now.model and len(now.reviews) > len(earlier.reviews) else earlier


def explain(log: Log, player: int, fit: Callable[[Log], Fit], games: int = 5) -> Explanation:
    """The player's last `games` games, and what else has changed their points since."""
    now, own = fit(log), {int(game): int(seat) for game, seat in np.argwhere(log.sides == player)[-games:]}
    first = min(own, default=len(log))
    steps, before, reviewed = [], float(now.points[player]), 0.0
    for game in sorted({*own, *(review - 1 for review in now.reviews if review > first)}):
        table, after = fit(log[:game]), fit(log[: game + 1])
        seated = [each for each in log.sides[game].tolist() if each != NOBODY]
        # Before a debut, a player's points are guessed from the others in that game.
        start, rescaled = (
            float(each.points_in(seated)[seated.index(player)] if game in own else each.points[player])
            for each in (table, on_scale_of(after, table, log[:game]))
        )
        reviewed += rescaled - start
        if game == first:
            before = start
        if game in own:
            sign = 1 if own[game] < 2 else -1
            expected, actual = float(table.expected(log[game : game + 1])[0]), float(log.margins[game])
            steps.append(Step(game, sign * expected, sign * actual, float(after.points[player]) - rescaled))
    return Explanation(tuple(steps), before, float(now.points[player]), reviewed)
