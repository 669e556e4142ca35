import numpy as np
import pytest

from bot.ratings import adaptive
from bot.ratings.chemistry import chemistry
from bot.ratings.simulation import simulate
from tests.ratings.clubs import club, rows_of
from tests.ratings.typed_log import typed_log


def test_agrees_with_a_regression_on_the_players_and_the_pair():
    log = club("open", 200, unscored=0.3)
    rows, forecasts = rows_of(log), adaptive.rolling(log)
    scale = (forecasts.variances + forecasts.noises * np.where(log.scored, 1, np.pi / 2)) ** -0.5
    pair = max(chemistry(log), key=lambda pair: pair.games)
    together = np.trunc(rows[:, pair.players].sum(axis=1) / 2)
    prior = np.append(np.zeros(log.players), 1 / (0.07 * 21))
    design = np.vstack([np.column_stack([rows, together]) * scale[:, None], prior])
    errors = np.append((log.margins - forecasts.margins) * scale, 0)
    assert pair.games == np.abs(together).sum()
    assert pair.effect == pytest.approx(np.linalg.lstsq(design, errors)[0][-1])


def test_chemistry_is_rarely_claimed_where_there_is_none():
    logs = [simulate(8, 400, seed=seed, drift=2).log for seed in range(60)]
    assert sum(any(pair.convincing for pair in chemistry(log)) for log in logs) <= 4


@pytest.mark.parametrize("effect", [3, -3])
def test_a_planted_effect_is_found(effect):
    pairs = chemistry(simulate(8, 2500, pair_effects={(2, 5): effect}).log)
    found = pairs[0 if effect > 0 else -1]
    assert (found.players, found.convincing) == ((2, 5), True)
    assert found.effect == pytest.approx(effect, abs=3 * found.uncertainty)


def test_a_pair_that_never_splits_shows_none():
    pairs = chemistry(club("fixed pairs", 100))
    assert [pair.effect for pair in pairs] == pytest.approx([0] * 6, abs=1e-6)
    assert not any(pair.convincing for pair in pairs)


@pytest.mark.parametrize("games", ["", "A B 21-15"])
def test_no_doubles_no_partnerships(games):
    assert chemistry(typed_log(games)) == []
