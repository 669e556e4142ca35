"""What a club's games say about the club, and the head starts that follow where the bot draws them all."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize

from bot.ratings import adaptive
from bot.ratings.evidence import learn, reviews
from bot.ratings.model import Model
from bot.ratings.simulation import simulate
from tests.ratings.clubs import log_from, rows_of


def learned(log):
    return learn(log.by_debut()[0], Model())


def test_the_spread_is_the_likeliest_one():
    log = simulate(8, 32, spread=5, seed=1).log
    rows, leads = rows_of(log), log.margins / 21

    def surprise(logs):
        spread, noise = np.exp(logs)
        covariance = noise * (spread * rows @ rows.T + np.eye(32) / 21)
        games = np.linalg.slogdet(covariance)[1] + leads @ np.linalg.solve(covariance, leads)
        return games + np.log(spread / 0.014) ** 2 + 10 * np.log(noise) + 16 / noise

    assert learned(log).spread == pytest.approx(np.exp(minimize(surprise, [-4, 0]).x[0]), rel=0.03)


def test_a_wider_club_gets_a_wider_spread():
    narrow, wide = (learned(simulate(16, 300, spread=spread).log).spread for spread in (1.5, 4.5))
    assert 5 < wide / narrow < 12


@pytest.mark.parametrize("worth", [0.5, 2])
def test_the_worth_of_a_level_is_learned(worth):
    club = simulate(24, 400, spread=2 * worth)
    model = learned(replace(club.log, levels=club.truth() / worth))
    assert model.worth == pytest.approx(worth, rel=0.15)
    assert model.spread * model.levelled < Model.spread * Model.levelled / 3


def test_one_wrong_level_does_not_devalue_the_next():
    club = simulate(16, 300)
    levels = 8.0 * (np.arange(16) == club.truth().argmin())
    assert learned(replace(club.log, levels=levels)).worth > 0.9


@pytest.mark.parametrize("who", ["guest", "newcomer"])
def test_a_visitors_level_teaches_nothing(who):
    club = simulate(12, 100)
    log = replace(club.log, levels=club.truth(), guests=(np.arange(12) == 0) & (who == "guest"))
    if who == "newcomer":
        theirs = (log.sides == 0).any(axis=1)
        log = log[~theirs | (theirs.cumsum() <= 5)]
    assert learned(log) == learned(replace(log, levels=log.levels + (np.arange(12) == 0)))
    assert learned(log) != learned(replace(log, levels=log.levels + (np.arange(12) == 1)))


def test_a_level_that_the_games_belie_teaches_nothing():
    club = simulate(16, 100)
    others = np.arange(16) != club.truth().argmin()
    wrong, none = (learned(replace(club.log, levels=np.where(others, club.truth(), x))) for x in (10, 0))
    assert wrong == none and wrong.worth > 0.8


def played(sides, strengths):
    """A log of those fours, given a strength for each seat."""
    luck = np.random.default_rng(1).normal(0, 5.8, len(sides))
    return log_from(sides, strengths @ [1, 1, -1, -1] + luck, sides.max() + 1)


def fours(games, players):
    return np.random.default_rng(0).random((games, players)).argsort()[:, :4]


def test_how_much_latecomers_vary_is_learned():
    sides = np.vstack([fours(50, 12), fours(600, 24)])
    wide, narrow = np.linspace(-8, 8, 12), np.linspace(-1, 1, 12)
    more, less = (
        learned(played(sides, np.append(*each)[sides])) for each in ((narrow, wide), (wide, narrow))
    )
    assert less.latecomers < Model.latecomers / 2 and more.latecomers > 2 * Model.latecomers


@pytest.mark.parametrize("worth", [0, 0.15])
def test_the_worth_of_experience_is_learned(worth):
    sides = np.vstack([fours(250, players) for players in (8, 12, 16, 20, 24)])
    seen = (sides[:, :, None] == np.arange(24)).any(axis=1).cumsum(axis=0)
    strengths = 21 * worth * np.log1p(np.take_along_axis(seen, sides, axis=1) / 15)
    assert learned(played(sides, strengths)).experience == pytest.approx(worth, abs=0.03)


def test_only_even_games_bring_reversion():
    truth, sides = np.linspace(-5, 5, 12), fours(3000, 12)
    even = sides[np.abs(truth[sides] @ [1, 1, -1, -1]) < 2]
    drawn, random = (learned(played(each, truth[each])).reversion for each in (even, sides[: len(even)]))
    assert drawn > 4 * random


def test_drift_is_learned_but_never_ruled_out():
    steady, moving = (learned(simulate(20, 1500, drift=drift).log).drift for drift in (0, 4))
    assert steady == 2 * Model.drift and moving > 2.5 * steady


def test_reviews_grow_rarer_and_end():
    found = reviews(simulate(20, 9000).log.by_debut()[0])
    assert found[:4] == [32, 42, 56, 74] and 2250 < found[-1] <= 3000


def swelling(seed):
    rng, truth = np.random.default_rng(seed), np.linspace(-3, 3, 12)
    sides, margins, signs = np.zeros((0, 4), int), np.zeros(0), np.array([1, 1, -1, -1])
    for _night in range(150):
        points, fours = (
            adaptive.fit(log_from(sides, margins, 12)).points,
            rng.random((30, 40, 12)).argsort()[..., :4],
        )
        # Rounded, or the last digit would choose among equal line-ups, differently on each run.
        even = fours[np.arange(30), np.abs(points[fours] @ signs).round(6).argmin(axis=1)]
        sides, margins = (
            np.vstack([sides, even]),
            np.append(margins, truth[even] @ signs + rng.normal(0, 5.8, 30)),
        )
    return points.std() / truth.std()


def test_years_of_even_games_do_not_swell_the_table():
    assert np.mean([swelling(seed) for seed in range(4)]) < 1.25


def test_the_draw_aims_wider_while_little_is_known():
    young, old = (adaptive.fit(simulate(12, games).log) for games in (16, 1000))
    aims = [fit.telling_margin(range(12), starts=starts) for starts in (False, True) for fit in (young, old)]
    assert 0.4 < aims[1] < 1 < aims[0] < 1.8
    assert 1.5 < aims[3] <= aims[2] < 3.5
