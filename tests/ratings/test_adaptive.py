from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_t

from bot.ratings import adaptive, classic
from bot.ratings.beliefs import Model
from bot.ratings.evaluation import judge
from bot.ratings.official import ROLLING
from bot.ratings.simulation import simulate
from tests.ratings.clubs import log_from, rows_of
from tests.ratings.typed_log import typed_log


def error(points, truth):
    return np.sqrt(np.mean((points - truth) ** 2))


def test_a_young_club_gets_ridge_fits_averaged_by_their_likelihood():
    log = replace(simulate(6, 30).log, levels=np.array([3.0, 0, 0, -1, 0, 0]))
    rows, fits, likelihoods = rows_of(log), [], []
    beyond = log.margins - rows @ log.levels
    for spread in Model().spreads:
        fits.append(log.levels + np.linalg.solve(rows.T @ rows + np.eye(6) / (21 * spread), rows.T @ beyond))
        shape = 1.6 * (spread * rows @ rows.T + np.eye(30) / 21)
        likelihoods.append(multivariate_t(shape=shape, df=10).pdf(beyond / 21))
    expected = np.average(fits, axis=0, weights=likelihoods)
    assert adaptive.fit(log).points == pytest.approx(expected - expected.mean())


def test_drift_and_experience_agree_with_a_textbook_kalman_filter():
    log, model = simulate(5, 150).log, Model(spreads=(0.01,), drifts=(0.1,), experience=0.02)
    mean, covariance = np.zeros(6), np.diag([0.01] * 5 + [0.02])
    played, drifted = np.zeros((2, 5))
    for game, signs in enumerate(rows_of(log)):
        row = np.append(signs, signs @ np.log1p(played / 15))
        gain = covariance @ row / (row @ covariance @ row + 1 / 21)
        mean += gain * (log.margins[game] - row @ mean)
        covariance -= np.outer(gain, row @ covariance)
        played = played + np.abs(signs) * (game >= 32)
        if game % 32 == 31:
            covariance[:5, :5] += np.diag(1e-3 * (played - drifted))
            drifted = played
    expected = mean[:5] + mean[5] * np.log1p(played / 15)
    assert adaptive.fit(log, model).points == pytest.approx(expected - expected.mean())


def test_damping_phases_in():
    log = typed_log("AB CD 21-15, AC BD 21-5, AD BC 19-21," * 4)
    assert adaptive.fit(log[:3]).points == pytest.approx([5, -2, 3, -6])
    assert 4 < adaptive.fit(log[:4]).points[0] < 4.9
    noisy = simulate(8, 10, spread=0).log
    kept = [adaptive.fit(noisy[:n]).points.std() / classic.fit(noisy[:n]).points.std() for n in (3, 4, 6, 10)]
    assert kept == sorted(kept, reverse=True)
    assert kept[0] == pytest.approx(1) and kept[-1] < 0.5


def test_levels_settle_what_the_first_game_leaves_open():
    log = replace(typed_log("AB CD 21-15"), levels=np.array([4.0, 0, 0, 0]))
    # The levels explain 4 of the 6 points; the other 2 are shared, and then the mean of 1 comes off.
    assert adaptive.fit(log).points == pytest.approx([3.5, -0.5, -1.5, -1.5])


@pytest.mark.parametrize("player", [0, 11])
def test_results_override_a_level(player):
    log = simulate(12, 800, newcomers=1).log
    levelled = replace(log, levels=8.0 * (np.arange(12) == player))
    second_game = np.flatnonzero((log.sides == player).any(axis=1))[1] + 1
    early, late = (
        adaptive.fit(levelled[:games]).points[player] - adaptive.fit(log[:games]).points[player]
        for games in (second_game, 800)
    )
    assert early > 1.5
    assert abs(late) < 0.3


def test_a_level_is_on_the_scale_of_the_table():
    regulars = replace(simulate(8, 200).log, levels=np.array([6.0] * 8 + [3]))
    expected = adaptive.fit(regulars).forecast([8, 0], [1, 2]).margin
    log = log_from([*regulars.sides, [8, 0, 1, 2]], [*regulars.margins, expected], levels=regulars.levels)
    # A result just as expected teaches nothing, though the newcomer now counts in the zero sum.
    assert adaptive.fit(log).points[8] == pytest.approx(3 * 8 / 9, abs=0.1)


def test_equal_players_are_not_told_apart():
    logs = [simulate(5, 110, spread=0, seed=seed).log for seed in range(10)]
    ours, plain = (
        np.mean([error(fit(log).points, 0) for log in logs]) for fit in (adaptive.fit, classic.fit)
    )
    assert ours < 0.65 * plain


def test_drift_is_followed_only_where_there_is_some():
    moving, steady = simulate(12, 3000, drift=4), simulate(12, 3000)
    assert error(adaptive.fit(moving.log).points, moving.truth()) < 0.6 * error(
        classic.fit(moving.log).points, moving.truth()
    )
    assert adaptive.fit(steady.log).uncertainty.max() < 0.6 * adaptive.fit(moving.log).uncertainty.min()


@pytest.mark.parametrize("factor", [1, 2.2])
def test_the_singles_factor_is_learned(factor):
    club = simulate(12, 2000, singles=0.5)
    log = club.log
    margins = log.differences(club.truth()) * np.where(log.singles, factor, 1)
    log = replace(log, margins=margins + np.random.default_rng(0).normal(0, 5, 2000))
    assert adaptive.fit(log).singles_factor == pytest.approx(factor, abs=0.2)


def test_uncertainty_covers_the_truth():
    clubs = [simulate(16, 200, seed=seed) for seed in range(20)]
    fits = [adaptive.fit(club.log) for club in clubs]
    misses = [(fit.points - club.truth()) / fit.uncertainty for fit, club in zip(fits, clubs, strict=True)]
    assert np.std(misses) == pytest.approx(1, abs=0.2)


def test_chances_are_calibrated():
    logs = [simulate(16, 500, seed=seed, drift=1).log for seed in range(12)]
    margins, chances = np.hstack([ROLLING["adaptive"](log) for log in logs])
    for fifth in judge(np.concatenate([log.margins for log in logs]), margins, chances).calibration:
        assert fifth.won == pytest.approx(fifth.stated, abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_a_large_club_is_not_stuck_with_an_early_guess(seed):
    club = simulate(600, 5000, seed=seed)
    # Each player has 33 games with a noise of 5.5 points, so no method can do much better than 1.
    assert error(adaptive.fit(club.log).points, club.truth()) < 1.15
