import re
from collections import Counter

import pytest

from bot.ratings.simulation import first_names
from tests.hall import THREE_GAMES
from tests.nights import begin, courts, tap_result, waiting


async def test_a_result_frees_its_court_which_is_refilled(hall):
    playing = await begin(hall)
    losers, winners = playing[1]
    reply = await hall.say(f"!won {winners[1]} 17-21")
    assert f"{' & '.join(winners)} beat {' & '.join(losers)} 21-17" in reply
    now = courts(reply)
    assert now[2] == playing[2] and not {*now[1][0], *now[1][1]} & {*losers, *winners}
    assert hall.last[0].text.count("\n") == 0 and hall.last[1].id == hall.chat.channel.last_message.id
    assert "already in, as game 1" in await hall.say(f"!won {winners[0]} 21-17")


async def test_a_second_report_never_lands_on_the_next_game(hall):
    playing = await begin(hall, "1", "A B C D")
    old_board, winner = await hall.keep(hall.last[0]), playing[1][0][0]
    await tap_result(hall, 1, winner, 17)
    await hall.say(f"!won {winner} 21-17")
    assert "already in" in await hall.press("Game 1, already")
    assert "already in" in await hall.press("Result 1", on=old_board())
    assert len(await hall.export()) == 1
    await hall.wait(minutes=10)
    assert "Game 2" in await hall.say(f"!won {winner} 21-12")


async def test_won_from_a_player_needs_no_name(hall):
    ann = hall.member("Ann")
    await hall.say("!night start 1")
    assert "In: Ann" in await hall.press("I'm in", ann) and hall.last[0].private
    await hall.say("!in Bob Chloe Dev")
    await hall.press("Next games", ann)
    assert re.match(r"(Ann & \w+|\w+ & Ann) beat", await hall.say("!won 21-9", ann))


async def test_an_ordinary_result_and_its_undo_in_rounds(hall):
    playing = await begin(hall, "2 rounds")
    (a, b), (c, d) = playing[2]
    assert "Court 2 free" in await hall.report(f"{a} {c} vs {b} {d} 21-15")
    assert courts(await hall.say("!undo")) == playing
    assert "Court 2 free" in await hall.say("!restore 1")


async def test_the_night_survives_a_restart_and_ends_with_a_summary(hall):
    playing = await begin(hall)
    await hall.restart(minutes=10)
    winners = playing[2][0]
    await tap_result(hall, 2, winners[0], 15)
    await hall.say("!night end")
    summary = await hall.press("End now")
    assert "1 game · 4 players" in summary and f"{winners[0]} 1 1-0 +1.5" in summary
    assert "No club night is running" in await hall.say("!next")


async def test_a_forgotten_night_closes_by_itself(hall):
    playing = await begin(hall)
    await hall.say(f"!won {playing[1][0][0]} 21-15")
    assert "The club night is over" in await hall.restart(hours=6)
    assert "Club night" in await hall.say("!night start 3")


async def test_head_starts_are_drawn_and_recorded(hall):
    await hall.report(*THREE_GAMES)
    await hall.say("!night start 1 handicaps")
    await hall.say("!in A B C D")
    await hall.say("!night together A B")
    assert "A & B vs C & D (+6)" in await hall.say("!next")
    assert "A & B beat C & D (+6) 21-19" in await hall.say("!won A 21-19")


async def test_swapping_and_redrawing_are_for_organisers(hall):
    playing = await begin(hall)
    one, other = playing[1][0][0], playing[2][0][0]
    assert "Only an organiser" in await hall.say(f"!night swap {one} {other}", hall.member("Bob"))
    swapped = courts(await hall.say(f"!night swap {one} {other}"))
    assert other in swapped[1][0] and one in swapped[2][0]
    redrawn = courts(await hall.say("!night redraw 2"))
    assert redrawn[1] == swapped[1] and redrawn[2] != swapped[2]


async def test_mixed_doubles_and_singles_on_a_spare_court(hall):
    await hall.say("!player add A B C D E F")
    await hall.say("!player tag A B C f")
    await hall.say("!player tag D E F m")
    playing = await begin(hall, "2 mixed singles", "A B C D E F")
    assert all(len(set(side) & set("ABC")) == 1 for side in playing[1]) and len(playing[2][0]) == 1


