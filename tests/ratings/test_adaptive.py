import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from bot.ratings import adaptive, classic
from bot.ratings.evaluation import judge
from bot.ratings.methods import METHODS
from bot.ratings.model import stretch_ends
from bot.ratings.simulation import play, simulate
from tests.ratings.clubs import clubs, log_from, rows_of, winners_only
from tests.ratings.typed_log import typed_log


def error(points, truth):
    return np.sqrt(np.mean((points - truth) ** 2))


def test_a_young_club_gets_a_ridge_fit():
    log = replace(simulate(6, 30).log, levels=np.array([3.0, 0, 0, -1, 0, 0]))
    rows = rows_of(log)
    beyond = log.margins - rows @ log.levels
    damping = np.diag(1 / (21 * 0.014 * np.where(log.levels, 0.3, 1)))
    expected = log.levels + np.linalg.solve(rows.T @ rows + damping, rows.T @ beyond)
    zero = np.average(expected, weights=np.minimum(log.played, 20))
    assert adaptive.fit(log).points == pytest.approx(expected - zero)


def textbook_filter(log, ends, model):
    """The documented equations, a game at a time: the table and its covariance. β is the last state."""
    size = log.players
    mean, covariance = (
        np.append(np.zeros(size), model.experience),
        np.diag([0] * size + [model.experience_variance]),
    )
    (played, drifted), known, squares = np.zeros((2, size)), np.zeros(size, bool), 0
    for game, signs in enumerate(rows_of(log)):
        strengths = np.column_stack([np.eye(size), np.log1p(played / 15)])
        for player in np.flatnonzero((signs != 0) & ~known):
            centre, company = np.zeros(size + 1), known & (signs != 0)
            if game >= 10 and log.levels[player]:
                centre = np.average(strengths, axis=0, weights=np.minimum(log[:game].played, 20))
            elif game >= 10 and company.any():
                centre = 0.35 * strengths[company].mean(axis=0)
            move = np.eye(size + 1)
            move[player] = centre
            mean, covariance = move @ mean, move @ covariance @ move.T
            mean[player] += model.worth * log.levels[player] / 21
            late = model.latecomers if game >= 10 else 1
            kind = model.levelled * late**0.5 if log.levels[player] else late
            covariance[player, player] += model.spread * kind
        known |= signs != 0
        row = signs @ strengths * (2 if log.singles[game] else 1)
        variance = row @ covariance @ row + (1 if log.scored[game] else np.pi / 2) / log.targets[game]
        gain, surprise = covariance @ row / variance, log.margins[game] / 21 - row @ mean
        mean, covariance = mean + gain * surprise, covariance - np.outer(gain, row @ covariance)
        squares += surprise**2 / variance
        played = played + np.abs(signs) * (game >= 32)
        if game + 1 in ends:
            kept = np.append(np.exp(-model.reversion * (played - drifted)), 1)
            mean, covariance = kept * mean, np.outer(kept, kept) * covariance
            covariance[:size, :size] += np.diag(model.drift * (played - drifted))
            drifted = played
    shares = np.minimum(log.played, 20) / np.minimum(log.played, 20).sum()
    table = 21 * (np.eye(size) - shares) @ np.column_stack([np.eye(size), np.log1p(played / 15)])
    return table @ mean, table @ covariance @ table.T * (16 + squares) / (10 + len(log))


