"""The `adaptive` model: a linear Gaussian state-space model of margins. `beliefs` solves it.

Margins are shares of a game. Every variance is a multiple of one noise σ², which is estimated from the
forecast errors. Player i, after n_i games, has the strength

    θ_i = s_i + β log(1 + n_i / 15),     β ~ N(0.05, 0.002 σ²), the worth of experience

    game        y = f (Σ_A θ_i - Σ_B θ_i) + ε,    ε ~ N(0, σ² / (w T))
    founder     s_i ~ N(g level, v_i σ²)
    latecomer   s_i ~ N(0.35 × the mean θ of the known players in their first game, v_i σ²)
      or        s_i ~ N(g level + the club's mean θ, v_i σ²), if they have a level
    drift       s_i ← exp(-r k_i) s_i + N(0, q σ² k_i) after each stretch of games, in which i played k_i

where f is 2 in singles and 1 in doubles, T is the game's length, and w is `Log.weights`. Each club has its
own g, v_i, q and r, which `evidence` learns.
"""

from dataclasses import dataclass

import numpy as np

from bot.ratings.log import NOBODY, SIGNS, Bools, Floats, Ints, Log

FOUNDING_GAMES = 10  # whoever plays in these is a founder
# These first games bring no experience or drift, so their order is immaterial and equal records tie.
TIMELESS_GAMES = 32
ESTABLISHED_GAMES = 20  # from here on, a member counts in full towards the zero of the table
_GUEST = 1e-9  # of a member's weight in the zero: nothing, unless only guests have played
_EXPERIENCE_GAMES = 15
# A stretch gives a player about 32 games, where drift usually takes 55 or more to discount a result by a factor of e.
_STRETCH_A_PLAYER = 8
_CROWD, _STRETCH_IN_A_CROWD = 128, 10
_SHORTEST_STRETCH = 64

# The columns of an equation: its observed value, β, then each player's s in order of debut.
OBSERVED, EXPERIENCE, PLAYERS = 0, 1, 2


@dataclass(frozen=True)
class Model:
    """The defaults are what is believed of a club before its games say otherwise."""

    spread: float = 0.014  # the variance of a founder with no level
    latecomers: float = 3.5  # times that
    levelled: float = 0.3  # times either, for anyone with a level
    worth: float = 1  # the points that one point of level is worth
    drift: float = 8e-6  # the variance that each of a player's games adds
    reversion: float = 0  # the share of their strength that each takes back
    pull: float = 0.35  # of a latecomer towards the players in their first game
    experience: float = 0.05
    experience_variance: float = 0.002
    singles_factor: float = 2
    learned: bool = False  # from a club's games, and so not to be reviewed

    def variances(self, late: Bools | bool, levelled: Bools) -> Floats:
        """How far from their first guess players of these kinds may be."""
        return np.asarray(self.spread * self.latecomers ** lateness(late, levelled) * self.levelled**levelled)

    def scale(self, log: Log) -> float:
        """The factor from strength to points, which add up to singles margins until there are doubles."""
        return self.singles_factor if log.singles.all() else 1


@dataclass(frozen=True, eq=False)
class Equations:
    """Some games as equations, each saying that its row times (-1, β, s_0, s_1…) is zero but for noise."""

    games: Log
    columns: Ints  # a row a game: the only columns of its equation that are not zero
    values: Floats  # what is in those
    precisions: Floats
    before: Ints  # for each seat, its player's earlier games, without the timeless ones
    played: Ints  # each player's games by the end, likewise
    debuts: Floats  # a whole row for each newcomer's prior
    late: Bools  # of each newcomer
    levelled: Bools


def lateness(late: Bools | bool, levelled: Bools) -> Floats:
    """The power of `Model.latecomers` in a player's variance. A level takes away half of it."""
    return np.asarray(late * (1 - levelled / 2))


def experience(games: Ints) -> Floats:
    return np.log1p(games / _EXPERIENCE_GAMES, dtype=np.float64)


