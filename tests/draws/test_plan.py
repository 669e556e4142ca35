from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest

from benchmarks.pairing import excess_cost, quality, ratings
from bot.draws.lineup import Profiles
from bot.draws.plan import plan, three_lineups
from bot.errors import UserError


def games_of(points, courts, rounds):
    return [game for games in plan(points, courts, rounds) for game in games]


@pytest.mark.parametrize(
    ("players", "courts", "rounds", "most"), [(8, 2, 7, [1.3, 6, 15, 99]), (14, 3, 8, [0.5, 1, 5, 4.8])]
)
def test_games_are_close_and_varied(players, courts, rounds, most):
    clubs = [ratings(players, seed) for seed in range(10)]
    assert (np.mean([quality(games_of(p, courts, rounds), p) for p in clubs], axis=0) <= most).all()


def test_a_first_round_of_eight_is_the_best_of_all():
    points = ratings(8, 1)
    points *= 3 / points.std()

    def cost(seats):
        courts = points[seats].reshape(-1, 2, 4)
        return ((courts @ [1, 1, -1, -1]) ** 2 + 0.05 * np.ptp(courts, axis=2) ** 2).sum(1).min()

    drawn = np.array([game.players for game in plan(points, 20, 1)[0]])
    assert cost(drawn) == pytest.approx(cost(np.array(list(permutations(range(8))))))


def test_a_later_round_costs_no_more_than_an_integer_program_finds():
    assert max(excess_cost(12, seed) for seed in range(2)) < 1e-6


def test_the_weakest_may_be_the_one_to_sit_out_first():
    assert any(0 not in plan([-9, 1, 1, 2, 2], 1, 1, seed=seed)[0][0].players for seed in range(3))


def test_neither_the_order_of_the_list_nor_the_game_length_matters():
    points = ratings(11, 0)

    def drawn(listed):
        return listed[[game.players for game in games_of(listed, 2, 4)]]

    assert (drawn(points) == drawn(points[::-1])).all()
    assert (drawn(points) == 2 * drawn(points / 2)).all()


def test_a_new_club_gets_new_partners():
    assert quality(games_of(np.zeros(12), 3, 6), np.zeros(12))[1] == 0


@pytest.mark.parametrize(("players", "courts"), [(5, 1), (6, 1), (7, 1), (8, 1), (9, 2), (15, 2), (7, 3)])
def test_turns_are_level_and_nobody_waits_twice(players, courts):
    rounds = [[p for game in games for p in game.players] for games in plan(ratings(players, 0), courts, 9)]
    played = Counter()
    for playing in rounds:
        played.update(playing)
        assert np.ptp([played[p] for p in range(players)]) <= 1
    assert all(len({*one, *other}) == players for one, other in pairwise(rounds))


def test_a_draw_joins_groups_that_cannot_be_compared():
    groups = np.arange(8) // 4
    for game in plan([1, 1, -1, -1] * 2, 2, 1, groups=groups)[0]:
        assert groups[list(game.a)].sum() != groups[list(game.b)].sum()
    assert plan(ratings(12, 0), 3, 1, groups=range(12)) == plan(ratings(12, 0), 3, 1)


def test_a_hundred_fill_twenty_courts():
    [games] = plan(ratings(100, 0), 20, 1)
    assert len(games) == 20
    assert len({player for game in games for player in game.players}) == 80
    assert quality(games, ratings(100, 0))[0] < 0.1


def test_three_lineups_come_fairest_first():
    profiles = Profiles({0: 5, 1: -2, 2: 3, 3: -6})
    assert [profiles.margin(lineup) for lineup in three_lineups([0, 1, 2, 3], profiles)] == [-2, 6, 16]


@pytest.mark.parametrize(
    ("points", "courts", "rounds", "cause"),
    [
        ([0] * 3, 1, 1, "not 3"),
        ([0] * 101, 1, 1, "not 101"),
        ([0] * 4, 0, 1, "courts"),
        ([0] * 4, 1, 0, "rounds"),
        ([0, 0, 0, np.nan], 1, 1, "number"),
    ],
)
def test_refusals_name_the_cause(points, courts, rounds, cause):
    with pytest.raises(UserError, match=cause):
        plan(points, courts, rounds)
