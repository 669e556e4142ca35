"""Levels by taps, and head starts that say when they are a guess."""

import re

import pytest

from bot.ratings.simulation import simulate
from tests.nights import begin

SIX = "Ann, Bob, Chloe, Dev, Emma, Felix"


async def margin(hall, sides):
    return float(re.search(r"Margin (\S+) ±", await hall.say(f"!predict {sides}"))[1])


async def with_history(hall, club):
    rows = (f"{','.join(game.players)},{game.score.a},{game.score.b}" for game in club.games)
    await hall.upload("\n".join(["a1,a2,b1,b2,score_a,score_b", *rows]))


async def test_an_organiser_grades_the_list_from_menus(hall):
    await hall.say(f"!player add {SIX}")
    assert "Ann" not in await hall.say("!player level")
    assert "No level: Ann, Bob, Chloe, Dev, Emma, Felix" in await hall.press("Give levels")
    assert hall.last[0].private
    await hall.pick("Ann", "Bob")
    await hall.press("Middle")
    await hall.pick("Bob", "Chloe")
    await hall.press("Beginner")
    assert "Top: Ann\nMiddle: Bob, Chloe\nBeginner: Dev\nNo level: Emma, Felix" in await hall.pick("Dev")
    assert await margin(hall, "Ann Bob vs Chloe Dev") == 6
    await hall.say("!undo")
    assert await margin(hall, "Ann Bob vs Chloe Dev") == 3
    assert (await hall.say("!player level", hall.member("Eve"))).startswith("Only an organiser")


async def test_a_long_list_moves_up_into_the_menus(hall):
    names = simulate(90, 0).names
    for part in names[:45], names[45:]:
        await hall.say("!player add " + ", ".join(part))
    await hall.say("!players")
    await hall.press("Give levels")
    first = {control.label for control in hall.last[0].controls if control.menu}
    await hall.pick(*sorted(names)[:20])
    assert len(first) == 75 and first | {c.label for c in hall.last[0].controls if c.menu} == set(names)


async def test_grades_follow_the_spread_of_an_established_club(hall):
    await with_history(hall, simulate(10, 200, spread=5))
    await hall.say("!player add Zed")
    await hall.say("!player level")
    assert "Ann" not in await hall.press("Give levels")
    await hall.pick("Zed")
    points = await hall.points()
    spread = (sum(each**2 for each in points.values()) / 10) ** 0.5
    zed = await margin(hall, "Zed Ann vs Bob Chloe") - points["Ann"] + points["Bob"] + points["Chloe"]
    assert zed == pytest.approx(1.4 * spread, abs=0.15)


async def test_like_ann_is_anns_points_whatever_a_level_is_worth(hall):
    club = simulate(8, 120, spread=5)
    await with_history(hall, club)
    for name, truth in zip(club.names, club.truth(), strict=True):
        await hall.say(f"!player level {name} {truth / 3:.1f}")
    rated = await (await hall.chat.bot.clubs.at(hall.chat.guild.id)).rated()
    best = club.names[club.truth().argmax()]
    await hall.say(f"!player level Zed like {best}")
    assert rated.fit.worth > 1.3 and await margin(hall, f"Zed vs {best}") == 0


async def test_anyone_at_the_desk_says_whom_a_newcomer_plays_like(hall):
    await hall.report("AB CD 21-15", "AC BD 21-5", "AD BC 19-21")
    await hall.say("!night start 1")
    eve = hall.member("Eve")
    await hall.say("!in A, Zed, Yan", eve)
    assert hall.buttons[:2] == ["Zed plays like…", "Yan plays like…"]
    await hall.press("Zed plays like", eve)
    again = await hall.keep(hall.last[0])
    assert "Zed starts level with C." in await hall.pick("C", menu="Plays like", member=eve)
    await hall.press("Yan plays like", eve)
    assert "Yan starts as: Beginner." in await hall.press("Beginner", eve)
    assert await margin(hall, "Zed A vs Yan C") == 3 + 5 - (-3 + 3)
    assert (await hall.press("Top", eve, on=again())).startswith("Only an organiser")
    await hall.say("!in Xia")
    await hall.say("!night")
    await hall.press("Desk")
    assert [label for label in hall.buttons if "plays like" in label] == ["Xia plays like…"]


async def test_a_handicap_draw_asks_about_entrants_with_no_games_and_no_level(hall):
    await hall.report("Ann Bob 21-15")
    await hall.say("!event new Cup knockout singles")
    await hall.say("!event enter Ann, Bob, Kit, Lou")
    assert "no games and no level: Kit, Lou" in await hall.say("!event draw handicap")
    await hall.press("Give levels")
    await hall.press("Beginner")
    await hall.pick("Kit")
    assert "Draw anyway" in hall.buttons
    await hall.press("Middle")
    await hall.pick("Lou")
    assert "Head starts are still a guess" in await hall.press("Draw")
    assert "Lou vs Kit (+3)" in await hall.say("!event matches")


async def test_a_handicap_draw_can_go_ahead_without_levels(hall):
    await hall.say("!event new Cup knockout singles handicap")
    await hall.say("!event enter Kit, Lou")
    await hall.say("!event draw")
    assert "still a guess" in await hall.press("Draw anyway")


async def test_a_head_start_says_when_it_is_still_a_guess(hall):
    await with_history(hall, simulate(8, 100))
    assert "guess" not in await hall.say("!handicap Ann Bob vs Chloe Dev")
    await hall.report("Zed Ann vs Bob Chloe 21-5")
    assert re.search(
        "still a guess: it could be [5-8] points out", await hall.say("!handicap Zed Bob vs Chloe Dev")
    )
    await begin(hall, "1 handicaps", "Zed Bob Chloe Dev")
    await hall.say("!player level Yan +12")
    await hall.say("!court 1 Yan Bob vs Chloe Dev")
    await hall.say("!done 1")
    assert "Head starts are still a guess, with few games for: Yan" in await hall.say("!night")
