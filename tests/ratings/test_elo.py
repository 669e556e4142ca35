import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ratings.methods import METHODS
from bot.ratings.simulation import simulate
from tests.ratings.typed_log import typed_log

rate = METHODS["elo"].rate


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ("AB CD 21-15", [1516, 1516, 1484, 1484]),
        # A lead of 32 is a chance of 0.54592, so a loss costs 17.47 and a tie 1.47.
        ("A B 21-15, A B 19-21", [1498.53, 1501.47]),
        ("A B 21-15, A B 9-9", [1514.53, 1485.47]),
        # The sides' means are 1508 and 1492: a chance of 0.52301, so a win gains 15.26.
        ("A B 21-15, AC BD 21-3", [1531.26, 1468.74, 1515.26, 1484.74]),
    ],
)
def test_by_hand(games, expected):
    assert rate(typed_log(games)) == pytest.approx(expected, abs=0.005)


@given(players=st.integers(4, 30), games=st.integers(1, 60))
def test_the_mean_stays_1500(players, games):
    log = simulate(players, games, singles=0.4).log
    assert rate(log)[log.played > 0].mean() == pytest.approx(1500)
