"""What the benchmarks of the real process share: clubs on disk, and a bare bot to compare with."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from tests.wire import ROOT, Wire

SIZES = {"40, 5,000": (40, 5_000), "40, 50,000": (40, 50_000), "400, 50,000": (400, 50_000)}  # players, games

_BARE_BOT = """
import os, discord
from discord.ext import commands
bot = commands.Bot("!", intents=discord.Intents(guilds=True, guild_messages=True, message_content=True))
@bot.command()
async def ping(ctx): await ctx.send("pong")
bot.run(os.environ["DISCORD_TOKEN"])
"""

# The peak is read inside the process: a child's `ru_maxrss` starts from its parent's.
_MEASURED = """
import atexit, re, sys
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr))
from bot.cli import main
main()
"""


def megabytes(wire):
    return psutil.Process(wire.process.pid).memory_info().rss / 1e6


def verb(database, *arguments, lines=""):
    """Seconds and peak megabytes of one `evencourt` command. Linux only."""
    start = perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _MEASURED, *map(str, arguments)],
        env={**os.environ, "EVENCOURT_DB": str(database), "PYTHONPATH": str(ROOT)},
        cwd=database.parent,
        input=lines,
        capture_output=True,
        text=True,
        check=True,
        start_new_session=True,  # no terminal, so that `setup` reads its token from `lines`
    )
    return perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6


async def median_ms(act, times):
    return 1000 * median([(await act(i))[0].seconds for i in range(times)])


async def bare_ping_ms():
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "bare.py")
        script.write_text(_BARE_BOT)  # noqa: ASYNC240
        async with Wire([script]) as wire:
            return await median_ms(lambda _i: wire.say(wire.guild.owner, "!ping"), 300)
