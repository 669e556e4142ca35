"""Setting a competition up, entering and leaving it, and its draw."""

import re

import pytest

from bot.club.competitions.honours import honours
from bot.ratings.simulation import first_names
from tests.competitions import begin, latest, play_out, report, to_play

TYPED = {
    '"Winter Cup" knockout singles': ("Winter Cup", "Knockout · singles"),
    "winter cup knokout, best of three with handicaps": (
        "Winter Cup",
        "Knockout · doubles · head starts · best of 3",
    ),
    "Handicap Cup 2027 groups of 5 then knockout top 1": (
        "Handicap Cup 2027",
        "Groups, then a knockout · doubles · about 5 in each · top 1 through",
    ),
    "Winter Boxes 6 weeks juniors only": ("Winter Boxes", "Box league · doubles · only junior · 6 weeks"),
    "Battle of the Sexes round robin mixed on 3 courts": (
        "Battle of the Sexes",
        "Round robin · mixed doubles · 3 courts",
    ),
    "Cup knockout best of 3 final": ("Cup", "Knockout · doubles · final: best of 3"),
    "americano 5 games to 15": ("Americano", "Americano · doubles · games to 15 · 5 games each"),
    "「冬季大会」トーナメント シングルス ハンデあり 3面": (
        "冬季大会",
        "Knockout · singles · head starts · 3 courts",
    ),
}
REFUSED = {
    "Winter Cup swiss": "no format called “swiss”",
    "cup knockout fast": "“fast” is not a rule",
    '"Cup" knockout boxes': "two formats",
    "americano singles": "An americano is doubles",
    "knockout 3 weeks": "Only boxes",
    "round robin final best of 3": "no final",
    "knockout best of 2": "best of 3 or 5",
    "knockout 21 courts": "at most 20 courts",
    "knockout to 1": "A game to 1",
    f'"{"x" * 33}" knockout': "1 to 32 characters",
    "winter cup boxes": "is on already",
}


async def test_what_an_organiser_types(hall):
    await hall.say("!player add Ann")
    await hall.say("!player tag Ann junior")
    for typed, (name, rules) in TYPED.items():
        assert f"Entries for {name} · 0 players\n{rules}\n" in await hall.say(f"!event new {typed}")
        await hall.say("!undo")
    await hall.say("!event new Winter Cup")
    revision = (await hall.record()).club.revision
    for typed, cause in REFUSED.items():
        assert cause in await hall.say(f"!event new {typed}")
    assert (await hall.record()).club.revision == revision


async def test_a_whole_set_up_by_taps(hall):
    ann, bob = hall.member("Ann"), hall.member("Bob")
    await hall.say("!player add Chloe, Dev")
    await hall.say("/event new")
    await hall.pick("Knockout")
    await hall.pick("one game, and the final")
    await hall.pick("2 courts")
    await hall.press("Add head starts")
    assert "Knockout · doubles · head starts · final: best of 3 · 2 courts" in await hall.press(
        "Rename", typed="*Cup*"
    )
    await hall.press("With a partner", ann)
    await hall.pick("Dev", member=ann)
    await hall.press("New player", ann)
    await hall.press("Enter", bob)
    await hall.press("New player", bob)
    assert "Ann & Dev\nTo be given a partner: Bob, Chloe" in await hall.say("!event enter chloe")
    assert r"\*Cup\*" in hall.last[1].text
    assert (await hall.press("Make the draw", bob)).startswith("Only an organiser")
    await hall.press("Make the draw")
    assert "The draw is made" in await hall.press("Draw anyway")
    assert len(await to_play(hall)) == 1


@pytest.mark.parametrize(("entries", "kind"), [(5, "round robin"), (6, "groups"), (25, "knockout")])
async def test_the_format_suits_the_entries(hall, entries, kind):
    await hall.say("!event new Cup singles")
    await hall.say(f"!event enter {', '.join(first_names(entries))}")
    await hall.say("!event draw")
    assert (await latest(hall)).event.kind == kind


