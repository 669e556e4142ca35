"""A game keeps its fixture's length, head starts, number of games and period, however it comes in."""

import pytest

from tests.competitions import begin, latest

UNEVEN = {"Ann": 4, "Bob": 1, "Chloe": -1, "Dev": -5}


async def stored(hall):
    """Each live game, winners first, as (sides, score, starts, length)."""
    record = await hall.record()
    games = [game.winners_first() for _number, game in record.games]
    return [
        (
            f"{record.pair(g.a)} / {record.pair(g.b)}",
            (g.score.a, g.score.b),
            (g.score.start_a, g.score.start_b),
            g.score.format.target,
        )
        for g in games
    ]


async def in_matches(hall):
    return [
        [played.number for played in match.games] for match in (await latest(hall)).matches if match.games
    ]


async def levels(hall, **points):
    await hall.say(f"!player add {', '.join(points)}")
    for name, level in points.items():
        await hall.say(f"!player level {name} {level:+}")


async def handicap_cup(hall, rules=""):
    """Ann (-3) vs Dev (+7), and Bob vs Chloe (+2)."""
    await levels(hall, **UNEVEN)
    await hall.say(f"!event new Cup knockout singles handicap {rules}")
    await hall.say("!event enter Ann Bob Chloe Dev")
    assert "Ann (-3) vs Dev (+7)" in await hall.say("!event draw")


async def handicap_night(hall):
    """Ann & Bob vs Chloe & Dev (+6)."""
    await levels(hall, Ann=2, Bob=1, Chloe=-1, Dev=-2)
    await hall.say("!night start 1 handicaps")
    assert "Chloe & Dev (+6)" in await hall.say("!court 1 Ann Bob vs Chloe Dev")


@pytest.mark.parametrize("how", ["!won Dev", "!result Chloe Dev beat Ann Bob", "tap"])
async def test_a_win_with_no_score_keeps_the_start_and_is_rated_with_it(hall, how):
    await handicap_night(hall)
    if how == "tap":
        for label in "Result", "Chloe", "No score":
            await hall.press(label)
    else:
        await hall.say(how)
    assert await stored(hall) == [("Chloe & Dev / Ann & Bob", (1, 0), (6, 0), 21)]
    [(_number, game)] = (await hall.record()).games
    assert game.winners_first().score.lead == pytest.approx(0.3 - 6 / 21)


async def test_corrections_keep_the_start_even_after_the_night(hall):
    await handicap_night(hall)
    await hall.say("!result Ann Bob vs Chloe Dev 21-18")
    message = hall.last_sent
    await hall.say("!edit 1 Chloe Dev vs Ann Bob 21-19")
    assert await stored(hall) == [("Chloe & Dev / Ann & Bob", (21, 19), (6, 0), 21)]
    await hall.say("!night end")
    await hall.say("!night end")
    assert not (await hall.record()).tonight
    await hall.edit(message, "!result Ann Bob vs Chloe Dev 21-20")
    assert await stored(hall) == [("Ann & Bob / Chloe & Dev", (21, 20), (0, 6), 21)]
    await hall.edit(message, "!won Dev 21-12")
    assert await stored(hall) == [("Chloe & Dev / Ann & Bob", (21, 12), (6, 0), 21)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("21-17", ("Bob / Ann", (21, 17), (0, 4), 21)),
        ("15-9 to 15", ("Bob / Ann", (15, 9), (0, 4), 15)),
        ("timed", ("Bob / Ann", (21, 15), (0, 4), 21)),
        ("today", ("Bob / Ann", (21, 15), (0, 4), 21)),
        ("w/o", ("Bob / Ann", (1, 0), (0, 0), 21)),
        ("Ann Bob 21-3", ("Ann / Bob", (21, 3), (4, 0), 21)),
        ("Chloe Ann 21-9", ("Chloe / Ann", (21, 9), (0, 4), 21)),
        ("Chloe beat Ann", ("Chloe / Ann", (21, 15), (0, 4), 21)),
        ("Bob Ann+0 21-3", ("Bob / Ann", (21, 3), (0, 0), 21)),
        ("Bob+2 Ann 21-3", ("Bob / Ann", (21, 3), (2, 0), 21)),
    ],
)
async def test_a_correction_keeps_what_it_does_not_name(hall, typed, meant):
    await hall.report("Ann+4 Bob 15-21 1 Jan")
    assert "corrected" in await hall.say(f"!edit 1 {typed}")
    [(_number, game)] = (await hall.record()).games
    assert await stored(hall) == [meant]
    assert (game.day.day, game.score.timed) == (8 if typed == "today" else 1, typed == "timed")


