"""The `adaptive` model: a linear Gaussian state-space model of margins. `beliefs` solves it.

Margins are shares of a game. Every variance is a multiple of one noise σ², which is estimated from the
forecast errors. Player i, after n_i games, has the strength

    θ_i = s_i + β log(1 + n_i / 15),     β ~ N(0.04, 0.002 σ²), the worth of experience

    game        y = f (Σ_A θ_i - Σ_B θ_i) + ε,    ε ~ N(0, σ² / (w T))
    founder     s_i ~ N(level, v σ²),             v = 0.011
    latecomer   s_i ~ N(0.3 × the mean θ of the known players in their first game, 4 v σ²)
      or        s_i ~ N(level + the club's mean θ, 4 v σ²), if they have a level
    drift       s_i ← s_i + N(0, 0.002 v σ² k_i) after each stretch of games, in which i played k_i

where f is 2 in singles and 1 in doubles, T is the game's length, and w is `Log.weights`.
"""

from dataclasses import dataclass

import numpy as np

from bot.ratings.log import NOBODY, SIGNS, Floats, Ints, Log

FOUNDING_GAMES = 10  # whoever plays in these is a founder
# These first games bring no experience or drift, so their order is immaterial and equal records tie.
TIMELESS_GAMES = 32
_EXPERIENCE_GAMES = 15
# A stretch gives a player about 32 games, where drift takes 46 to discount a result by a factor of e.
_STRETCH_A_PLAYER = 8
_SHORTEST_STRETCH = 64

# The columns of an equation: its observed value, β, then each player's s in order of debut.
OBSERVED, EXPERIENCE, PLAYERS = 0, 1, 2


@dataclass(frozen=True)
class Model:
    """The constants, which `benchmarks.constants` varies."""

    spread: float = 0.011  # a founder's variance
    latecomers: float = 4  # times that
    drift: float = 0.002  # the share of it that each of a player's games adds
    pull: float = 0.3  # of a latecomer towards the players in their first game
    experience: float = 0.04
    experience_variance: float = 0.002
    singles_factor: float = 2

    def newcomer_variance(self, games: int) -> float:
        return self.spread * (self.latecomers if games >= FOUNDING_GAMES else 1)

    def scale(self, log: Log) -> float:
        """From strength to the table's points, which add up to singles margins until there are doubles."""
        return self.singles_factor if log.singles.all() else 1


@dataclass(frozen=True, eq=False)
class Stretch:
    """Some games as equations. Each says that its row times (-1, β, s_0, s_1…) is zero but for noise."""

    games: Log
    columns: Ints  # a row a game: the only columns of its equation that are not zero
    values: Floats  # what is in those
    precisions: Floats
    debuts: Floats  # a whole row for each newcomer's prior, scaled to unit noise
    played: Ints  # each player's games by the end, without the timeless ones


def experience(games: Ints) -> Floats:
    return np.log1p(games / _EXPERIENCE_GAMES, dtype=np.float64)


def stretch_ends(log: Log) -> list[int]:
    """Where each whole stretch ends. A stretch is as long as the players of the one before call for.

    That keeps the cost of drift, which is cubic in those players, from growing with the games.
    """
    ends, start, end = [], 0, _SHORTEST_STRETCH
    while end <= len(log):
        ends.append(end)
        active = np.count_nonzero(np.bincount(log.sides[start:end].ravel() + 1)[1:])
        start, end = end, end + max(_SHORTEST_STRETCH, _STRETCH_A_PLAYER * int(active))
    return ends


def stretch(log: Log, start: int, played: Ints, model: Model) -> Stretch:
    """The games from `start` on, of a log that is numbered by debut. `played` is of the stretch before."""
    games, seen = log[start:], len(played)
    sides, timeless = games.sides, max(TIMELESS_GAMES - start, 0)
    played = np.append(played, np.zeros(max(int(sides.max(initial=NOBODY)) + 1 - seen, 0), np.int64))
    before = played[sides]
    before[timeless:] += _appearances(sides[timeless:])
    gained = experience(before)
    signs = SIGNS * (sides != NOBODY) * np.where(games.singles, model.singles_factor, 1)[:, None]

    debuts = np.zeros((len(played) - seen, PLAYERS + len(played)))
    firsts = np.searchsorted(np.maximum.accumulate(sides.ravel()), np.arange(seen, len(played))) // 4
    for player, (row, game) in enumerate(zip(debuts, firsts.tolist(), strict=True), seen):
        founder, level = start + game < FOUNDING_GAMES, log.levels[player] / log.length
        if level:
            row[OBSERVED] = level / model.scale(log[: max(start + game, FOUNDING_GAMES)])
        if not founder:
            veterans = seen + np.count_nonzero(firsts < game)
            if level:
                # The organiser read this level off a table that sums to zero, so it counts from the mean.
                counts = (played + games[timeless:game].played[: len(played)])[:veterans]
                _lean(row, np.arange(veterans), experience(counts), 1)
            elif (known := (sides[game] != NOBODY) & (sides[game] < veterans)).any():
                _lean(row, sides[game, known], gained[game, known], model.pull)
        row[PLAYERS + player] = 1
        row /= np.sqrt(model.newcomer_variance(start + game))

    return Stretch(
        games=games,
        columns=np.column_stack([np.full((len(games), 2), (OBSERVED, EXPERIENCE)), sides + PLAYERS]),
        values=np.column_stack([games.margins / log.length, np.einsum("gs,gs->g", signs, gained), signs]),
        precisions=games.targets * games.weights,
        debuts=debuts,
        played=played + games[timeless:].played[: len(played)],
    )


def _lean(row: Floats, players: Ints, gained: Floats, share: float) -> None:
    """Centres a newcomer's prior on a share of these players' mean strength."""
    row[EXPERIENCE] = -share * gained.mean()
    row[PLAYERS + players] = -share / len(players)


def _appearances(sides: Ints) -> Ints:
    """For each seat, how many of the games above it have that player."""
    # Small integers are sorted by radix, in linear time.
    seated = (sides.ravel() + 1).astype(np.min_scalar_type(sides.max(initial=0) + 1))
    totals = np.bincount(seated)
    counts = np.empty(len(seated), np.int64)
    counts[np.argsort(seated, kind="stable")] = np.arange(len(seated)) - np.repeat(
        totals.cumsum() - totals, totals
    )
    return counts.reshape(sides.shape)
