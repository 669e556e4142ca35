"""What an americano gives for a game that was given up, or played as a stand-in."""

import pytest

from tests.competitions import begin, latest, report, to_play


@pytest.mark.parametrize(
    ("line", "table"),
    [
        # Played out, Ann has 10 + 9, Bob 14 + 15, Chloe 10 + 15 and Dev 14 + 9.
        ("!won Ann & Bob vs Chloe & Dev w/o", {"Bob": 44, "Ann": 29, "Chloe": 25, "Dev": 23}),
        ("!event award Ann Bob vs Chloe Dev", {"Bob": 44, "Ann": 29, "Chloe": 25, "Dev": 23}),
        ("!won Ann & Bob vs Chloe & Dev 11-2 ret", {"Bob": 44, "Ann": 30, "Chloe": 27, "Dev": 25}),
    ],
)
async def test_the_side_that_came_gets_its_average(hall, line, table):
    await begin(hall, "americano 24 points")
    reply = await hall.say(line)
    reply = await hall.press("Ann & Bob vs Chloe & Dev") if "Which match?" in reply else reply
    assert "each winner gets their own average" in reply
    await report(hall, "Bob Dev vs Ann Chloe 14-10", "Bob Chloe vs Ann Dev 15-9")
    record, competition = await hall.record(), await latest(hall)
    rows = competition.tables[0].rows
    assert {record.pair(competition.teams[row.seed].players): row.scored for row in rows} == table
    assert "each winner gets their own average" in await hall.say("!event Cup")


async def test_a_stand_in_is_told_that_an_extra_game_does_not_count(hall):
    await begin(hall, "americano 3 games", "Ann Bob Chloe Dev Emma Felix Grace Hugo")
    await hall.say("!event withdraw Ann")
    replies = []
    while games := await to_play(hall):
        replies.append(await report(hall, f"{games[0]} 21-15"))
    # Seven players need 21 seats, and six games have 24.
    note = "An extra game as a stand-in does not count for "
    assert len(replies) == 6 and note not in replies[0] and note in replies[-1]
    assert (await hall.say("!event Cup")).partition(note)[2].partition(".")[0].count(",") == 2
