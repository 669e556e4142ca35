import numpy as np

from bot.draws.costs import ROUNDS, Evidence, costs_of
from bot.draws.lineup import Profiles
from bot.draws.search import _Walk
from bot.draws.wishes import Wishes


def test_swaps_kept_up_to_date_equal_those_worked_out_afresh():
    rng, players = np.random.default_rng(0), range(23)
    evidence = Evidence(players, Profiles(dict(enumerate(rng.normal(0, 3, 23)))), (), Wishes(), (), ROUNDS)
    costs = costs_of(players, evidence, {})
    walk = _Walk(costs, 5, np.array([rng.permutation(20).reshape(5, 4) for _ in range(3)]))
    for rest in rng.integers(1, 5, (30, 2, 3)):
        walk.step(rest)
        awake = walk.resting <= 0
        afresh = np.where(awake[:, None] & awake[..., None], _Walk(costs, 5, walk.fours).swaps, np.inf)
        np.testing.assert_allclose(walk.swaps, afresh, atol=1e-9)
