from contextlib import suppress
from copy import deepcopy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.draws.evening import Evening
from bot.draws.lineup import Profiles
from bot.draws.wishes import Wish, Wishes
from bot.errors import UserError

POINTS = dict(enumerate(np.random.default_rng(0).normal(0, 3, 20).tolist()))
CLUB = Profiles(POINTS, {p: "mf"[p % 2] for p in range(14)}, {p: p // 6 for p in range(16)})
JSON = TypeAdapter(Evening)


def night(players, courts, **options):
    evening = Evening(courts, **options)
    evening.join(range(players))
    evening.fill(CLUB)
    return evening


def next_round(evening):
    for match in evening.playing:
        evening.finish(match.serial)
    return evening.fill(CLUB)


def sides(*matches):
    return {frozenset(side) for match in matches for side in (match.a, match.b)}


def test_a_latecomer_does_not_catch_up_and_a_leaver_is_not_picked():
    evening = night(9, 2, rounds=True)
    next_round(evening)
    evening.join([9])
    since = [p for match in next_round(evening).matches for p in match.players]
    evening.leave([1])
    for _ in range(9):
        since += (now := [p for match in next_round(evening).matches for p in match.players])
        assert 1 not in now
        # Catching up on the two missed rounds would put the latecomer two ahead of most people.
        assert abs(since.count(9) - np.median([since.count(p) for p in range(9) if p != 1])) <= 1


def test_eight_on_two_courts_wait_to_mix_unless_told_to_go_on():
    evening = night(8, 2)
    first = evening.finish(1)
    assert evening.refill(CLUB).held == "mixing"
    assert not sides(first) & sides(*deepcopy(evening).fill(CLUB).matches)
    evening.finish(2)
    assert [set(m.players) == set(first.players) for m in evening.refill(CLUB).matches] == [False, False]


@pytest.mark.parametrize(("players", "courts"), [(8, 1), (9, 2), (12, 2), (16, 2), (14, 3)])
def test_a_four_does_not_stay_together(players, courts):
    evening, last = night(players, courts), {}
    for _ in range(20):
        match = evening.finish(min(m.serial for m in evening.playing))
        assert len({last.get(p, -p) for p in match.players}) > 1
        last |= dict.fromkeys(match.players, match.serial)
        evening.refill(CLUB)


def test_a_result_belongs_to_one_game():
    evening = night(6, 1)
    [swapped] = evening.swap(evening.on_court(1).a[0], evening.queue[0])
    [redrawn] = evening.redraw(CLUB).matches
    assert sides(swapped) != sides(redrawn)
    for serial in 1, swapped.serial:
        with pytest.raises(UserError, match="changed"):
            evening.finish(serial)
    evening.finish(redrawn.serial)
    evening.refill(CLUB)
    with pytest.raises(UserError, match="already"):
        evening.finish(redrawn.serial)
    assert evening.last_finished(redrawn.a[0]).serial == redrawn.serial


def test_taking_back_restores_a_game_only_if_nobody_has_moved_on():
    evening = night(6, 1)
    first = evening.on_court(1)
    evening.finish(1)
    assert evening.take_back(1) == first == evening.on_court(1)
    evening.finish(1)
    [second] = evening.refill(CLUB).matches
    assert evening.take_back(1).state == "unreported"
    evening.finish(evening.awaiting(first.players).serial)
    assert evening.playing == [second]


def test_a_game_outlasts_its_court_and_a_player_who_leaves():
    evening = night(8, 2)
    match = evening.on_court(2)
    evening.set_courts(1)
    assert evening.leave(match.a) == [match]
    evening.finish(match.serial)
    assert (evening.free_courts, evening.queue) == ([], list(match.b))


def test_wishes_are_kept():
    wishes = Wishes(style="mixed").adding("together", 0, 1).adding("apart", 2, 3)
    evening = night(12, 3, wishes=wishes)
    for _ in range(4):
        assert not next_round(evening).unkept
        assert {0, 1} in sides(evening.current(0))
        assert evening.current(2) != evening.current(3)
        assert all(sum(side) % 2 for side in sides(*evening.playing))


def test_level_doubles_spoils_one_court_at_most_and_says_so():
    [wish] = next_round(night(12, 3, wishes=Wishes(style="level"))).unkept
    assert "could not be level" in wish.unkept(str)


def test_an_impossible_wish_is_named_and_a_contradiction_refused():
    wishes = Wishes().adding("apart", 0, 1).adding("together", 2, 3)
    assert next_round(night(4, 1, wishes=wishes)).unkept == (Wish("apart", (0, 1)),)
    for wish in ("together", 1, 0), ("together", 3, 0), ("apart", 2, 3):
        with pytest.raises(UserError, match="Drop that wish"):
            wishes.adding(*wish)


def test_singles_goes_round():
    evening = night(10, 3, wishes=Wishes(singles=True))
    games = [next_round(evening).matches[-1] for _ in range(4)]
    assert {(len(game.a), len(game.b)) for game in games} == {(1, 1)}
    assert len({p for game in games for p in game.players}) >= 6


@given(st.integers(4, 16), st.integers(1, 4), st.booleans(), st.lists(st.integers(0, 11), max_size=20))
def test_turns_stay_within_one_in_any_order_of_results(players, courts, singles, order):
    evening = night(players, courts, wishes=Wishes(singles=singles))
    for pick in order:
        evening.finish(evening.playing[pick % len(evening.playing)].serial)
        evening.refill(CLUB)
        assert np.ptp([sum(p in m.players for m in evening.matches) for p in range(players)]) <= 1


def wish(evening, kind, one, other):
    evening.wishes = evening.wishes.adding(kind, one, other)


OPERATIONS = [
    lambda e, p, q: e.join([p, q]),
    lambda e, p, q: e.leave([p]),
    lambda e, p, q: e.set_courts(p % 5),
    lambda e, p, q: e.fill(CLUB),
    lambda e, p, q: e.refill(CLUB),
    lambda e, p, q: e.finish(e.on_court(1 + p % 3).serial),
    lambda e, p, q: e.finish(p),
    lambda e, p, q: e.take_back(p),
    lambda e, p, q: e.swap(p, q),
    lambda e, p, q: e.redraw(CLUB, p % 4 or None),
    lambda e, p, q: e.merge(p, q),
    lambda e, p, q: e.drop(p),
    lambda e, p, q: wish(e, "together", p, q),
    lambda e, p, q: wish(e, "apart", p, q),
    lambda e, p, q: setattr(e, "wishes", Wishes((), ("any", "mixed", "level")[p % 3], q < 9)),
]
IDS = st.integers(0, 14)


@given(
    st.integers(4, 14), st.lists(st.tuples(st.sampled_from(OPERATIONS), IDS, IDS), min_size=40, max_size=60)
)
def test_any_operations_leave_a_sound_night(players, steps):
    evening = night(players, 3)
    for operation, p, q in steps:
        before, refused = deepcopy(evening), True
        with suppress(UserError):
            operation(evening, p, q)
            refused = False
        assert not refused or evening == before
        placed = [p for m in evening.playing for p in m.players] + evening.queue
        assert len(placed) == len(set(placed))
        assert set(evening.present) <= set(placed) <= set(evening.pegs)
        assert len({m.court for m in evening.playing}) == len(evening.playing)
        assert all(len(m.a) == len(m.b) > 0 for m in evening.playing)
        new = [m.serial for m in evening.matches if m.serial not in {b.serial for b in before.matches}]
        assert new == list(range(before.serial + 1, evening.serial + 1))
        assert JSON.validate_json(JSON.dump_json(evening)) == evening
