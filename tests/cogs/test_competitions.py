"""Each format from its entries to its winner, and results that are corrected on the way."""

import io
import random
import re
from datetime import date

import pytest
from PIL import Image

from bot.club.competitions.honours import honours
from bot.ratings.simulation import first_names
from bot.replies.canvas import Canvas
from tests.cogs.test_any_history import tables
from tests.competitions import begin, latest, play_out, report, to_play
from tests.nights import courts, tap_result

SIX, EIGHT = "Ann Bob Chloe Dev Emma Felix", "Ann Bob Chloe Dev Emma Felix Grace Hugo"


def in_channel(hall, words):
    return [m for m in hall.chat.channel.history() if m.author.bot and not m.reference and words in m.content]


async def test_a_knockout_to_its_end(hall):
    await begin(hall, "knockout singles final best of 3", SIX)
    assert await to_play(hall) == ["Dev vs Emma", "Chloe vs Felix"]
    assert Image.open(io.BytesIO(hall.last[0].files["competition.png"])).width == 1200
    assert "Next: Semi-final · Ann vs Dev" in await hall.say("!won dev 21-15")
    assert "not rated" in await report(hall, "Felix beat Chloe w/o")
    await hall.restart(minutes=5)
    assert "Next: Semi-final · Ann vs Emma" in await hall.say("!edit 1 Emma Dev 21-15")
    await report(hall, "Ann Emma 21-9", "Bob Felix 21-9")
    assert "1-0 in games, best of 3" in await report(hall, "Bob Ann 21-19")
    assert "Bob wins Cup\nFinal · Bob beat Ann 21-19 10-21 21-5" in await report(hall, "Ann Bob 21-10 5-21")
    record = await hall.record()
    [honour] = honours(record)
    assert (honour.name, honour.day, record.pair(honour.winners)) == ("Cup", date(2027, 1, 8), "Bob")
    assert len(record.ledger) == 6 and await hall.restart(minutes=5) == ""
    assert await hall.say("!event honours") == "Honours\nBob\nCup · 8 Jan 2027"
    assert "Ann wins Cup" in await hall.say("!edit 7 Ann Bob 21-5")
    assert [post.content.split("\n")[0] for post in in_channel(hall, "wins Cup")] == ["**Ann wins Cup**"]
    await hall.say("!undo 7")
    assert not in_channel(hall, "wins Cup") and not honours(await hall.record())


async def test_a_round_robin_to_its_end(hall):
    await begin(hall, "round robin singles")
    await report(
        hall, "Ann Bob 21-19", "Bob Chloe 21-10", "Chloe Ann 21-18", "Ann Dev 21-15", "Bob Dev 21-15"
    )
    await hall.restart(minutes=5)
    assert "Bob wins Cup" in await report(hall, "Chloe beat Dev w/o")
    assert "1 Bob 3 2 +15\n2 Ann 3 2 +5\n3 Chloe 3 2 -8\n4 Dev 3 0 -12" in await hall.say("!event")
    assert "Ann wins Cup" in await hall.say("!edit 1 21-5")
    assert "is in already, as game 1" in await hall.say("!result Ann Bob 21-2")
    assert "Cup" not in await hall.press("It was a friendly")


async def test_groups_with_handicaps_on_two_courts_to_their_end(hall):
    reply = await begin(hall, "groups singles handicap 2 courts", EIGHT)
    assert re.search(r"(?s)Group A.*Ann.*Dev.*Emma.*Hugo.*Group B.*Bob.*Chloe.*Felix.*Grace", reply)
    assert "Court 1 Ann vs Emma (+4)\nCourt 2 Bob vs Felix (+4)" in reply
    assert "Emma (+4) beat Ann 21-20" in await tap_result(hall, 1, "Emma", 20)
    assert courts(await hall.restart(minutes=5) or await hall.say("!rank"))[1] == (["Dev"], ["Hugo"])
    await hall.press("Result 2")
    await hall.press("Bob")
    assert "by walkover" in await hall.press("Walkover")
    assert "Ann beat Emma (+4) 21-19" in await hall.say("!edit 1 Ann Emma 21-19")
    for _match in range(10):
        playing = sorted((await latest(hall)).state.playing, key=lambda fixture: fixture.drawn_at)
        assert len(playing) == 2 or len(await to_play(hall)) == 1
        await hall.wait(minutes=5)
        await hall.say(f"!won {(await hall.record()).pair(playing[0].a)} 21-15")
    assert await to_play(hall) == ["Ann vs Chloe", "Bob vs Dev"]
    assert "Dev (+3)" not in (board := await hall.say("!event")) and "Bob vs Dev (+2)" in board
    assert "Ann wins Cup" in await play_out(hall)
    assert not courts(await hall.say("!rank"))


