"""What is typed while the bot is down."""

import subprocess
import sys
from datetime import timedelta

from bot.club.action import ACTIONS
from bot.club.request import moment
from cogs.features import FEATURES
from tests.hall import FRIDAY
from tests.nights import begin, courts


async def night_with_accounts(hall):
    """Twelve who can be called, on two courts. Gives them by name, and the games."""
    await hall.say("!night start 2")
    members = {name: hall.member(name) for name in "ABCDEFGHIJKL"}
    for member in members.values():
        await hall.say("!in", member)
    return members, courts(await hall.say("!next"))


def call_ups(hall):
    return [message.content for message in hall.chat.channel.history() if ": court " in message.content]


async def test_an_evening_is_repeated_next_morning_and_nobody_is_called(hall):
    members, games = await night_with_accounts(hall)
    winner, leaver = games[1][0][0], games[1][1][0]
    lines = (members[winner], "!won 21-9"), (members[leaver], "!out"), "!night end"
    said = await hall.while_down(*lines, hours=13)
    record = await hall.record()
    assert await hall.scores() == {1: 9} and not record.tonight and record.last_ids["fixtures"] == 2
    assert f"Out: {leaver}" in said and "is over" in said
    assert ": court " not in said and not call_ups(hall)


async def test_an_hour_later_the_courts_are_not_refilled(hall):
    _members, games = await night_with_accounts(hall)
    said = await hall.while_down(f"!won {games[1][0][0]} 21-9", f"!won {games[2][0][0]} 21-8", hours=1)
    assert ": court " not in said and (await hall.record()).last_ids["fixtures"] == 2


async def test_minutes_later_the_courts_are_refilled_once_from_those_who_are_left(hall):
    _members, games = await night_with_accounts(hall)
    waiting = min(set("ABCDEFGHIJKL") - {name for game in games.values() for side in game for name in side})
    await hall.while_down(f"!won {games[1][0][0]} 21-9", f"!won {games[2][0][0]} 21-8", f"!out {waiting}")
    record = await hall.record()
    playing = {record.name(player) for fixture in record.tonight.playing for player in fixture.players}
    assert len(playing) == 8 and waiting not in playing and len(call_ups(hall)) == 1


async def test_undo_takes_back_what_was_typed_while_down(hall):
    await begin(hall)
    await hall.report("Ann Bob 21-3")
    await hall.while_down("!out A")
    assert "Undid checking out A" in await hall.say("!undo") and await hall.scores() == {1: 3}


async def test_a_missed_draw_is_offered_and_not_made(hall):
    await hall.say("!rank")
    said = await hall.while_down("!night start 1", "!in A B C D", "!next", "!won A 21-9")
    assert "I was away" in said and not await hall.scores() and not (await hall.record()).tonight.drawn
    assert 1 in courts(await hall.press("Draw now"))


async def test_a_planned_night_opens_before_those_who_came_check_in(hall):
    await hall.say("!night on today 19:01 courts 2")
    await hall.while_down("!rank", "!in Ann Bob", hours=1)
    night = (await hall.record()).tonight
    assert [entry.status for entry in night.entries.values()] == ["in", "in"]
    assert moment(night.event.opened_at) < FRIDAY + timedelta(minutes=3)


async def test_competitions_and_sign_ups_are_repeated_and_queries_are_not(hall):
    await hall.say("!rank")
    assert await hall.while_down("!rank", "!help", "!night", "!h2h Nobody", "!export") == ""
    lines = "!event new Cup knockout singles", "!event enter Ann Bob Chloe Dev", "!event withdraw Dev"
    said = await hall.while_down(*lines, "!night on Saturday 10:00 courts 2", "!done 1", hours=2)
    record = await hall.record()
    assert sum(entry.status == "in" for entry in record.competitions[1].entries) == 3
    assert "Club night, Sat 9 Jan 10:00" in said and "no club night" in said.lower()
    assert await hall.restart(minutes=1) == ""


def test_every_query_is_an_action():
    assert set(FEATURES.queries) <= ACTIONS.keys()


async def test_a_call_up_goes_with_its_games_and_is_never_repeated(hall):
    members, games = await night_with_accounts(hall)
    await hall.say("!night set rounds")
    await hall.say(f"!won {games[1][0][0]} 21-9")
    [left] = call_ups(hall)
    assert "court 1" not in left and members[games[2][0][0]].mention in left
    await hall.say("!night end")
    await hall.say("!done 2")
    assert not call_ups(hall)


async def test_undoing_a_result_calls_nobody_again(hall):
    await hall.say("!night start 1 rounds")
    await hall.say("!in")
    await hall.say("!in B C D")
    await hall.say("!next")
    await hall.say("!night set 2")
    assert len(call_ups(hall)) == 1
    await hall.say("!out B")
    await hall.say("!won B 21-9")
    await hall.say("!undo")
    assert not call_ups(hall)


def test_the_local_chat_does_not_answer_an_earlier_runs_reports():
    for score in "21-11", "21-12":
        lines = f"!result AB CD {score}\n!rank\n"
        run = subprocess.run(
            [sys.executable, "-m", "bot", "chat"], input=lines, capture_output=True, text=True, check=True
        )
        assert run.stdout.count(" beat ") == 1
