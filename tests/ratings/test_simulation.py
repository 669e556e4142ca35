from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import limits
from bot.errors import UserError
from bot.games.game import check_sides
from bot.games.names import name_key, new_name
from bot.games.score import USUAL_FORMATS, Format
from bot.ratings import classic
from bot.ratings.log import log_of
from bot.ratings.simulation import first_names, play, simulate


@given(
    players=st.integers(4, 12),
    games=st.integers(0, 40),
    singles=st.sampled_from([0, 0.3, 1]),
    spread=st.sampled_from([0, 3, 50]),
    format=st.sampled_from([*USUAL_FORMATS, Format(10, setting=False)]),
)
def test_games_are_legal_and_agree_with_the_log(players, games, singles, spread, format):
    club = simulate(players, games, seed=games, singles=singles, spread=spread, format=format)
    for game in club.games:
        check_sides(game.a, game.b)
        assert format.finishes(game.score.a, game.score.b)
    log, names = log_of(club.games, format.target)
    assert len(log) == games
    assert log.margins.tolist() == club.log.margins.tolist()
    assert log.days.tolist() == club.log.days.tolist()
    assert log.played.tolist() == [club.log.played[club.names.index(name)] for name in names]


def test_a_seed_gives_one_club():
    assert simulate(seed=1).games == simulate(seed=1).games != simulate(seed=2).games


@pytest.mark.parametrize("margin", [-10, -3, 0, 6])
def test_the_true_margin_is_about_the_mean_margin(margin):
    scores = play(np.full(10_000, margin), np.random.default_rng(0))
    assert np.mean([21 * score.lead for score in scores]) == pytest.approx(margin, abs=0.3)


def test_least_squares_recovers_the_truth():
    club = simulate(12, 6000, singles=0.25)
    assert club.log.singles.mean() == pytest.approx(0.25, abs=0.02)
    assert classic.fit(club.log).points == pytest.approx(club.truth(), abs=0.5)


def test_drift_moves_the_truth_and_the_games_follow():
    assert simulate().truth(0).tolist() == simulate().truth().tolist()
    club = simulate(400, 100, drift=2)
    assert np.std(club.truth() - club.truth(0)) == pytest.approx(2, abs=0.2)
    club = simulate(12, 10_000, spread=0, drift=3)
    assert classic.fit(club.log[-1000:]).points == pytest.approx(club.truth(9500), abs=1.2)


def test_newcomers_join_one_by_one():
    log = simulate(8, 300, newcomers=2).log
    assert [np.count_nonzero(log[:games].played) for games in (100, 200, 300)] == [6, 7, 8]


def test_a_pair_effect_shows_when_the_two_play_together():
    log = simulate(4, 3000, spread=0, pair_effects={(2, 0): 5}).log
    on_a, on_b = (np.isin(side, [0, 2]).all(axis=1) for side in (log.sides[:, :2], log.sides[:, 2:]))
    means = [log.margins[games].mean() for games in (on_a, on_b, ~on_a & ~on_b)]
    assert means == pytest.approx([5, -5, 0], abs=0.7)


def test_days_lead_up_to_the_last():
    club = simulate(games=5, games_a_day=2, last_day=date(2026, 3, 9))
    assert [game.day.day for game in club.games] == [7, 7, 8, 8, 9]


def test_there_is_a_valid_name_for_everyone():
    names = first_names(limits.PLAYERS)
    assert len({name_key(name) for name in names}) == limits.PLAYERS
    assert all(new_name(name) == name for name in names)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 3}, "players"),
        ({"players": 2001}, "players"),
        ({"games": -1}, "games"),
        ({"games": 200_001}, "games"),
        ({"newcomers": 21}, "newcomers"),
        ({"singles": 1.5}, "singles"),
        ({"spread": float("nan")}, "spread"),
        ({"drift": -1}, "drift"),
        ({"seed": -1}, "seed"),
    ],
)
def test_impossible_clubs_are_refused(options, cause):
    with pytest.raises(UserError, match=cause):
        simulate(**options)
