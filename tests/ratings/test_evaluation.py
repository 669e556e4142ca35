import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ratings.evaluation import Fifth, judge


def figures(accuracy):
    calibration = [figure for fifth in accuracy.calibration for figure in (fifth.stated, fifth.won)]
    headline = [accuracy.information, accuracy.winners_called, accuracy.margin_error, accuracy.level_error]
    return [*headline, *calibration, *accuracy.trend.winners_called]


def test_four_games_by_hand():
    accuracy = judge(np.array([6.0, -2, 0, 4]), np.array([4.0, 3, 1, 0]), np.array([0.8, 0.75, 0.6, 0.5]))
    assert (accuracy.games, accuracy.decided) == (4, 3)
    assert accuracy.information == pytest.approx((math.log2(1.6) - 1 + 0) / 3)
    assert accuracy.winners_called == (1 + 0 + 0.5) / 3
    assert (accuracy.margin_error, accuracy.level_error) == ((2 + 5 + 1 + 4) / 4, 3)
    assert accuracy.calibration == (Fifth(1, 0.5, 0.5), Fifth(1, 0.75, 0), Fifth(1, 0.8, 1))
    assert accuracy.too_few_games


def test_a_game_without_a_score_counts_for_its_winner_alone():
    accuracy = judge(np.array([6.0, -6.3]), np.array([4.0, 3]), np.full(2, 0.75), np.array([True, False]))
    assert (accuracy.decided, accuracy.winners_called) == (2, 0.5)
    assert (accuracy.scored, accuracy.margin_error, accuracy.level_error) == (1, 2, 6)


def test_reliable_once_the_information_stays_above_proof():
    # A game is worth log2(1.6) = 0.678 bits, so seven pass 4.32. An upset costs 1.32 and takes two to mend.
    actual, chances = np.ones(40), np.full(40, 0.8)
    assert judge(actual, actual, chances).reliable_after == 7
    actual[7] = -1
    assert judge(actual, actual, chances).reliable_after == 10
    assert not judge(actual, actual, chances).too_little


def test_the_trend_follows_recent_games():
    trend = judge(np.ones(1000), np.ones(1000), np.repeat([0.25, 1.0], 500)).trend
    assert (trend.window, len(trend.games)) == (200, 100)
    assert trend.games[[0, -1]].tolist() == [200, 1000]
    assert trend.winners_called[[0, -1]].tolist() == [0, 1]


@pytest.mark.parametrize("actual", [[], [6], [0] * 50, [3, -3] * 100])
@pytest.mark.parametrize("chance", [0.0, 0.5, 0.6])
def test_too_little_to_judge_is_finite_and_said(actual, chance):
    accuracy = judge(np.array(actual, float), np.zeros(len(actual)), np.full(len(actual), chance))
    assert accuracy.too_little
    assert np.isfinite(figures(accuracy)).all()


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-9, 9), st.integers(1, 99), st.booleans())))
def test_the_order_of_the_sides_does_not_count(rows):
    actual, margins, percent, swap = np.array(rows, float).reshape(-1, 4).T
    sign = 1 - 2 * swap
    swapped = judge(actual * sign, margins * sign, 0.5 + (percent / 100 - 0.5) * sign)
    assert figures(swapped) == pytest.approx(figures(judge(actual, margins, percent / 100)))
