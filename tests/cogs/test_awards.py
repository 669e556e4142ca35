import io

import numpy as np
import pytest
from PIL import Image

from tests.hall import THREE_GAMES

HEADER = "date,a1,a2,b1,b2,score_a,score_b"


def rounds(day, scores):
    """Ann and Bob, Ann and Chloe, then Ann and Dev, against the other two."""
    sides = "Ann,Bob,Chloe,Dev", "Ann,Chloe,Bob,Dev", "Ann,Dev,Bob,Chloe"
    return [f"{day},{four},{score}" for four, score in zip(sides, scores, strict=True)]


async def two_seasons(hall):
    """Ann 5, Bob -2, Chloe 3 and Dev -6. Then as many games in which Dev is 4 better and Chloe 4 worse."""
    first = [row for day in "1234" for row in rounds(f"2026-10-0{day}", ("21,15", "21,5", "19,21"))]
    second = [row for day in "1234" for row in rounds(f"2026-12-0{day}", ("21,15", "21,13", "21,15"))]
    await hall.upload("\n".join([HEADER, *first, *second]))
    await hall.say("!config method classic")
    await hall.say("!season new Winter from 2026-11-01")


async def test_the_season_report(hall, pictures):
    await two_seasons(hall)
    await hall.say("!player tag Bob Dev junior")
    await hall.say("!player tag Ann Chloe f")
    # Ann and Dev were given about 40% before their first win, which is no upset.
    assert (await hall.say("!season report", hall.member("Eve"))).splitlines() == [
        "The season so far · Winter",
        "1 Dec 2026 – 4 Dec 2026 · 12 games · 4 players",
        "1 Ann +5.0 12-0",
        "2 Chloe +1.0 4-8",
        "3 Bob -2.0 4-8",
        "Top woman: Ann",
        "Top junior: Bob",
        "Most improved: Dev (+2.0)",
        "Best record as a pair: Ann & Bob (won 4 of 4)",
    ]
    poster = pictures[-1]
    assert poster.words[2:6] == ["Ann", "+5.0", "Chloe", "+1.0"]
    pixels = np.asarray(Image.open(io.BytesIO(poster.png)))
    gold, blue = ((pixels == colour).all(axis=2).sum(axis=1) for colour in ((230, 159, 0), (0, 98, 155)))
    assert gold.max() / blue[gold.argmax() :].max() == pytest.approx(5, rel=0.02)
    assert poster.words[poster.words.index("Most improved") + 1] == "Dev (+2.0)"
    await hall.report("Bob Dev vs Ann Chloe 21-15")
    assert "Biggest upset: Bob & Dev beat Ann & Chloe 21-15" in await hall.say("!season report")


async def test_guests_win_no_awards(hall):
    await two_seasons(hall)
    await hall.say("!player guest Dev, Ann")
    report = await hall.say("!season report")
    assert "1 Chloe" in report
    assert "Dev" not in report and "Ann" not in report


async def test_checking_in_counts_as_attendance(hall):
    await hall.report(*THREE_GAMES)
    for _night in range(2):
        for line in "!night start 1", "!in C", "!night end":
            await hall.say(line)
        await hall.restart(days=1)
    assert "Best attendance: C (2 days)" in await hall.say("!season report")


async def test_a_new_seasons_report_is_the_last_ones_until_it_has_games(hall):
    assert "No games yet" in await hall.say("!season report")
    await hall.report(*THREE_GAMES)
    await hall.say("!season new Spring")
    assert "Season report · Earlier games" in await hall.say("!season report")
    assert await hall.say("!season report spring") == "No games were played."


async def test_the_week_shows_its_own_records_and_only_risers(hall, pictures):
    first = rounds("2026-10-01", ("21,15", "21,5", "19,21"))
    await hall.upload("\n".join([HEADER, *first, *rounds("2026-12-01", ("21,19", "21,19", "21,7"))]))
    await hall.say("!config method classic")
    # The second three games alone give Ann 4.5, Bob -3.5, Chloe -3.5 and Dev 2.5.
    week = await hall.say("!weekly")
    assert "1 Ann +4.8 3-0\n2 Chloe -0.2 1-2\n3 Dev -1.8 1-2 ↑1\n4 Bob -2.8 1-2\n" in week
    assert "Most improved: Dev (+4.2)" in week and "this week" in week
    assert pictures[-1].bars == [4.2] and "Chloe" not in pictures[-1].words


async def test_the_weeks_most_improved_is_the_one_who_rose_most(hall, pictures):
    first = rounds("2026-10-01", ("21,15", "21,5", "19,21"))
    await hall.upload("\n".join([HEADER, *first, *rounds("2026-12-01", ("21,11", "17,21", "21,15"))]))
    await hall.say("!config method classic")
    # The week alone gives Bob 2 and Dev 0, so they move half way there from -2 and -6.
    assert "Most improved: Dev (+3.0)" in await hall.say("!weekly")
    assert pictures[-1].bars == [3, 2]


async def test_a_title_is_in_its_seasons_report_and_in_the_winners_profile(hall):
    for line in "!event new Cup knockout singles", "!event enter Ann, Bob", "!event draw", "!won Bob 21-3":
        await hall.say(line)
    assert "Cup: Bob" in await hall.say("!season new Spring")
    await hall.say("!result Ann Bob 21-3")
    assert "Game 2" in await hall.press("It was a friendly")
    assert "Cup" not in await hall.say("!season report") + await hall.say("!player Ann")
    assert "Titles: Cup (2027)" in await hall.say("!player Bob")
