"""A rule holds on every path, and undo and old buttons act on what their member saw."""

import sqlite3
from contextlib import closing

import pytest

from tests.cogs.test_fixture_terms import in_matches, stored
from tests.competitions import begin
from tests.hall import Hall

EIGHT = "Emma, Felix, Grace, Hugo, Iris, Jamal, Kate, Liam"


async def on_court(hall):
    record = await hall.record()
    return [fixture for event in record.events.values() for fixture in event.playing]


@pytest.mark.parametrize("how", ["Restore", "!restore 1"])
@pytest.mark.parametrize("where", ["night", "night that is over", "cup"])
async def test_a_game_cannot_get_a_second_result_by_a_restore(hall, where, how):
    if where == "cup":
        await begin(hall, "knockout singles")
    else:
        await hall.say("!night start 1")
        await hall.say("!court 1 Ann vs Dev")
    await hall.say("!won Ann 21-10")
    await hall.press("Undo")
    await hall.say("!won Dev 21-12")
    if where == "night that is over":
        await hall.say("!night end")
        await hall.say("!night end")
    assert "is in already" in await (hall.say(how) if how[0] == "!" else hall.press(how))
    assert await hall.scores() == {2: 12}
    await hall.press("Undo game 2")
    await hall.say("!restore 1")
    assert await hall.scores() == {1: 10}


async def test_a_game_does_not_come_back_to_a_refill_that_was_taken_back(hall):
    for line in "!night start 1", "!in Ann, Bob, Chloe, Dev, Emma, Felix", "!next":
        await hall.say(line)
    for score in 1, 2:
        for label in "Result", (await hall.record()).pair((await on_court(hall))[0].a), str(score):
            await hall.press(label)
    await hall.say("!undo 2")
    await hall.say("!undo 1")
    assert "draw has been changed" in await hall.say("!restore 2") and not await hall.scores()


async def test_a_game_does_not_come_back_to_a_draw_that_has_changed(hall):
    await begin(hall, "knockout singles")
    for line in "!won Ann 21-10", "!undo", "!event draw":
        await hall.say(line)
    assert "draw has been changed" in await hall.say("!restore 1") and not await hall.scores()


@pytest.mark.parametrize("lines", [("!won Ann 21-10", "!undo 1"), ("!event cancel", "!undo")])
async def test_an_undo_puts_nobody_on_two_courts(hall, lines):
    await begin(hall, "knockout singles 2 courts")
    other = hall.member("Other")
    await hall.say("!night start 3", other)
    await hall.say(f"!in Dev, {EIGHT}", other)
    await hall.say(lines[0])
    await hall.say("!court 1 Dev Emma vs Felix Grace", other)
    await hall.wait(minutes=6)
    await hall.say(lines[1])
    games = await on_court(hall)
    players = [player for fixture in games for player in fixture.players]
    assert len({fixture.court for fixture in games}) == len(games) and len(set(players)) == len(players)
    assert (await hall.record()).events[1].having("owed")


async def test_a_merge_cannot_come_back_to_put_someone_on_both_sides(hall):
    await hall.say("!player add Bob, Robert")
    await hall.say("!player merge Robert Bob")
    await hall.press("Undo")
    await hall.say("!night start 1")
    await hall.say("!court 1 Bob vs Robert")
    assert "Bob twice" in await hall.press("Restore")
    await hall.say("!won Bob 21-3")
    assert "Bob in game 1 twice" in await hall.press("Restore")


@pytest.mark.parametrize("first", ["Bob", "Robert"])
async def test_two_who_are_merged_are_one_in_the_queue(hall, first):
    await hall.say("!player add Bob, Robert")
    for line in "!night start 1", f"!in {first}", "!in Bob, Robert", "!player merge Robert Bob":
        await hall.say(line)
    assert "0 players in" in await hall.say("!out Bob")
    assert "1 player in" in await hall.say("!in Bob")


@pytest.mark.parametrize("button", ["Confirm", "Undo"])
async def test_an_old_button_shows_a_corrected_score_first(hall, button):
    await hall.say("!config confirm on")
    ann = hall.member("Ann")
    await hall.say("!result Ann Bob 21-19", ann)
    [reply] = hall.last
    await hall.say("!edit 1 21-3", ann)
    assert "now says: Ann beat Bob 21-3" in await hall.press(button, on=reply)
    assert not await hall.scores() and len(await stored(hall)) == 1
    await hall.press("Go ahead")
    assert (await hall.scores(), len(await stored(hall))) == (({1: 3}, 1) if button == "Confirm" else ({}, 0))


async def test_an_old_button_does_not_draw_again_unasked(hall):
    await hall.say("!event new Cup knockout singles")
    await hall.say("!event enter Ann Bob Chloe Dev")
    await hall.say("!event")
    entries = hall.last[0]
    await hall.say("!event draw")
    assert "has been changed since" in await hall.press("Make the draw", on=entries)


