"""Slips in planning and answering, and their undoing. The hall opens on Friday 8 January 2027 at 19:00."""

import pytest

from tests.cogs.test_sessions import at, linked, planned


@pytest.fixture
async def club(hall):
    hall.ann, hall.bob, hall.dev = await linked(hall, "Ann", "Bob", "Dev")
    await hall.say("!night on Saturday 10:00 courts 1 max 2")
    for member in hall.ann, hall.bob, hall.dev:
        await hall.say("!in Saturday", member)
    return hall


def posts(hall, words):
    return [message for message in hall.chat.channel.history() if words in message.content]


async def test_a_date_that_has_just_passed_needs_its_year(club):
    for line in (
        "out until 7 Jan",
        "out until 12月20日",
        "night on 7 Jan 19:30 courts 1",
        "night cancel 2 Jan",
    ):
        assert "has passed. If you mean the next one" in await club.say(f"!{line}"), line
    assert "Fri 7 Jan 2028 19:30" in await club.say("!night on 7 Jan 2028 19:30 courts 1")
    assert "Fri 1 Oct 19:30" in await club.say("!night on 1 Oct 19:30 courts 1")
    assert "including Fri 8 Jan," in await club.say("!out until 8 Jan", club.ann)
    assert "including Fri 7 Jan 2028" in await club.say("!out until 2028-01-07", club.ann)


async def test_a_holiday_cannot_start_later(club):
    for days in "from 15 Jan until 20 Jan", "15-20 Jan", "Monday to Friday", "1月15日から1月20日まで":
        assert "A holiday starts at once" in await club.say(f"!out {days}", club.ann), days
    assert "including Wed 20 Jan" in await club.say("!out from today until 20 Jan", club.ann)


async def test_undoing_a_cancellation_tells_people_and_revives_the_post(club):
    await club.say("!night cancel Saturday")
    assert len(posts(club, "Called off.")) == 1
    said = await club.say("!undo")
    assert club.ann.mention in said and "Sat 9 Jan 10:00 is on again" in said
    assert not posts(club, "Called off.") and len(posts(club, "Coming (2)")) == 1
    assert await club.restart(minutes=5) == ""
    assert f"{club.dev.mention}: Sat 9 Jan 10:00 is called off" in await club.press("Restore")


async def test_undoing_a_new_time_tells_people_once(club):
    await club.say("!night on Saturday 11:00")
    await club.say("!night on Saturday 12:00")
    for time in "11:00", "10:00":
        said = await club.say("!undo")
        assert said.count(club.ann.mention) == 1 and f"It is now Club night, Sat 9 Jan {time}" in said


async def test_an_undo_tells_whoever_loses_or_regains_a_place(club):
    assert f"{club.dev.mention}: a place has come free" in await club.say("!out Saturday", club.ann)
    said = await club.say("!undo", club.ann)
    assert f"{club.dev.mention}: a change was undone, so you are back on the waiting list" in said
    await club.say("!night on Saturday max 3")
    await club.say("!night on Saturday max 2")
    await club.press("Ann")
    assert f"{club.ann.mention}: a place has come free" in await club.say("!undo")


async def test_a_retired_player_is_not_picked_and_an_undone_sheet_is_told(hall):
    _ann, bob, dev = await linked(hall, "Ann", "Bob", "Dev")
    await hall.say("!player tag Ann Bob Dev firsts")
    await hall.say("!night on 14 Jan 19:30 for firsts vs Rovers 1 pair")
    await hall.say("!in Ann Bob Dev Rovers")
    await hall.say("!player retire Ann")
    assert "Ann" not in await hall.say("!team firsts 14 Jan")
    await hall.press("Post the team")
    assert f"{bob.mention}, {dev.mention}: a team sheet was undone" in await hall.say("!undo")


async def test_a_refusal_comes_before_the_question_about_a_guest(club):
    await club.say("!in Zed guest Saturday", club.ann)
    for line in "!out Ann Saturday", "!out Ann until 1 Feb":
        assert (await club.say(line, club.bob)).startswith("Only Ann"), line


@pytest.mark.parametrize(
    ("start", "back", "opens"),
    [("19:30", at(12, 19, 31), True), ("23:00", at(13, 0, 30), True), ("19:30", at(12, 22, 31), False)],
)
async def test_a_night_opens_although_the_bot_missed_its_sign_up(hall, start, back, opens):
    await hall.say(f"!night every Tue {start} courts 1")
    await hall.restart(back)
    assert bool((await hall.record()).tonight) == opens


async def test_a_regular_night_that_is_set_after_its_start_waits_a_week(hall):
    await hall.say("!night every Fri 18:30 courts 1")
    assert not (await hall.record()).tonight and await planned(hall) == []