async def test_boxes_over_two_periods(hall):
    grace = hall.member("Grace")
    await begin(hall, "boxes of 4 singles 2 weeks", EIGHT)
    await hall.say("!player link Grace", grace)
    assert "Was that their match in Cup?" in await hall.say("!result Ann Bob 21-1")
    assert "Cup" not in await hall.press("No, a friendly")
    await report(hall, "Dev Ann 21-15", "Chloe Bob 21-15", "Dev Chloe 21-15", "Emma Grace 21-15")
    assert "Box 2" in await hall.say("!result Hugo beat Felix w/o")
    await hall.say("!edit 5 Grace Emma 21-15")
    assert "bottom box" in await hall.say("!event enter Iris")
    assert "still to be played" not in await hall.restart(days=6)
    assert "7 matches are still to be played, by 21 Jan 2027" in await hall.restart(days=1)
    assert [user.id for user in in_channel(hall, "still to be")[0].mentions] == [grace.id]
    assert "still to be played" not in await hall.restart(days=1)
    ended = await hall.restart(days=6)
    assert "Dev wins Cup\nUp to Box 1: Grace, Hugo\nDown to Box 2: " in ended and "7 unplayed" in ended
    record, second = await hall.record(), await latest(hall)
    boxes = [{record.pair(second.teams[seed].players) for seed in table.order} for table in second.tables]
    assert boxes == [{"Dev", "Chloe", "Grace", "Hugo"}, {"Ann", "Bob", "Emma", "Felix", "Iris"}]

    await report(hall, "Grace Hugo 21-3", "Dev Grace 21-3")
    assert "drawn before this correction" in await hall.say("!edit 3 Bob Chloe 21-15")
    assert "1 Grace 2 1 0\n2 Dev 1 1 +18\n3 Hugo 1 0 -18\n4 Bob 0 0 0" in await hall.press("Draw it again")
    assert "settled" in await hall.press("Draw it again")
    await hall.say("!event end")
    assert (
        "Grace wins Cup, period 2\nGrace above Dev · Played more matches\nThe league has ended"
        in await hall.press("End it")
    )
    await hall.restart(days=30)
    assert [honour.name for honour in honours(await hall.record())] == ["Cup, period 2", "Cup"]


async def test_boxes_that_are_played_out_may_start_again_early_and_end_when_nobody_plays(hall):
    await begin(hall, "boxes", "Ann Bob Chloe Dev")
    await hall.say("!event enter Emma")
    assert "The next period starts after 4 Feb 2027" in await play_out(hall)
    assert (
        "Cup, period 2" in (reply := await hall.press("Start it now")) and "Not in this draw: Emma" in reply
    )
    assert "over, with no winner" in await hall.restart(days=40)
    assert len((await hall.record()).competitions) == 2


async def test_an_americano_to_its_end(hall):
    await begin(hall, "americano")
    assert len(await to_play(hall)) == 3
    await report(hall, "Ann Bob vs Chloe Dev 21-10", "Ann Chloe beat Bob Dev w/o")
    await hall.restart(minutes=5)
    # The walkover gives Ann (21 + 19) / 2 = 20, and Chloe (10 + 21) / 2, which rounds to 16.
    assert "Ann wins Cup" in await report(hall, "Bob Chloe vs Ann Dev 21-19")
    assert "1 Ann 3 2 60\n2 Chloe 3 2 47\n3 Bob 3 2 42\n4 Dev 3 0 29" in await hall.say("!event")
    assert "Chloe wins Cup" in await hall.say("!edit 1 Chloe Dev vs Ann Bob 21-5")


