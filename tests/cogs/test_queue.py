"""The next game, sitting out, stand-ins and closed courts, and what undo, merges and restarts do to them."""

import pytest

from tests.nights import begin, courts, four, named, tap_result, waiting

FOURTEEN = "A B C D E F G H I J K L M N"


async def board_of(hall, options="2", players=FOURTEEN):
    await begin(hall, options, players)
    return await hall.say("!night")


async def win(hall, board, court=1, score=9):
    return await hall.say(f"!result {' vs '.join(map(' & '.join, courts(board)[court]))} 21-{score}")


async def test_of_22_on_four_courts_the_named_game_is_always_next_and_nobody_goes_straight_back_on(hall):
    board = await board_of(hall, "4", " ".join("ABCDEFGHIJKLMNOPQRSTUV"))
    for game, court in enumerate([2, 4, 1, 3, 3, 1, 4, 2]):
        if game == 4:
            await hall.restart(minutes=2)
        before, board = board, await win(hall, board, court, game)
        assert courts(board)[court] == named(before)
        assert four(named(before)).isdisjoint(four(courts(before)[court]))


async def test_with_two_to_spare_nobody_plays_three_in_a_row(hall):
    board, runs = await board_of(hall, "1", "A B C D E F"), dict.fromkeys("ABCDEF", 0)
    for game in range(7):
        runs = {name: (run + 1) * (name in four(courts(board)[1])) for name, run in runs.items()}
        assert max(runs.values()) <= 2 and "Waiting:" in board and not named(board)
        board = await win(hall, board, score=game)


async def test_the_board_shows_games_and_waits_and_a_tap_shows_an_evening(hall):
    ann = hall.member("Ann")
    await hall.say("!night start 1")
    await hall.say("!in", ann)
    await hall.say("!player level B +2")
    await hall.say("!court 1 Ann B vs C D")
    await hall.say("!in E")
    await hall.restart(minutes=10)
    assert "Waiting:\nE · 0 games · 10 min" in await hall.say("!night")
    said = await hall.press("My evening", ann)
    assert hall.last[0].private and "Games 1 0.8\nMinutes waited 0 2\n" in said
    assert "Partners' points +2.0" in said
    assert "Games 0 0.8\nMinutes waited 10 2" in await hall.pick("E", member=ann)


@pytest.mark.parametrize("line", ["!out {}", "!night rest {}", "!forget {}"])
async def test_only_the_one_who_leaves_the_next_game_is_replaced(hall, line):
    board = await board_of(hall)
    (leaver, partner), others = named(board)
    await hall.say(line.format(leaver))
    if "forget" in line:
        await hall.press("Forget")
    assert named(await hall.say("!night")) == ([waiting(board)[0], partner], others)
    if "forget" not in line:
        assert named(await hall.say("!undo")) == named(board)


async def test_arrivals_leave_the_next_game_alone_and_the_desk_can_change_it(hall):
    board = await board_of(hall)
    assert named(await hall.say("!in X Y Z")) == named(board)
    (a, b), (c, d) = named(board)
    assert named(await hall.say(f"!night swap {a} X")) == (["X", b], [c, d])
    redrawn = named(await hall.say("!night redraw next"))
    assert {frozenset(side) for side in redrawn}.isdisjoint([frozenset(("X", b)), frozenset((c, d))])
    apart = redrawn[0][0], redrawn[1][0]
    assert not {*apart} <= four(named(await hall.say("!night apart {} {}".format(*apart))))
    assert not named(await hall.say("!night set rounds"))


async def test_a_merge_within_the_next_game_draws_it_again(hall):
    (a, _b), (c, _d) = named(await board_of(hall, players=FOURTEEN + " O"))
    await hall.say(f"!player merge {a} {c}")
    assert len(four(named(await hall.say("!night")))) == 4


async def test_the_next_game_is_played_on_the_terms_of_when_it_goes_on(hall):
    board = await board_of(hall)
    await hall.say("!night set to 15")
    await win(hall, board)
    assert "15-3 (to 15)" in await hall.say(f"!won {named(board)[0][0]} 15-3")


async def test_undoing_a_result_puts_the_next_game_back_and_its_old_button_stores_nothing(hall):
    board = await board_of(hall)
    await win(hall, board)
    old = await hall.keep(hall.last[-1])
    undone = await hall.say("!undo")
    assert (courts(undone), named(undone)) == (courts(board), named(board))
    assert "changed or called off" in await hall.press("Result 1", on=old())


async def test_undoing_an_earlier_result_leaves_the_game_that_went_on_since(hall):
    second = await win(hall, await win(hall, await board_of(hall, players=FOURTEEN + " O P Q R")), 2)
    assert courts(await hall.say("!undo 1"))[2] == courts(second)[2]


