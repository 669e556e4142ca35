"""Why a table is in its order, and an organiser's last word."""

import pytest

from bot.club.competitions.honours import honours
from tests.competitions import begin, latest, play_out, report, to_play

THREE, EIGHT = "Ann Bob Chloe", "Ann Bob Chloe Dev Emma Felix Grace Hugo"
RING = "Ann Bob 21-15", "Bob Chloe 21-15", "Chloe Ann 21-15"


async def winners(hall):
    record = await hall.record()
    return [record.pair(honour.winners) for honour in honours(record)]


async def ring(hall):
    await begin(hall, "round robin singles", THREE)
    reply = await report(hall, *RING)
    assert "Ann, Bob, Chloe are level" in reply and "wins" not in reply and not await winners(hall)


async def test_an_organiser_names_the_winner_of_a_ring(hall):
    await ring(hall)
    assert (await hall.press("Name the winner", hall.member("Eve"))).startswith("Only an organiser")
    assert "Part them first" in await hall.say("!event end")
    await hall.press("Name the winner")
    assert "Chloe wins Cup" in await hall.press("Chloe")
    await hall.restart(minutes=5)
    why = "Chloe above Ann · An organiser's decision\nAnn above Bob · Won their own match"
    assert why in await hall.say("!event")
    assert "are level" in await hall.say("!undo") and not await winners(hall)
    assert "Bob wins Cup" in await hall.say("!event award Bob")
    assert "Ann wins Cup" in await hall.say("!edit 1 21-5")
    assert "Ann, Chloe, Bob · Better difference in points" in await hall.say("!event")


async def test_a_lot_is_said(hall):
    await ring(hall)
    asked = await hall.keep(hall.last[-1])
    assert "Level, so drawn by lot" in await hall.press("Draw lots") and len(await winners(hall)) == 1
    assert "settled" in await hall.press("Play-off", on=asked())


async def test_a_play_off_that_ends_level_asks_again(hall):
    await ring(hall)
    assert "Play-off · Ann vs Bob" in await hall.press("Play-off")
    assert "are level" in await report(hall, "Bob Ann 21-9", "Chloe Bob 21-9", "Ann Chloe 21-9")
    await hall.press("Play-off")
    assert "Bob wins Cup" in await report(hall, "Bob Ann 21-3", "Bob Chloe 21-3", "Chloe Ann 21-3")
    shown = await hall.say("!event")
    assert "1 Bob 2 1 0\n2 Chloe 2 1 0\n3 Ann 2 1 0" in shown and "Decided by the play-off" in shown


async def test_two_who_are_level_go_by_their_own_match(hall):
    await begin(hall, "round robin singles")
    await report(hall, "Ann Bob 21-19", "Ann Chloe 21-19", "Dev Ann 21-18")
    await report(hall, "Bob Chloe 21-10", "Bob Dev 21-15", "Chloe Dev 21-19")
    shown = await hall.say("!event")
    assert "1 Ann 3 2 +1\n2 Bob 3 2 +15" in shown and "Ann above Bob · Won their own match" in shown


async def test_a_place_in_the_knockout_waits_and_then_all_hear_who_went_through(hall):
    await begin(hall, "groups of 3 singles 2 courts", "Ann Bob Chloe Dev Emma Felix")
    await report(hall, "Bob Chloe 21-5", "Bob Felix 21-5", "Chloe Felix 21-5")
    assert "Group A · Ann, Dev, Emma are level" in await report(
        hall, "Ann Dev 21-9", "Dev Emma 21-9", "Emma Ann 21-9"
    )
    assert await to_play(hall) == []
    told = await hall.say("!event award Dev")
    assert "Through to the knockout:\nGroup A: Dev, Emma" in told and "Group B: Bob, Chloe" in told
    assert "Cup · Semi-final · 6 of 9 played" in told
    assert "Cup · Final · 8 of 9" in await report(hall, "Dev Chloe 21-4", "Bob Emma 21-4")


async def test_at_a_boxes_deadline_the_lot_decides_and_says_so(hall):
    await begin(hall, "boxes singles 1 week", THREE)
    assert "At the deadline, the lot decides" in await report(hall, *RING)
    assert "drawn by lot" in await hall.restart(days=7) and len(await winners(hall)) == 1


async def test_a_draw_of_the_released_version_keeps_its_lot_and_its_walkovers(hall):
    await begin(hall, "round robin singles", THREE)
    await begin(hall, "americano", "Dev Emma Felix Grace", "Social")
    async with hall.chat.bot.database.writing() as db:
        await db.execute("UPDATE events SET edition = 1")
    await hall.restart(minutes=1)
    assert "drawn by lot" in await report(hall, *RING) and len(await winners(hall)) == 1
    await report(hall, "Dev Emma beat Felix Grace w/o")
    assert [row.scored for row in (await latest(hall)).tables[0].rows] == [21, 21, 0, 0]


async def test_whoever_has_nothing_left_to_give_up_keeps_their_results(hall):
    await begin(hall, "round robin singles", THREE)
    await report(hall, "Ann Bob 21-5", "Ann Chloe 21-5")
    assert "their results stand" in await hall.say("!event withdraw Ann")
    assert "Ann wins Cup" in await report(hall, "Bob Chloe 21-5")


@pytest.mark.parametrize(
    "lines", [["withdraw Ann Bob"], ["withdraw Ann", "withdraw Bob"], ["close Ann vs Bob"]]
)
async def test_a_final_that_nobody_comes_to_has_no_champion(hall, lines):
    await begin(hall, "knockout singles")
    await report(hall, "Ann Dev 21-5", "Bob Chloe 21-5")
    for line in lines:
        reply = await hall.say(f"!event {line}")
    assert "over, with no winner" in reply and not await winners(hall)


