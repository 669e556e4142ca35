"""Random clubs of awkward shapes, and plain statements of what the solvers compute."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from bot.ratings.log import NOBODY, Log


def log_from(sides, margins, players=None, levels=None):
    sides = np.array(sides, np.int64).reshape(-1, 4)
    levels = np.zeros(players or sides.max() + 1) if levels is None else np.array(levels, float)
    count = len(sides)
    margins, days = np.array(margins, float), np.zeros(count, np.int64)
    return Log(sides, margins, np.full(count, 21), days, 21, levels, days == 0, np.sign(margins))


def line_up(shape, rng):
    """Among players 0 to 11."""
    if shape == "split":
        return rng.permutation(6)[:4] + 6 * rng.integers(2)
    if shape == "fixed pairs":
        return (2 * rng.permutation(6)[:2, None] + [0, 1]).ravel()
    if shape == "mixed":
        return np.column_stack([rng.permutation(6)[:2], 6 + rng.permutation(6)[:2]]).ravel()
    seats = rng.permutation(12)[:4]
    if shape == "singles" or (shape == "both" and rng.random() < 0.7):
        seats[[1, 3]] = NOBODY
    return seats


def winners_only(log, games):
    """With the scores of some games forgotten. A tie stays one."""
    games = games & (log.outcomes != 0)
    return replace(log, scored=~games, margins=np.where(games, 0.3 * log.length * log.outcomes, log.margins))


def club(shape, games, seed=0, levels=False, unscored=0):
    """Players 12 and 13 have no games, and 11 plays more as time goes on."""
    rng = np.random.default_rng(seed)
    sides = np.array([line_up(shape, rng) for _ in range(games)], np.int64).reshape(-1, 4)
    sides = sides[np.argsort((sides == 11).any(axis=1) & (np.arange(games) < 20), kind="stable")]
    margins = rows_of(log_from(sides, np.zeros(games), 14)) @ rng.normal(0, 3, 14) + rng.normal(0, 5, games)
    log = log_from(sides, margins.round(), 14, rng.integers(-3, 4, 14) if levels else None)
    return winners_only(log, rng.random(games) < unscored)


def rows_of(log):
    rows = np.zeros((len(log), log.players))
    for game, seats in enumerate(log.sides):
        for player, sign in zip(seats, (1, 1, -1, -1), strict=True):
            if player != NOBODY:
                rows[game, player] = sign
    return rows


SHAPES = "open", "split", "fixed pairs", "mixed", "singles", "both"
clubs = st.builds(
    club,
    st.sampled_from(SHAPES),
    st.integers(0, 110),
    st.integers(0, 999),
    st.booleans(),
    st.sampled_from([0, 0, 0.3, 1]),
)