async def test_mistakes_leave_the_night_intact(hall):
    await hall.say("!night start 2")
    await hall.say("!in A B C")
    assert "Too few players" in await hall.say("!next")
    await hall.say("!in D")
    playing = courts(await hall.say("!next"))
    await hall.say("!night together A B")
    for line, cause in [
        ("!in E E", "twice"),
        ("!night redraw 2", "no game on court 2"),
        ("!night apart A B", "kept together"),
        ("!night set 21", "from 1 to 20"),
        ("!night start 1", "already running"),
        (f"!won {playing[1][0][0]} {playing[1][1][0]} 21-3", "only the winners"),
        ("!won A 210-3", "not a possible score"),
    ]:
        assert cause in await hall.say(line)
    assert courts(await hall.say("!night")) == playing


async def test_a_full_hall_fits_one_message(hall):
    names = [f"{'X' * 29}{i:03}" for i in range(100)]
    for half in names[:50], names[50:]:
        await hall.say(f"!player add {', '.join(half)}")
    await hall.say("!night start 20")
    for half in names[:50], names[50:]:
        await hall.say(f"!in {', '.join(half)}")
    assert len(courts(await hall.say("!next"))) == 20 and len(hall.last) == 1
    assert (await hall.pick("Court 20")).startswith("Court 20 · ")
    await hall.press(hall.buttons[0])
    assert "Game 1" in await hall.press("3")


async def test_a_court_alone_asks_for_its_winners(hall):
    playing = await begin(hall)
    assert "Which side won" in await hall.say("!won court 2 21-15")
    winners = " & ".join(playing[2][1])
    assert f"{winners} beat" in await hall.press(winners)


async def test_anyone_may_redraw_a_game_that_has_lost_a_player(hall):
    leaver, bob = (await begin(hall))[1][0][0], hall.member("Bob")
    await hall.wait(minutes=4)
    await hall.say(f"!out {leaver} please", bob)
    redrawn = courts(await hall.press("Redraw court 1", bob))
    assert leaver not in redrawn[1][0] + redrawn[1][1]


async def test_a_win_typed_while_the_bot_was_down_frees_its_court(hall):
    winners = (await begin(hall, "2 rounds"))[1][0]
    assert "Court 1 free" in await hall.while_down(f"!won {winners[0]} 21-15")


async def test_correcting_the_players_frees_the_right_court(hall):
    (a, b), (c, d) = (await begin(hall, "2 rounds"))[1]
    await hall.report(f"{a} {b} vs {c} Z 21-15")
    assert "Court 1 free" in await hall.say(f"!edit 1 {a} {b} vs {c} {d} 21-15")
    assert "already in" in await hall.say(f"!won {a} 21-15")


async def test_a_late_result_for_the_last_game_does_not_end_the_next(hall):
    (a, b), (c, d) = (await begin(hall, "1", "A B C D"))[1]
    following = courts(await hall.say(f"!won {a} 21-15"))
    assert "Is this a second game?" in await hall.say(f"!result {a} {b} vs {c} {d} 21-16", hall.member("Bob"))
    assert courts(await hall.say("!night")) == following


async def test_players_in_the_hall_outlast_their_only_game(hall):
    await hall.report("AB CD 21-15")
    await begin(hall, "1", "A B C D")
    await hall.say("!undo 1")
    assert "Out: A" in await hall.say("!out A")


async def test_a_player_called_v_patel_wins_his_own_game(hall):
    sender = hall.member("Sam")
    await hall.say("!night start 1")
    await hall.say("!in", sender)
    await hall.say('!court 1 "V Patel" vs Sam')
    assert (await hall.say("!won V Patel 21-17", sender)).startswith("V Patel beat Sam 21-17")


@pytest.mark.parametrize("first", ["21-7", "17-12", "210-7"])
async def test_editing_a_won_corrects_it_whether_it_was_stored_asked_about_or_refused(hall, first):
    playing = await begin(hall, "1", "A B C D E F G H")
    winner = playing[1][0][0]
    await hall.say(f"!won {winner} {first}")
    await hall.edit(hall.last_sent, f"!won {winner} 21-17")
    assert await hall.scores() == {1: 17}
    now = courts(await hall.say("!night"))
    assert winner not in now[1][0] + now[1][1]