@pytest.mark.parametrize("shorter", ["!night start 1 to 15", "!config format 15"])
async def test_a_match_keeps_its_length_whatever_the_club_plays(hall, shorter):
    await begin(hall, "knockout singles")
    await hall.say(shorter)
    await hall.say("!result Ann Dev 21-19")
    assert await stored(hall) == [("Ann / Dev", (21, 19), (0, 0), 21)]
    assert "not a finished game to 21" in await hall.say("!result Bob Chloe 15-10")


async def test_the_fixture_is_found_before_the_score_is_judged(hall):
    await hall.say("!config format tennis")
    await begin(hall, "knockout singles to 24")
    assert "Semi-final" in await hall.say("!result Ann Dev 24-10")
    assert "cannot end 24-10" in await hall.say("!result Ann Bob 24-10")


@pytest.mark.parametrize(
    ("answer", "score", "starts", "matches"),
    [
        ("They played with no", (21, 5), (0, 0), [[1]]),
        ("With the start it was 21-12", (21, 12), (-3, 7), [[1]]),
        ("It was a friendly", (21, 5), (0, 0), []),
    ],
)
async def test_a_score_below_the_start_is_asked_about(hall, answer, score, starts, matches):
    await handicap_cup(hall)
    assert "Dev started on 7" in await hall.say("!result Ann Dev 21-5") and not await stored(hall)
    await hall.press(answer)
    assert await stored(hall) == [("Ann / Dev", score, starts, 21)] and await in_matches(hall) == matches


@pytest.mark.parametrize(
    ("line", "answer", "starts", "target"),
    [
        ("Ann Dev+4 21-15", "As I typed", (0, 4), 21),
        ("Ann Dev+4 21-15", "As it was drawn", (-3, 7), 21),
        ("Ann Dev 15-12 to 15", "As I typed", (-3, 7), 15),
        ("Ann Dev+7 21-15", None, (-3, 7), 21),
    ],
)
async def test_other_terms_than_the_fixtures_are_asked_about(hall, line, answer, starts, target):
    await handicap_cup(hall)
    await hall.say(f"!result {line}")
    if answer:
        assert not await stored(hall)
        await hall.press(answer)
    assert (await stored(hall))[0][2:] == (starts, target) and await in_matches(hall) == [[1]]


@pytest.mark.parametrize(
    "line",
    ["!result Dev Ann 21--2", "!result Ann Dev -2-21", "!result Ann Dev (-2)-21", "!won Dev 21-(-2)", "tap"],
)
async def test_a_side_can_end_below_zero(hall, line):
    await handicap_cup(hall, "1 court")
    if line == "tap":
        for label in "Result", "Dev", "Fewer", "-2":
            await hall.press(label)
    else:
        await hall.say(line)
    assert await stored(hall) == [("Dev / Ann", (21, -2), (7, -3), 21)]


@pytest.mark.parametrize(
    "again",
    [
        "Ann Dev 21-10 15-21 19-21",
        "Dev Ann 10-21 21-15 21-19",
        "Ann Dev 15-21 19-21",
        "Dev beat Ann 2-1",
        "Ann Dev 21-10\nDev Ann 21-15\nAnn Dev 19-21",
    ],
)
async def test_a_match_reported_again_from_its_start_has_each_game_once(hall, again):
    await begin(hall, "knockout singles best of 3")
    await hall.say("!won Ann 21-10")
    assert "match to Dev" in await hall.say(f"!result {again}")
    assert await in_matches(hall) == [[1, 2, 3]] and len(await stored(hall)) == 3


async def test_no_game_follows_the_one_that_decides_a_match(hall):
    await begin(hall, "knockout singles best of 3")
    assert "best of 3" in await hall.say("!result Ann Dev 21-10 21-12 10-21 10-21 10-21")
    assert "best of 3" in await hall.say("!result Ann Dev 21-10 21-12 10-21")
    await hall.say("!won Ann 21-10")
    assert "has 21-10 in already" in await hall.say("!result Ann Dev 21-12 15-21 19-21")
    await hall.say("!result Ann Dev 15-21 21-19")
    await hall.say("!edit 2 Ann Dev 21-15")
    assert "too many" in await hall.press("Yes, go ahead")
    assert "over before its last game" in await hall.say("!edit 1 Dev Ann 21-10")
    await hall.press("Yes, go ahead")
    assert "match to Ann" in await hall.say("!edit 2 Ann Dev 21-15")