async def test_partners_are_drawn_to_make_even_pairs(hall):
    assert "No partner is left for Emma" in await begin(hall, "knockout", "Ann Bob Chloe Dev Emma")
    await hall.say("!event withdraw Emma")
    await hall.say("!event draw")
    assert sorted((await to_play(hall))[0].split(" vs ")) == ["Ann & Dev", "Bob & Chloe"]
    assert "tag m or f on: Ann, Bob, Chloe, Dev" in await hall.say("!event draw mixed")
    await hall.say("!player tag Ann Dev f")
    await hall.say("!player tag Bob Chloe m")
    assert "not a mixed pair" not in await hall.say("!event draw mixed")
    assert await to_play(hall) == ["Ann & Chloe vs Bob & Dev"]
    assert "Ann and Dev are not a mixed pair" in await hall.say("!event enter Ann & Dev")


async def test_entries_by_tag_by_pair_and_in_a_club_with_two_toms(hall):
    await hall.say("!player add Tom King, Tom Brown, Ann Lee, Bob Stone")
    await hall.say("!player tag Tom King, Ann Lee, Bob Stone junior")
    await hall.say("!event new Cup knockout junior")
    await hall.say("!event new Plate knockout")
    assert await hall.say("!event enter ann with tom") == "Which competition? Which tom do you mean?"
    assert "Tom Brown does not have it" in await hall.press(
        next(b for b in hall.buttons if "Cup" in b and "Brown" in b)
    )
    assert "Entered in Cup: Ann & Tom K" in await hall.say("!event enter ann & tom k in cup")
    assert "Already entered" in await hall.say("!event enter cup ann")
    assert "Ann Lee and Tom King are entered together" in await hall.say("!event enter cup ann & bob")
    assert "Cup: Tom K\nStill in, without a partner: Ann" in await hall.say("!event withdraw tom")
    assert "Entered in Cup: Ann & Bob" in await hall.say("!event enter cup ann & bob")
    assert "Cup · taking entries\nPlate · taking entries" in await hall.say("!event")
    assert "Entries for Plate" in await hall.say("!event plat")
    assert "no competition called Bowl" in await hall.say('!event set "Bowl" singles')
    assert (await hall.say('!event set "plte" singles')).startswith("Plate\nKnockout · singles")
    assert (await hall.say('!event set plate name "Spring Bowl"')).startswith("Spring Bowl\n")


async def test_the_draw_can_change_until_its_first_result(hall):
    await begin(hall, "knockout singles")
    drawn = hall.last[0]
    await hall.say("!event swap Chloe Dev")
    assert await to_play(hall) == ["Ann vs Chloe", "Bob vs Dev"]
    await hall.say("!undo")
    assert "Entries for Cup · 4 players" in await hall.press("Undo", on=drawn)
    await hall.press("Restore")
    await hall.say("!event enter Emma", hall.member("Eve"))
    entered = hall.last[0]
    await hall.press("Draw again")
    assert len((await latest(hall)).teams) == 5
    assert "depend on that" in await hall.press("Undo", on=entered)
    await hall.say("!event set round robin")
    await hall.press("Draw again")
    again = hall.last[0]
    await report(hall, "Ann Bob 21-5")
    assert "Others have played" in await hall.press("Undo", on=again)
    for line in "!event draw", "!event set handicap", "!event swap Ann Dev", "!event enter Felix":
        assert re.search("its draw stands|cannot move|are closed", await hall.say(line))
    await hall.say("!event set best of 3")
    assert [match.fixture.best_of for match in (await latest(hall)).matches].count(3) == 9


async def test_a_rule_cannot_be_undone_from_under_the_draw(hall):
    await hall.say("!event new Cup round robin singles")
    await hall.say("!event set handicap")
    rule = hall.last[0]
    await hall.say("!event enter Ann Bob")
    await hall.say("!event draw")
    await hall.press("Draw anyway")
    await hall.say("!won Ann")
    assert "depend on that" in await hall.press("Undo", on=rule)