async def test_no_missed_result_lands_on_a_line_up_that_nobody_saw(hall):
    (a, b) = (await begin(hall, "1", "A B C D E F G H"))[1]
    waiting = min(set("ABCDEFGH") - {*a, *b})
    said = await hall.while_down(f"!won {a[0]} 21-9", f"!won {waiting} 21-12")
    assert f"{waiting} is not on a court" in said and await hall.scores() == {1: 9}


async def test_a_redraw_button_does_not_reach_the_next_game(hall):
    (a, _b) = (await begin(hall, "1", "A B C D E F G H I"))[1]
    await hall.wait(minutes=4)
    await hall.say(f"!out {a[0]}")
    following = courts(await hall.say(f"!won {a[1]} 21-9"))
    assert "That game is over" in await hall.press("Redraw court 1")
    assert courts(await hall.say("!night")) == following


async def test_a_typed_result_gets_the_boards_start_after_a_restart(hall):
    await hall.report(*THREE_GAMES)
    await hall.say("!night start 1 handicaps")
    assert "C & D (+6) vs A & B" in await hall.say("!court 1 C D vs A B")
    await hall.restart(minutes=10)
    assert "A & B beat C & D (+6) 21-19" in await hall.say("!result AB CD 21-19")


async def test_a_court_is_freed_with_a_winner_only_or_with_no_result(hall):
    playing = await begin(hall)
    winners, losers = playing[1]
    assert f"{' & '.join(winners)} beat {' & '.join(losers)} · Game 1" in await hall.say(f"!won {winners[0]}")
    freed = await hall.say("!done 2", hall.member("Bob"))
    assert freed.startswith("No result on court 2") and courts(freed)[2] != playing[2]
    assert [row.split(",")[5:7] for row in await hall.export()] == [["W", "L"]]


@pytest.mark.parametrize("undo", ["button", "!undo", "!undo 1"])
async def test_undoing_the_wrong_courts_result_puts_the_board_back(hall, undo):
    playing = await begin(hall)
    await hall.wait(minutes=8)
    board = await hall.say("!night")
    assert courts(await tap_result(hall, 1, playing[1][0][0], 12)) != playing
    said = await (hall.press("Undo") if undo == "button" else hall.say(undo))
    assert board in said


@pytest.mark.parametrize("options", ["1 rounds", "1"])
async def test_a_result_undone_after_play_has_moved_on_is_owed(hall, options):
    winners, losers = (await begin(hall, options, "A B C D E F G H"))[1]
    await hall.say(f"!won {winners[0]} 21-12")
    await (hall.say("!next") if "rounds" in options else hall.wait(minutes=6))
    following = courts(await hall.say("!night"))
    board = await hall.say("!undo 1")
    assert f"Result owed {' & '.join(winners)} vs" in board and courts(board) == following
    await hall.press("Owed result")
    await hall.press(" & ".join(losers))
    board = await hall.press("12")
    assert "owed" not in board and courts(board) == following


async def test_the_end_waits_for_the_games_in_play_and_can_be_undone(hall):
    playing = await begin(hall)
    board = await hall.say("!night")
    assert "The summary comes when" in await hall.say("!night end")
    assert board in await hall.say("!undo")
    await hall.say("!night end")
    assert "Court 1 free" in await hall.say(f"!won {playing[1][0][0]} 21-12")
    said = await hall.say(f"!won {playing[2][0][0]} 21-12")
    assert "The club night is over\n2 games · 8 players" in said and "Court" not in said
    assert courts(await hall.say("!undo")) == {2: playing[2]}


async def test_the_board_is_one_message_at_the_bottom_with_no_forecast(hall):
    await hall.report(*THREE_GAMES)
    playing = await begin(hall)
    for _game in range(3):
        await hall.wait(minutes=5)
        playing = (
            courts(await hall.say(f"!won {playing[1][0][0]} 21-{_game}"))
            | playing
            | courts(await hall.say("!night"))
        )
    assert not re.search(r"(?m)^\*\*Court.*\d-\d", hall.last[0].text)
    await hall.say("hello")
    assert courts(await hall.wait(seconds=31))
    boards = [message for message in hall.chat.channel.history() if message.flags.components_v2]
    assert boards == [hall.chat.channel.last_message]


