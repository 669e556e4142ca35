"""The methods that can drive a club's table, predictions and pairings."""

from collections.abc import Callable

from bot.ratings import classic
from bot.ratings.fit import Fit
from bot.ratings.log import Log

FITS: dict[str, Callable[[Log], Fit]] = {"classic": classic.fit}
