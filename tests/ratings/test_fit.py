"""What holds whichever method drives the table."""

from dataclasses import astuple, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import null_space
from scipy.stats import norm

from bot.games.handicap import expected_score
from bot.games.score import Format
from bot.ratings.log import NOBODY
from bot.ratings.methods import METHODS
from bot.ratings.simulation import simulate
from tests.ratings.clubs import SHAPES, club, clubs, log_from, rows_of, winners_only
from tests.ratings.typed_log import typed_log

FITS = {name: method.fit for name, method in METHODS.items() if method.fit}
ROLLING = {name: METHODS[name].rolling for name in FITS}
pytestmark = pytest.mark.parametrize("name", list(FITS))


def exactly(values):
    return pytest.approx(values, abs=1e-9)


def forecast(fit, seats):
    return fit.forecast(*(side[side != NOBODY].tolist() for side in seats.reshape(2, 2)))


def test_worked_doubles(name):
    fit = FITS[name](typed_log("AB CD 21-15, AC BD 21-5, AD BC 19-21"))
    assert fit.points == exactly([5, -2, 3, -6])
    assert fit.forecast([0, 1], [2, 3]).margin == exactly(6)


def test_worked_separate_groups(name):
    fit = FITS[name](typed_log("AB CD 21-15, EF GH 21-11"))
    assert fit.points == exactly([1.5, 1.5, -1.5, -1.5, 2.5, 2.5, -2.5, -2.5])
    assert fit.forecast([0, 1], [2, 3]).comparable
    assert not fit.forecast([0, 1], [4, 5]).comparable


@pytest.mark.parametrize(
    ("shape", "groups"),
    [
        ("open", [0] * 12),
        ("split", [0] * 6 + [1] * 6),
        ("mixed", [0] * 6 + [1] * 6),
        ("fixed pairs", range(12)),
    ],
)
def test_groups(name, shape, groups):
    assert FITS[name](club(shape, 100)).groups.tolist() == [*groups, max(groups) + 1, max(groups) + 2]


@given(clubs)
def test_null_space_agrees_with_scipy(name, log):
    ours, theirs = FITS[name](log).null_space, null_space(np.vstack([rows_of(log), np.zeros(log.players)]))
    assert ours @ ours.T == exactly(theirs @ theirs.T)


@given(clubs)
def test_points_add_up(name, log):
    fit = FITS[name](log)
    everyone_alike = name == "classic" or len(log) <= 3
    assert fit.points @ np.minimum(log.played, 1 if everyone_alike else 20) == exactly(0)
    margins = rows_of(log) @ fit.points * np.where(log.singles, fit.singles_factor, 1)
    assert fit.expected(log) == exactly(margins)
    assert [forecast(fit, seats).margin for seats in log.sides] == exactly(margins)
    assert fit.singles_factor == 1 or not log.singles.all()


@given(clubs, st.integers(0, 99))
def test_numbering_sides_and_idle_players_change_nothing(name, log, seed):
    rng = np.random.default_rng(seed)
    numbers, swapped = rng.permutation(20)[:14], rng.random(len(log)) < 0.5
    levels = np.full(20, 7.0)
    levels[numbers] = log.levels
    sides = np.append(numbers, NOBODY)[np.where(swapped[:, None], np.roll(log.sides, 2, axis=1), log.sides)]
    other = log_from(sides, np.where(swapped, -log.margins, log.margins), levels=levels)
    other = replace(other, scored=log.scored)
    one, two = FITS[name](log), FITS[name](other)
    assert two.points[numbers] == exactly(one.points)
    assert two.uncertainty[numbers] == exactly(one.uncertainty)
    chances = ROLLING[name](log)[1]
    assert ROLLING[name](other)[1] == exactly(np.where(swapped, 1 - chances, chances))


@given(clubs)
def test_another_length_only_rescales(name, log):
    shorter = replace(log, length=15, margins=log.margins * 15 / 21, levels=log.levels * 15 / 21)
    assert FITS[name](shorter).points == exactly(FITS[name](log).points * 15 / 21)
    assert ROLLING[name](shorter)[1][1:] == exactly(ROLLING[name](log)[1][1:])


@settings(max_examples=15)
@given(clubs)
def test_rolling_is_what_the_table_forecast(name, log):
    log = replace(log, targets=np.resize([21, 21, 15], len(log)))
    forecasts = [forecast(FITS[name](log[:game]), seats) for game, seats in enumerate(log.sides)]
    margins, chances = ROLLING[name](log)
    assert margins == pytest.approx([each.margin for each in forecasts], abs=1e-8)
    assert chances == exactly([each.chance for each in forecasts])


def test_rolling_through_a_first_doubles_game(name):
    singles, doubles = club("singles", 45, levels=True), club("open", 30)
    log = log_from(
        np.vstack([singles.sides, doubles.sides]), [*singles.margins, *doubles.margins], 14, singles.levels
    )
    expected = [forecast(FITS[name](log[:game]), seats).chance for game, seats in enumerate(log.sides)]
    assert ROLLING[name](log)[1] == exactly(expected)


def test_rolling_in_a_large_club_ignores_what_comes_later(name):
    log, calls = simulate(300, 1200, newcomers=150, singles=0.2).log, []
    margins, chances = ROLLING[name](log, lambda *counts: calls.append(counts))
    assert calls == sorted(calls) and calls[-1] == (1200, 1200)
    assert ROLLING[name](log[:777])[0] == pytest.approx(margins[:777], abs=1e-6)
    for game in 500, 1151, 1152, 1199:
        assert forecast(FITS[name](log[:game]), log.sides[game]).chance == pytest.approx(chances[game])