async def test_several_games_for_a_match_of_one(hall):
    await begin(hall, "knockout singles")
    assert "single game" in await hall.say("!result Ann Dev 21-10 10-21 10-21")
    await hall.press("The first game")
    assert await in_matches(hall) == [[1]] and len(await stored(hall)) == 3


@pytest.mark.parametrize(
    "line", ["!result Dev Ann 21-19 friendly", "!result friendly: Dev Ann 21-19", "!won Dev 21-19 friendly"]
)
async def test_a_friendly_knocks_nobody_out(hall, line):
    await handicap_cup(hall)
    await hall.say(line)
    assert await stored(hall) == [("Dev / Ann", (21, 19), (0, 0), 21)] and not await in_matches(hall)


@pytest.mark.parametrize("how", ["tap", "!edit 1 friendly", "!edit 1 Dev Ann 21-19 friendly", "retype"])
async def test_a_match_can_be_made_a_friendly_and_that_undone(hall, how):
    await handicap_cup(hall)
    await hall.say("!result Dev Ann 21-19")
    if how == "retype":
        await hall.edit(hall.last_sent, "!result Dev Ann 21-19 friendly")
    else:
        await (hall.press("It was a friendly") if how == "tap" else hall.say(how))
    assert await stored(hall) == [("Dev / Ann", (21, 19), (0, 0), 21)] and not await in_matches(hall)
    await hall.say("!undo")
    assert await stored(hall) == [("Dev / Ann", (21, 19), (7, -3), 21)] and await in_matches(hall) == [[1]]


async def boxes_near_their_deadline(hall):
    await begin(hall, "boxes of 4 singles 1 week", "Ann Bob Chloe Dev Emma Felix Grace Hugo")
    await hall.restart(days=6, hours=4, minutes=50)


async def periods(hall):
    record = await hall.record()
    return [
        [{record.pair(each.teams[seed].players) for seed in table.order} for table in each.tables]
        for each in record.competitions.values()
    ]


@pytest.mark.parametrize("others_played", [True, False])
@pytest.mark.parametrize("late", ["answer", "yesterday"])
async def test_a_box_match_that_comes_in_late_counts_for_its_period(hall, late, others_played):
    await boxes_near_their_deadline(hall)
    if others_played:
        await hall.say("!result Ann Bob 21-5")
        await hall.press("Yes, the match")
    if late == "answer":
        await hall.say("!result Dev Chloe 21-5")
    await hall.wait(minutes=11)
    if late == "yesterday":
        await hall.say("!result Dev Chloe 21-5 yesterday")
    assert "Box 1" in await hall.press("Yes, the match")
    first, second = (await hall.record()).competitions.values()
    assert len(first.having("played")) == 1 + others_played and not second.begun
    assert "Dev" in (await periods(hall))[1][0] and second.event.due - first.event.due == 7 * 86_400e6


async def test_once_the_next_period_has_begun_an_organiser_decides(hall):
    await boxes_near_their_deadline(hall)
    for line in "Ann Bob 21-5", None, "Ann Bob 21-6", "Dev Chloe 21-5 yesterday":
        if line:
            await hall.say(f"!result {line}")
            reply = await hall.press("Yes, the match")
        else:
            await hall.wait(minutes=11)
    assert "unless an organiser draws it again" in reply and "Dev" in (await periods(hall))[1][1]
    await hall.press("Draw it again")
    assert "Dev" in (await periods(hall))[1][0]


async def test_an_answer_about_a_match_that_is_in_by_now_stores_no_friendly(hall):
    await boxes_near_their_deadline(hall)
    await hall.say("!result Ann Bob 21-5")
    [question] = hall.last
    await hall.say("!result Ann Bob 21-6")
    await hall.press("Yes, the match")
    assert "since I asked" in await hall.press("Yes, the match", on=question)
    assert len(await stored(hall)) == 1