async def test_the_first_in_the_queue_plays_next_and_a_wait_is_explained(hall):
    playing = await begin(hall, "2", "A B C D E F G H I J K L M")
    for game in range(6):
        await hall.wait(minutes=6)
        first, court = re.search(r"Waiting:\n(\w)", await hall.say("!night"))[1], 1 + game % 2
        playing = courts(await hall.say(f"!won {playing[court][0][0]} 21-{game}"))
        assert first in playing[court][0] + playing[court][1]
    await hall.say("!night end")
    await hall.press("End now")
    playing = await begin(hall, "2", "A B C D E F G H")
    assert "so that the players mix" in await hall.say(f"!won {playing[1][0][0]} 21-19")


async def test_partners_who_asked_for_each_other_get_a_start_in_a_mismatch(hall):
    for name, level in ("A", 5), ("B", 5), ("C", -5), ("D", -5):
        await hall.say(f"!player level {name} {level}")
    await hall.say("!night start 1")
    await hall.say("!in A B C D")
    await hall.say("!night together C D")
    assert re.search(r"[AB] \(-\d\) vs C & D \(\+1\d\)", await hall.say("!next"))


async def test_the_summary_goes_by_wins_with_guests_apart(hall):
    await hall.report("A B 21-0 yesterday")
    await hall.say("!night start 1")
    await hall.say("!in Zed guest")
    await hall.report(
        "Zed A 21-0", "Zed B 21-0", "Zed C 21-0", "B A 21-19", "B C 21-19", "C A 21-19", "A B 21-3 yesterday"
    )
    rows = (await hall.say("!night end")).partition("Results")[0].splitlines()[3:]
    assert [row.rsplit(" ", 1)[0] for row in rows] == [
        "B 3 2-1",
        "C 3 1-2",
        "A 3 0-3",
        "Guests:",
        "Zed 3 3-0",
    ]


async def test_options_leave_each_other_alone_and_courts_are_remembered(hall):
    assert await hall.say("!night start level") == "How many courts do you have?"
    await hall.press("3 courts")
    assert "games to 15 · level doubles" in await hall.say("!night set mixed off to 15")
    assert "level" not in await hall.say("!night set level off")
    await hall.say("!court 2 A vs B")
    assert "A beat B 15-9 (to 15)" in await hall.say("!won A 15-9")
    await hall.say("!night end")
    board = await hall.say("!night start")
    assert "Court 3 free" in board and "Court 4" not in board and "15" not in board


async def test_a_chosen_four_goes_on_next_and_it_is_their_turn(hall):
    playing = await begin(hall, "1", "A B C D E F G H I J K L")
    busy = playing[1][0][0]
    a, b, c = sorted(set("ABCDEFGHIJKL") - {*playing[1][0], *playing[1][1]})[-3:]
    said = await hall.say(f"!court 1 {a} {b} vs {c} {busy}", hall.member("Bob"))
    assert f"Next on court 1: {a} & {b} vs {c} & {busy}" in said and a not in waiting(said)
    assert courts(await hall.say(f"!won {busy} 21-3")) == {1: ([a, b], [c, busy])}
    await hall.wait(minutes=10)
    assert waiting(await hall.say(f"!won {a} 21-4"))[-1] == busy


async def test_a_chosen_game_can_take_the_place_of_one_just_drawn(hall):
    await begin(hall, "1", "A B C D E F G H")
    await hall.say("!court 1 A vs H")
    assert courts(await hall.press("On now instead")) == {1: (["A"], ["H"])}


async def test_the_night_can_be_handed_over(hall):
    ann, bob = hall.member("Ann"), hall.member("Bob")
    await hall.say("!night start 1", ann)
    assert "Only an organiser" in await hall.say("!night end", bob)
    await hall.say(f"!night host {bob.mention}", ann)
    assert "Only an organiser" in await hall.say("!night end", ann)
    assert "is over" in await hall.say("!night end", bob)