def shares_of_zero(log: Log, played: Ints) -> Floats:
    """Each player's weight in the club's mean, given their games after the timeless ones.

    It grows game by game, so that nobody's arrival or promotion jolts the table.
    """
    games = np.minimum(played + log[:TIMELESS_GAMES].played[: len(played)], ESTABLISHED_GAMES)
    weights = games * np.where(log.are_guests[: len(played)], _GUEST, 1)
    return np.asarray(weights / (weights.sum() or 1))


def stretch_ends(log: Log) -> list[int]:
    """Where each whole stretch ends. A stretch is as long as the players of the one before call for.

    That keeps the cost of drift, which is cubic in those players, from growing with the games.
    """
    ends, start, end, seats = [], 0, _SHORTEST_STRETCH, log.sides.ravel() + 1
    while 4 * end <= len(seats):
        ends.append(end)
        active = np.count_nonzero(np.bincount(seats[4 * start : 4 * end])[1:])
        each = _STRETCH_IN_A_CROWD if active > _CROWD else _STRETCH_A_PLAYER
        start, end = end, end + max(_SHORTEST_STRETCH, each * int(active))
    return ends


def equations_from(log: Log, start: int, played: Ints, model: Model) -> Equations:
    """Writes out the games from `start` on, of a log numbered by debut. `played` counts the games before."""
    games, seen = log[start:], len(played)
    sides, timeless = games.sides, max(TIMELESS_GAMES - start, 0)
    played = np.append(played, np.zeros(max(int(sides.max(initial=NOBODY)) + 1 - seen, 0), np.int64))
    before = played[sides]
    earlier, totals = _appearances(sides[timeless:], len(played))
    before[timeless:] += earlier
    gained = experience(before)

    columns, values = np.empty((len(games), PLAYERS + 4), np.int64), np.empty((len(games), PLAYERS + 4))
    columns[:, :PLAYERS], columns[:, PLAYERS:] = (OBSERVED, EXPERIENCE), sides + PLAYERS
    signs = np.where(
        games.singles[:, None], SIGNS * (model.singles_factor, 0, model.singles_factor, 0), SIGNS
    )
    values[:, OBSERVED], values[:, PLAYERS:] = games.margins / log.length, signs
    values[:, EXPERIENCE] = np.einsum("gs,gs->g", signs, gained)

    debuts = np.eye(len(played) - seen, PLAYERS + len(played), PLAYERS + seen)
    firsts = np.searchsorted(np.maximum.accumulate(sides.ravel()), np.arange(seen, len(played))) // 4
    levels, late = log.levels[seen : len(played)] / log.length, start + firsts >= FOUNDING_GAMES
    for new in np.flatnonzero(late | (levels != 0)).tolist():
        row, game = debuts[new], int(firsts[new])
        veterans = seen + int(firsts.searchsorted(game))
        if levels[new]:
            row[OBSERVED] = model.worth * levels[new] / model.scale(log[: max(start + game, FOUNDING_GAMES)])
        if levels[new] and late[new]:
            # The organiser read this level off the table, so it counts from the table's zero.
            counts = (played + games[timeless:game].played[: len(played)])[:veterans]
            shares = shares_of_zero(log[: start + game], counts)
            row[EXPERIENCE], row[PLAYERS : PLAYERS + veterans] = -shares @ experience(counts), -shares
        elif late[new]:
            known = [seat for seat, player in enumerate(sides[game].tolist()) if NOBODY < player < veterans]
            for seat in known:
                row[EXPERIENCE] -= model.pull / len(known) * gained[game, seat]
                row[PLAYERS + sides[game, seat]] = -model.pull / len(known)

    precisions = games.targets * games.weights
    return Equations(games, columns, values, precisions, before, played + totals, debuts, late, levels != 0)


def _appearances(sides: Ints, players: int) -> tuple[Ints, Ints]:
    """For each seat, how many of the games above it have that player. Then each player's games in all."""
    # Small integers are sorted by radix, in linear time.
    seated = (sides.ravel() + 1).astype(np.min_scalar_type(players))
    totals = np.bincount(seated, minlength=players + 1)
    counts = np.empty(len(seated), np.int64)
    counts[seated.argsort(kind="stable")] = np.arange(len(seated)) - (totals.cumsum() - totals).repeat(totals)
    return counts.reshape(sides.shape), totals[1:]
