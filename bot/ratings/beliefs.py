"""What `adaptive` believes after some games: one Kalman filter for each damping and drift it considers.

A filter's state is the worth of experience, then each player's own strength in order of debut. Points are
shares of a game here, and variances are multiples of the noise, which each filter learns from its errors.
"""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from bot.ratings import kalman
from bot.ratings.fit import NOISE, NOISE_GAMES
from bot.ratings.log import NOBODY, SIGNS, Floats, Ints, Log
from bot.ratings.null_space import narrowed, with_strangers
from bot.ratings.singles import Singles

FOUNDING_GAMES = 10
# These first games bring no experience or drift, so their order is immaterial and equal records tie.
_TIMELESS_GAMES = kalman.block_size(0)
# Past this many games × players², only one filter goes on. That bounds the cost of the rest.
_LEARNING_WORK = 5e7
_STRONG_EVIDENCE = 100  # a ratio of likelihoods


@dataclass(frozen=True)
class Model:
    """The constants. Each club chooses among the first two; `benchmarks.constants` checks the rest."""

    spreads: tuple[float, ...] = (0.0002, 0.002, 0.008, 0.032)  # a founder's variance: 1 / damping
    drifts: tuple[float, ...] = (1e-4, 2e-3, 2e-2)  # the share of that which each of a player's games adds
    latecomers: float = 8  # times a founder's variance, for those who join after the founding games
    experience: float = 0.004  # variance of the worth of experience
    singles_factor: float = 2  # until the club's games say otherwise


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Arrays of floats have a row a filter, except the null space."""

    model: Model
    games: int
    played: Ints  # each player's games after the timeless ones
    drifted: Ints  # how many of those have added their drift, as they do when a block ends
    null_space: Floats
    singles: Singles
    spreads: Floats
    drifts: Floats
    means: Floats
    covariances: Floats
    squares: Floats  # sum of the squared surprises
    vagueness: Floats  # sum of the logarithms of the forecasts' deviations

    @property
    def block(self) -> int:
        return kalman.block_size(len(self.played))

    @property
    def scale(self) -> float:
        """From strength to the table's points, which add up to singles margins until there are doubles."""
        return self.singles.factor if self.singles.games == self.games else 1

    @property
    def newcomer_spreads(self) -> Floats:
        return self.spreads * (self.model.latecomers if self.games >= FOUNDING_GAMES else 1)

    @property
    def nbytes(self) -> int:
        return self.covariances.nbytes + self.null_space.nbytes


def blank(model: Model) -> Beliefs:
    spreads, drifts = np.array(list(product(model.spreads, model.drifts))).T
    count = len(spreads)
    return Beliefs(
        model=model,
        games=0,
        played=np.zeros(0, np.int64),
        drifted=np.zeros(0, np.int64),
        null_space=np.zeros((0, 0)),
        singles=Singles(model.singles_factor),
        spreads=spreads,
        drifts=drifts * spreads,
        means=np.zeros((count, 1)),
        covariances=np.full((count, 1, 1), model.experience),
        squares=np.zeros(count),
        # Where the games cannot tell, a middling drift is the safest.
        vagueness=np.where(drifts == np.median(drifts), -np.log(2), 0),
    )


def experience(games: Floats | Ints) -> Floats:
    return np.log1p(games / 15, dtype=np.float64)


def judged(squares: Floats, vagueness: Floats, games: Ints | int) -> tuple[Floats, Floats]:
    """Each filter's weight, by the likelihood that it gave the margins so far, and its noise."""
    noises = (NOISE_GAMES * NOISE + squares) / (NOISE_GAMES + games)
    evidence = -vagueness - (NOISE_GAMES + games) / 2 * np.log(noises)
    weights = np.exp(evidence - evidence.max(axis=0))
    return weights / weights.sum(axis=0), noises