async def test_only_those_who_came_with_their_own_account_are_mentioned(hall):
    raj, colin, emma = map(hall.member, ("Raj", "Colin", "Emma"))
    await hall.say("!night start 2")
    for member in raj, emma:
        await hall.press("I'm in", member)
    await hall.press("Don't mention me", emma)
    await hall.say(f"!in {colin.mention} Dev")
    await hall.say("!court 2 Raj Colin vs Emma Dev")
    assert [posted.text for posted in hall.last if "<@" in posted.text] == [
        f"{raj.mention}: court 2, with Colin"
    ]
    await hall.restart(minutes=1)
    await hall.say("!night")
    posted = [r.json for r in hall.env.http_requests if r.method == "POST" and isinstance(r.json, dict)]
    allowed = [body.get("allowed_mentions") for body in posted]
    assert [each for each in allowed if each not in (None, {"parse": []})] == [
        {"parse": [], "users": [raj.id]}
    ]


async def test_the_desk_checks_people_in_and_out(hall):
    bob = hall.member("Bob")
    await hall.say("!player add " + ", ".join(f"Player{i:02}" for i in range(60)))
    await hall.say("!night start 1")
    await hall.press("Desk", bob)
    assert "2 players in\nIn: Player00, Player01" in await hall.pick(
        "Player00", "Player01", menu="Check in", member=bob
    )
    await hall.pick("Player52 –", member=bob)
    await hall.pick("Player59", menu="Check in", member=bob)
    await hall.pick("Player00", menu="Check out", member=bob)
    assert "Waiting: Player01, Player59, Zed" in await hall.press("Guest", bob, typed="Zed")
    assert "Zed · guest\nnot linked · no games · 1 visit" in await hall.say("!players page 6")


async def test_an_old_nights_buttons_do_nothing_to_the_next(hall):
    await hall.say("!night start 1")
    old = await hall.keep(hall.last[0])
    await hall.say("!night end")
    await hall.say("!night start 1")
    assert "That club night is over" in await hall.press("I'm in", on=old())


@pytest.mark.parametrize(
    ("typed", "rated", "said"),
    [("2-1", 3, "A won the match 2-1"), ("w/o", 0, "by walkover"), ("15-21 3-1 ret", 1, "who retired")],
)
async def test_won_takes_a_tally_a_walkover_and_a_retirement(hall, typed, rated, said):
    await hall.say("!night start 1")
    await hall.say("!court 1 A vs B")
    reply = await hall.say(f"!won A {typed}")
    assert said in reply and "Court 1 free" in reply and len(await hall.scores()) == rated


async def test_a_whole_evening_of_22_by_taps_alone(hall):
    members = [hall.member(name) for name in first_names(22)]
    await hall.say("!night every Fri 19:01 courts 4")
    for member in members[:16]:
        await hall.press("Coming", member)
        if "Cancel" in hall.buttons:
            await hall.press("New player", member)
    await hall.wait(minutes=2)
    await hall.press("Desk", members[0])
    await hall.pick(*(member.name for member in members[:16]), menu="Check in", member=members[0])
    for member in members[16:]:
        await hall.press("I'm in", member)
    board, told = await hall.press("Next games", members[3]), []
    for game in range(33):
        await (hall.restart(minutes=3) if game == 15 else hall.wait(seconds=20))
        court = 1 + game % 4
        winners, losers = courts(board)[court]
        # A loser has got as far as the score when a winner's result comes in.
        await hall.press(f"Result {court}", members[1])
        await hall.press(" & ".join(winners), members[1])
        rival = hall.last[0]
        board = await tap_result(hall, court, winners[0], game % 20, members[2])
        assert "already in" in await hall.press("5", members[1], on=rival)
        told.append((winners, losers, game % 20))
    record = await hall.record()
    stored = [([*map(record.name, g.a)], [*map(record.name, g.b)], g.score.b) for _number, g in record.ledger]
    assert stored == told
    turns = Counter(name for a, b in courts(board).values() for name in a + b) + Counter(
        name for a, b, _ in told for name in a + b
    )
    assert len(turns) == 22 and max(turns.values()) - min(turns.values()) <= 2
    assert "33 games · 22 players" in await hall.restart(hours=6)


async def test_a_typed_result_on_a_handicap_court_may_end_21_20(hall):
    for line in "player level Raj +8", "player level Kate +1", "player level Sue -5", "player level May -4":
        await hall.say(f"!{line}")
    for line in "night start 1 handicaps", "in raj kate sue may", "next":
        await hall.say(f"!{line}")
    assert "Raj & Sue beat Kate & May (+6) 21-20" in await hall.say("!result raj sue vs kate may 21-20")
    assert "not a finished game" in await hall.say("!result raj vs kate 21-20")
