import pytest

from bot.club.record import Record
from tests.hall import THREE_GAMES


@pytest.mark.parametrize("method", ["adaptive", "classic"])
async def test_first_worked_example(hall, method):
    await hall.say(f"!config method {method}")
    await hall.report(*THREE_GAMES)
    assert await hall.points() == {"A": 5, "C": 3, "B": -2, "D": -6}
    assert "Expected: 21-15" in await hall.say("!predict A B vs C D")
    handicap = await hall.say("/handicap AB CD")
    assert "C & D start on 6" in handicap and "A & B start on -8" in handicap


async def test_singles_worked_example(hall):
    await hall.report("X Y 21-17", "Y Z 14-21", "X Z 21-19", "X Y 18-21")
    assert await hall.points("classic") == {
        "X": round(4 / 15, 1),
        "Y": round(-29 / 15, 1),
        "Z": round(25 / 15, 1),
    }


async def test_separate_groups_worked_example(hall):
    await hall.report("AB CD 21-15", "EF GH 21-11")
    assert await hall.points("classic") == dict(
        zip("ABCDEFGH", [1.5, 1.5, -1.5, -1.5, 2.5, 2.5, -2.5, -2.5], strict=True)
    )
    assert "cannot compare" in await hall.say("!predict A B vs E F")
    assert "cannot compare" not in await hall.say("!predict A B vs C D")


@pytest.mark.parametrize(
    "line",
    [
        "！result　ＡＢ　ＣＤ　１５－２１",
        "! RESULT AB CD 15-21",
        "/result AB CD 15-21",
        "{bot} result AB CD 15-21",
    ],
)
async def test_the_score_follows_the_order_of_the_sides(hall, line):
    reply = await hall.say(line.format(bot=hall.chat.bot.user.mention))
    assert "C & D beat A & B 21-15\nGame 1" in reply and "New players: A, B, C, D" in reply
    assert (await hall.points())["C"] == 1.5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("AB AC 21-15", "A is named twice"),
        ("AB CD 210-15", "not a possible score"),
        ("AB CD 25-10", "cannot end 25-10"),
        ("AB C 21-15", "2 against 1"),
        ("AB CD 31-29", "cannot end 31-29"),
        ("AB CD 0-0", "Nobody won a point"),
        ("AB CD+6 21-3", "cannot end on 3"),
        ("AB CD 21-15\nEF EG 21-15", "E is named twice"),
        ("AB CD 21-15 2030-01-01", "future"),
        (f"{'x' * 33} Bob 21-15", "at most 32"),
        ("", "both sides, then the score"),
    ],
)
async def test_nonsense_is_refused_and_nothing_is_stored(hall, line, cause):
    reply = await hall.say(f"!result {line}")
    assert cause in reply and "For example: !result" in reply
    assert "New players: A, B, C, D" in await hall.say("!result AB CD 21-15")
    assert len(await hall.export()) == 1


async def test_one_player_by_alias_and_by_mention(hall):
    bob = hall.member("Bob")
    await hall.say("!result me Ann 21-15", bob)
    await hall.say("!player alias Bob Robert")
    assert "Bob is named twice" in await hall.say(f"!result Robert {bob.mention} 21-15")


async def test_a_repeated_result_is_questioned_or_remarked(hall):
    await hall.report("AB CD 21-15")
    await hall.wait(minutes=1)
    bob = hall.member("Bob")
    assert "Is this a second game?" in await hall.say("!result CD AB 15-21", bob)
    assert "That question is for Bob" in await hall.press("Yes")
    assert "Cancelled" in await hall.press("Cancel", bob)
    assert "same result as game 1" in await hall.report("AB CD 21-15")
    assert len(await hall.export()) == 2


async def test_servers_share_nothing(hall):
    await hall.report("AB CD 21-15", "AC BD 21-5")
    other, channel = await hall.other_server()
    await hall.say("!result A Z 21-11", other, channel)
    assert "no game 2" in await hall.say("!undo 2", other, channel)
    assert await hall.points(member=other, channel=channel) == {"A": 5, "Z": -5}
    await hall.say("!undo 1", other, channel)
    assert len(await hall.export()) == 2


async def test_awkward_names_resolve(hall):
    await hall.report('Vsevolod Rankin Toby "Mei Lin" 21-15', "Jo (L) & Anne-Marie vs 翔太 & Toby 21-15")
    reply = await hall.report("mei lin jo (l) v anne-marie 翔太さん 21-3")
    assert "Mei Lin & Jo (L) beat Anne-Marie & 翔太" in reply and "New" not in reply


async def test_names_stay_text(hall):
    reply = await hall.report("_net_ **ace vs @everyone a```b 21-15")
    assert "_net_ & **ace beat @everyone & a```b 21-15" in reply
    assert r"\_net\_ & \*\*ace" in hall.last[0].text
    assert set(await hall.points()) == {"_net_", "**ace", "@everyone", "a```b"}
    assert hall.last[0].text.count("```") == 2
    assert hall.env.http_requests[-1].json["allowed_mentions"] == {"parse": []}