def advance(old: Beliefs, log: Log) -> tuple[Beliefs, kalman.Update]:
    """Takes in the next block of a log that is numbered by debut, or what there is of that block."""
    games, block = log[old.games : _block_end(old, log)], old.block
    old = _admit(old, games, max(len(old.played), int(games.sides.max()) + 1))
    played, before = old.played, np.zeros_like(games.sides)
    if old.games >= _TIMELESS_GAMES:
        before = played[games.sides] + _appearances(games.sides)
        played = played + games.played[: len(played)]

    # A game involves five states: the worth of experience, and the four seats. An empty seat weighs nothing.
    signs = SIGNS * (games.sides != NOBODY) * np.where(games.singles, old.singles.factor, 1)[:, None]
    states = np.column_stack([np.zeros(len(games), np.int64), games.sides + 1])
    weights = np.column_stack([(signs * experience(before)).sum(axis=1), signs])
    rows = np.zeros((len(games), len(played) + 1))
    np.add.at(rows, (np.arange(len(games))[:, None], states), weights)
    cross = (weights[:, None] @ old.covariances.take(states, axis=1))[:, :, 0]
    joint = cross @ rows.T + np.diag(1 / games.targets)
    errors = games.margins / games.length - old.means @ rows.T
    step = kalman.update(old.means, old.covariances, cross, joint, errors)

    new = replace(
        old,
        games=old.games + len(games),
        played=played,
        null_space=narrowed(old.null_space, rows[:, 1:]),
        singles=_singles(old, games, step),
        means=step.mean,
        covariances=step.covariance,
        squares=old.squares + (step.surprises**2).sum(axis=1),
        vagueness=old.vagueness + np.log(step.deviations).sum(axis=1),
    )
    if new.games % block == 0:
        own = np.arange(len(played)) + 1
        new.covariances[:, own, own] += np.outer(new.drifts, played - new.drifted)
        new = _settled(replace(new, drifted=played, singles=new.singles.revised()))
    return new, step


def _singles(old: Beliefs, games: Log, step: kalman.Update) -> Singles:
    weights, noises = judged(old.squares, old.vagueness, old.games)
    errors, variances = weights @ (step.surprises * step.deviations), (weights * noises) @ step.deviations**2
    expected = games.margins / games.length - errors
    return old.singles.seen(games.singles, old.games + len(games), expected, errors, variances)


def _appearances(sides: Ints) -> Ints:
    """For each seat, how many of the games above it have that player."""
    seated = sides.ravel()
    order = np.argsort(seated, kind="stable")
    counts = np.empty_like(seated)
    counts[order] = np.arange(len(seated)) - np.searchsorted(seated[order], seated[order])
    return counts.reshape(sides.shape)


def _block_end(beliefs: Beliefs, log: Log) -> int:
    """Blocks end at fixed game counts, and before a latecomer whose level refers to the table of the day."""
    start = beliefs.games
    if start < FOUNDING_GAMES:
        return FOUNDING_GAMES
    end = (start // beliefs.block + 1) * beliefs.block
    coming = np.maximum(len(beliefs.played), log.sides[start].max() + 1)
    levelled = np.flatnonzero(log.levels[coming : log.sides[start:end].max() + 1])
    if len(levelled):
        return start + int((log.sides[start:end] == coming + levelled[0]).any(axis=1).argmax())
    return end


def _admit(old: Beliefs, games: Log, players: int) -> Beliefs:
    """Makes room for those who make their debut in these games."""
    seen = len(old.played)
    if players == seen:
        return old
    added, new = players - seen, np.arange(seen, players) + 1
    founding = old.games < FOUNDING_GAMES
    levels = games.levels[seen:players] / games.length
    shape = len(old.spreads), players + 1
    means, covariances = np.zeros(shape), np.zeros((*shape, players + 1))
    means[:, : seen + 1], covariances[:, : seen + 1, : seen + 1] = old.means, old.covariances
    means[:, new] = levels / (old.scale if not founding or games.singles.all() else 1)
    if not founding and levels.any():
        # The organiser read this level off a table that sums to zero, so it counts from the club's mean.
        club = np.concatenate([[experience(old.played).mean()], np.full(seen, 1 / seen), np.zeros(added)])
        levelled = new[levels != 0]
        means[:, levelled] += (means @ club)[:, None]
        covariances[:, levelled] = (club @ covariances)[:, None]
        covariances[:, :, levelled] = (covariances @ club)[:, :, None]
    covariances[:, new, new] += old.newcomer_spreads[:, None]
    return replace(
        old,
        played=np.append(old.played, np.zeros(added, np.int64)),
        drifted=np.append(old.drifted, np.zeros(added, np.int64)),
        null_space=with_strangers(old.null_space, players),
        means=means,
        covariances=covariances,
    )


def _settled(beliefs: Beliefs) -> Beliefs:
    if len(beliefs.spreads) == 1 or beliefs.games * len(beliefs.played) ** 2 < _LEARNING_WORK:
        return beliefs
    # This choice is for good and may rest on few games a player, so only strong evidence overrules the safest
    # filters: those with middling drift, and those that do not take the players to be all alike.
    weights, shares = (
        judged(beliefs.squares, beliefs.vagueness, beliefs.games)[0],
        beliefs.drifts / beliefs.spreads,
    )
    safety = np.where(np.isclose(shares, np.median(shares)), _STRONG_EVIDENCE, 1)
    best = [
        (weights * safety * np.where(beliefs.spreads > beliefs.spreads.min(), _STRONG_EVIDENCE, 1)).argmax()
    ]
    rows = "spreads", "drifts", "means", "covariances", "squares", "vagueness"
    return replace(beliefs, **{name: getattr(beliefs, name)[best] for name in rows})
