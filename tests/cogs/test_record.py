"""The record holds what happened: edited and deleted messages, one undo for every change, and downtime."""

import shutil
from datetime import timedelta

import pytest

from tests.hall import THREE_GAMES

SHEET = (
    "date,a1,a2,b1,b2,score_a,score_b\n"
    + "2026-11-06,Dan,,Sarah,,21,15\n" * 2
    + "2026-11-07,Jan,,Sarah,,21,9\n"
)


async def test_a_player_called_beat_changes_no_other_command(hall):
    await hall.report("Ann Bob 21-15")
    await hall.say('!player add "Beat"')
    assert "Which side won" in await hall.say("!edit 1 15-21")


@pytest.mark.parametrize("edited", [False, True])
async def test_a_report_that_is_deleted_or_edited_away_still_counts_and_says_so(hall, edited):
    await hall.report("Ann Bob 21-15")
    if edited:
        said = await hall.edit(hall.last_sent, "oops")
    else:
        await hall.chat.you.delete(hall.last_sent)
        said = hall.news()
    assert said == "Game 1 still counts:\nAnn beat Bob 21-15" and await hall.scores() == {1: 15}
    await hall.press("Undo")
    assert await hall.scores() == {}


async def test_a_report_edited_into_nonsense_or_another_command_still_counts(hall):
    await hall.report("Ann Bob 21-3", "Ann Bob 21-15")
    message = hall.last_sent
    for text in "!result Ann Bob 210-15", "!undo":
        assert "Game 2 still counts" in await hall.edit(message, text)
    assert await hall.scores() == {1: 3, 2: 15}


async def test_a_purge_undoes_nothing_and_floods_nothing(hall):
    messages = []
    for score in range(12):
        await hall.report(f"Ann Bob 21-{score}")
        messages.append(hall.last_sent)
    for message in messages:
        await hall.chat.you.delete(message)
    assert hall.news().count("still counts") == 2 and len(await hall.scores()) == 12


async def test_each_line_keeps_its_own_game(hall):
    lines = ["Ann Bob 21-1", "Chloe Dev 21-2", "Emma Felix 21-3"]
    bob = hall.member("Bob")
    await hall.say("!result " + "\n".join(lines), bob)
    message = hall.last_sent
    await hall.say("!edit 3 21-13")
    assert await hall.edit(message, "!result " + "\n".join(lines[1:]), bob) == "Undid game 1."
    assert await hall.scores() == {2: 2, 3: 13}
    await hall.edit(message, "!result " + "\n".join(lines), bob)
    assert await hall.scores() == {1: 1, 2: 2, 3: 13}
    await hall.edit(message, f"!result Grace Hugo 21-4\n{lines[2]}\nChloe Dev 21-12\n{lines[0]}", bob)
    assert await hall.scores() == {1: 1, 2: 12, 3: 13, 4: 4}
    assert "Undid the correction" in await hall.say("!undo", bob)
    assert await hall.scores() == {1: 1, 2: 2, 3: 13}


async def test_editing_the_message_of_an_undone_game_leaves_it_undone(hall):
    bob = hall.member("Bob")
    await hall.say("!result Ann Bob 21-1", bob)
    message = hall.last_sent
    await hall.say("!undo 1")
    assert "Game 1 was undone, and stays so" in await hall.edit(message, "!result Ann Bob 21-2", bob)
    assert await hall.scores() == {}


async def test_editing_a_correction_moves_it_and_a_bad_edit_leaves_it(hall):
    await hall.report("Ann Bob 21-1", "Ann Bob 21-2")
    await hall.say("!edit 1 21-11")
    message = hall.last_sent
    await hall.edit(message, "!edit 2 21-11")
    assert await hall.scores() == {1: 1, 2: 11}
    assert "named twice" in await hall.edit(message, "!edit 2 Ann Ann 21-3")
    assert await hall.scores() == {1: 1, 2: 11}
    await hall.say("!undo 1")
    message = hall.last_sent
    await hall.edit(message, "!undo 2")
    assert await hall.scores() == {1: 1}
    assert "no game 9" in await hall.edit(message, "!undo 9")
    assert await hall.scores() == {1: 1}


async def test_undo_takes_back_a_merge_or_a_wrong_name_and_no_game(hall):
    annie = hall.member("annie")
    await hall.say("!player add Ann, Annie")
    await hall.report("Ann Bob 21-15", "Annie Bob 21-11")
    await hall.say("!player link Ann", annie)
    before = await hall.points("classic")
    await hall.say("!player merge Ann into Annie")
    assert await hall.points("classic") == {"Annie": 4, "Bob": -4}
    assert "2 games" in await hall.say("!player", annie)
    await hall.say("!player add Zed")
    assert await hall.say("!undo") == "Undid adding Zed."
    assert "Undid the merge of Ann" in await hall.say("!undo")
    assert await hall.points("classic") == before and "Zed" not in await hall.say("!players")
    assert (await hall.say("!player", annie)).startswith("Ann\n")
    assert "Brought back the merge" in await hall.press("Restore")
    assert await hall.points("classic") == {"Annie": 4, "Bob": -4}


