"""The largest night and competitions that are allowed, on a loopback that refuses what Discord would."""

import asyncio
import re

import pytest

from tests.process.stage import hurried, query, tap_around
from tests.wire import Guild

ANSWERED = {"expect": lambda reply: reply.cause}
KANA = "アカサタナハマヤラワイキシチニ"


def long_name(number):
    """32 characters that take the most room: wide, with Markdown to escape, and no shorter form."""
    return (
        f"{KANA[number % 15] * 2}{KANA[number // 15] * 2}"
        + "_翔" * 13
        + KANA[number % 15]
        + KANA[number // 15]
    )


@pytest.fixture
async def large(tmp_path):
    guild = Guild(members=[long_name(number) for number in range(128)], locale="ja")
    async with hurried(tmp_path / "club.db", guilds=[guild]) as wire:
        wire.members = list(guild.members.values())[2:]
        for member in wire.members:
            await wire.say(
                guild.owner, f"!player link {member.user['username']} {member.mention}", **ANSWERED
            )
        yield wire
        # A board can move between a pick and its answer. `tap_around` fails if the answer does not come.
        rejected = [
            each for each in wire.rejected if not (each[0].endswith("/callback") and each[2] == 10008)
        ]
        assert not rejected and "Traceback" not in wire.log and "ERROR" not in wire.log, wire.log


async def test_a_night_of_100_on_20_courts(large):
    wire, owner = large, large.guild.owner
    await wire.say(owner, "!night on tomorrow 19:00 courts 20 max 90", **ANSWERED)
    for member in wire.members[:100]:
        await wire.say(member, "!in", **ANSWERED)
    await wire.say(owner, "!night start 20 handicaps", **ANSWERED)
    for member in wire.members[:100]:
        await wire.say(member, "!in", **ANSWERED)
    replies = await wire.say(owner, "!next", **ANSWERED)
    assert query(wire.env["EVENCOURT_DB"], "SELECT count(*) FROM fixtures WHERE drawn") == [(20,)]
    assert len(await tap_around(wire, replies, owner, 3)) > 4
    for member in wire.members[:100:3]:
        await wire.say(member, "!won 21-15", **ANSWERED)
    for line in "night end", "night end", "players", "rank all", "weekly", "season report", "games", "result":
        await tap_around(wire, await wire.say(owner, f"!{line}", **ANSWERED), owner)


async def test_competitions_of_128_entries(large):
    wire, owner = large, large.guild.owner
    for rules in (
        "knockout singles handicap 20 courts",
        "groups 20 courts",
        "boxes singles",
        "americano 20 courts",
    ):
        await wire.say(owner, f'!event new "{"大_" * 16}" {rules}', **ANSWERED)
        for start in range(0, 128, 32):
            entries = ", ".join(member.mention for member in wire.members[start : start + 32])
            await wire.say(owner, f"!event enter {entries}", **ANSWERED)
        for line in "event draw", "event matches":
            replies = await wire.say(owner, f"!{line}", **ANSWERED)
            assert "例" not in replies[-1].content, (rules, line)
            await tap_around(wire, replies, wire.members[0])
        await wire.say(owner, "!event cancel", **ANSWERED)
    assert query(wire.env["EVENCOURT_DB"], "SELECT count(*) FROM entries WHERE live") == [(4 * 128,)]


async def test_a_rush_of_results_moves_the_board_only_a_few_times(tmp_path):
    async with hurried(tmp_path / "club.db") as wire:
        owner, names = wire.guild.owner, [f"{a}{b}{b}" for a in "BCDFGHJK" for b in "aeiouy"]
        wire.rest.window = 0.5
        for line in "night start 10", f"in {', '.join(names)}", "next":
            *_others, board = await wire.say(owner, f"!{line}", **ANSWERED)
        before = len(wire.replies)
        winners = re.findall(r"Court \d+\*\* (\w+)", board.content)
        members = list(wire.guild.members.values()) * 3
        await asyncio.gather(
            *(wire.say(m, f"!won {w} 21-9", **ANSWERED) for m, w in zip(members, winners, strict=False))
        )
        await asyncio.sleep(1)
        posts = [reply for reply in wire.replies[before:] if reply.kind == "message"]
        assert sum("Game " in reply.content for reply in posts) == 10 and "Club night" in posts[-1].content
        # One board for each result would make 20. discord.py itself may overrun a bucket, and then retries.
        assert len(posts) <= 15 and all(status == 429 for _line, status, *_rest in wire.rejected)