async def test_an_americano_makes_up_the_games_of_one_who_leaves(hall):
    await begin(hall, "americano", SIX)
    await report(hall, f"{(await to_play(hall))[0]} 21-15")
    await hall.say("!event withdraw Ann")
    assert "Ann" not in " ".join(await to_play(hall))
    await play_out(hall)
    assert [row.played for row in (await latest(hall)).tables[0].rows] == [4] * 5


@pytest.mark.parametrize(("ruling", "left"), [("Let it stand", []), ("Play it again", ["Dev vs Bob"])])
async def test_the_organiser_rules_on_a_match_that_a_correction_undermines(hall, ruling, left):
    await begin(hall, "knockout singles")
    await report(hall, "Ann Dev 21-5\nBob Chloe 21-5\nAnn Bob 21-5")
    assert "who should have played in:\nFinal · Ann vs Bob" in await hall.say("!edit 1 Dev Ann 21-5")
    old = await hall.keep(hall.last[1])
    assert not honours(await hall.record()) and not await to_play(hall)
    assert (await hall.press(ruling, hall.member("Eve"))).startswith("Only an organiser")
    assert ("Ann wins Cup" in await hall.press(ruling)) == (not left)
    assert await to_play(hall) == left and len((await hall.record()).ledger) == 3
    assert re.search("settled|is over", await hall.press("Let it stand", on=old()))
    assert "who should have played" in await hall.say("!undo")


async def test_a_result_that_is_undone_and_reported_again_needs_no_ruling(hall):
    await begin(hall, "knockout singles")
    await report(hall, "Ann Dev 21-5", "Bob Chloe 21-5", "Ann Bob 21-5")
    assert "who should have played" in await hall.say("!undo 1")
    assert "Ann wins Cup" in await report(hall, "Ann Dev 21-15")
    assert not in_channel(hall, "who should have played")


async def test_editing_the_last_message_changes_the_winner(hall):
    await begin(hall, "knockout singles", "Ann Bob")
    await hall.say("!won Ann 21-5")
    assert "Bob wins Cup" in await hall.edit(hall.last_sent, "!won Bob 21-5")


async def test_a_result_moves_nobody_on_until_it_is_confirmed(hall):
    await begin(hall, "knockout singles", "Ann Bob Chloe")
    await hall.say("!config confirm on")
    await report(hall, "Bob Chloe 21-5")
    assert await to_play(hall) == []
    assert "Next: Final · Ann vs Bob" in await hall.say("!confirm 1")


async def test_which_match_a_result_belongs_to(hall):
    await begin(hall, "round robin singles", name="League")
    await begin(hall, "knockout singles to 15")
    assert "League" in await hall.report("Ann Bob 21-5")
    await hall.say("!result Ann Dev 15-5")
    assert hall.buttons == ["League", "Cup", "No, a friendly", "Cancel"]
    assert "Cup · Semi-final" in await hall.press("Cup")
    await hall.say("!won Chloe 21-5")
    assert hall.buttons[:2] == ["Ann vs Chloe · League", "Bob vs Chloe · League"]
    assert "League" in await hall.say("!won Chloe vs Dev 21-5")
    assert "League" not in await hall.report("Ann Chloe 21-5 yesterday")
    await hall.restart(days=2)
    assert "Was that their match in League?" in await hall.say("!result Ann Chloe 21-6")


async def test_the_second_report_of_a_game_never_becomes_another(hall):
    await begin(hall, "knockout singles best of 3")
    await hall.say("!won Ann 21-5")
    assert "Is this a second game?" in await hall.say("!won Ann 21-5", hall.member("Kim"))
    await report(hall, "Bob Chloe 21-5 21-6", "Ann Dev 21-7")
    await hall.say("!won Ann 21-7")
    assert "already in, as game 4" in await hall.press("Game 4, already")


