"""Discord failing in each of its ways, on one running bot."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from tests.process.stage import answers, hold, scores

pytestmark = pytest.mark.asyncio(loop_scope="session")

FAULTS = [
    (429, False),
    (500, False),
    (502, True),
    (503, False),
    (503, True),
    ("reset", False),
    ("reset", True),
]


async def test_a_typed_report_is_answered_once_whatever_the_failure(wire):
    async def report(guild, status, after):
        wire.fail(f"POST /channels/{guild.channels['general']}/messages", status, after=after)
        await wire.say(guild.owner, "!result AB CD 21-15")

    guilds = [next(wire.unused) for _fault in FAULTS]
    await asyncio.gather(*(report(guild, *fault) for guild, fault in zip(guilds, FAULTS, strict=True)))

    def posts(guild):
        return sum(
            line == f"POST /channels/{guild.channels['general']}/messages" for line, _body in wire.requests
        )

    await wire.until(lambda: all(posts(guild) == 2 for guild in guilds), "retries")
    for guild in guilds:
        assert sum(reply.channel_id == guild.channels["general"] for reply in wire.replies) == 1
        assert scores(wire, guild) == [15]


async def test_a_slash_report_is_answered_once_whatever_the_failure(wire):
    sent = {}
    for status, after in FAULTS:
        guild = next(wire.unused)
        await wire.slash(guild.owner, "result", {"game": "AB CD 21-15"}, expect=0)
        wire.fail(f"POST /interactions/{wire.last_sent}/", status, after=after)
        sent[wire.last_sent] = guild
    await wire.until(
        lambda: all(sum(f"/interactions/{id}/" in line for line, _body in wire.requests) == 2 for id in sent)
    )
    for id, guild in sent.items():
        assert len(answers(wire, id)) == 1 and scores(wire, guild) == [15]


async def test_a_deferral_and_its_reply_that_seem_to_fail_still_give_one_reply(wire, alice):
    hold(wire).touch()
    wire.fail("POST /interactions/", "reset", after=True)
    wire.fail("PATCH /webhooks/", "reset", after=True)
    await wire.slash(alice, "result", {"game": "Slow Bea 21-15"}, expect=0)
    await wire.until(lambda: wire.rejected, "second deferral")
    hold(wire).unlink()
    await wire.until(lambda: len(answers(wire, wire.last_sent)) == 2, "retry")
    [id] = {reply.message_id for reply in answers(wire, wire.last_sent)}
    assert "Game 1" in wire.messages[id]["content"]


async def test_a_refused_reply_keeps_the_game_and_is_not_retried(wire, alice):
    wire.fail("POST /channels/.*/messages", 403)
    await wire.say(alice, "!result AB CD 21-15", expect=0)
    report = wire.last_sent
    await wire.until(lambda: "Could not answer" in wire.log)
    [table] = await wire.say(alice, "!rank")
    assert "1 game" in table.content and not answers(wire, report)


async def test_a_replay_after_a_drop_keeps_each_members_order(wire, alice):
    await wire.say(alice, "!result AB CD 21-1")
    await wire.disconnect()
    for line in "!result AB CD 21-2", "!undo", "!result AB CD 21-3":
        await wire.say(alice, line, expect=0)
    await wire.edit(wire.last_sent, "!result AB CD 21-4", expect=0)
    await wire.say(alice, "!rank")
    assert scores(wire) == [1, 4] and "RESUMED" in wire.log


async def test_a_slash_report_replayed_too_late_is_answered_in_the_channel(wire, alice):
    await wire.disconnect()
    await wire.slash(alice, "result", {"game": "AB CD 21-15"}, expect=0)
    wire.rest.interactions[wire.last_sent].sent -= 60
    [reply] = await wire.until(
        lambda: [r for r in wire.replies if r.channel_id == wire.guild.channels["general"]]
    )
    assert "Game 1" in reply.content and reply.cause is None


async def test_the_weekly_post_leaves_a_deleted_channel_for_the_latest_reports(wire, alice):
    await wire.say(
        wire.guild.owner, "!config weekly here", channel="scores", at=datetime.now(UTC) - timedelta(9)
    )
    await wire.delete_channel(wire.guild, "scores")
    await wire.say(alice, "!result AB CD 21-15", at=datetime.now(UTC) - timedelta(8))
    post = await wire.until(
        lambda: next((r for r in wire.replies if "Weekly standings" in r.content and r.cause is None), None)
    )
    assert post.channel_id == wire.guild.channels["general"]


async def test_a_channel_deleted_under_a_report_keeps_the_game(wire, alice):
    hold(wire).touch()
    await wire.say(alice, "!result Slow Bea 21-15", channel="scores", expect=0)
    await wire.delete_channel(wire.guild, "scores")
    hold(wire).unlink()
    await wire.until(lambda: "Unknown Channel" in wire.log)
    assert scores(wire) == [15]


async def test_a_thread_that_the_bot_was_not_told_of_gets_its_reply_and_its_weekly_post(wire, alice):
    thread = wire.guild.channels["thread"]
    await wire.say(alice, "!result AB CD 21-15", channel="thread", at=datetime.now(UTC) - timedelta(8))
    await wire.until(
        lambda: any(r.channel_id == thread and "Weekly standings" in r.content for r in wire.replies)
    )
