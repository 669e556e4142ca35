from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import kendalltau, spearmanr

from bot.ratings.compare import Curve, Dispute, against_truth, compare, correlations
from bot.ratings.methods import METHODS
from bot.ratings.simulation import simulate
from tests.ratings.typed_log import typed_log


def giving(name, ratings):
    return replace(METHODS["elo"], name=name, rate=lambda log: np.array(ratings, float))


def test_correlations_and_disputes_by_hand():
    methods = [giving("one", [9, 4, 3, 2, 1]), giving("two", [0, 3, 2, 4, 1])]
    comparison = compare(typed_log("AB CD 21-15, A E 21-3"), np.arange(5) > 0, methods)
    # Two of six pairs are reversed, and the places differ by 1, 1, 2 and 0.
    assert comparison.kendall == pytest.approx(np.array([[1, 1 / 3], [1 / 3, 1]]))
    assert comparison.spearman[0, 1] == pytest.approx(1 - 6 * 6 / (4 * 15))
    assert comparison.disputes == (
        Dispute(3, 1, "two", 3, "one"),
        Dispute(1, 1, "one", 2, "two"),
        Dispute(2, 2, "one", 3, "two"),
    )


@pytest.mark.parametrize(("games", "listed"), [("", True), ("AB CD 9-9", True), ("AB CD 21-9", False)])
def test_nothing_to_compare_is_finite(games, listed):
    log = typed_log(games)
    comparison = compare(log, np.full(log.players, listed))
    assert comparison.kendall.tolist() == comparison.spearman.tolist() == np.eye(len(METHODS)).tolist()
    assert comparison.disputes == ()


def test_methods_approach_the_truth_and_margins_get_there_first():
    clubs = [simulate(16, 600, seed=seed) for seed in range(3)]
    classic, elo = against_truth(clubs, [METHODS["classic"], METHODS["elo"]])
    assert classic.games[[0, -1]].tolist() == [10, 600]
    assert classic.kendall[0] < 0.6 < 0.85 < classic.kendall[-1] < classic.spearman[-1]
    assert classic.games_needed < elo.games_needed


@pytest.mark.parametrize(("games", "points"), [(0, []), (1, [1]), (11, [10, 11])])
def test_tiny_simulations(games, points):
    (curve,) = against_truth([simulate(games=games)], [METHODS["blend"]])
    assert curve.games.tolist() == points
    assert np.isfinite(curve.kendall).all()


@pytest.mark.parametrize(("taus", "needed"), [([0.6, 0.8], 15), ([0.7, 0.9], 10), ([0.1, 0.6], None)])
def test_games_needed(taus, needed):
    assert Curve("elo", np.array([10, 20]), np.array(taus), np.array(taus)).games_needed == needed


def test_correlations_with_ties_are_scipys():
    ratings = np.random.default_rng(1).integers(6, size=(2, 40)).astype(float)
    expected = kendalltau(*ratings).statistic, spearmanr(*ratings).statistic
    np.testing.assert_allclose(correlations(ratings)[:, 0, 1], expected)