async def test_a_button_for_sides_that_have_changed_stores_nothing(hall):
    await begin(hall, "knockout singles 1 court", "Ann Bob Chloe")
    await hall.say("!player link Ann", hall.member("Ann"))
    await tap_result(hall, 1, "Bob", 5)
    await hall.press("Result 1")
    await hall.press("Ann")
    scores = hall.last[0]
    chloe = hall.member("Chloe")
    await hall.say("!player link Chloe", chloe)
    corrected = await hall.say("!edit 1 Chloe Bob 21-5")
    assert courts(corrected) == {1: (["Ann"], ["Chloe"])} and f"{chloe.mention}: court 1" in corrected
    assert "changed or called off" in await hall.press("7", on=scores)


async def test_courts_are_shared_with_other_competitions_and_the_night(hall):
    ann = hall.member("Ann")
    await begin(hall, "round robin singles 2 courts", name="League")
    await hall.say("!player link Ann", ann)
    await begin(hall, "knockout singles 2 courts", "Ann Emma Felix Grace")
    for line in "!night start 3", "!in Ann Bob Hugo Iris Jamal Kim Lee Max", "!next":
        await hall.say(line)
    heard = ""
    for _result in range(7):
        playing = [f for event_state in (await hall.record()).events.values() for f in event_state.playing]
        players = [player for fixture in playing for player in fixture.players]
        assert len({f.court for f in playing}) == len(playing) > 1 and len(set(players)) == len(players)
        first = min(playing, key=lambda fixture: (fixture.event, fixture.drawn_at))
        await hall.wait(minutes=5)
        heard += await hall.say(f"!won {(await hall.record()).name(first.a[0])} 21-{_result}")
    assert (await hall.record()).competitions[1].over and f"{ann.mention}: court" in heard
    assert await hall.wait(minutes=1) == ""


async def test_a_box_match_may_be_played_on_a_court_of_the_night(hall):
    await begin(hall, "boxes singles")
    await hall.say("!night start 1")
    await hall.say("!court 1 Ann vs Bob")
    await hall.say("!won Ann 21-5")
    reply = await hall.press("Yes, the match")
    assert "Cup · Box 1" in reply and "Court 1 free" in reply


async def test_old_winners_are_not_announced_again_when_a_club_has_moved(hall):
    await begin(hall, "knockout singles", "Ann Bob")
    await play_out(hall)
    async with hall.chat.bot.database.writing() as db:
        await db.execute("DELETE FROM posts WHERE kind = 'winner'")
    await hall.restart(days=3)
    assert "wins Cup" not in await hall.say("!rank")


async def test_a_match_can_be_put_off_and_the_courts_are_given_up_overnight(hall):
    assert courts(await begin(hall, "knockout singles 1 court")) == {1: (["Ann"], ["Dev"])}
    await hall.press("Result 1")
    assert courts(await hall.press("Play it later")) == {1: (["Bob"], ["Chloe"])}
    assert "Cup is off the courts" in await hall.restart(hours=6)
    assert len(courts(await hall.say("!event set 2 courts"))) == 2


async def test_a_member_sees_their_own_match_and_everyones_chances(hall):
    ann = hall.member("Ann")
    await begin(hall, "knockout singles", "Ann Bob Chloe")
    await hall.say("!player link Ann", ann)
    reply = await hall.say("!event", ann)
    assert reply.split("\n")[1] == "Your next match: Final · against Bob or Chloe"
    chances = re.search(r"title: Ann (\d+)%, Bob (\d+)%, Chloe (\d+)%\nProvisional", reply)
    assert sum(map(int, chances.groups())) == pytest.approx(100, abs=1) and int(chances[1]) > 40
    await hall.pick("Bob vs Chloe", member=ann)
    await hall.press("Chloe", ann)
    await hall.press("3", ann)
    assert re.search(r"title: Chloe \d+%, Ann \d+%\n", await hall.say("!event"))


