from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from bot.ratings import adaptive, beliefs, checkpoints
from bot.ratings.checkpoints import Checkpoints
from bot.ratings.evidence import reviews
from bot.ratings.model import Model
from bot.ratings.simulation import simulate


def state(kept, log, model=None):
    found = kept.beliefs(log.by_debut()[0], model or Model())
    return found.games, found.information.tobytes(), found.played.tobytes(), found.null_space.tobytes()


def fresh(log, model=None):
    return state(Checkpoints(), log, model)


@pytest.mark.parametrize(("players", "games", "step"), [(10, 300, 1), (200, 3000, 71)])
def test_game_by_game_equals_a_restart_to_the_last_bit(players, games, step):
    log = simulate(players, games, newcomers=players // 2, singles=0.3).log
    log, kept = replace(log, levels=np.resize([0, 0, 0, 0, 2.0], players)), Checkpoints()
    for end in range(0, games, step):
        state(kept, log[:end])
    assert state(kept, log) == fresh(log)


@pytest.mark.parametrize("field", ["sides", "margins", "targets", "levels", "scored"])
def test_a_correction_is_noticed(field):
    log, kept = simulate(10, 200).log, Checkpoints()
    before, values = state(kept, log), getattr(log, field).copy()
    values[5] = np.roll(values[5], 1) if field == "sides" else int(values[5]) - 1
    corrected = replace(log, **{field: values})
    assert state(kept, corrected) == fresh(corrected) != before


def test_a_guest_is_noticed():
    log, kept = replace(simulate(10, 200, newcomers=1).log, levels=np.full(10, 2.0)), Checkpoints()
    visited = replace(log, guests=np.arange(10) == 0)
    assert state(kept, log) != state(kept, visited) == fresh(visited)


def test_other_constants_are_noticed():
    log, kept, model = simulate(10, 200).log, Checkpoints(), Model(drift=0.1)
    assert state(kept, log) != state(kept, log, model) == fresh(log, model)


def test_only_the_stretches_since_a_checkpoint_are_replayed(monkeypatch):
    # Six players have stretches of 64 games.
    log, kept, starts = simulate(6, 640).log, Checkpoints(), []
    state(kept, log[:639])
    monkeypatch.setattr(
        checkpoints, "advance", lambda old, *rest: starts.append(old.games) or beliefs.advance(old, *rest)
    )
    for games in 640, 639, 640:
        state(kept, log[:games])
    assert starts == [576]


def test_a_club_of_twenty_holds_little_however_long_it_plays():
    log, kept = simulate(20, 2000).log, Checkpoints()
    for end in range(0, 2000, 100):
        state(kept, log[:end])
    assert kept.nbytes < 11_000 + 1100 * len(reviews(log))


def test_many_clubs_on_many_threads_stay_within_capacity():
    logs, kept = [simulate(10, 170, seed=seed).log for seed in range(12)], Checkpoints(20_000)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda log: state(kept, log), logs * 3)) == [fresh(log) for log in logs] * 3
    assert 0 < kept.nbytes <= 20_000


def forecasts(monkeypatch, kept, log):
    monkeypatch.setattr(adaptive, "checkpoints", kept)
    found = adaptive.rolling(log)
    return found.margins.tobytes(), found.variances.tobytes(), found.noises.tobytes()


def test_kept_forecasts_equal_those_after_a_restart_to_the_last_bit(monkeypatch):
    log, kept = simulate(10, 330, newcomers=5, singles=0.3).log, Checkpoints()
    corrected = replace(log, margins=log.margins + (np.arange(330) == 150))
    levelled = replace(log, levels=np.resize([0, 0, 2.0], 10))
    longer = replace(log, margins=2 * log.margins, length=2 * log.length)
    for each in log[:5], log[:64], log[:65], log[:200], log, log[:120], corrected, levelled, longer:
        assert forecasts(monkeypatch, kept, each) == forecasts(monkeypatch, Checkpoints(), each)


def test_a_new_game_is_forecast_from_its_own_stretch(monkeypatch):
    log, kept, games, update = simulate(6, 650).log, Checkpoints(), [], adaptive.kalman.update
    forecasts(monkeypatch, kept, log[:649])
    monkeypatch.setattr(adaptive.kalman, "update", lambda *a: games.append(len(a[-1])) or update(*a))
    forecasts(monkeypatch, kept, log)
    assert games == [10]