async def test_undo_stops_at_what_cannot_be_undone(hall):
    await hall.report("Ann Zed 21-3")
    await hall.say("!forget Zed")
    await hall.press("Forget")
    assert "cannot be undone" in await hall.say("!undo")
    for line in "!night start 1", "!court 1 Ann vs Bob", "!night end", "!done 1":
        await hall.say(line)
    assert "event that is over" in await hall.say("!undo")
    assert await hall.scores() == {1: 3}


async def test_undo_takes_back_an_undo_by_number_or_of_someone_elses_change(hall):
    await hall.say("!result Ann Bob 21-1", hall.member("Ann"))
    theirs = hall.last[0]
    await hall.report("Ann Bob 21-2")
    await hall.say("!undo 1")
    assert "Restored game 1" in await hall.say("!undo")
    await hall.press("Undo", on=theirs)
    assert "Restored game 1" in await hall.say("!undo")
    assert await hall.scores() == {1: 1, 2: 2}


async def test_undo_never_goes_past_a_change_that_someone_else_undid(hall):
    ann = hall.member("Ann")
    await hall.say("!result Ann Bob 21-1", ann)
    await hall.say("!result Ann Bob 21-2", ann)
    await hall.say("!undo 2")
    await hall.restart(hours=2)
    assert "undone your last change already" in await hall.say("!undo", ann)
    assert await hall.scores() == {1: 1}


async def test_a_forgotten_player_gives_up_their_place(hall):
    await hall.say("!night on 10 Jan 10:00 courts 1 max 2")
    await hall.say("!in Zed, Ann, Bob")
    await hall.say("!forget Zed")
    assert "Coming (2): Ann, Bob" in await hall.press("Forget")


async def test_an_old_message_does_not_bring_a_forgotten_name_back(hall):
    await hall.report("Zed vs Ann 21-3")
    message = hall.last_sent
    await hall.say("!forget Zed")
    await hall.press("Forget")
    assert "forgotten" in await hall.edit(message, "!result Zed vs Ann 21-4")
    assert "zed" not in (await hall.record()).roster.by_key


async def test_forgetting_a_player_leaves_a_member_of_that_name_alone(hall):
    sam = hall.member("Sam")
    await hall.report("Sam Ann 21-1")
    await hall.say("!result Ann Bob 21-2", sam)
    await hall.say("!forget Sam")
    await hall.press("Forget")
    assert "Undid game 2" in await hall.say("!undo", sam)


async def test_a_database_that_breaks_a_rule_opens_and_can_be_mended(tmp_path):
    async with Hall.open(tmp_path / "old.db") as hall:
        await begin(hall, "knockout singles")
        await hall.report("Ann Dev 21-1", "Dev Ann 21-2 friendly", "Dev Ann 21-3 friendly")
        await hall.chat.stop()
        with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
            db.execute("UPDATE games SET fixture = (SELECT fixture FROM games WHERE id = 1)")
        await hall.chat.start(hall.env.now())
        await hall.report("Bob Chloe 21-4")
        assert "corrected" in await hall.say("!edit 1 21-5")
        for number in 3, 2:
            assert "Undid" in await hall.say(f"!undo {number}")
        assert await in_matches(hall) == [[1], [4]]


async def test_no_game_comes_back_to_decide_a_match_before_its_last(hall):
    await begin(hall, "knockout singles best of 3")
    for line in "!result Ann Dev 21-15 21-10", "!undo 2", "!result Ann Dev 18-21":
        await hall.say(line)
    assert "too many" in await hall.say("!restore 2") and await in_matches(hall) == [[1, 3]]


async def test_a_message_from_before_an_import_is_not_stored_again_by_an_edit(hall):
    await hall.report("Ann Bob 21-15")
    message = hall.last_sent
    await hall.say("/club delete")
    [workbook] = hall.last[0].files.values()
    await hall.press("Delete the club")
    await hall.upload(workbook, "club.xlsx", "")
    assert "imported since" in await hall.edit(message, "!result Ann Bob 21-16")
    assert await hall.scores() == {1: 15}


async def test_undo_takes_a_change_that_is_newer_than_any_open_question(hall):
    await hall.report("Ann Bob 21-15")
    for line in "!result Ann Bob 14-12", "!result Ann Bob 13-12", "!edit 1 21-3":
        await hall.say(line)
    assert "Undid the correction" in await hall.say("!undo")


async def test_a_correction_is_not_undone_from_under_one_that_kept_half_of_it(hall):
    ann = hall.member("Ann")
    await hall.say("!result Ann Bob 21-8", ann)
    await hall.say("!edit 1 Bob Ann 21-11", ann)
    await hall.say("!edit 1 Bob Ann 21-8")
    assert "changed again since" in await hall.say("!undo", ann)
    assert await stored(hall) == [("Bob / Ann", (21, 8), (0, 0), 21)]
