"""Nobody loses a turn, a partner or their wait unfairly, and the board says why someone is not on."""

import pytest

from tests.cogs.test_queue import board_of, win
from tests.nights import courts, four, named, waiting

TEN = "A B C D E F G H I J"


def kept_together(game, pair):
    return four(game).isdisjoint(pair) or {*pair} in map(set, game)


@pytest.mark.parametrize("extra", ["", "K", "K L"])
async def test_those_who_wait_go_on_before_anyone_who_has_just_played(hall, extra):
    board = await board_of(hall, "2", f"{TEN} {extra}")
    await hall.restart(minutes=10)
    assert {*waiting(board)} <= four(courts(await win(hall, board, score=12))[1])


async def test_a_reopened_court_takes_nobody_straight_back_on(hall):
    board = await board_of(hall, "4", " ".join("ABCDEFGHIJKLMNOPQRSTUV"))
    await hall.say("!court 4 closed")
    for court in 4, 1, 2, 3, 1, 2:
        await hall.restart(minutes=3)
        off, board = four(courts(board)[court]), await win(hall, board, court, 2 + court)
        assert off.isdisjoint(four(named(board)))
    assert courts(await hall.say("!court 4 open"))[4] == named(board)


@pytest.mark.parametrize("line", ["!night rest {}", "!out {}"])
async def test_a_kept_pair_is_not_split_to_fill_the_next_game(hall, line):
    board = await board_of(hall, "1", TEN)
    pair, leaver = waiting(board), named(board)[0][0]
    await hall.say("!night together {} {}".format(*pair))
    await hall.say(line.format(leaver))
    game = named(await hall.say("!night"))
    assert {*pair} in map(set, game) and leaver not in four(game)


async def test_a_place_on_court_goes_to_someone_who_is_not_in_a_kept_pair(hall):
    board = await board_of(hall, "1", TEN)
    pair = waiting(board)
    await hall.say("!night together {} {}".format(*pair))
    await hall.say(f"!out {courts(board)[1][0][0]}")
    after = await hall.say("!night")
    assert four(courts(after)[1]).isdisjoint(pair) and kept_together(named(after), pair)


async def test_a_wish_that_is_not_kept_is_said_with_its_game(hall):
    board = await board_of(hall, "1", TEN)
    (a, _b), (c, _d) = courts(board)[1]
    (e, f), _others = named(board)
    await hall.say(f"!night together {a} {c}")
    await hall.say(f"!night together {e} {f}")
    said = await hall.say(f"!night swap {f} {waiting(board)[0]}")
    assert "Court 1: {} and {} could not be partners".format(*sorted((a, c))) in said
    assert f"The next game: {e} and {f} could not be partners" in said
    assert "Undid the swap." in await hall.say("!undo")


async def cup_beside_a_night(hall, players):
    """The cup's first match is on, and the night has yet to begin. Returns who plays the second."""
    await hall.say("!event new Cup round robin singles 1 court")
    await hall.say("!event enter A B C D")
    on = four(courts(await hall.say("!event draw"))[1])
    await hall.say("!night start courts 2 3")
    await hall.say(f"!in {players}")
    return sorted(on), sorted({*"ABCD"} - on)


async def test_the_players_of_a_cups_next_match_are_held_for_it(hall):
    on, following = await cup_beside_a_night(hall, f"{TEN} K L M N")
    board = await hall.say("!next")
    assert "Held for a competition: A, B, C, D" in board
    assert all(four(game).isdisjoint(following) for game in courts(board).values())
    assert four(courts(await hall.say(f"!won {on[0]} 21-9"))[1]) == {*following}


async def test_a_night_that_needs_them_has_them_and_the_cup_says_whom_it_waits_for(hall):
    on, following = await cup_beside_a_night(hall, TEN)
    assert len(courts(await hall.say("!next"))) == 2
    assert "A court waits for {}, {}.".format(*following) in await hall.say(f"!won {on[0]} 21-9")


async def test_a_wait_counts_from_when_the_court_moved_on(hall):
    board = await board_of(hall, "1", TEN)
    await hall.restart(minutes=12)
    await win(hall, board)
    await hall.restart(minutes=6)
    await hall.say("!undo 1")
    owed = await hall.say("!night")
    assert "Result owed" in owed
    for said in owed, await win(hall, board):
        assert "1 game · 6 min" in said and "1 game · 18 min" not in said


async def test_the_next_game_is_redrawn_though_only_five_wait(hall):
    board = await board_of(hall, "1", TEN)
    await hall.say(f"!out {waiting(board)[0]}")
    again = named(await hall.say("!night redraw next"))
    assert {*map(frozenset, again)}.isdisjoint(map(frozenset, named(board)))


async def test_a_stale_redraw_menu_says_only_that_the_game_is_over(hall):
    board = await board_of(hall, "1", TEN)
    for button in "Desk", "Games", "Redraw":
        await hall.press(button)
    menu = await hall.keep(hall.last[0])
    await win(hall, board)
    said = await hall.pick("Court 1", on=menu())
    assert "That game is over." in said and "!edit" not in said


async def test_whoever_runs_the_night_ticks_tonights_guests_and_no_more(hall):
    host, other = hall.member("Val"), hall.member("Bob")
    await hall.say("!night start 1", host)
    await hall.say("!in Zed guest", host)
    for member, expected in (other, "whoever runs the night"), (host, "Not paid: 1 of 1"):
        await hall.say("!night", member)
        await hall.press("Desk", member)
        await hall.press("Games", member)
        assert expected in await hall.press("Paid", member)
    assert "Not paid: 0 of 1" in await hall.pick("Zed", menu="Tick as paid", member=host)
    menu = await hall.keep(hall.last[0])
    assert "Only an organiser" in await hall.say("/attendance guests", host)
    await hall.say("!night end", host)
    assert "Only an organiser" in await hall.pick("Zed", member=host, on=menu())
