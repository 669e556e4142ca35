"""More than one match for everyone, games to a fixed total, and knowing where one stands."""

import io
from collections import Counter

import pytest
from PIL import Image

from bot.replies.canvas import WIDTH, Canvas
from tests.competitions import begin, latest, play_out, report, to_play

SIX, EIGHT = "Ann Bob Chloe Dev Emma Felix", "Ann Bob Chloe Dev Emma Felix Grace Hugo"


async def test_a_plate_takes_whoever_loses_their_first_match(hall):
    await begin(hall, "knockout singles plate", SIX)
    await report(hall, "Dev Emma 21-5", "Chloe Felix 21-5", "Dev Ann 21-5", "Bob Chloe 21-5")
    assert await to_play(hall) == ["Ann vs Felix", "Dev vs Bob"]
    assert "Dev wins Cup" in await report(hall, "Dev Bob 21-5")
    assert "Next: Plate · Final · Ann vs Emma" in await report(hall, "Ann Felix 21-5")
    assert "Cup · Plate winner: Emma" in await report(hall, "Emma Ann 21-5")
    assert (await hall.say("!event")).startswith("Dev wins Cup\nPlate winner: Emma")


async def test_a_plate_and_third_place_can_be_added_to_groups_in_play(hall):
    await begin(hall, "groups singles", EIGHT)
    await report(hall, "Ann Dev 21-15")
    await hall.say("!event set plate, third place")
    await play_out(hall)
    listed = await hall.say("!event matches page 2")
    assert (
        "Plate · Semi-final · Emma beat Grace" in listed and "Plate · Semi-final · Felix beat Hugo" in listed
    )
    assert "Third place · Chloe beat Dev 21-15\nFinal · Ann beat Bob" in listed


async def test_the_final_ends_the_title_and_an_organiser_the_rest(hall):
    await begin(hall, "knockout singles third place")
    await report(hall, "Ann Dev 21-5", "Bob Chloe 21-5")
    assert "Ann wins Cup" in await report(hall, "Ann Bob 21-5")
    assert await to_play(hall) == ["Dev vs Chloe"]
    await hall.say("!event end")
    assert "Cup is over" in await hall.press("End it")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("round robin plate", "Only a knockout or groups"),
        ("knockout twice", "Only a round robin or boxes"),
        ("knockout 24 points in all", "Only an americano"),
        ("americano 24 points handicap", "not a fixed total"),
        ("double elimination", "no format called “double elimination”"),
    ],
)
async def test_rules_that_do_not_go_together(hall, rules, cause):
    assert cause in await hall.say(f'!event new "Cup" {rules}')


async def test_twice_gives_each_result_to_one_meeting(hall):
    await begin(hall, "round robin singles twice", "Ann Bob Chloe")
    await report(hall, "Ann Bob 21-19", "Ann Chloe 21-5", "Bob Chloe 21-5")
    await hall.wait(minutes=5)
    await hall.say("!won Bob vs Ann 21-10")
    assert "Bob wins Cup" in await report(hall, "Ann Chloe 21-6", "Bob Chloe 21-6")
    shown = await hall.say("!event")
    assert "1 Bob 4 3 +40\n2 Ann 4 3 +22" in shown and "Bob above Ann · Better difference in points" in shown


async def test_an_americano_to_a_fixed_total(hall):
    assert "24 points in all" in await begin(hall, "americano 24 points")
    assert "Ann & Bob beat Chloe & Dev 14-10 · Game 1" in await hall.say("!result Ann Bob vs Chloe Dev 14-10")
    assert "drew with Bob & Dev 12-12 · Game 2" in await hall.say("!result Ann Chloe vs Bob Dev 12-12")
    assert "15-8 makes 23" in await hall.say("!result Bob Chloe vs Ann Dev 15-8")
    assert "Bob wins Cup" in await hall.press("I meant 15-9")
    assert "1 Bob 3 2 41\n2 Chloe 3 1 37\n3 Ann 3 1 35\n4 Dev 3 0 31" in await hall.say("!event")
    assert "makes 25" in await hall.say("!edit 1 15-10")
    assert "Ann & Bob beat Chloe & Dev 20-4\n" in await hall.say("!edit 1 20-4")


async def test_a_tie_to_a_fixed_total_can_be_tapped(hall):
    await begin(hall, "americano 24 points 1 court")
    await hall.press("Result 1")
    await hall.press(hall.buttons[0])
    assert hall.buttons[:2] == ["12", "11"] and "12-12" in await hall.press("12")


