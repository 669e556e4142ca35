from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from benchmarks.pairing import HALLS, LONG_QUEUES, after_rounds, known_night, opened
from bot.draws import rota
from bot.draws.hall import Draw, Hall, Peg, begun, ended, fill, holds, ordinary_turns, queue
from bot.draws.lineup import Lineup, Profiles, splits
from bot.draws.wishes import PairWish, Wishes
from bot.errors import UserError

POINTS = dict(enumerate(np.random.default_rng(0).normal(0, 3, 30).tolist()))
CLUB = Profiles(POINTS, {p: "mf"[p % 2] for p in range(14)}, {p: p // 6 for p in range(16)})


def night(players, courts, **options):
    hall = opened(range(players), **options)
    return begun(hall, fill(hall, courts, CLUB, asked=True).lineups)


def finish(hall, game=0):
    return ended(hall, hall.playing[game % len(hall.playing)], hall.now + 240)


def refill(hall, courts):
    return begun(hall, fill(hall, courts - len(hall.playing), CLUB, asked=False).lineups)


def draws(players, courts, count, **options):
    """So many whole rounds, each with every court free."""
    hall = opened(range(players), **options)
    for _ in range(count):
        drawn = fill(hall, courts, CLUB, asked=True)
        yield drawn
        hall = after_rounds(hall, courts, 1, CLUB, lambda *_, games=drawn.lineups: games)


def sides(*games):
    return {frozenset(side) for game in games for side in (game.a, game.b)}


def next_game(pegs, points, now=0, **options):
    hall = Hall(dict(enumerate(pegs)), (), (), now, **options)
    [game] = fill(hall, 1, Profiles(dict(enumerate(points))), asked=True).lineups
    return game


def test_the_queue_goes_by_turns_then_wait_then_check_in():
    pegs = {7: Peg(1, 0), 5: Peg(0, 9), 3: Peg(0, 9), 8: Peg(0, 2), 1: Peg(0, 0), 2: Peg(0, 0), 4: Peg(0, 0)}
    playing = [Lineup((1,), (2,))]
    assert queue(Hall(pegs, playing, playing, 10, reserved=frozenset({4}))) == [8, 5, 3, 7]


@pytest.mark.parametrize("rounds", [False, True])
def test_the_first_in_the_queue_plays_however_badly_they_fit(rounds):
    assert 0 in next_game([Peg(0, 0)] * 9, [20] + [0] * 8, rounds=rounds).players


def test_a_closer_game_is_worth_a_turn_but_not_a_lead_of_three():
    points = [0, 0, 0, 9, 0, 20, 20, 20]
    assert 4 in next_game([Peg(0, 0)] * 4 + [Peg(1, 0)] * 4, [0, 0, 0, 9, 0, 3, 3, 3]).players
    assert 3 in next_game([Peg(0, 0)] * 4 + [Peg(2, 0)] * 4, points).players
    assert 3 in next_game([Peg(0, 0)] * 4 + [Peg(1, 0)] * 4, points, rounds=True).players


def test_those_far_behind_play_when_others_must_go_further_ahead():
    assert {0, 1} <= set(next_game([Peg(0, 0)] * 2 + [Peg(2, 0)] * 6, [0, 20] + [0] * 6).players)


def test_a_slightly_closer_game_is_worth_neither_a_turn_nor_a_long_wait():
    points = [0, 0, 0, 0.5, 0, 0, 0, 0]
    assert 3 not in next_game([Peg(0, 0)] * 8, points).players
    assert 3 in next_game([Peg(0, 0)] * 4 + [Peg(1, 0)] * 4, points).players
    assert 3 in next_game([Peg(0, 0)] * 4 + [Peg(0, 900)] * 4, points, now=900).players


def test_refilled_courts_give_close_games_and_fair_turns():
    """A sample of the benchmark's nights.

    On these, strict turns give a margin of 1.48, 10.3% over 4 points and a longest wait of 14.4 minutes.
    A short queue keeps nearly to strict turns, so it gains little.
    """
    nights = [known_night(*hall, seed) for hall in HALLS for seed in range(3)]
    mean = {name: np.mean([each[name] for each in nights]) for name in nights[0]}
    assert mean["Margin"] <= 1.48 * 0.9
    assert mean["Over 4 points, %"] <= 10.3 * 0.7
    assert mean["Repeated partners"] <= 32.1 / len(HALLS)
    assert mean["Gap in games"] <= 1.8
    assert mean["Longest wait, min"] <= 14.4 + 5
    assert mean["Court use, %"] >= 95


@pytest.mark.parametrize("hall", LONG_QUEUES)
def test_a_long_queue_plays_the_named_game_and_nobody_goes_straight_back_on(hall):
    found = known_night(*hall, 0)
    assert (found["Named games played, %"], found["Straight back on, %"]) == (100, 0)
    assert found["Gap in games"] <= 2 and found["Repeated partners"] <= 4


@pytest.mark.parametrize("hall", [(6, 1), (7, 1), (9, 1), (9, 2), (10, 2), (11, 2), (14, 3)])
def test_a_short_queue_gives_nobody_a_third_game_in_a_row_out_of_turn(hall):
    assert known_night(*hall, 0)["Third in a row, out of turn"] == 0


def test_equals_comes_before_an_even_game_and_a_new_partner():
    points, pegs = [4, 3, 3, 1, -4, -3, -3.5, -3], dict.fromkeys(range(8), Peg(0, 0))
    played = [*splits(range(4))]

    def four(wishes):
        hall = Hall(pegs, played, (), 0, wishes=wishes)
        return {*fill(hall, 1, Profiles(dict(enumerate(points))), asked=True).lineups[0].players}

    assert four(Wishes(equals=True)) == {0, 1, 2, 3} != four(Wishes())


def test_a_latecomer_does_not_catch_up_and_a_leaver_is_not_picked():
    hall = after_rounds(opened(range(9), rounds=True), 2, 2, CLUB)
    late = Peg(ordinary_turns(0, [peg.turns for peg in hall.pegs.values()]), hall.now)
    hall = replace(hall, pegs={p: peg for p, peg in hall.pegs.items() if p != 1} | {9: late})
    for _ in range(9):
        hall = after_rounds(hall, 2, 1, CLUB)
        since = [p for game in hall.history[4:] for p in game.players]
        assert 1 not in since
        # Catching up on the two missed rounds would put the latecomer two ahead of most people.
        assert abs(since.count(9) - np.median([since.count(p) for p in range(9) if p != 1])) <= 1


def test_eight_on_two_courts_wait_to_mix_unless_told_to_go_on():
    hall = finish(night(8, 2))
    first = hall.history[0]
    assert fill(hall, 1, CLUB, asked=False) == Draw(held="mixing")
    [again] = fill(hall, 1, CLUB, asked=True).lineups
    assert not sides(first) & sides(again)
    assert [set(g.players) == set(first.players) for g in refill(finish(hall), 2).playing] == [False, False]


def test_nobody_waits_for_a_game_whose_players_have_left():
    hall = finish(night(8, 2))
    assert holds(replace(hall, pegs={p: hall.pegs[p] for p in queue(hall)}), 1) is None


@pytest.mark.parametrize(("players", "courts", "held"), [(26, 6, "mixing"), (28, 6, None), (22, 5, None)])
def test_only_a_busy_hall_with_a_short_queue_waits_for_more_choice(players, courts, held):
    assert holds(finish(night(players, courts)), 1) == held


def test_four_who_have_just_arrived_take_a_free_court_in_a_busy_hall():
    hall = night(20, 5)
    assert holds(replace(hall, pegs={**hall.pegs, **dict.fromkeys(range(20, 24), Peg(1, 60))}), 1) is None


@pytest.mark.parametrize(
    ("waiting", "ahead", "held"),
    [(5, 0, None), (5, 1, "turns"), (6, 1, None), (6, 2, "turns"), (3, 0, "few")],
)
def test_a_court_waits_for_those_who_are_behind(waiting, ahead, held):
    hall = night(4, 1)
    pegs = dict.fromkeys(range(4, 4 + waiting), Peg(1 + ahead, 0))
    assert holds(replace(hall, pegs={**hall.pegs, **pegs}), 1) == held


def test_a_second_court_waits_for_turns_while_the_first_is_filled():
    hall = night(4, 1)
    hall = replace(hall, pegs={**hall.pegs, **{p: Peg(1 if p < 10 else 3, 0) for p in range(4, 12)}})
    assert [len(fill(hall, 2, CLUB, asked=asked).lineups) for asked in (False, True)] == [1, 2]


def test_a_redraw_outweighs_any_wait():
    pegs = [Peg(0, 0)] * 4 + [Peg(0, 1e6)] * 4
    rejected = splits(range(4))
    assert not sides(*rejected) & sides(next_game(pegs, [0] * 8, 1e6, rejected=rejected))


def test_whole_rounds_wait_to_be_asked():
    assert holds(opened(range(8), rounds=True), 2) == "rounds"


@pytest.mark.parametrize(("players", "courts"), [(8, 1), (9, 2), (12, 2), (16, 2), (14, 3)])
def test_a_four_does_not_stay_together(players, courts):
    hall, last = night(players, courts), {}
    for number in range(1, 21):
        game = hall.playing[0]
        assert len({last.get(p, -p) for p in game.players}) > 1
        last |= dict.fromkeys(game.players, number)
        hall = refill(finish(hall), courts)


@pytest.mark.parametrize("players", [4, 5, 6, 9])
def test_a_redraw_gives_new_partners(players):
    hall = after_rounds(opened(range(players)), 1, 2, CLUB)
    rejected = fill(hall, 1, CLUB, asked=True).lineups
    assert not sides(*rejected) & sides(*fill(replace(hall, rejected=rejected), 1, CLUB, asked=True).lineups)


@pytest.mark.parametrize("players", [4, 5, 6, 7])
def test_a_few_on_one_court_partner_everyone_before_anyone_again(players):
    games = players * (players - 1) // 4
    for seed in range(20):
        profiles = Profiles(dict(enumerate(np.random.default_rng(seed).normal(0, 3, players))))
        history = after_rounds(opened(range(players)), 1, games, profiles).history
        assert len(sides(*history)) == 2 * games
        assert all(len({*history[i].players, *history[i - 1].players}) == players for i in range(1, games))


def test_looking_ahead_is_cut_short_when_nobody_can_get_round(monkeypatch):
    """Player 0 is so far ahead as never to be due, so every order of the others is a dead end."""
    looks, allowed = [], rota.allowed
    monkeypatch.setattr(rota, "allowed", lambda dues: looks.append(1) or allowed(dues))
    assert 0 not in next_game([Peg(20, 0)] + [Peg(0, 0)] * 6, [0] * 7).players
    assert len(looks) <= 2000


def test_two_juniors_kept_together_wait_for_a_better_four():
    points = [6, 5, -9, -8, 1, 0, -4, -5]
    wishes = Wishes().adding("together", 2, 3)
    pegs = [Peg(0, 0)] * 4 + [Peg(1, 600)] * 4
    assert not {2, 3} & set(next_game(pegs, points, 600, wishes=wishes).players)
    pegs[2] = Peg(0, -1)
    assert next_game(pegs, points, 600, wishes=wishes) == Lineup((2, 3), (6, 7))


@pytest.mark.parametrize("wishes", [Wishes().adding("together", 0, 5), Wishes(style="level")])
def test_a_wish_is_worth_a_turn_even_among_seven(wishes):
    pegs = {p: Peg(p // 4, 0) for p in range(7)}
    assert not fill(Hall(pegs, (), (), 0, wishes=wishes), 1, CLUB, asked=False).unkept


def test_a_wish_comes_before_partnering_everyone():
    for drawn in draws(6, 1, 6, wishes=Wishes().adding("together", 0, 1)):
        assert not drawn.unkept


@pytest.mark.parametrize("rounds", [False, True])
def test_wishes_are_kept(rounds):
    wishes = Wishes(style="mixed").adding("together", 0, 1).adding("apart", 2, 3)
    for drawn in draws(12, 3, 5, wishes=wishes, rounds=rounds):
        assert not drawn.unkept
        assert {0, 1} in sides(*drawn.lineups)
        assert not any({2, 3} <= set(game.players) for game in drawn.lineups)
        assert all(sum(side) % 2 for side in sides(*drawn.lineups))


def test_level_doubles_spoils_one_court_at_most_and_says_so():
    for drawn in draws(12, 3, 2, wishes=Wishes(style="level")):
        [wish] = drawn.unkept
        assert "could not be level" in wish.unkept(str)


def test_an_impossible_wish_is_named_and_a_contradiction_refused():
    wishes = Wishes().adding("apart", 0, 1).adding("together", 2, 3)
    assert next(draws(4, 1, 1, wishes=wishes)).unkept == (PairWish("apart", (0, 1)),)
    for wish in ("together", 1, 0), ("together", 3, 0), ("apart", 2, 3):
        with pytest.raises(UserError, match="Drop that wish"):
            wishes.adding(*wish)
    json = TypeAdapter(Wishes)
    assert json.validate_json(json.dump_json(wishes)) == wishes


def test_singles_goes_round():
    games = [drawn.lineups[-1] for drawn in draws(10, 3, 4, wishes=Wishes(singles=True))]
    assert {(len(game.a), len(game.b)) for game in games} == {(1, 1)}
    assert len({p for game in games for p in game.players}) >= 6


def test_one_court_gets_the_best_game_that_the_first_can_have():
    points = np.random.default_rng(3).normal(0, 3, 14)
    points *= 3 / points.std()

    def cost(game):
        four = points[list(game.players)]
        return (four @ [1, 1, -1, -1]) ** 2 + 0.3 * np.ptp(four) ** 2

    games = [game for trio in combinations(range(1, 14), 3) for game in splits((0, *trio))]
    assert next_game([Peg(0, 0)] * 14, points) == min(games, key=cost)


@given(st.integers(4, 16), st.integers(1, 4), st.booleans(), st.lists(st.integers(0, 11), max_size=20))
def test_turns_stay_within_two_in_any_order_of_results(players, courts, singles, order):
    hall = night(players, courts, wishes=Wishes(singles=singles))
    for pick in order:
        hall = refill(finish(hall, pick), courts)
        assert np.ptp([peg.turns for peg in hall.pegs.values()]) <= 2


@st.composite
def halls(draw):
    """Any hall at all, with players in its games and wishes who have left."""
    everyone = draw(st.permutations(range(16)))
    game = st.builds(
        lambda order, size: Lineup(tuple(order[:size]), tuple(order[size : 2 * size])),
        st.permutations(range(16)),
        st.integers(1, 2),
    )
    playing = [splits(everyone[4 * i : 4 * i + 4])[0] for i in range(draw(st.integers(0, 2)))]
    peg = st.builds(Peg, st.integers(0, 3), st.sampled_from([0, 300, 900, -1e6]))
    pairs = PairWish("together", (0, 1)), PairWish("apart", (1, 2)), PairWish("together", (3, 4))
    style = st.sampled_from(["any", "any", "mixed", "level"])
    return Hall(
        pegs={p: draw(peg) for p in range(draw(st.integers(0, 15)))},
        history=draw(st.lists(game, max_size=5)) + playing,
        playing=playing,
        now=600,
        rounds=draw(st.booleans()),
        wishes=Wishes(pairs[: draw(st.integers(0, 3))], draw(style), draw(st.booleans())),
        rejected=draw(st.lists(game, max_size=2)),
        reserved=draw(st.frozensets(st.integers(0, 15), max_size=2)),
        seed=draw(st.integers()),
    )


@settings(max_examples=150)
@given(halls(), st.integers(0, 3), st.booleans())
def test_any_hall_gives_a_sound_draw(hall, courts, asked):
    drawn, held = fill(hall, courts, CLUB, asked=asked), holds(hall, courts)
    assert drawn.held == (held if held == "few" or not asked else None)
    assert bool(drawn.lineups) == (drawn.held is None)
    assert len(drawn.lineups) <= courts
    assert all(len(game.a) == len(game.b) >= 2 - hall.wishes.singles for game in drawn.lineups)
    players = [p for game in drawn.lineups for p in game.players]
    assert len(players) == len(set(players))
    assert set(players) <= set(queue(hall)) <= set(hall.pegs) - hall.reserved
    assert not players or queue(hall)[0] in players


@given(st.lists(st.integers(-20, 20), min_size=9, max_size=9), st.integers(1, 5))
def test_evenness_passes_over_nobody_in_a_short_queue(points, sat_out):
    pegs = [Peg(p // 4, 0) for p in range(sat_out)] + [Peg(1, 600, 1)] * 4
    assert {*range(min(sat_out, 4))} <= {*next_game(pegs, points, 600).players}
