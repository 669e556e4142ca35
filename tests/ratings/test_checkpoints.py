from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from bot.ratings import beliefs, checkpoints
from bot.ratings.beliefs import Model
from bot.ratings.checkpoints import CAPACITY, Checkpoints
from bot.ratings.simulation import simulate


def state(kept, log):
    found = kept.beliefs(log.by_debut()[0], Model())
    return found.means.tobytes(), found.covariances.tobytes(), found.squares.tobytes(), found.singles


def fresh(log):
    return state(Checkpoints(CAPACITY), log)


@pytest.mark.parametrize(("players", "games", "step"), [(10, 140, 1), (200, 1600, 71)])
def test_game_by_game_equals_a_restart_to_the_last_bit(players, games, step):
    log = simulate(players, games, newcomers=players // 2, singles=0.3).log
    log, kept = replace(log, levels=np.resize([0, 0, 0, 0, 2.0], players)), Checkpoints(CAPACITY)
    for end in range(0, games, step):
        state(kept, log[:end])
    assert state(kept, log) == fresh(log)


@pytest.mark.parametrize("field", ["sides", "margins", "targets", "levels"])
def test_a_correction_is_noticed(field):
    log, kept = simulate(10, 100).log, Checkpoints(CAPACITY)
    before, values = state(kept, log), getattr(log, field).copy()
    values[5] = np.roll(values[5], 1) if field == "sides" else values[5] + 1
    corrected = replace(log, **{field: values})
    assert state(kept, corrected) == fresh(corrected) != before


def test_only_the_games_since_a_checkpoint_are_replayed(monkeypatch):
    log, kept, starts = simulate(6, 2200).log, Checkpoints(CAPACITY), []
    state(kept, log[:-1])
    monkeypatch.setattr(
        checkpoints, "advance", lambda old, log: starts.append(old.games) or beliefs.advance(old, log)
    )
    state(kept, log)
    state(kept, log[:2090])
    assert starts == [2176, 2048, 2080]


def test_many_clubs_on_many_threads_stay_within_capacity():
    logs, kept = [simulate(10, 70, seed=seed).log for seed in range(12)], Checkpoints(50_000)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda log: state(kept, log), logs * 3)) == [fresh(log) for log in logs] * 3
    assert 0 < kept.nbytes <= 50_000
