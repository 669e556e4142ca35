from dataclasses import replace

import numpy as np
import pytest

from bot.ratings import adaptive, classic
from bot.ratings.history import history
from bot.ratings.simulation import simulate
from tests.ratings.typed_log import typed_log


def test_points_at_the_end_of_each_day():
    log = typed_log("A B 21-17, A B 21-13, A C 21-18, A C 21-18")
    past = history(replace(log, days=np.array([700, 700, 705, 706])), [0, 2], classic.fit)
    assert (past.games.tolist(), past.days.tolist()) == ([2, 3, 4], [700, 705, 706])
    assert past.points == pytest.approx(np.array([[3, np.nan], [3, 0], [3, 0]]), nan_ok=True)
    assert np.isnan(past.uncertainty).tolist() == [[False, True], [False, False], [False, False]]


def test_a_first_night_is_followed_game_by_game():
    log = replace(typed_log("A B 21-17, A B 21-13, A B 21-3"), days=np.full(3, 700))
    past = history(log, [0], classic.fit)
    assert (past.games.tolist(), past.days.tolist()) == ([1, 2, 3], [0, 0, 0])
    assert past.points[:, 0] == pytest.approx([2, 3, 5])


def test_undated_games_are_sampled_by_count():
    past = history(typed_log("A B 21-17," * 9), [0], classic.fit, samples=3)
    assert (past.games.tolist(), past.days.tolist()) == ([1, 5, 9], [0, 0, 0])


def test_a_long_history_is_bounded_and_ends_at_the_present():
    log = simulate(10, 600, games_a_day=5).log
    past, now = history(log, [3], adaptive.fit), adaptive.fit(log)
    assert len(past.games) == 48 and not (past.games % 5).any()
    assert (past.points[-1, 0], past.uncertainty[-1, 0]) == (now.points[3], now.uncertainty[3])


@pytest.mark.parametrize("games", ["", "A B 21-17"])
def test_a_player_without_games_has_none(games):
    log = replace(typed_log(games), levels=np.zeros(3))
    assert history(log, [2], adaptive.fit).points.shape == (0, 1)
