"""League teams. With no games, a player's points follow from their level."""

import random
import re

import pytest

from tests.cogs.test_sessions import at, linked

NAMES = "Ann", "Bob", "Chloe", "Dev", "Emma", "Felix", "Grace", "Hugo"


def pairs(said):
    return re.findall(r"(?m)^\d (\w+ & \w+)", said)


@pytest.fixture
async def club(hall):
    hall.members = dict(zip(NAMES, await linked(hall, *NAMES), strict=True))
    for name, level in zip(NAMES, (9, 7, 5, 3, 1, -1, -2, -9), strict=True):
        await hall.say(f"!player level {name} {level:+}")
    await hall.say(f"!player tag {' '.join(NAMES)} men-1")
    return hall


async def test_the_strongest_team(club):
    said = await club.say("!team men-1")
    assert pairs(said) == ["Ann & Bob", "Chloe & Dev", "Emma & Felix"]
    assert "Reserves: Grace, Hugo" in said and re.search(
        r"Close: 5\d% that Felix is stronger than Grace", said
    )
    assert sorted(pairs(await club.say("!team men-1 even"))) == ["Ann & Felix", "Bob & Emma", "Chloe & Dev"]
    assert pairs(await club.say("!team men-1 2 pairs keep ann and hugo")) == ["Bob & Chloe", "Ann & Hugo"]
    assert pairs(await club.say("!team hugo dev bob grace emma two pairs")) == ["Bob & Dev", "Emma & Grace"]
    assert "needs the tag m or f" in await club.say("!team men-1 mixed")
    await club.say("!player tag Ann Bob Chloe Hugo f")
    await club.say("!player tag Dev Emma Felix Grace m")
    assert pairs(await club.say("!team men-1 mixed")) == ["Ann & Dev", "Bob & Emma", "Chloe & Felix"]
    for line, refusal in {
        "men-1 5 pairs": "takes 10 players",
        "men-2": "Nobody has the tag",
        "men-1 zig": "cannot use",
    }.items():
        assert refusal in await club.say(f"!team {line}")


async def test_a_match_from_sign_up_to_score(club):
    ann, bob, grace = map(club.members.get, ("Ann", "Bob", "Grace"))
    said = await club.say("!night on 14 Jan 19:30 for men-1 vs Riverside 2 at Mill Lane captain Ann")
    assert f"men-1 vs Riverside 2, Thu 14 Jan 19:30\nMill Lane · Captain: {ann.mention}" in said
    await club.press("Available", bob)
    assert "Available (7)" in await club.say("!in Ann Dev Emma Felix Grace Hugo men-1")
    assert "Only an organiser" in await club.press("Pick the team", bob)
    assert pairs(await club.press("Pick the team", ann)) == ["Ann & Bob", "Dev & Emma", "Felix & Grace"]
    await club.pick("Grace", menu="Change a player", member=ann)
    assert pairs(await club.pick("Hugo", menu="Who changes", member=ann))[2] == "Felix & Hugo"
    said = await club.press("Post the team", ann)
    assert "3 Felix & Hugo\nReserves: Grace" in said and bob.mention in said and grace.mention not in said
    assert "Bob has withdrawn. The best reserve is Grace." in await club.say("!out", bob)
    said = await club.press("Put the reserve in", ann)
    assert "1 Ann & Grace" in said and f"You are playing: {grace.mention}\n" in said + "\n"
    assert "1 Ann & Bob" in await club.say("!undo", ann)
    assert "not been played" in await club.say("!team men-1 6-3", ann)

    await club.restart(at(14, 19, 31))
    assert not (await club.record()).tonight
    await club.restart(at(15, 9))
    assert "Only an organiser" in await club.say("!team men-1 6-3", bob)
    assert "men-1 lost to Riverside 2 3-6" in await club.press("Score", ann, typed="3-6")
    await club.say("!undo", ann)
    assert "men-1 beat Riverside 2 6-3" in await club.say("!team men-1 6-3", ann)
    assert "Thu 14 Jan · men-1 beat Riverside 2 6-3\nmen-1: won 1, drew 0, lost 0" in await club.say(
        "!team matches"
    )
    await club.report("Ann Bob vs Chloe Dev 21-15")
    assert "men-1 beat Riverside 2 6-3" in await club.restart(at(18, 9, 1))
    assert "men-1: won 1, drew 0, lost 0" in await club.say("!season report")
    assert len((await club.record()).roster.known) == len(NAMES)

    assert "14 days ahead" in await club.say("!night on 25 Feb 19:30 for men-1 vs Hilltop", ann)
    assert "captain" in await club.say("!night on 26 Feb 19:30 for men-1 vs Hilltop", bob)
    assert f"Hilltop, Thu 25 Feb 19:30\nCaptain: {ann.mention}" in await club.restart(at(11, 19, 31, month=2))
    listed = await club.say("!team matches")
    await club.say("/export all")
    book = club.last[0].files["club.xlsx"]
    await club.say("/club delete")
    await club.press("Delete")
    await club.upload(book, "club.xlsx")
    assert await club.say("!team matches") == listed


async def test_a_table_that_is_not_public_stays_so(club):
    await club.say("!config top 3")
    assert "Only an organiser" in await club.say("!team men-1", club.members["Bob"])
    assert "not for the whole channel" in await club.say("!team men-1")


async def test_a_short_handed_sheet_leaves_the_teams_size_alone(club):
    for day in 14, 15:
        await club.say(f"!night on {day} Jan 19:30 men-1 vs Oak")
        await club.say(f"!in Ann Bob Chloe Dev Emma {day} Jan")
        assert "takes 6 players, and there are 5" in await club.say(f"!team men-1 {day} Jan")
        await club.press("2 pairs")
        assert pairs(await club.press("Post the team")) == ["Ann & Bob", "Chloe & Dev"]
    await club.say("!forget Dev")
    assert "A player has withdrawn. The best reserve is Emma" in await club.press("Forget")


@pytest.mark.parametrize(("games", "counted"), [(12, False), (400, True)])
async def test_a_pair_effect_needs_evidence(hall, games, counted):
    """Six equal players, of whom Emma and Felix are 6 points better together."""
    rng, rows = random.Random(1), ["a1,a2,b1,b2,score_a,score_b"]
    for _ in range(games):
        four = rng.sample(NAMES[:6], 4)
        bonus = ({*four[:2]} == {"Emma", "Felix"}) - ({*four[2:]} == {"Emma", "Felix"})
        margin = rng.gauss(6 * bonus, 4)
        lost = 21 - min(max(round(abs(margin)), 2), 20)
        rows.append(",".join([*four, f"21,{lost}" if margin > 0 else f"{lost},21"]))
    await hall.upload("\n".join(rows))
    said = await hall.say(f"!team {' '.join(NAMES[:6])}")
    assert ("as a pair" in said) == counted
    assert not counted or pairs(said)[0] in ("Emma & Felix", "Felix & Emma")
