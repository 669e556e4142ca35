"""A locked file, a full disk and a second bot, beside one running bot."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.process.stage import hurried, scores

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_locked_database_answers_queries_and_refuses_changes_in_time(wire, alice, bob):
    await wire.say(alice, "!result AB CD 21-15")
    with closing(sqlite3.connect(wire.env["EVENCOURT_DB"])) as other:
        other.execute("BEGIN IMMEDIATE")
        slash, typed, table, mistake = await asyncio.gather(
            wire.slash(alice, "result", {"game": "AB CD 21-1"}),
            wire.say(bob, "!result AB CD 21-2"),
            wire.slash(wire.guild.owner, "rank"),
            wire.say(wire.guild.owner, "!predict A Nobody"),
        )
        assert all("locked the database, so nothing was saved" in r.content for r in slash + typed)
        assert slash[0].ephemeral and max(table[0].at, mistake[0].at) < min(slash[0].at, typed[0].at)
        waiting = asyncio.create_task(wire.say(bob, "!result AB CD 21-3"))
        await asyncio.sleep(0.3)
    assert "Game 2" in (await waiting)[0].content
    assert scores(wire) == [15, 3] and not wire.rejected


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_stores_nothing_and_the_bot_recovers(wire, alice):
    await wire.say(alice, "!result AB CD 21-15")
    [question] = await wire.say(alice, "!result AC BD 12-12")
    yes = question.components[0]["label"]
    usual = resource.prlimit(wire.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(wire.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))  # the kernel refuses every write
    try:
        refusals = await wire.say(alice, "!result AB EF 21-1") + await wire.click(alice, question, yes)
        [table] = await wire.say(alice, "!rank")
    finally:
        resource.prlimit(wire.process.pid, resource.RLIMIT_FSIZE, usual)
    assert all("full, so nothing was saved" in reply.content for reply in refusals)
    assert "1 game" in table.content and "E" not in table.content.split()
    await wire.click(alice, question, yes)
    assert scores(wire) == [15, 12]


async def test_a_second_bot_on_the_same_file_is_refused(wire, alice):
    async with hurried(wire.env["EVENCOURT_DB"], autostart=False) as second:
        await second.spawn()
        assert await second.exited() == 1
    assert second.log.startswith("Another Evencourt is already running") and not second.requests
    assert "Game 1" in (await wire.say(alice, "!result AB CD 21-15"))[0].content
