import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bot.ratings.blend import SCALINGS
from bot.ratings.scaling import box_cox, yeo_johnson, z_score


def test_z_scores_by_hand():
    assert z_score(np.array([2.0, 4, 4, 4, 5, 5, 7, 9])).tolist() == [-1.5, -0.5, -0.5, -0.5, 0, 0, 1, 2]


def test_box_cox_takes_logarithms_of_a_geometric_series():
    # These have a standard deviation equal to the lowest, so they are transformed as they stand.
    ratio = 1.8477268
    ratings = np.array([1, ratio, ratio**2])
    assert box_cox(ratings - 50) == pytest.approx([-(1.5**0.5), 0, 1.5**0.5], abs=1e-6)


def test_yeo_johnson_leaves_symmetric_ratings_alone():
    assert yeo_johnson(np.array([3.0, 1, -1, -3])) == pytest.approx(np.array([3, 1, -1, -3]) / 5**0.5)


@pytest.mark.parametrize("skew", [-1, 1])
def test_the_powers_agree_with_scipys_search(skew):
    ratings = skew * np.random.default_rng(0).gamma(4, size=40)
    scores = stats.zscore(ratings)
    assert box_cox(ratings) == pytest.approx(
        stats.zscore(stats.boxcox(scores - scores.min() + 1)[0]), abs=0.1
    )
    assert yeo_johnson(ratings) == pytest.approx(stats.zscore(stats.yeojohnson(scores)[0]), abs=0.1)


@pytest.mark.parametrize("scale", SCALINGS.values())
@given(values=st.lists(st.integers(-2000, 2000), min_size=1, max_size=30))
def test_any_ratings_keep_their_order_on_the_standard_scale(scale, values):
    scaled = scale(np.array(values, float))
    assert stats.rankdata(scaled).tolist() == stats.rankdata(values).tolist()
    assert (scaled.mean(), scaled.std()) == pytest.approx((0, int(len(set(values)) > 1)), abs=1e-9)


@pytest.mark.parametrize("scale", SCALINGS.values())
def test_rounding_errors_are_not_blown_up(scale):
    assert scale(np.array([0.5, 0.5 + 1e-12, 0.5])).tolist() == [0, 0, 0]
