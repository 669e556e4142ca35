"""One process, many clubs: a stream of commands with nights in play, all their weekly posts, and heavy neighbours."""

import argparse
import asyncio
import random
import re
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from time import perf_counter

import numpy as np

from benchmarks.process import megabytes
from bot.club.clubs import Clubs
from bot.club.record.settings import WeeklyPost
from bot.club.request import Request
from bot.club.sheets import imports
from bot.club.sheets.actions import Import
from bot.club.sheets.naming import Naming
from bot.ratings.simulation import simulate
from bot.sheets.reading import Sheet
from bot.storage.database import Database
from tests.wire import Guild, Wire

PLAYERS, GAMES, RATE = 20, 500, 50
STARTING = 15  # seconds in which the bot also reads back, copies its database and finds every cache empty
LINES = ["!result {} {} vs {} {} 21-{}"] * 2 + [
    "!rank",
    "!predict {} {} vs {} {}",
    "!handicap {} {} vs {} {}",
]
HEAVY = (
    "!evaluate",
    "!compare",
    "!chemistry",
    "!season report",
    "!export",
    "!rank blend",
    "!chart {} {} {} {}",
    "!why {}",
)


async def fill(path, guilds, players=PLAYERS, games=GAMES):
    """Every name ends in its club's number, so that a crossed reply shows."""
    async with Database.open(path) as database:
        for number, guild in enumerate(guilds):
            club = simulate(players, games, seed=number, last_day=date.today())
            guild.names = [f"{name}X{number}X" for name in club.names]
            names = dict(zip(club.names, guild.names, strict=True))
            renamed = [game.renamed(names) for game in club.games]
            await imports.store(
                await Clubs(database).at(int(guild.id)),
                Request.unasked(datetime.now(UTC)),
                Sheet(renamed, [], [], 21),
                Naming(),
                Import(),
            )


async def schedule(path, guilds, slot):
    async with Database.open(path) as database:
        for guild in guilds:
            weekly = WeeklyPost(
                weekday=slot.weekday(), at=slot.time(), channel=int(guild.channels["general"])
            )
            club = await Clubs(database).at(int(guild.id))
            async with club.changing(Request.unasked(datetime.now(UTC)), "setting") as change:
                change.configure("weekly", weekly)
                change.configure("timezone", "UTC")


def spread(seconds):
    return "median {:.0f} ms, p99 {:.0f} ms, slowest {:.0f} ms".format(
        *1000 * np.percentile(seconds, [50, 99, 100])
    )


def answer(reply):
    return reply.cause


async def open_nights(wire, count):
    """Each with a sign-up for another day beside it."""

    async def open_one(guild):
        for line in (
            "night on tomorrow 19:00 courts 3",
            "night start 3",
            f"in {', '.join(guild.names)}",
            "next",
        ):
            await wire.say(guild.owner, f"!{line}", expect=answer)

    for start in range(0, count, 5):
        await asyncio.gather(*map(open_one, wire.guilds[start : min(start + 5, count)]))


async def stream(wire, seconds, nights):
    """One command in five is the result of a court, in one of the first `nights` clubs, and so a new draw."""
    choose, tasks, start = random.Random(0), [], perf_counter()

    def on_court(guild):
        board = next(
            r
            for r in reversed(wire.replies)
            if r.channel_id == guild.channels["general"] and "**Court 1" in r.content
        )
        return choose.choice(re.findall(r"\*\*Court \d\*\* (\w+ & \w+) vs", board.content))

    async def one(number, line):
        *_others, reply = await wire.say(wire.guilds[number].owner, line, expect=answer)
        marks = {word.split("X")[-2] for word in reply.content.split() if word.count("X") >= 2}
        return reply.seconds, not marks <= {str(number)}, "Game " in reply.content

    for i in range(RATE * seconds):
        await asyncio.sleep(start + i / RATE - perf_counter())
        if nights and i % 5 == 0:
            number = i // 5 % nights
            line = f"!won {on_court(wire.guilds[number])} 21-{choose.randrange(20)}"
        else:
            number = choose.randrange(nights, len(wire.guilds))
            line = choose.choice(LINES).format(
                *choose.sample(wire.guilds[number].names, 4), choose.randrange(20)
            )
        tasks.append(asyncio.create_task(one(number, line)))
    return np.array(await asyncio.gather(*tasks)).T


