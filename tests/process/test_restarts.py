"""Stops, kills and restores."""

import random
import re
import shutil
import signal
from datetime import UTC, datetime, timedelta

import pytest

from benchmarks import faults
from tests.process.stage import answers, hold, hurried, query, scores
from tests.wire import Guild, Wire


def ago(**time):
    return datetime.now(UTC).replace(microsecond=0) - timedelta(**time)


def weekly_posts(wire):
    return [reply for reply in wire.replies if "Weekly standings" in reply.content]


async def test_the_unmodified_bot_posts_weekly_once_and_keeps_everything_across_a_kill(tmp_path):
    path = tmp_path / "club.db"
    async with Wire(env={"EVENCOURT_DB": path}) as wire:
        alice, events = wire.guild.members["alice"], []
        await wire.say(alice, "!result AB CD 21-1", at=ago(days=8))
        wire.fail("POST /channels/.*/messages", "hang", after=True)  # so it never learns that it posted
        await wire.until(lambda: weekly_posts(wire), "weekly post")
        [report] = await wire.slash(alice, "result", {"game": "AB CD 21-2"})
        events.append(wire.last_sent)
        for line in "!result AB CD 21-3", "!result AB CD 21-4", "!undo":
            await wire.say(alice, line, expect=0)
            events.append(wire.last_sent)
        await wire.until(lambda: answers(wire, events[-1]))
        [question] = await wire.slash(alice, "result", {"game": "AC BD 12-12"})
        await wire.stop(signal.SIGKILL)

        wire.rest.nonces.clear()  # as after a few minutes
        await wire.start()
        for event in events:
            await wire.redeliver(event)
        await wire.click(alice, question, question.components[0]["label"])
        assert scores(wire) == [1, 2, 3, 12]
        [refusal] = await wire.click(wire.guild.members["bob"], report, "Undo")
        await wire.click(alice, report, "Undo")
        assert refusal.ephemeral and scores(wire) == [1, 3, 12]
        await wire.until(lambda: query(path, "SELECT 1 FROM posts WHERE sent"), "weekly mark")
        assert await wire.stop() == 0
    assert len(weekly_posts(wire)) == 1 and all(len(answers(wire, event)) == 1 for event in events)
    assert "Traceback" not in wire.log


async def test_what_was_typed_while_it_was_down_is_recorded_once_with_its_own_time(tmp_path):
    path, guild = tmp_path / "club.db", Guild(threads={"old": "general", "new": "general"})
    async with hurried(path, guilds=[guild]) as wire:
        alice, bob = guild.members["alice"], guild.members["bob"]
        await wire.say(guild.owner, "!config weekly off", at=ago(hours=5))
        await wire.say(alice, "!result AB CD 21-1", channel="old", at=ago(hours=4))
        await wire.say(alice, "!result AB AC 21-9")
        refused = wire.last_sent
        await wire.say(alice, "!result AB CD 21-2")
        edited = wire.last_sent
        wire.fail("POST /channels/.*/messages", "hang")
        await wire.say(bob, "!result AB CD 21-3", expect=0)
        unanswered = wire.last_sent
        await wire.until(lambda: not wire.rest.faults)
        await wire.stop(signal.SIGKILL)

        await wire.edit(edited, "!result AB CD 21-12", expect=0)
        missed = {}
        for score, channel in (4, "general"), (5, "old"), (6, "new"):
            await wire.say(alice, f"!result AC BD 21-{score}", channel=channel, expect=0)
            missed[int(wire.last_sent)] = int(
                datetime.fromisoformat(wire.messages[wire.last_sent]["timestamp"]).timestamp()
            )
        await wire.say(alice, "!result AD BC 12-12", expect=0)
        asked = wire.last_sent
        wire.rest.nonces.clear()
        wire.fail("GET /channels/.*/messages", 503, times=2)
        await wire.start()
        await wire.until(lambda: all(answers(wire, str(id)) for id in (*missed, asked, unanswered)))
        assert sorted(scores(wire)) == [1, 3, 4, 5, 6, 12]
        assert missed.items() <= set(query(path, "SELECT source, at / 1000000 FROM changes"))
        assert "Game 3" in answers(wire, unanswered)[0].content and answers(wire, asked)[0].components
        assert len(answers(wire, refused)) == 1 and "Traceback" not in wire.log


async def test_sigterm_in_heavy_work_exits_at_once_and_a_daily_copy_restores(tmp_path):
    path = tmp_path / "club.db"
    async with hurried(path) as wire:
        alice = wire.guild.members["alice"]
        [copy] = await wire.until(lambda: list(tmp_path.glob("club.db-backups/daily-*.db")))
        await wire.say(alice, "!result Slow Bea 21-1")
        hold(wire).touch()
        await wire.say(alice, "!weekly", expect=0)
        await wire.say(alice, "!rank")
        assert await wire.stop() == 0 and "Traceback" not in wire.log
        assert not path.with_name("club.db-wal").exists()
        hold(wire).unlink()

        copy.unlink()
        await wire.start()
        await wire.until(copy.exists)
        await wire.say(alice, "!result Slow Bea 21-2")
        await wire.slash(alice, "result", {"game": "Slow Bea 21-3"})
        await wire.stop(signal.SIGKILL)
        for suffix in "-wal", "-shm":
            path.with_name(path.name + suffix).unlink()
        shutil.copy(copy, path)
        wire.rest.nonces.clear()
        await wire.start()
        await wire.until(lambda: scores(wire) == [1, 2], "typed report since the copy")
        await wire.until(lambda: any("backup was restored" in reply.content for reply in wire.replies))
        [report] = await wire.say(alice, "!result Slow Bea 21-4")
        assert "Game 3" in report.content


@pytest.mark.parametrize(
    ("run", "size"),
    [
        (faults.reports, {}),
        (faults.nights, {}),
        (faults.imports, {"games": 500}),
        (faults.migrations, {"games": 2000}),
    ],
)
async def test_a_kill_at_a_random_moment(tmp_path, run, size):
    assert (await run(tmp_path / "club.db", 1, random.Random(1), **size))["kills"] == 1


async def test_a_slash_report_that_a_kill_left_unanswered_is_answered_once(tmp_path):
    async with hurried(tmp_path / "club.db") as wire:
        owner = wire.guild.owner
        await wire.until(lambda: wire.commands)
        await wire.slash(owner, "result", {"game": "AB CD 21-1"})
        wire.fail("POST /interactions/", "hang")
        await wire.slash(owner, "result", {"game": "AC BD 21-2"}, expect=0)
        await wire.until(lambda: not wire.rest.faults)
        for _restart in range(2):
            await wire.stop(signal.SIGKILL)
            await wire.start()
            await wire.say(owner, "!club", expect=lambda reply: reply.cause)
        assert re.findall(r"21-\d", " ".join(reply.content for reply in wire.replies)) == ["21-1", "21-2"]