async def test_a_walkover_stands_when_its_winner_leaves_later(hall):
    await begin(hall, "knockout singles", EIGHT)
    await hall.say("!event withdraw Ann")
    await report(hall, "Dev Emma 21-5", "Hugo Dev 21-5")
    assert "who should have played" not in await hall.say("!event withdraw Hugo")
    assert "Chloe wins Cup" in await play_out(hall)


async def test_neither_came(hall):
    await begin(hall, "round robin singles 1 court", THREE)
    [first] = (await latest(hall)).state.playing
    await hall.press("Result 1", eve := hall.member("Eve"))
    assert (await hall.press("Neither came", eve)).startswith("Only an organiser")
    await hall.press("Result 1")
    assert "neither came, closed by an organiser" in await hall.press("Neither came")
    assert len(await to_play(hall)) == 2 and not (await latest(hall)).tables[0].begun
    assert [fixture.id for fixture in (await latest(hall)).state.playing] not in ([], [first.id])
    await hall.say("!undo")
    assert [fixture.id for fixture in (await latest(hall)).state.playing] == [first.id]


async def test_one_of_two_withdraws_before_play(hall):
    await begin(hall, "knockout singles", "Ann Bob")
    reply = await hall.say("!event withdraw Bob")
    assert "entries are open again" in reply and "wins" not in reply and not await winners(hall)
    await hall.say("!undo")
    assert await to_play(hall) == ["Ann vs Bob"]
    for line in "withdraw Bob", "enter Chloe", "draw":
        await hall.say(f"!event {line}")
    assert await to_play(hall) == ["Ann vs Chloe"]


async def test_an_award_is_shown_as_a_decision_and_can_be_undone(hall):
    await begin(hall, "knockout singles")
    assert "Semi-final · Dev beat Ann (awarded by an organiser)" in await hall.say(
        "!event award Ann vs Dev to Dev"
    )
    assert "An organiser has decided their match" in await hall.say("!result Ann Dev 21-5")
    assert "cannot move" in await hall.say("!event swap Dev Bob")
    await report(hall, "Bob Chloe 21-5", "Bob Dev 21-5")
    assert "Set it aside?" in await hall.say("!event award Dev over Bob")
    assert "Dev wins Cup" in await hall.press("Set it aside") and len((await hall.record()).ledger) == 2
    assert "Bob wins Cup" in await hall.say("!undo")


async def test_an_award_does_not_pass_to_another_opponent(hall):
    await begin(hall, "knockout singles", THREE)
    await report(hall, "Bob Chloe 21-5")
    await hall.say("!event award Ann")
    assert await winners(hall) == ["Ann"]
    await hall.say("!edit 1 Chloe Bob 21-5")
    assert await to_play(hall) == ["Ann vs Chloe"]


async def test_an_organiser_sets_a_handicap_until_the_first_match(hall):
    await begin(hall, "knockout singles handicap", "Ann Bob")
    assert "Ann -1\nBob 0" in await hall.say("!event handicap")
    assert (await hall.say("!event handicap Bob +3", hall.member("Eve"))).startswith("Only an organiser")
    assert "between -20 and +20" in await hall.say("!event handicap Bob 30")
    reply = await hall.say("!event handicap Bob +3")
    assert "Bob has a handicap of +3 in place of 0" in reply and "Ann vs Bob (+4)" in reply
    decision = hall.last[0]
    assert "Handicap set by an organiser: Bob" in await hall.say("!event draw")
    await hall.say("!undo")
    await hall.say("!event set best of 3")
    assert "Ann beat Bob (+4) 21-19" in await hall.say("!won Ann 21-19")
    assert "they have a result already" in await hall.say("!event handicap Bob scratch")
    assert "depend on that" in await hall.press("Undo", on=decision)


async def test_the_entry_post_shows_the_date(hall):
    assert "14 Feb 2027 10:00 · Knockout" in await hall.say("!event new Cup knockout on Sunday 14 Feb 10:00")
    assert "0 players\n9 Jan 2027 10:00 · Knockout" in await hall.say("!event set date tomorrow")
    assert "0 players\nKnockout" in await hall.say("!event set no date")
    assert "needs its date" in await hall.say("!event set 10:00")
    for name in "Friday Americano", "Winter Plate", "Plate":
        assert f"Entries for {name} " in await hall.say(f"!event new {name}{' knockout' * ('Plate' in name)}")
        assert not ((event := (await latest(hall)).event).day or event.plate)


async def test_decisions_travel_with_the_whole_club(hall):
    await ring(hall)
    await hall.say("!event award Chloe")
    await begin(hall, "knockout singles handicap plate on 14 Feb 10:00", "Dev Emma Felix Grace", "Bowl")
    for line in "event handicap Grace +7", "event award Emma", "won Grace vs Dev 9-11 ret":
        await hall.say(f"!{line}")
    lines = "!event Cup", "!event Bowl", "!event matches Bowl"
    before = [await hall.say(line) for line in lines]
    assert "Grace beat Dev 9-11 ret." in before[2] and "14 Feb 2027 10:00" in before[1]
    await hall.say("/export all")
    files = list(hall.last[0].files.items())
    await hall.say("/club delete")
    await hall.press("Delete")
    await hall.say("!import", files=files)
    await hall.press("Import")
    assert [await hall.say(line) for line in lines] == before
