"""The methods that can drive a club's table, predictions and pairings."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.ratings import adaptive, classic
from bot.ratings.fit import Fit, Forecasts
from bot.ratings.fit import Progress as Progress
from bot.ratings.log import Floats, Log


@dataclass(frozen=True)
class Rolling:
    """Side A's expected margin and win chance in every game, from the games before it."""

    forecasts: Callable[[Log, Progress | None], Forecasts]

    def __call__(self, log: Log, progress: Progress | None = None) -> tuple[Floats, Floats]:
        forecasts = self.forecasts(log, progress)
        return forecasts.margins, forecasts.chances()


FITS: dict[str, Callable[[Log], Fit]] = {"adaptive": adaptive.fit, "classic": classic.fit}
ROLLING = {"adaptive": Rolling(adaptive.rolling), "classic": Rolling(classic.rolling)}
