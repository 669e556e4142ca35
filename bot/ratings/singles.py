"""How much more a player's points count in singles than in doubles, learned along with the points."""

from dataclasses import dataclass, replace

import numpy as np

from bot.ratings.log import Bools, Floats

_PRIOR_PRECISION = 10.0  # of the factor's logarithm
_BOUNDS = 0.5, 3.0


@dataclass(frozen=True)
class Singles:
    """A recursive Gauss-Newton estimate. It rises when singles are more one-sided than forecast."""

    factor: float
    games: int = 0
    pull: float = 0.0  # the likelihood's slope, over the games not yet in the factor
    precision: float = _PRIOR_PRECISION

    def seen(
        self, singles: Bools, total: int, expected: Floats, errors: Floats, variances: Floats
    ) -> "Singles":
        """After some more games, which bring the log to `total`."""
        games = self.games + int(singles.sum())
        # A larger factor also shrinks the points, and so the doubles margins, by the share of singles.
        slopes = expected * (singles - games / total)
        pull, precision = np.array([errors, slopes]) @ (slopes / variances)
        return Singles(self.factor, games, self.pull + float(pull), self.precision + float(precision))

    def revised(self) -> "Singles":
        factor = np.clip(self.factor * np.exp(self.pull / self.precision), *_BOUNDS)
        return replace(self, factor=float(factor), pull=0.0)