async def neighbours(seconds):
    """A small club's reports while eight members of a large one send heavy commands, and beside one at the limit."""
    guilds = [Guild(members=[f"m{i}" for i in range(8)]) for _club in range(22)]
    large, limit, small, *others = guilds
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clubs.db")
        await fill(path, [large], 400, 50_000)
        await fill(path, [limit], 2_000, 200_000 - 1)
        await fill(path, [small, *others])
        async with Wire(guilds=guilds, env={"EVENCOURT_DB": path}, timeout=300) as wire:
            choose, end, times = random.Random(0), perf_counter() + seconds, []

            def report(guild):
                line = LINES[0].format(*choose.sample(guild.names, 4), choose.randrange(20))
                return wire.say(guild.owner, line)

            async def pester(member, line):
                while perf_counter() < end:
                    await wire.say(member, line.format(*choose.sample(large.names, 4)))
                    await report(large)  # so that no answer can be used again
                    await asyncio.sleep(0.5)

            heavy = asyncio.gather(*map(pester, list(large.members.values())[2:], HEAVY, strict=False))
            while not heavy.done():
                times.append((await report(small))[0].seconds)
                await asyncio.sleep(0.2)
            await heavy
            print(f"Beside heavy commands: {spread(times)}")
            times = []
            for guild in others:
                times.append((await wire.say(limit.owner, "!rank"))[0].seconds)
                await report(guild)
            print(
                f"At the limit, among small clubs: first {times[0]:.1f} s, then at most {1000 * max(times[1:]):.0f} ms"
            )
            print(f"Memory {megabytes(wire):.0f} MB")


async def measure(clubs, seconds):
    guilds = [Guild() for _club in range(clubs)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clubs.db")
        await fill(path, guilds)
        async with Wire(guilds=guilds, env={"EVENCOURT_DB": path}, timeout=60) as wire:
            await open_nights(wire, clubs // 10)
            await wire.stop()
            await wire.start()
            times, crossed, reports = await stream(wire, seconds, clubs // 10)
            with closing(sqlite3.connect(path)) as db:
                lost = clubs * GAMES + reports.sum() - db.execute("SELECT count(*) FROM games").fetchone()[0]
            print(
                f"{len(times)} commands to {clubs} clubs from a cold start, with {reports.sum():.0f} reports:"
                f" {lost:.0f} lost, {crossed.sum():.0f} crossed"
            )
            first, rest = np.split(times, [RATE * min(STARTING, seconds // 2)])
            for name, part in ("All", times), ("While starting", first), ("After that", rest):
                print(f"{name}: {spread(part)}")
            print(f"Memory {megabytes(wire):.0f} MB")

            def posts():
                return Counter(
                    reply.channel_id for reply in wire.replies if "Weekly standings" in reply.content
                )

            await schedule(path, guilds, (datetime.now(UTC) + timedelta(seconds=2)).replace(microsecond=0))
            start = perf_counter()
            await wire.until(posts, "weekly post", 90)
            times, _crossed, _reports = await stream(wire, seconds // 4, clubs // 10)
            while len(posts()) < clubs and perf_counter() - start < clubs + 90:  # noqa: ASYNC110
                await asyncio.sleep(1)
            took, memory = perf_counter() - start, megabytes(wire)
            await wire.stop()
            await wire.start()
            await asyncio.sleep(10)
            print(
                f"Weekly posts a club, after a restart too: {dict(Counter(posts().values()))}, in {took:.0f} s"
            )
            print(f"Meanwhile p99 {1000 * np.percentile(times, 99):.0f} ms, and memory {memory:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    if options.clubs:
        asyncio.run(measure(options.clubs, options.seconds))
    asyncio.run(neighbours(options.seconds))
