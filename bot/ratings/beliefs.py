"""The Kalman filter of `model` in information form, where taking in games is summing normal equations.

Only drift needs a factorisation, so a log costs games + stretches × players³.
"""

from dataclasses import dataclass, replace

import numpy as np

from bot.ratings.log import Floats, Ints, Log
from bot.ratings.model import EXPERIENCE, OBSERVED, PLAYERS, Equations, Model, equations_from
from bot.ratings.normal import gram, whitener
from bot.ratings.null_space import narrowed, with_strangers


@dataclass(frozen=True, eq=False)
class Beliefs:
    model: Model
    games: int
    played: Ints
    information: Floats  # the sum of the equations' outer products, with the columns of `model`
    null_space: Floats

    @property
    def nbytes(self) -> int:
        return self.information.nbytes + self.null_space.nbytes


@dataclass(frozen=True, eq=False)
class Posterior:
    """What is known of β and of each player's s."""

    mean: Floats
    root: Floats  # the covariance is root @ root.T, in units of the noise
    squares: float  # the sum of the squared, standardised errors of all the forecasts so far


def blank(model: Model) -> Beliefs:
    row = np.array([model.experience, 1])
    information = np.outer(row, row) / model.experience_variance
    return Beliefs(model, 0, np.zeros(0, np.int64), information, np.zeros((0, 0)))


def advance(old: Beliefs, log: Log) -> Beliefs:
    """The beliefs after the rest of a log that ends with the next stretch, and the drift that follows it."""
    new = observe(old, equations_from(log, old.games, old.played, old.model))
    lately = new.played.astype(np.float64)
    lately[: len(old.played)] -= old.played
    growth = np.exp(np.append(np.zeros(PLAYERS), old.model.reversion * lately))
    np.multiply(new.information, growth, out=new.information)
    np.multiply(new.information, growth[:, None], out=new.information)
    return replace(new, information=_drifted(new.information, old.model.drift * lately))


def observe(old: Beliefs, part: Equations) -> Beliefs:
    players = len(part.played)
    information = gram(part.columns, part.values, part.precisions, PLAYERS + players)
    information += admitted(old, part)
    null_space = narrowed(with_strangers(old.null_space, players), part.games.sides)
    return Beliefs(old.model, old.games + len(part.games), part.played, information, null_space)


def admitted(old: Beliefs, part: Equations) -> Floats:
    """The information with the stretch's newcomers in it. Until they play, they tell nothing of the others."""
    if not len(part.debuts):
        return old.information
    rows = part.debuts / np.sqrt(old.model.variances(part.late, part.levelled))[:, None]
    information: Floats = rows.T @ rows
    size = len(old.information)
    information[:size, :size] += old.information
    return information


def solve(information: Floats) -> Posterior:
    root = whitener(information[EXPERIENCE:, EXPERIENCE:]).T
    explained = information[OBSERVED, EXPERIENCE:] @ root
    return Posterior(root @ explained, root, float(information[OBSERVED, OBSERVED] - explained @ explained))


def _drifted(information: Floats, variances: Floats) -> Floats:
    """Adds these to the players' variances, by marginalising out the old strengths of those who move."""
    moving = np.flatnonzero(variances)
    ties, moving = 1 / variances[moving], moving + PLAYERS
    still = np.delete(np.arange(len(information)), moving)
    rows = information[moving]
    old = rows.take(moving, axis=1)
    old[np.diag_indices_from(old)] += ties
    whiten = whitener(old)
    links = np.empty(rows.shape[::-1])
    links[moving], links[still] = whiten.T * -ties[:, None], rows[:, still].T @ whiten.T
    drifted: Floats = links @ links.T
    np.negative(drifted, out=drifted)
    drifted[moving, moving] += ties
    drifted[np.ix_(still, still)] += information[np.ix_(still, still)]
    return drifted
