"""Several methods brought to one scale and combined.

Weights are learned from the gap that each method saw between the sides before each game. Fitted to the final
ratings instead, they would reward whichever method overfits most.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from bot.ratings import classic, colley, elo, pagerank, regression, scaling
from bot.ratings.log import Floats
from bot.ratings.replay import Replay, gaps

MEMBERS = (classic.history, elo.history, colley.history, pagerank.history)
_LEVEL = 1e-4  # a smaller difference is rounding, and must not cast a vote


def by_correlation(seen: Floats, leads: Floats) -> Floats:
    """The share of the variation in margins that each method's gaps explain, if they point the right way."""
    sizes = (seen**2).sum(axis=0) * (leads @ leads)
    return np.asarray(np.maximum(leads @ seen, 0) ** 2 / np.maximum(sizes, _LEVEL))


def vote(scores: Floats) -> Floats:
    """By each method, everyone votes for each player above them, in proportion to the difference."""
    votes = np.zeros((len(scores), len(scores)))
    for column in scores.T:
        differences = column - column[:, None]
        votes += differences * (differences > _LEVEL)
    # Votes pile up at the top; their logarithm is nearer to a scale on which ratings add up.
    return np.log(pagerank.stationary(votes))


SCALINGS: dict[str, Callable[[Floats], Floats]] = {
    "z-score": scaling.z_score,
    "box-cox": scaling.box_cox,
    "yeo-johnson": scaling.yeo_johnson,
}
WEIGHTINGS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "weighted": by_correlation,
    "logistic": regression.on_wins,
    "margins": regression.on_leads,
}
COMBININGS = ("mean", *WEIGHTINGS, "pagerank")


@dataclass(frozen=True)
class Blend:
    """A history whose ratings are in standard deviations. The defaults measure best on real clubs' games."""

    scaling: str = "z-score"
    combining: str = "margins"

    @property
    def learns(self) -> bool:
        return self.combining in WEIGHTINGS

    def __call__(self, replay: Replay) -> Iterator[Floats]:
        scale = SCALINGS[self.scaling]
        members = zip(*map(replay.follow, MEMBERS), strict=True)
        scaled = (np.column_stack([scale(ratings) for ratings in each]) for each in members)
        if self.learns:
            combined = _weighted(replay, scaled, WEIGHTINGS[self.combining])
        else:
            combined = (vote(each) if self.combining == "pagerank" else each.mean(axis=1) for each in scaled)
        return map(scaling.z_score, combined)


def _weighted(
    replay: Replay, scaled: Iterator[Floats], weigh: Callable[[Floats, Floats], Floats]
) -> Iterator[Floats]:
    leads = replay.log.margins / replay.log.length
    seen = np.zeros((len(leads), len(MEMBERS)))
    earlier = np.zeros((0, len(MEMBERS)))
    done = due = 0
    for stretch, scores in zip(replay.stretches, scaled, strict=True):
        seen[done : done + len(stretch)] = gaps(stretch, earlier)
        done, earlier = done + len(stretch), scores
        if done >= due:
            weights, due = weigh(seen[:done], leads[:done]), regression.next_refit(done)
        # While no method has predicted anything, they count equally.
        yield scores @ weights / weights.sum() if weights.sum() > _LEVEL else scores.mean(axis=1)