async def test_someone_takes_the_place_of_a_player_who_leaves_as_they_are_drawn(hall):
    board = await board_of(hall, "1", "A B C D E F G H I")
    (leaver, partner), others = courts(board)[1]
    await hall.press("Desk")
    said = await hall.pick(leaver, menu="Check out")
    assert courts(said) == {1: ([waiting(board)[0], partner], others)} and "On court 1:" in said
    assert courts(await hall.press("Undo")) == courts(board)


async def test_later_the_game_stands_until_anyone_replaces_the_leaver(hall):
    board, bob = await board_of(hall, "1", "A B C D E"), hall.member("Bob")
    (leaver, partner), others = courts(board)[1]
    await hall.restart(minutes=5)
    assert courts(await hall.say(f"!out {leaver}", bob)) == courts(board)
    assert courts(await hall.press(f"Replace {leaver}", bob)) == {1: ([*waiting(board), partner], others)}


async def test_sitting_out_lasts_one_game(hall):
    board = await board_of(hall, "1", "A B C D E")
    [spare] = waiting(board)
    assert f"Sitting out a game: {spare}" in await hall.say(f"!night sit out {spare}")
    assert "already" in await hall.say(f"!night rest {spare}")
    board = await win(hall, board)
    assert waiting(board) == [spare] and "Sitting out" not in board
    assert spare in four(courts(await win(hall, board, score=3))[1])


async def test_a_player_on_court_sits_out_the_game_after_and_can_think_again(hall):
    ann = hall.member("Ann")
    await hall.say("!night start 1")
    await hall.say("!in me B C D", ann)
    board = await hall.say("!next")
    await hall.press("Sit out one", ann)
    assert "A game needs 1 more player" in await win(hall, board)
    assert "Ann" in four(courts(await hall.press("I'm in", ann))[1])


async def test_a_chosen_game_says_whom_it_waits_for_and_can_be_dropped(hall):
    board = await board_of(hall, players="A B C D E F G H I J K L")
    busy, (a, b, c, _d) = courts(board)[2][0][0], waiting(board)
    await hall.say(f"!court 1 {a} {b} vs {c} {busy}")
    assert f"Court 1 waits for {busy}" in await win(hall, board)
    assert f"waits for {busy}" in await hall.say("!next")
    for drop in (
        hall.press("Drop that game"),
        hall.say("!done 1"),
        hall.say("!night redraw 1"),
        hall.press("Drop 1"),
    ):
        assert 1 in courts(await drop)
        assert f"Court 1 waits for {busy}" in await hall.say("!undo")


async def test_the_first_chosen_game_starts_no_other_court(hall):
    await hall.say("!night start 3")
    await hall.say(f"!in {FOURTEEN}")
    board = await hall.say("!court 1 A B vs C D")
    assert list(courts(board)) == [1] and "starts the play" in board
    assert list(courts(await hall.say("!next"))) == [1, 2, 3]


@pytest.mark.parametrize("words", ["1 coaching", "close 1", "1 is closed for a lesson"])
async def test_a_closed_court_finishes_its_game_and_takes_the_next_when_it_opens(hall, words):
    board = await board_of(hall)
    assert "Court 1 closes when its game is over" in await hall.say(f"!court {words}")
    after = await win(hall, board)
    assert "Court 1 closed" in after and named(after) == named(board)
    assert "is closed" in await hall.say("!court 1 A vs B")
    assert "Only an organiser" in await hall.say("!court 1 open", hall.member("Bob"))
    assert courts(await hall.say("!court 1 open"))[1] == named(board)
    assert "Court 1 closed" in await hall.say("!undo")


async def test_any_court_can_be_opened_and_the_last_closed(hall):
    await hall.say("!night start courts 3 4")
    assert "no court 1" in await hall.say("!court 1 closed")
    assert "from 1 to 20" in await hall.say("!court 21 open")
    assert "Court 3 closed\nCourt 4 closed" in await hall.say("!court 3 4 closed")
    assert "Court 3 closed\nCourt 4 closed\nCourt 6 free" in await hall.say("!court 6 open")
    assert "Court 2 free\nCourt 3 free\nTap" in await hall.say("!night set courts 2 3")


async def test_a_competition_keeps_off_a_closed_court(hall):
    for line in "event new Cup round robin singles 2 courts", "event enter A B C D E F", "event draw":
        board = await hall.say(f"!{line}")
    await hall.say("!court 2 closed")
    assert "Court 2 closed" in (said := await tap_result(hall, 2, courts(board)[2][0][0], 9))
    assert list(courts(said)) == [1]
    assert list(courts(await hall.say("!court 2 open"))) == [1, 2]
