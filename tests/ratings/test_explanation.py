from dataclasses import astuple

import numpy as np
import pytest

from bot.ratings import adaptive, classic
from bot.ratings.explanation import Explanation, explain
from tests.ratings.clubs import club
from tests.ratings.typed_log import typed_log


def test_a_winner_can_go_down():
    # A stands at 5, then at 3; B's loss to C then lowers the worth of beating B, and A ends at 1.
    why = explain(typed_log("A B 21-11, B A 19-21, C B 21-12"), 0, classic.fit)
    assert np.array([astuple(step) for step in why.steps]) == pytest.approx(
        np.array([[0, 0, 10, 5], [1, 10, 2, -2]])
    )
    assert (why.before, why.own, why.others, why.after) == pytest.approx((0, 3, -2, 1))


def test_other_peoples_part_is_the_sum_of_their_games():
    log = club("both", 90)
    why = explain(log, 4, adaptive.fit, games=3)
    own = np.flatnonzero((log.sides == 4).any(axis=1))[-3:].tolist()
    changes = np.diff([adaptive.fit(log[:games]).points[4] for games in range(91)])
    assert [step.game for step in why.steps] == own
    assert 73 not in own  # the game that brings a review
    assert why.own == pytest.approx(changes[own].sum())
    assert why.others + why.reviewed == pytest.approx(
        sum(changes[game] for game in range(own[0], 90) if game not in own)
    )


def test_a_player_without_games():
    assert explain(club("open", 2), 13, adaptive.fit) == Explanation((), 0, 0)