async def test_a_member_sees_all_their_matches(hall):
    ann = hall.member("Ann")
    await begin(hall, "boxes of 7 singles", f"{SIX} Grace")
    await hall.say("!player link Ann", ann)
    await report(hall, "Ann Bob 21-5")
    assert (await hall.say("!event", ann)).count("Box 1 · Ann vs ") == 5
    for words in "me", "Ann", "Cup me":
        listed = (await hall.say(f"!event matches {words}", ann)).splitlines()
        assert len(listed) >= 7 and all("Ann" in line for line in listed[1:7]) and "beat Bob" in listed[6]


async def test_the_score_at_a_retirement_is_kept(hall):
    await begin(hall, "knockout singles", "Jamal Kim")
    assert "Jamal beat Kim, who retired at 11-5" in await hall.say("!won Jamal 11-5 ret")
    assert "Final · Jamal beat Kim 11-5 ret." in await hall.say("!event matches")
    assert "Kim beat Jamal, who retired at 5-11" in await hall.say("!edit 1 Kim beat Jamal 5-11 ret")
    await hall.restart(minutes=1)
    assert "retired at 5-11" in await hall.say("!games") and not len((await hall.record()).ledger)


async def test_a_whole_match_is_reversed_in_one_step(hall):
    await begin(hall, "knockout singles best of 3", "Ann Bob Chloe")
    await report(hall, "Bob Chloe 21-5 21-6")
    assert "Next: Final · Ann vs Chloe" in await hall.say("!edit 1 Chloe Bob 21-5 21-6")
    await hall.say("!edit 2 Bob Chloe 21-1 2-21 21-3")
    assert await hall.scores() == {1: 1, 2: 2, 3: 3} and await to_play(hall) == ["Ann vs Bob"]
    await hall.say("!undo")
    assert await hall.scores() == {1: 5, 2: 6} and await to_play(hall) == ["Ann vs Chloe"]
    await hall.report("Dev Emma 21-9")
    assert "one game, or one match" in await hall.say("!edit 4 21-5 21-6")


NAMES = (
    "Grace Thompson", "Hugo Fernandez", "Alexandra Wojciechowska", "Christopher Featherstonehaugh", "Priya Shah",
    "Mohammed Al-Rashid", "長谷川 真由美", "佐々木 健太郎", "Oluwaseun Adeyemi", "Siobhan O'Connor", "Jamal Wright",
    "Mei Lin", "Tom King", "Elizabeth Montgomery",
)  # fmt: skip


@pytest.mark.parametrize("rules", ["round robin", "knockout", "boxes of 7 twice"])
async def test_pictures_have_whole_names_and_head_starts_in_readable_type(hall, monkeypatch, rules):
    written, write = [], Canvas.text

    def noting(canvas, x, y, text, size=40, **style):
        wide = write(canvas, x, y, text, size, **style)
        left = x - wide * {"centre": 0.5, "right": 1}.get(style.get("align"), 0)
        written.append((text, size, left, left + wide, y))
        return wide

    await hall.say(f"!player add {', '.join(NAMES)}")
    await hall.say("!player level Grace Thompson +4")
    await hall.say(f"!event new Cup {rules} handicap best of 3")
    pairs = [f"{a} & {b}" for a, b in zip(NAMES[::2], NAMES[1::2], strict=True)]
    await hall.say(f"!event enter {', '.join(pairs)}")
    await hall.say("!event draw")
    await hall.press("Draw anyway")
    theirs = next(game for game in await to_play(hall) + [""] if "Grace" in game or not game)
    await report(hall, f"{theirs or (await to_play(hall))[0]} 21-15 21-15")
    monkeypatch.setattr(Canvas, "text", noting)
    await hall.say("!event")
    texts = Counter(text.removesuffix(" &") for text, *_place in written)
    assert all(any(name in text for text in texts) for name in NAMES if len(name) < 24)
    assert not any("…" in text for text in texts if "Level" not in text) and texts["+4"] >= 1
    assert min(size for _text, size, *_place in written) * 390 / WIDTH >= 11
    for i, (text, _size, left, right, y) in enumerate(written):
        assert 0 <= left <= right <= WIDTH
        assert not [
            t
            for t, _s, start, end, row in written[:i]
            if abs(row - y) < 30 and start < right and left < end and t and text
        ]
    assert Image.open(io.BytesIO(hall.last[0].files["competition.png"])).height < 2600


async def test_a_new_length_outlasts_other_changes_to_the_rules(hall):
    await begin(hall, "round robin singles", "Ann Bob Chloe")
    await report(hall, f"{(await to_play(hall))[-1]} 21-5")
    await hall.say("!event set to 15")
    await hall.say("!event set best of 3")
    assert [match.fixture.format.target for match in (await latest(hall)).matches] == [15, 15, 21]