@pytest.mark.parametrize(
    ("rules", "entries"),
    [
        ("knockout", 2),
        ("knockout 3 courts", 23),
        ("groups 20 courts", 128),
        ("round robin", 7),
        ("boxes", 51),
    ],
)
async def test_undoing_any_result_gives_the_competition_as_it_was(hall, tmp_path, rules, entries):
    rng = random.Random(entries)
    await hall.say(f"!event new singles {rules}")
    for start in range(0, entries, 32):
        await hall.say(f"!event enter {', '.join(first_names(entries)[start : start + 32])}")
    await hall.say("!event draw")
    for _result in range(min(entries - 1, 10)):
        before, rows = await latest(hall), tables(tmp_path / "club.db")[0]
        game = f"{rng.choice(await to_play(hall))} {rng.choice(['21-7', '19-21'])}"
        await report(hall, game)
        assert (await latest(hall)).matches != before.matches
        await hall.say("!undo")
        after = await latest(hall)
        assert tables(tmp_path / "club.db")[0] == rows and after.matches == before.matches
        assert [table.rows for table in after.tables] == [table.rows for table in before.tables]
        await report(hall, game)


async def test_128_pairs_with_the_longest_names_stay_within_discords_limits(hall):
    names = [f"{name} {'W_' * 16}"[:32] for name in first_names(257)]
    await hall.say(f'!event new "{"*" * 32}" groups handicap 20 courts')
    for start in range(0, 256, 16):
        await hall.say("!event enter " + ", ".join(f'"{name}"' for name in names[start : start + 16]))
        assert len(hall.last) == 2
    assert "at most 128 entries" in await hall.say(f'!event enter "{names[256]}"')
    assert "8,128 matches" in await hall.say("!event draw round robin no handicap")
    await hall.say("!event draw")
    await hall.press("Draw anyway")
    [shown] = [posted for posted in hall.last if posted.files]
    pages = [control.label for control in shown.controls if control.menu not in (None, "Report a result")]
    assert len(hall.last) == 3 and len(pages) == 16 + 8 + 1
    for page in pages[15], pages[16], pages[-1]:
        await hall.pick(page)
        assert Image.open(io.BytesIO(hall.last[0].files["competition.png"])).height < 3000
    assert "Page 1 of 16" in await hall.say("!event matches")


async def test_the_strongest_is_the_favourite_of_a_table_too(hall):
    drawn = await begin(hall, "round robin singles", "Ann Bob Chloe Dev Emma Felix")
    assert re.search(r"Chance of the title: Ann \d+%, Bob \d+%, Chloe", drawn)


async def test_three_go_through_only_from_a_few_groups(hall):
    await begin(hall, "groups singles top 3", "Ann Bob Chloe Dev Emma Felix Grace Hugo")
    assert (await latest(hall)).drawn
    await hall.say("!event new Big groups singles top 3")
    await hall.say("!event enter Big " + ", ".join(f"P{number}" for number in range(128)))
    assert "only the top 1 or 2" in await hall.say("!event draw Big")


async def test_the_bracket_shows_each_seed_beside_its_name(hall, monkeypatch):
    written, write = [], Canvas.text

    def noting(canvas, x, y, text, *size, **style):
        written.append((y, x, text))
        return write(canvas, x, y, text, *size, **style)

    monkeypatch.setattr(Canvas, "text", noting)
    await begin(hall, "knockout singles")
    assert re.findall(r"(\d) ([A-Z]\w+)", " ".join(text for _y, _x, text in sorted(written))) == [
        ("1", "Ann"),
        ("4", "Dev"),
        ("2", "Bob"),
        ("3", "Chloe"),
    ]


async def test_a_match_of_long_ago_is_not_taken_for_the_one_just_won(hall):
    await begin(hall, "knockout singles")
    await report(hall, "Ann Dev 21-3")
    assert "already in, as game 1" in await hall.say("!won Dev 21-9")
    await hall.restart(days=2)
    assert "Dev is not on a court" in await hall.say("!won Dev 21-9")
