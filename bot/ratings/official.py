"""The methods that can drive a club's table, predictions and pairings."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import numpy as np

from bot.ratings import adaptive, classic
from bot.ratings.fit import Fit
from bot.ratings.log import NOBODY, Floats, Log

Progress = Callable[[int, int], None]


class Rolling(Protocol):
    """Side A's expected margin and win chance in every game, from the games before it."""

    def __call__(self, log: Log, progress: Progress | None = None) -> tuple[Floats, Floats]: ...


def _refitted(fit: Callable[[Log], Fit], log: Log, progress: Progress | None = None) -> tuple[Floats, Floats]:
    margins, chances = np.zeros((2, len(log)))
    for game, row in enumerate(log.sides):
        forecast = fit(log[:game]).forecast(
            *([p for p in side if p != NOBODY] for side in (row[:2], row[2:]))
        )
        margins[game], chances[game] = forecast.margin, forecast.chance
        if progress:
            progress(game + 1, len(log))
    return margins, chances


FITS: dict[str, Callable[[Log], Fit]] = {"adaptive": adaptive.fit, "classic": classic.fit}
ROLLING: dict[str, Rolling] = {name: partial(_refitted, fit) for name, fit in FITS.items()}