async def test_undoing_an_import_takes_its_merged_names_with_it(hall):
    await hall.upload(SHEET, button="Import, merging")
    assert set(await hall.points()) == {"Dan", "Sarah"}
    await hall.say("!undo import")
    assert "Jan beat Sarah 21-4" in await hall.say("!result Jan Sarah 21-4")


async def test_undo_cancels_a_report_that_waits_on_a_question(hall):
    await hall.report("Ann Bob 21-15")
    await hall.say("!result Ann Bob 17-12")
    assert "Cancelled" in await hall.say("!undo")
    assert "closed" in await hall.press("A timed game")
    assert await hall.scores() == {1: 15}


async def test_undo_does_not_reach_past_a_report_that_someone_has_just_undone(hall):
    bob = hall.member("Bob")
    for score in 1, 2:
        await hall.say(f"!result Ann Bob 21-{score}", bob)
    await hall.press("Undo")
    assert "undone your last change already" in await hall.say("!undo", bob)
    assert await hall.scores() == {1: 1}


async def test_an_undo_that_would_clash_with_later_changes_is_refused(hall):
    bob = hall.member("Bob")
    await hall.say("!result Ann Bob 21-1", bob)
    await hall.say("!edit 1 21-2", bob)
    await hall.say("!edit 1 Ann Chloe 21-2")
    assert "changed again since" in await hall.say("!undo", bob)
    await hall.say('!player add "Zed"')
    await hall.say("!player remove Zed")
    removal = hall.last[0]
    await hall.say("!player rename Ann Zed")
    await hall.press("Undo", on=removal)
    assert not any((await hall.record()).roster.clashes())


async def test_restoring_a_game_that_a_merge_made_impossible_is_refused(hall):
    await hall.say("!player add Ann, Zoe")
    await hall.report("Ann Zoe 21-1")
    await hall.say("!undo")
    await hall.say("!player merge Zoe into Ann")
    assert "Ann in game 1 twice" in await hall.say("!restore 1") and await hall.scores() == {}


async def test_a_claim_gives_no_rights_over_earlier_games(hall):
    mal = hall.member("Mal")
    await hall.report("Ann Bob 21-1", "Ann Bob 21-2")
    await hall.say("!player link Ann", mal)
    for line in "!undo 1-2", "!edit 1 21-9":
        assert "Only its reporter" in await hall.say(line, mal)
    await hall.report("Ann Bob 21-3")
    assert "Undid game 3" in await hall.say("!undo 3", mal)
    await hall.say("!forget", mal)
    said = await hall.press("Forget", mal)
    assert "The account is forgotten" in said and "An organiser can erase it" in said
    assert "Only an organiser" in await hall.press("Erase the name", mal)
    assert set(await hall.points()) == {"Ann", "Bob"} and not (await hall.record()).roster.by_member
    await hall.press("Erase the name")
    assert set(await hall.points()) == {"Former player 1", "Bob"}


async def test_a_member_cannot_erase_a_name_by_choosing_it_or_forget_another(hall):
    mal, ann = hall.member("Mal"), hall.member("Ann")
    await hall.report("Ann Bob 21-1")
    await hall.say("!forget", mal)
    await hall.press("Bob", mal)
    assert set(await hall.points()) == {"Ann", "Bob"}
    await hall.say("!player link Ann", ann)
    for line in f"!forget {ann.mention}", "!forget Ann", "!forget Bob":
        assert "Only an organiser" in await hall.say(line, mal)
    assert "not a member" in await hall.say("!forget <@9999999999999999999>")


async def test_nobody_confirms_their_own_win(hall):
    ann = hall.member("Ann")
    await hall.say("!config confirm on")
    await hall.say("!result me Bob 21-1", ann)
    await hall.say("!forget", ann)
    await hall.press("Forget", ann)
    await hall.say("!player link Bob", ann)
    assert "or an opponent" in await hall.say("!confirm 1", ann) and await hall.scores() == {}


async def test_forgetting_tells_of_the_other_club_and_leaves_other_questions_open(hall):
    ann, bob = hall.member("Ann"), hall.member("Bob")
    squash = hall.chat.guild.create_text_channel("squash")
    await hall.say("!club new", channel=squash)
    await hall.say("!result Ann Kofi 21-3", channel=squash)
    await hall.say("!result me Bob 21-1", ann)
    await hall.say("!result Bob Dev 12-12", bob)
    question = hall.last[0]
    await hall.say("!forget", ann)
    assert f"still in the club of {squash.mention}" in await hall.press("Forget", ann)
    assert "Bob drew with Dev" in await hall.press("A timed game", bob, on=question)


