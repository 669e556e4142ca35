import re

from tests.hall import THREE_GAMES

TWELVE = "A B C D E F G H I J K L"


def courts(text):
    """By court number, the two sides."""
    found = re.findall(r"Court (\d+) (.+?) vs (.+?) ·", text)
    return {int(court): (a.split(" & "), b.split(" & ")) for court, a, b in found}


async def begin(hall, options="2", players=TWELVE):
    await hall.say(f"!night start {options}")
    await hall.say(f"!in {players}")
    return courts(await hall.say("!next"))


async def test_a_result_frees_its_court_which_is_refilled(hall):
    playing = await begin(hall)
    board = hall.last[0].id
    losers, winners = playing[1]
    reply = await hall.say(f"!won {winners[1]} 17-21")
    assert f"{' & '.join(winners)} beat {' & '.join(losers)} 21-17" in reply
    now = courts(reply)
    assert now[2] == playing[2] and not {*now[1][0], *now[1][1]} & {*losers, *winners}
    assert hall.last[1].id == board
    assert "already in, as game 1" in await hall.say(f"!won {winners[0]} 21-17")


async def test_a_second_report_never_lands_on_the_next_game(hall):
    playing = await begin(hall, "1", "A B C D")
    board, winner = hall.last[0], playing[1][0][0]
    await hall.press(f"1: {winner}", typed="21-17")
    await hall.say(f"!won {winner} 21-17")
    assert "already in" in await hall.press("Game 1, already")
    old_button = next(button for button in board.buttons if "won" in button)
    assert "already in" in await hall.say("!" + old_button.split(":")[2].splitlines()[0] + " 21-17")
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
    await hall.press(f"2: {winners[0]}", typed="21-15")
    summary = await hall.say("!night end")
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
    names = [f"{'x' * 29}{i:03}" for i in range(100)]
    await hall.say("!night start 20")
    for half in names[:50], names[50:]:
        await hall.say(f"!in {' '.join(half)}")
    assert len(courts(await hall.say("!next"))) == 20 and len(hall.last) == 1
    await hall.press("More courts")
    assert "Game 1" in await hall.press("20: ", typed="21-3")


async def test_a_court_alone_asks_for_its_winners(hall):
    playing = await begin(hall)
    assert "Which side won" in await hall.say("!won court 2 21-15")
    winners = " & ".join(playing[2][1])
    assert f"{winners} beat" in await hall.press(winners)


async def test_anyone_may_redraw_a_game_that_has_lost_a_player(hall):
    leaver, bob = (await begin(hall))[1][0][0], hall.member("Bob")
    await hall.say(f"!out {leaver} please", bob)
    redrawn = courts(await hall.press("Redraw court 1", bob))
    assert leaver not in redrawn[1][0] + redrawn[1][1]


async def test_a_win_typed_while_the_bot_was_down_frees_its_court(hall):
    winners = (await begin(hall, "2 rounds"))[1][0]
    await hall.chat.stop()
    await hall.chat.you.send(hall.chat.channel, f"!won {winners[0]} 21-15")
    await hall.chat.start(hall.env.now())
    assert "Court 1 free" in hall.news()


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
