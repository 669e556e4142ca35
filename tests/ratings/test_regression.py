import numpy as np
import pytest
from scipy.optimize import minimize

from bot.ratings import regression


@pytest.mark.parametrize("true", [[0.1, 0.05, 0.02], [0.1, -0.05, 0.02], [-0.1, -0.1, -0.1], [9, 0, 0]])
def test_weights_agree_with_a_general_optimiser(true):
    rng = np.random.default_rng(0)
    gaps = rng.normal(size=(300, 3)) + rng.normal(size=(300, 1))
    leads = (gaps @ true + rng.normal(0, 0.2, 300)).round(1)

    def squares(weights):
        prior = regression.LEAD_RIDGE * np.sum((weights - regression.PRIOR_LEAD / 3) ** 2)
        return np.sum((gaps @ weights - leads) ** 2) + prior

    def surprise(weights):
        prior = regression.LOG_ODDS_RIDGE * np.sum((weights - regression.PRIOR_LOG_ODDS / 3) ** 2) / 2
        return np.logaddexp(0, -np.sign(leads) * (gaps @ weights))[leads != 0].sum() + prior

    for fit, loss in (regression.on_leads, squares), (regression.on_wins, surprise):
        best = minimize(loss, np.zeros(3), bounds=[(0, None)] * 3, tol=1e-12).x
        assert fit(gaps, leads) == pytest.approx(best, abs=1e-4)


def test_the_first_forecast_is_the_prior_and_later_ones_are_learned():
    leads, chances = regression.forecasts(np.full(4000, 2.0), np.tile([0.4, 0.4, 0.4, -0.4], 1000))
    assert (leads[0], chances[0]) == pytest.approx((0.06, 1 / (1 + np.exp(-0.4))))
    assert (leads[-1], chances[-1]) == pytest.approx((0.2, 0.75), abs=0.005)