async def test_the_right_match_is_asked_about_while_a_ruling_waits(hall):
    await begin(hall, "knockout singles")
    await hall.report("Ann Dev 21-5", "Bob Chloe 21-5", "Ann Bob 21-5")
    await hall.say("!edit 1 Dev Ann 21-5")
    assert "Was that their match" in await hall.say("!result Dev Bob 21-9")
    assert "Dev wins Cup" in await hall.press("Yes, the match")


async def test_a_final_is_no_friendly_just_because_its_semi_final_is_unconfirmed(hall):
    await begin(hall, "knockout singles")
    await hall.say("!config confirm on")
    await hall.report("Ann Dev 21-5", "Bob Chloe 21-5")
    assert "until game 1 is confirmed" in await hall.say("!result Ann Bob 21-9")
    assert len(await stored(hall)) == 2


async def test_a_new_rule_keeps_the_draw_or_asks(hall):
    await begin(hall, "knockout singles")
    await hall.say("!event swap Bob Dev")
    await hall.say("!event set handicap")
    assert [match.fixture.players for match in (await latest(hall)).having("open")] == [(1, 2), (4, 3)]
    assert "needs a new draw" in await hall.say("!event set round robin")
    assert (await latest(hall)).event.kind == "knockout"
    await hall.press("Draw again")
    assert (await latest(hall)).event.kind == "round robin"


async def cup_and_league(hall):
    await handicap_cup(hall)
    for line in (
        'new "Winter Ladder" boxes singles',
        "enter Winter Ladder Ann Bob Chloe Dev",
        "draw Winter Ladder",
    ):
        await hall.say(f"!event {line}")


@pytest.mark.parametrize(
    "lines",
    [
        ["!result Bob Chloe 21-15 Winter Ladder"],
        ["!result winter ladder: Bob beat Chloe 21-15"],
        ["!result Bob Chloe 21-15 in the league"],
        ["!won Bob vs Chloe 21-15 box"],
        ["!result Bob Chloe 21-15", "!edit 1 Winter Ladder"],
        ["!result Bob Chloe 21-15 friendly", "!edit 1 21-15 (Winter Ladder)"],
    ],
)
async def test_a_report_goes_to_the_competition_that_it_names(hall, lines):
    await cup_and_league(hall)
    for line in lines:
        await hall.say(line)
    assert await stored(hall) == [("Bob / Chloe", (21, 15), (0, 0), 21)] and await in_matches(hall) == [[1]]


async def test_a_competition_in_which_they_have_no_match_is_asked_about(hall):
    await cup_and_league(hall)
    assert "no match to play in Cup" in await hall.say("!result Ann Bob 21-15 Cup") and not await stored(hall)


async def test_a_night_game_that_was_called_a_match_gets_its_court_and_start_back(hall):
    await begin(hall, "knockout singles")
    await hall.say("!night start 1 handicaps")
    assert "Dev (+3)" in await hall.say("!court 1 Ann vs Dev")
    await hall.say("!result Ann Dev 21-18")
    await hall.press("Yes, the match")
    await hall.press("It was a friendly")
    assert await stored(hall) == [("Ann / Dev", (21, 18), (0, 3), 21)]
    assert (await hall.record()).tonight.games


async def test_a_corrected_date_takes_a_box_match_to_its_period(hall):
    await begin(hall, "boxes singles 1 week")
    await hall.restart(days=6, hours=4, minutes=50)
    await hall.say("!result Ann Bob 21-5 box")
    await hall.wait(minutes=11)
    await hall.say("!result Ann Chloe 21-5 box")
    await hall.say("!edit 2 yesterday")
    await hall.press("Yes, the match")
    first, second = (await hall.record()).competitions.values()
    assert len(first.having("played")) == 2 and not second.begun


async def test_won_asks_when_its_two_names_are_a_singles_match_and_part_of_a_doubles_one(hall):
    await begin(hall, "boxes singles", name="Ladder")
    for line in "new Cup knockout doubles", "enter Cup Ann & Chloe, Bob & Dev", "draw Cup":
        await hall.say(f"!event {line}")
    assert "Which game" in await hall.say("!won Ann vs Bob 21-9") and not await stored(hall)
    await hall.press("Ann vs Bob")
    assert await stored(hall) == [("Ann / Bob", (21, 9), (0, 0), 21)]