async def test_a_slip_in_a_name_gets_a_question(hall):
    await hall.report('Chloe "Tom B" vs "Tom K" Dev 21-15')
    await hall.say("!result Chleo Dev 21-15")
    assert hall.buttons == ["Chloe", "New player: Chleo", "Cancel"]
    await hall.restart(minutes=5)
    assert "Chloe beat Dev" in await hall.press("Chloe")
    assert "Which Tom" in await hall.say("!result Tom Dev 21-3")
    assert "Tom K beat Dev" in await hall.press("Tom K")
    assert "Chloe vs Dev\nExpected" in await hall.say("!predict Chleo vs Dev")
    assert "do not know a player called Zed" in await hall.say("/predict Zed vs Dev") and hall.last[0].private


async def test_two_unknown_letters_get_a_question(hall):
    await hall.say("!result ab cd 21-15")
    assert hall.buttons == ["Ab vs Cd", "A & B vs C & D", "Cancel"]
    await hall.press("A & B")
    assert "A & C beat B & D" in await hall.report("ac bd 21-15")
    assert "New players: Jo, Chloe" in await hall.say("!result Jo Chloe 21-15")


async def test_the_first_me_asks_which_player(hall):
    await hall.report("Ann Bob 21-15")
    member = hall.member("bobcat")
    assert "Which player are you?" in await hall.say("!result me Ann 21-3", member)
    assert "Bob beat Ann" in await hall.press("Bob", member)
    assert "Ann beat Bob" in await hall.say(f"/result Ann {member.mention} 21-4")


async def test_another_length_is_asked_about_once_a_day(hall):
    await hall.say("!result AB CD 12-15")
    assert hall.buttons == ["A game to 15", "I meant 21-15", "A timed game", "Cancel"]
    assert "C & D beat A & B 15-12 (to 15)" in await hall.press("A game to 15")
    assert "counts as +7.0" in await hall.report("AB CD 15-10")
    await hall.restart(days=1)
    assert "What was it?" in await hall.say("!result AB CD 15-9")


async def test_a_tie_is_a_timed_game(hall):
    await hall.say("!result AB CD 17-17")
    assert "A & B drew with C & D 17-17 (timed)" in await hall.press("A timed game")


async def test_words_against_the_score_get_a_question(hall):
    assert "Which side won" in await hall.say("!result Ann beat Bob 15-21")
    assert "Bob beat Ann 21-15" in await hall.press("Bob")
    assert "Bob beat Ann 21-12" in await hall.report("Ann lost to Bob 12-21")


async def test_a_forgotten_head_start_is_one_press_away(hall):
    await hall.report(*THREE_GAMES)
    await hall.say("!handicap A B vs C D")
    await hall.report("CD AB 19-21")
    await hall.press("Add the head start of 6")
    # The margins of AB against CD are now 6 and 8, so A + B - C - D is 7.
    assert await hall.points("classic") == pytest.approx(
        {"A": 5.25, "B": -1.75, "C": 2.75, "D": -6.25}, abs=0.051
    )


async def test_a_narrow_win_can_cost_points(hall):
    await hall.report("AB CD 21-10")
    reply = await hall.report("AB CD 21-19")
    # The mean margin falls from 11 to 6.5, shared by four players: from 2.8 to 1.6 as shown.
    assert "expected 21-10" in reply and "A +1.6? (-1.2)" in reply


async def test_predictions_stay_legal_and_uncertain(hall):
    await hall.report("AB CD 21-2", "AC BD 21-2", "AD BC 21-2", "A E 21-2")
    reply = await hall.say("!predict A vs E")
    assert "Expected: 21-" in reply and "100%" not in reply


async def test_a_game_is_stored_when_the_solver_fails(hall, monkeypatch):
    hall.expects_failure = True
    with monkeypatch.context() as broken:
        broken.setattr(Record, "fit", lambda record, log: 1 / 0)
        assert "It is stored" in await hall.report("AB CD 21-15")
        assert "Sorry" in await hall.say("!rank")
    assert (await hall.points())["A"] == 1.5


async def test_pair_lists_three_line_ups_fairest_first(hall):
    await hall.report(*THREE_GAMES)
    lines = (await hall.say("!pair A B C D")).splitlines()
    assert lines[1:4] == [
        "1. A & D vs B & C · 19-21",
        "2. A & B vs C & D · 21-15",
        "3. A & C vs B & D · 21-5",
    ]
    assert "A is named twice" in await hall.say("!pair A B C A")
    drawn = await hall.say("!pair A B C D Eve Fay Gus Hal Ivy")
    assert "Court 2" in drawn and "Sitting out" in drawn
    assert len(await hall.points()) == 4


@pytest.mark.parametrize(("typed", "offered"), [("Maximilian", "Max"), ("山田太郎", "山田")])
async def test_a_relative_of_a_known_name_gets_a_question(hall, typed, offered):
    await hall.report('"Raj Patel" Max vs 山田 Ann 21-15')
    await hall.say(f"!result {typed} Ann 21-3")
    assert hall.buttons == [offered, f"New player: {typed}", "Cancel"]


async def test_a_handicap_adds_up_as_shown(hall):
    await hall.say("!config method classic")
    await hall.report("AB CD 21-16")
    # Each has 1.25, which shows as 1.2.
    assert "B +1.2 = +2.4\nC -1.2\nD -1.2 = -2.4\nMargin 4.8" in await hall.say("!handicap AB CD")
