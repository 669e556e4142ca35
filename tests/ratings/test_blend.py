import networkx
import numpy as np
import pytest
from scipy.stats import zscore

from bot.ratings.blend import SCALINGS, by_correlation, vote
from bot.ratings.methods import METHODS, find
from tests.ratings.typed_log import typed_log

# Before the third game, classic has A, B, C, D on (3, -3, 1, -1) / √5 and the others on (1, -1, 1, -1).
# So the only gap ever seen is classic's g = 2 / √5, in a game won by a third of its length.
LOG = typed_log("A B 21-15, C D 21-19, A C 21-14")


def members(scale=zscore):
    return np.column_stack(
        [scale(METHODS[name].rate(LOG)) for name in ("classic", "elo", "colley", "pagerank")]
    )


def test_the_mean_by_hand():
    high, low = 3 + 3 / 5**0.5, 3 + 1 / 5**0.5
    assert find("blend mean").rate(LOG[:2]) == pytest.approx(zscore([high, -high, low, -low]))


@pytest.mark.parametrize(
    ("combining", "weights"),
    [
        ("weighted", [1, 0, 0, 0]),
        # The prior is 0.0075 each, with a ridge of 60: (60 × 0.0075 + g / 3) / (60 + g²).
        ("margins", [0.012305, 0.0075, 0.0075, 0.0075]),
        # The prior is 0.05 each, with a ridge of 15: w = 0.05 + g / (15 (1 + exp(g w))).
        ("logistic", [0.078764, 0.05, 0.05, 0.05]),
    ],
)
def test_weights_by_hand_come_from_gaps_seen_before_each_game(combining, weights):
    assert find(f"blend {combining}").rate(LOG) == pytest.approx(zscore(members() @ weights), abs=1e-4)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_members_are_scaled_before_they_are_combined(scaling):
    expected = zscore(members(SCALINGS[scaling]).sum(axis=1))
    assert find(f"blend mean {scaling}").rate(LOG) == pytest.approx(expected, abs=1e-4)


def test_correlation_weights_by_hand():
    seen = np.array([[1.0, 1, -1, 0], [-1, 0, 1, 0]])
    assert by_correlation(seen, np.array([0.5, -0.5])).tolist() == [1, 0.5, 0, 0]


def test_voting_by_hand():
    # The last gives two thirds of their vote to the first and a third to the second, who votes for the first.
    second = 1 + 0.85 / 3
    shares = np.array([1 + 0.85 * (second + 2 / 3), second, 1])
    assert np.exp(vote(np.array([[1.0], [0], [-1]]))) == pytest.approx(shares / shares.sum())


def test_voting_agrees_with_networkx():
    votes = np.maximum(members() - members()[:, None], 0).sum(axis=2)
    shares = networkx.pagerank(networkx.DiGraph(votes), tol=1e-12, max_iter=1000)
    expected = zscore(np.log(list(shares.values())))
    assert find("blend pagerank").rate(LOG) == pytest.approx(expected, abs=1e-4)
