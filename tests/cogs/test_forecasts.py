import asyncio
import random
import re
import threading

import pytest

from bot.ratings.simulation import simulate
from bot.sheets.writing import write_csv
from tests.hall import THREE_GAMES


async def test_a_game_with_a_head_start_may_end_21_20(hall):
    assert "Colin & Emma beat Raj & Kate (+6) 21-20" in await hall.say(
        "!result Colin Emma vs Raj Kate +6 21-20"
    )


async def test_the_start_goes_to_the_weaker_side_whichever_is_named_first(hall):
    await hall.report(*THREE_GAMES)
    for sides in "AB CD", "CD AB":
        assert (await hall.say(f"!handicap {sides}")).startswith("C & D start on 6\n")
    # 6 of 21 is 4.3 of 15.
    said = await hall.say("!handicap AB CD to 15")
    assert said.startswith("C & D start on 4\n") and "!result A B vs C D+4 15-13 to 15" in said


async def test_a_huge_gap_gets_a_playable_start_and_says_that_it_is_not_enough(hall):
    await hall.report("Ann Bob 21-0")
    said = await hall.say("!handicap Ann Bob")
    assert said.startswith("Bob starts on 14\nAnn starts on -6\n") and "no playable start" in said


@pytest.mark.parametrize("format", ["21", "15", "11", "10 no setting", "tennis", "3"])
async def test_every_suggested_line_is_accepted_with_its_start(hall, format):
    rng, names = (
        random.Random(format),
        ["Tom King", "Tom Baker", "V Patel", "Won", "翔太", "Anne-Marie", "p04", "May"],
    )
    await hall.say(f"!config format {format}")
    await hall.say("!player add " + ", ".join(f'"{name}"' for name in names))
    length = (await hall.record()).length
    for name in names:
        await hall.say(f'!player level "{name}" {rng.uniform(-length, length) / 2:+.1f}')
    for _game in range(12):
        size, four = rng.choice([1, 2]), [f'"{name}"' for name in rng.sample(names, 4)]
        typed = f"{' '.join(four[:size])} vs {' '.join(four[2 : 2 + size])}{rng.choice(['', '', ' to 7', ' to 25'])}"
        said = await hall.say(f"!handicap {typed}")
        if line := re.search("(?m)^!result .*", said):
            stored = await hall.say(line[0])
            starts = {int(start) for start in re.findall(r"(?m)^(?!Or).* starts? on (-?\d+)$", said)}
            assert {
                int(start) for start in re.findall(r"\(([-+]\d+)\)", stored.partition("\n")[0])
            } == starts, line[0]
            await hall.say("!undo")


async def test_a_new_club_gives_no_chance_and_an_older_one_tells_one_story(hall):
    await hall.report("AB CD 21-9")
    said = await hall.say("!predict AB CD")
    assert "Expected: 21-9" in said and "too few games" in said and "%" not in said
    await hall.upload(write_csv(simulate(6, 200, seed=3).games))
    points = {name: value for name, value in (await hall.points()).items() if len(name) > 1}
    best, *_others, worst = points
    said = await hall.say(f"!predict {worst} vs {best}")
    assert f"Margin {2 * (points[worst] - points[best]):.1f}" in said and "counts 2 times" in said
    assert re.search(rf"Expected: \d+-21\nWin chance: [89]\d% for {best}", said)


async def test_elo_agrees_with_the_record_after_a_head_start(hall):
    await hall.report("Ann Bob+6 19-21")
    assert "Bob 1516 1 1-0\nAnn 1484 1 0-1" in await hall.say("!rank elo")


async def test_results_without_a_score_are_rated_and_come_back_from_an_export(hall):
    await hall.report("Ann beat Bob", "Bob Chloe 21-3", "Chloe lost to Ann")
    points, rows = await hall.points(), await hall.export()
    data = hall.last[0].files["games.csv"]
    assert points["Ann"] > 0 and [row.split(",")[5:7] for row in rows] == [
        ["W", "L"],
        ["21", "3"],
        ["L", "W"],
    ]
    await hall.say("!club new")
    await hall.upload(data)
    assert (await hall.points(), await hall.export()) == (points, rows)


async def test_equal_views_that_are_asked_for_together_run_once(hall):
    await hall.report(*THREE_GAMES)
    club, runs, go = await hall.chat.bot.clubs.at(hall.chat.guild.id), [], threading.Event()

    def work(rated, kind):
        runs.append(kind)
        return go.wait(5)

    asked = [asyncio.create_task(club.view(work, "doubles")) for _member in range(6)]
    await asyncio.sleep(0)
    go.set()
    assert [done for _rated, done in await asyncio.gather(*asked)] == [True] * 6 and runs == ["doubles"]