async def test_names_that_were_undone_cost_nothing_and_added_ones_can_be_removed(hall):
    await hall.report(*THREE_GAMES)
    for turn in range(3):
        await hall.report("\n".join(f'"N{turn}x{i}a" vs "N{turn}x{i}b" 21-3' for i in range(20)))
        await hall.say("!undo")
    assert (await hall.record()).log.players == 1 + 4
    await hall.say("!player add Zed, Yan")
    assert "Only an organiser" in await hall.say("!player remove Zed", hall.member("Bob"))
    assert "A has games" in await hall.say("!player remove Zed, A")
    assert await hall.say("!player remove Zed, Yan") == "Removed: Zed, Yan"
    assert "4 players" in await hall.say("!players")


async def test_missed_undos_act_as_if_the_bot_had_been_up(hall):
    await hall.report("Ann Bob 21-1")
    await hall.say("/result Ann Bob 21-2")
    await hall.while_down("!undo")
    assert await hall.scores() == {1: 1}
    await hall.while_down("!result Ann Bob 21-3", "!result Ann Bob 21-4", "!undo", "!undo", "!edit 1 21-11")
    assert await hall.scores() == {1: 11}
    assert await hall.restart(minutes=1) == "" and await hall.scores() == {1: 11}


async def test_a_missed_command_keeps_its_senders_rights(hall):
    bob = hall.member("Bob")
    await hall.say("!result Ann Zed 21-1", bob)
    await hall.while_down((hall.member("Eve"), "!edit 1 21-2"), "!edit 1 21-3")
    assert await hall.scores() == {1: 3}


async def test_a_restored_backup_gets_what_was_typed_and_tells_of_the_rest(hall, tmp_path):
    squash = hall.chat.guild.create_text_channel("squash")
    await hall.say("!rank", channel=squash)
    await hall.report("Ann Bob 21-1", "Ann Bob 21-2")
    tapped = hall.last[0]
    await hall.chat.stop()
    shutil.copy(tmp_path / "club.db", tmp_path / "copy.db")
    await hall.chat.start(hall.env.now() + timedelta(minutes=1))
    await hall.press("Undo", on=tapped)
    for line in (
        "/result Ann Bob 21-3",
        "!result Ann Bob 21-4",
        "!result Ann Bob 21-5",
        "!undo",
        "!edit 4 21-14",
    ):
        await hall.wait(seconds=5)
        await hall.say(line)
    old = hall.last[0]
    await hall.say("!club new", channel=squash)
    await hall.say("!result Kofi Lucy 21-6", channel=squash)
    await hall.chat.stop()
    shutil.copy(tmp_path / "copy.db", tmp_path / "club.db")
    await hall.chat.start(hall.env.now() + timedelta(minutes=10))
    heading, *lost = hall.news().splitlines()
    assert "A backup was restored" in heading and len(lost) == 1 and "Ann beat Bob 21-3" in lost[0]
    assert await hall.scores() == {1: 1, 4: 14}
    assert set(await hall.points(channel=squash)) == {"Kofi", "Lucy"}
    assert "before a backup was restored" in await hall.press("Undo", on=old)
    assert await hall.restart(minutes=1) == ""


async def test_waiting_and_undone_games_can_be_listed(hall):
    await hall.say("!config confirm on")
    await hall.report("Ann Bob 21-1", "Ann Bob 21-2")
    await hall.say("!undo")
    await hall.say("!config confirm off")
    assert "Waiting for !confirm\n1 Ann beat Bob 21-1" in await hall.say("!games")
    assert await hall.press("Undone games") == "Undone games\n2 Ann beat Bob 21-2"
    await hall.press("Restore 2")
    assert await hall.scores() == {2: 2}


async def test_a_button_is_never_dropped(hall):
    await hall.upload("date,a1,a2,b1,b2,score_a,score_b\n" + "2026-11-06,Ann,,Bob,,21,15\n" * 120)
    await hall.say("!undo " + " ".join(map(str, range(1, 120, 2))))
    assert len(await hall.scores()) == 60
    await hall.press("Restore")
    assert len(await hall.scores()) == 120


async def test_an_offered_start_outlives_a_restart_but_not_the_evening(hall):
    await hall.report(*THREE_GAMES)
    await hall.say("!handicap A B vs C D")
    await hall.restart(minutes=20)
    await hall.report("CD AB 19-21")
    assert "A & B beat C & D (+6) 21-19" in await hall.press("Add the head start of 6")
    await hall.restart(hours=2)
    await hall.report("CD AB 18-21")
    assert hall.buttons == ["Undo", "Same four again"]


async def test_a_report_from_hours_before_a_stop_is_corrected_by_an_edit_made_meanwhile(hall):
    await hall.report("Ann Bob 21-7")
    message = hall.last_sent
    await hall.report("Ann Chloe 21-3")
    await hall.edit(hall.last_sent, "!result Ann Chloe 21-4")
    await hall.wait(hours=3)
    await hall.chat.stop()
    await hall.chat.you.edit(message, "!result Ann Bob 21-17")
    await hall.chat.start(hall.env.now() + timedelta(hours=9))
    said = hall.news()
    assert "Game 1 corrected" in said and "Chloe" not in said and await hall.scores() == {1: 17, 2: 4}
    assert await hall.restart(minutes=1) == ""
