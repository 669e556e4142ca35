"""One process, many clubs: a steady stream of commands, and then all their weekly posts."""

import argparse
import asyncio
import random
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
from bot.club.request import Request
from bot.club.settings import Weekly
from bot.club.setup import imports
from bot.ratings.simulation import simulate
from bot.sheets.reading import Sheet
from bot.storage.database import Database
from tests.wire import Guild, Wire

PLAYERS, GAMES, RATE = 20, 500, 50
LINES = ["!result {} {} vs {} {} 21-{}"] * 2 + [
    "!rank",
    "!predict {} {} vs {} {}",
    "!handicap {} {} vs {} {}",
]


async def fill(path, guilds):
    """Every name ends in its club's number, so that a crossed reply shows."""
    async with Database.open(path) as database:
        for number, guild in enumerate(guilds):
            club = simulate(PLAYERS, GAMES, seed=number, last_day=date.today())
            guild.names = [f"{name}X{number}X" for name in club.names]
            games = [game.renamed(dict(zip(club.names, guild.names, strict=True))) for game in club.games]
            await imports.store(
                await Clubs(database).at(int(guild.id)),
                Request.unasked(datetime.now(UTC)),
                Sheet(games, [], [], 21),
                {},
            )


async def schedule(path, guilds, slot):
    async with Database.open(path) as database:
        for guild in guilds:
            weekly = Weekly(weekday=slot.weekday(), at=slot.time(), channel=int(guild.channels["general"]))
            club = await Clubs(database).at(int(guild.id))
            async with club.changing(Request.unasked(datetime.now(UTC)), "setting") as change:
                change.configure("weekly", weekly)
                change.configure("timezone", "UTC")


async def stream(wire, seconds):
    choose, tasks, start = random.Random(0), [], perf_counter()

    async def one(number, line):
        [reply] = await wire.say(wire.guilds[number].owner, line)
        marks = {word.split("X")[-2] for word in reply.content.split() if word.count("X") >= 2}
        return reply.seconds, marks != {str(number)}, line.startswith("!result")

    for i in range(RATE * seconds):
        await asyncio.sleep(start + i / RATE - perf_counter())
        number = choose.randrange(len(wire.guilds))
        line = choose.choice(LINES).format(*choose.sample(wire.guilds[number].names, 4), choose.randrange(20))
        tasks.append(asyncio.create_task(one(number, line)))
    return np.array(await asyncio.gather(*tasks)).T


async def measure(clubs, seconds):
    guilds = [Guild() for _club in range(clubs)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clubs.db")
        await fill(path, guilds)
        async with Wire(guilds=guilds, env={"EVENCOURT_DB": path}, timeout=60) as wire:
            times, crossed, reports = await stream(wire, seconds)
            with closing(sqlite3.connect(path)) as db:
                lost = clubs * GAMES + reports.sum() - db.execute("SELECT count(*) FROM games").fetchone()[0]
            print(
                f"{len(times)} commands to {clubs} clubs from a cold start: {lost:.0f} lost, {crossed.sum():.0f} crossed"
            )
            print(
                "Median {:.0f} ms, p99 {:.0f} ms, slowest {:.0f} ms".format(
                    *1000 * np.percentile(times, [50, 99, 100])
                )
            )
            print(f"Memory {megabytes(wire):.0f} MB")

            def posts():
                return Counter(
                    reply.channel_id for reply in wire.replies if "Weekly standings" in reply.content
                )

            await schedule(path, guilds, (datetime.now(UTC) + timedelta(seconds=2)).replace(microsecond=0))
            start = perf_counter()
            await wire.until(posts, "weekly post", 90)
            times, _crossed, _reports = await stream(wire, seconds // 4)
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
    asyncio.run(measure(**vars(parser.parse_args())))