async def test_a_withdrawal_takes_its_results_out_of_the_table_but_not_the_ratings(hall):
    ann = hall.member("Ann")
    await begin(hall, "groups singles")
    await hall.say("!player link Ann", ann)
    await report(hall, "Bob Ann 21-1", "Chloe Bob 21-19")
    assert (await hall.say("!event withdraw Bob", ann)).startswith("Only Bob or an organiser")
    await hall.say("!event withdraw", ann)
    assert "Their results leave the table" in await hall.press("Withdraw", ann)
    assert "1 Chloe 1 1 +2\n2 Dev 0 0 0\n3 Bob 1 0 -2\n" in await hall.say("!event")
    assert len((await hall.record()).ledger) == 2
    await report(hall, "Chloe Dev 21-5", "Bob Dev 21-5")
    assert "Chloe wins Cup" in await hall.say("!event withdraw Bob")
    assert (await latest(hall)).tables[0].order == [3, 2, 4]


async def test_a_substitute_takes_over_with_their_own_head_start(hall):
    await begin(hall, "knockout singles handicap")
    await report(hall, "Ann Dev 21-15")
    assert "in that draw already" in await hall.say("!event sub Dev for Ann")
    await hall.say("!player level Zed -9")
    assert "Zed plays for Ann" in await hall.say("!event sub Zed for Ann")
    substitution = hall.last[0]
    assert "Next: Final · Zed (+" in await report(hall, "Bob Chloe 21-15")
    await hall.say("!player level Yan -20")
    assert "too wide" not in await hall.say("!event")
    await hall.say("!event sub Yan for Zed")
    assert "too wide for any head start" in await hall.say("!event")
    await hall.say("!undo")
    assert "Zed wins Cup" in await play_out(hall)
    assert "depend on that" in await hall.press("Undo", on=substitution)


async def test_groups_can_end_early_and_a_competition_can_be_cancelled(hall):
    await begin(hall, "groups singles")
    await report(hall, "Dev Ann 21-5", "Chloe Bob 21-6")
    assert "4 matches of Cup are unplayed" in await hall.say("!event end")
    await hall.press("Start the knockout")
    assert await to_play(hall) == ["Dev vs Chloe"] and "no table to end on" in await hall.say("!event end")
    await play_out(hall)
    await hall.say("!event")
    await hall.say("!event cancel Cup")
    assert not honours(await hall.record()) and "cancelled" in await hall.press("All matches")
    await hall.say("!undo")
    assert len(honours(await hall.record())) == 1


async def test_forgetting_withdraws_and_leaves_no_name(hall):
    await begin(hall, "knockout singles")
    await report(hall, "Ann Dev 21-5", "Bob Chloe 21-5")
    await hall.say("!forget Ann")
    assert "Bob wins Cup" in await hall.press("Forget")
    assert (
        "Former player 1 beat Dev" in (listed := await hall.say("!event matches Cup")) and "Ann" not in listed
    )


async def test_merges_and_removals(hall):
    await hall.say("!player add Annie, Bobby, Zed, Ann, Bob")
    await hall.say("!event new Cup knockout singles")
    await hall.say("!event enter Annie, Ann, Bob, Zed, Chloe")
    await hall.say("!player merge Annie into Ann")
    await hall.say("!player remove Zed")
    await hall.say("!event draw")
    assert len((await latest(hall)).teams) == 3
    assert "Bob in Cup twice" in await hall.say("!player merge Ann into Bob")
    assert "in the draw of Cup" in await hall.say("!player remove Chloe")
    while games := await to_play(hall):
        await report(hall, games[0] + (" 5-21" if games[0].endswith("Bob") else " 21-5"))
    await hall.say("!player merge Bob into Bobby")
    assert (await hall.say("!event honours")).startswith("Honours\nBobby\n")


async def test_forgetting_warns_of_a_withdrawal_and_the_partner_can_have_a_substitute(hall):
    for line in "new Cup round robin", "enter Raj & May, Kate & Sue, Tom & Will", "draw":
        await hall.say(f"!event {line}")
    assert "with any partner, from Cup" in await hall.say("!forget Sue")
    await hall.press("Forget")
    await hall.say("!player add Omar")
    await hall.say("!event sub Omar for Kate")
    assert "Kate & Omar" in await hall.say("!event matches")
