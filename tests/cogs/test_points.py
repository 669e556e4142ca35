"""A newcomer moves nobody else, and every reply about players tells the same story."""

import asyncio
import re
import shutil
from datetime import date

import pytest

from bot.chat import demo
from bot.ratings.simulation import simulate
from bot.sheets.writing import write_csv
from tests.hall import Hall


@pytest.fixture(scope="module")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    asyncio.run(demo.fill(path, date(2027, 1, 8)))
    return path


@pytest.fixture
async def club(demo_file, tmp_path):
    async with Hall.open(shutil.copy(demo_file, tmp_path / "demo.db")) as hall:
        yield hall


async def exact_points(hall):
    rated = await (await hall.chat.bot.clubs.at(hall.chat.guild.id)).rated()
    return {player.name: rated.points(player.id) for player in rated.record.roster.known.values()}


@pytest.mark.parametrize("guest", [False, True])
async def test_a_newcomers_win_lowers_neither_the_partner_nor_the_rest(club, guest):
    before = await exact_points(club)
    await club.say("!player guest Zed" if guest else "!player add Zed")
    await club.report("Ann Zed vs Chloe Dev 21-10")
    after = await exact_points(club)
    assert after["Ann"] > before["Ann"] and after["Zed"] > 3
    assert all(abs(after[name] - before[name]) < 0.1 for name in before.keys() - {"Ann", "Chloe", "Dev"})
    last = (await club.say("!why Ann")).split("Ann & Zed")[0].splitlines()[-1]
    assert last.startswith("+")


async def test_one_big_win_does_not_take_over_the_week(club):
    improved = re.search(r"Most improved: \w+", await club.say("!weekly"))[0]
    await club.report("Ann Zed vs Chloe Dev 21-3")
    assert improved in await club.say("!weekly")
    [picture] = club.chat.channel.last_message.attachments
    assert "Points gained" in picture.description and "Zed" not in picture.description


@pytest.mark.parametrize("name", ["Bob", "Felix"])
async def test_a_pair_has_one_figure(club, name):
    best = re.search(r"Best partner: (\w+)", await club.say(f"!player {name}"))[1]
    listed = re.findall(r"(?m)^(\w+) ([-+]\d+\.\d)\*? (\d+)$", await club.press("Partners"))
    assert listed[0][0] == best
    for partner, figure, games in listed[:2]:
        together = (await club.say(f"!h2h {name} {partner}")).split(" with ")[1]
        assert f"{games} games" in together and f"chemistry {figure}" in together
        assert "expected" not in together


@pytest.mark.parametrize(
    ("result", "margin", "note"),
    [
        ("Ann Bob 23-21", "+1.0", "A game that went to setting counts half its margin."),
        ("Ann beat Bob no score", "+6.3", "With no score, a win counts as one by 6.3."),
        ("Ann Bob+6 21-18", "+9.0", "Only the points that were won count"),
        ("Ann Bob 15-10 to 15", "+7.0", "Scaled to a game to 21."),
    ],
)
async def test_why_says_how_a_score_counts(hall, result, margin, note):
    await hall.report("Chloe Dev 21-15", result)
    assert f"margin {margin}, expected 0.0\n{note}" in await hall.say("!why Ann")
    assert "count" not in await hall.say("!why Chloe")


async def test_why_blames_a_narrow_win_only_for_one(hall):
    await hall.report("Ann Bob 21-5")
    assert "narrow win" not in await hall.say("!why Ann")
    await hall.report("Ann Bob 21-19")
    assert "narrow win" in await hall.say("!why Ann")


async def test_only_awards_that_mean_something(club):
    names = list(await club.points(""))
    await club.say(f"!player tag {' '.join(names[1:11])} adult")
    await club.say(f"!player tag {' '.join(names[:3])} committee")
    await club.say(f"!player tag {' '.join(names[11:])} junior")
    report = await club.say("!season report")
    assert re.findall(r"Top (\w+): (\w+)", report) == [("junior", names[11])]
    assert "Best attendance" not in report
    assert int(re.search(r"Biggest upset: .* \(chance: (\d+)%\)", report)[1]) <= 33


async def test_a_review_of_the_scale_is_named_and_is_nobodys_gain(hall):
    # Levels at a third of the table: the review after game 32 stretches the table.
    club = simulate(8, 31, spread=6, seed=2)
    await hall.upload(write_csv(club.games))
    before = await exact_points(hall)
    for name, points in before.items():
        await hall.say(f"!player level {name} {points / 3:+.1f}")
    before = await exact_points(hall)
    worst, poor, *_rest, best = sorted(before, key=before.get)
    await hall.say("!night start 1")
    await hall.say(f"!result {worst} {poor} 21-18")
    reply = await hall.say("!night end")
    after = await exact_points(hall)
    assert after[best] > before[best] + 1 and after[worst] < before[worst] - 0.5
    assert re.search(rf"{worst} 1 1-0 \+0\.\d", reply)
    why = await hall.say(f"!why {worst}")
    assert re.search(rf"\+0\.\d\d {worst} beat {poor} 21-18", why) and "players are: -" in why
    await hall.say("!undo 32")
    reply = await hall.say(f"!result {worst} {poor} 21-17")
    assert re.search(rf"{worst} \S+ \(\+0\.\d\)", reply) and "I have reviewed" in reply
    assert "I have reviewed" not in await hall.say(f"!result {best} {poor} 21-3")


async def test_a_debut_starts_from_the_points_that_the_handicap_showed(club):
    await club.say("!player guest Zed")
    start = re.search(r"Zed (\S+)", await club.say("!handicap Zed Ann vs Iris Dev"))[1]
    now, gain = re.search(
        r"Zed (\S+)\? \((\S+)\)", await club.say("!result Zed Ann vs Iris Dev 21-3")
    ).groups()
    assert float(now) - float(gain) == pytest.approx(float(start))
    assert f"from {start} to {now}" in await club.say("!why Zed")


async def test_a_level_is_shown_and_can_be_taken_off(club):
    await club.say("!player level Tom -5")
    assert "Starting level: -5.0" in await club.say("!player Tom")
    said = await club.say("!handicap Grace Tom")
    assert said.count("guess") == 1 and "%" not in said and "Provisional" not in said
    await club.report("Grace Tom 21-19")
    assert "Add the head start of +14/-6" in club.buttons
    assert "Tom no longer has a level" in await club.say("!player level Tom off")
    assert "Tom has no level" in await club.say("!player level Tom off")
    assert "!player level Zed +3" in await club.say("!player level Tom top")