def test_rolling_across_stretches_with_latecomers(name):
    log = simulate(14, 150, newcomers=9, singles=0.3).log
    log = replace(log, levels=np.resize([0, 0, 3.0], 14))
    forecasts = [forecast(FITS[name](log[:game]), seats) for game, seats in enumerate(log.sides)]
    margins, chances = ROLLING[name](log)
    assert margins == exactly([each.margin for each in forecasts])
    assert chances == exactly([each.chance for each in forecasts])


@given(clubs, st.permutations(range(14)), st.sampled_from([1, 2]))
def test_a_score_and_its_chance_tell_one_story(name, log, order, size):
    fit = FITS[name](log)
    ahead = fit.forecast(order[:size], order[size : 2 * size])
    if score := expected_score(ahead.margin, Format.usual(21)):
        assert (score[0] > score[1]) == (ahead.chance > 0.5)
    if not ahead.young:
        # Between the chances of a side that is surely half this margin better, and surely all of it.
        least, most = norm.cdf(np.array([0.5, 1]) * abs(ahead.margin) / fit.noise)
        assert least - 0.015 <= max(ahead.chance, 1 - ahead.chance) <= most + 0.015


@pytest.mark.parametrize(("games", "young"), [(0, True), (1, True), (12, True), (60, False)])
def test_a_new_club_has_too_few_games_for_a_chance(name, games, young):
    assert FITS[name](simulate(8, games).log).forecast([0, 1], [2, 3]).young == young


@given(clubs)
def test_the_covariance_gives_the_spreads(name, log):
    fit = FITS[name](log)
    assert np.diag(fit.covariance) == exactly(fit.uncertainty**2)
    variances = [forecast(fit, seats).spread ** 2 for seats in log.sides]
    rows = rows_of(log) * np.where(log.singles, fit.singles_factor, 1)[:, None]
    assert variances == exactly(np.diag(rows @ fit.covariance @ rows.T))


def test_one_index_stands_for_any_number_of_strangers(name):
    fit = FITS[name](club("open", 50))
    assert astuple(fit.forecast([12, 0], [12, 1])) == exactly(astuple(fit.forecast([12, 0], [13, 1])))
    assert not fit.forecast([12], [12]).comparable


def test_a_win_without_a_score_is_weaker_evidence(name):
    log = club("open", 40)
    bare = winners_only(log, np.arange(40) == 39)
    shown = replace(bare, scored=log.scored)
    before, weak, full = (FITS[name](part).expected(log[39:])[0] for part in (log[:39], bare, shown))
    assert 0.6 < (weak - before) / (full - before) < 0.85


@pytest.mark.parametrize("games", [1, 3, 7, 40, 200])
def test_a_fixed_pair_ties(name, games):
    points = FITS[name](club("fixed pairs", games)).points
    assert points[::2] == exactly(points[1::2])


@pytest.mark.parametrize("rounds", [1, 2, 10])
def test_equal_records_tie(name, rounds):
    assert FITS[name](typed_log("A B 21-15, B C 21-15, C A 21-15," * rounds)).points == exactly([0, 0, 0])


@pytest.mark.parametrize("games", [0, 2, 6, 50])
def test_players_without_games_stand_at_their_level(name, games):
    log = club("open", games, levels=True)
    log.levels[12:] = 3, 0
    fit = FITS[name](log)
    assert fit.points[12] == exactly(3 * fit.worth) and (fit.worth == 1 or games == 50)
    assert fit.points[13] == 0 if games == 0 else abs(fit.points[13]) < 2
    assert fit.uncertainty[13] > 2
    assert fit.uncertainty[12:].min() > max(1.5, np.median(fit.uncertainty[:12]) if games == 50 else 0)
    assert not fit.forecast([12], [13]).comparable


@pytest.mark.parametrize("games", ["", "A B 21-0", "AB CD 9-9," * 40, "AB CD 21-2," * 3, "A B 21-0," * 300])
def test_degenerate_logs(name, games):
    log = typed_log(games)
    fit, (margins, chances) = FITS[name](log), ROLLING[name](log)
    assert np.isfinite([*fit.points, *fit.uncertainty, fit.noise, *margins]).all()
    assert len(fit.groups) == log.players
    assert all(0.005 < chance < 0.995 for chance in [*chances, *(forecast(fit, s).chance for s in log.sides)])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("games", [1, 3, 4, 8, 11, 32, 33, 64, 100])
def test_winners_end_higher_after_a_larger_win(name, shape, games):
    log = club(shape, games, seed=games)
    narrow, wide = (FITS[name](replace(log, margins=np.append(log.margins[:-1], last))) for last in (2, 16))
    winners = [player for player in log.sides[-1, :2] if player != NOBODY]
    # Undamped, a partner who is pinned by other games can be pushed either way.
    assert name == "classic" or (wide.points[winners] > narrow.points[winners]).all()
    assert wide.points[winners].sum() > narrow.points[winners].sum()


@pytest.mark.parametrize("seed", range(5))
def test_one_narrow_win_over_the_weakest_does_not_put_a_newcomer_first(name, seed):
    regulars = simulate(8, 40, seed=seed).log
    order = FITS[name](regulars).points.argsort()
    log = log_from([*regulars.sides, [8, order[4], order[0], order[1]]], [*regulars.margins, 2])
    assert FITS[name](log).points.argmax() != 8