@pytest.mark.parametrize(("players", "games"), [(9, 64), (12, 300), (70, 1200)])
def test_agrees_with_a_textbook_kalman_filter(players, games):
    log = simulate(players, games, newcomers=5, singles=0.2).log
    log = replace(log, levels=np.resize([0, 0, 3.0], players), targets=np.resize([21, 15], games))
    log = winners_only(log, np.arange(games) % 7 == 0)
    # The first player leaves halfway, and so stops drifting.
    log = log[(log.sides != 0).all(axis=1) | (np.arange(games) < max(games // 2, 64))]
    model = adaptive.checkpoints.beliefs(log.by_debut()[0], adaptive.MODEL).model
    assert model != adaptive.MODEL
    (points, covariance), fit = textbook_filter(log, stretch_ends(log), model), adaptive.fit(log)
    assert fit.points == pytest.approx(points)
    np.testing.assert_allclose(fit.covariance, covariance, atol=1e-9)


def test_a_stretch_is_as_long_as_its_active_players_call_for():
    crowd, regulars = np.arange(256).reshape(64, 4), np.resize(np.arange(12), (2800, 4))
    # 64 games, then 10 for each of the 256 who played in them, then 8 for each of the 12 who stayed.
    assert stretch_ends(log_from(np.vstack([crowd, regulars]), np.ones(2864))) == [64, 2624, 2720, 2816]


@given(clubs)
def test_three_games_give_classics_points(log):
    log = replace(log[:3], levels=np.zeros(log.players))
    assert adaptive.fit(log).points == pytest.approx(classic.fit(log).points, abs=1e-9)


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
    # A result just as expected teaches nothing.
    assert adaptive.fit(log).points == pytest.approx(adaptive.fit(regulars).points, abs=0.1)


def test_a_level_in_a_singles_club_is_on_the_scale_of_its_table():
    regulars = replace(simulate(8, 200, singles=1).log, levels=np.array([0.0] * 8 + [3]))
    expected = adaptive.fit(regulars).forecast([8], [1]).margin
    log = log_from([*regulars.sides, [8, -1, 1, -1]], [*regulars.margins, expected], levels=regulars.levels)
    assert adaptive.fit(log).points[8] == pytest.approx(3, abs=0.1)


def test_a_stranger_is_guessed_from_their_company():
    log = replace(simulate(8, 200).log, levels=np.array([0.0] * 9 + [3]))
    fit = adaptive.fit(log)
    guess = 0.65 * fit.points[8] + 0.35 * fit.points[:2].mean()
    assert fit.points_in([8, 0, 1, 9]) == pytest.approx([guess, *fit.points[:2], 3])
    margin = guess + fit.points[0] - fit.points[1] - 3
    assert fit.forecast([8, 0], [1, 9]).margin == pytest.approx(margin)
    assert fit.expected(log_from([[8, 0, 1, 9]], [0])) == pytest.approx([margin])


@pytest.mark.parametrize(("games", "guest"), [(1, False), (30, True)])
def test_the_zero_belongs_to_the_established(games, guest):
    regulars = replace(simulate(8, 200).log, levels=np.zeros(9), guests=np.arange(9) == 8 if guest else None)
    before = adaptive.fit(regulars).points
    # The visitor is 8 points better than the average, and the results are just what that gives.
    margin = 8 + before[0] - before[1] - before[2]
    log = log_from([*regulars.sides, *[[8, 0, 1, 2]] * games], [*regulars.margins, *[margin] * games])
    after = adaptive.fit(replace(log, guests=regulars.guests)).points
    assert after[8] > 1 and abs(after[:8].mean()) < 0.05


def test_only_guests_still_have_a_zero():
    log = replace(simulate(8, 200).log, guests=np.ones(8, bool))
    assert adaptive.fit(log).points.sum() == pytest.approx(0, abs=1e-9)


def test_equal_players_differ_by_no_more_than_their_uncertainty():
    fits = [adaptive.fit(simulate(5, 110, spread=0, seed=seed).log) for seed in range(10)]
    assert np.mean([error(fit.points / fit.uncertainty, 0) for fit in fits]) < 1


def test_drift_is_followed():
    moving = simulate(12, 3000, drift=4)
    ours, plain = (error(fit(moving.log).points, moving.truth()) for fit in (adaptive.fit, classic.fit))
    assert ours < 0.6 * plain


@pytest.mark.parametrize("players", [12, 40])
def test_a_gain_of_six_points_is_found_within_100_games(players):
    misses = []
    for seed in range(10):
        club = simulate(players, 5000 + 35 * players, seed=seed)
        end = 5001 + np.flatnonzero((club.log.sides[5000:] == 0).any(axis=1))[99]
        truth, log = club.truth() + 6 * (np.arange(players) == 0), club.log[:end]
        scores = play(log[5000:].differences(truth), np.random.default_rng(seed))
        log = replace(log, margins=np.append(log.margins[:5000], [21 * score.lead for score in scores]))
        misses.append(abs(adaptive.fit(log).points[0] - (truth[0] - truth.mean())))
    assert np.mean(misses) < 1.5 and np.sort(misses)[8] < 2


def test_singles_count_double_once_there_are_doubles():
    fit = adaptive.fit(simulate(8, 100, singles=0.5).log)
    assert fit.forecast([0], [1]).margin == pytest.approx(2 * (fit.points[0] - fit.points[1]))


def test_a_club_on_the_default_method_never_waits_for_scipy():
    script = (
        "import sys; from bot.ratings import methods, simulation; log = simulation.simulate().log;"
        "[methods.METHODS['adaptive'].fit(log[:n]).groups for n in (0, 3, 500)]; sys.exit('scipy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)


# The model assumes a drift of about a point in these 50 games a player, so it errs wide where there is none.
@pytest.mark.parametrize(("drift", "least", "most"), [(1, 0.8, 1.2), (0, 0.7, 1)])
def test_uncertainty_covers_the_truth(drift, least, most):
    clubs = [simulate(16, 200, seed=seed, drift=drift) for seed in range(20)]
    fits = [adaptive.fit(club.log) for club in clubs]
    misses = [(fit.points - club.truth()) / fit.uncertainty for fit, club in zip(fits, clubs, strict=True)]
    assert least < np.std(misses) < most


def test_chances_are_calibrated():
    logs = [simulate(16, 500, seed=seed, drift=1).log for seed in range(12)]
    margins, chances = np.hstack([METHODS["adaptive"].rolling(log) for log in logs])
    for fifth in judge(np.concatenate([log.margins for log in logs]), margins, chances).calibration:
        assert fifth.won == pytest.approx(fifth.stated, abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_a_large_club_is_rated_as_well_as_its_games_allow(seed):
    club = simulate(600, 5000, seed=seed)
    # Each player has 33 games with a noise of 5.5 points, so no method can do much better than 1.
    assert error(adaptive.fit(club.log).points, club.truth()) < 1.15
