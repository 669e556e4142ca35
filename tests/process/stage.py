"""What the tests of the real process share."""

import asyncio
import re
import sqlite3
import sys
from contextlib import closing

from tests.wire import ROOT, Wire

# The bot's own waits, shortened.
HURRY = """
import discord.state
from bot.client.bot import Evencourt
from bot.storage import database

Evencourt.tick.change_interval(seconds=0.2)
database._BUSY_SECONDS = 1.6
init = discord.state.ConnectionState.__init__
discord.state.ConnectionState.__init__ = lambda self, **options: init(self, guild_ready_timeout=0.1, **options)
"""

# The solver fails in a club with a player called Boom. For one called Slow it spins while `hold` exists.
TRAPS = """
import os
from bot.club.record import Record

fit = Record.fit

def trapped(record, log):
    if "boom" in record.roster.by_key:
        raise ArithmeticError("planted")
    while "slow" in record.roster.by_key and os.path.exists(os.environ["EVENCOURT_DB"] + ".hold"):
        sum(n for n in range(500_000))  # long, because a system call every few microseconds would hog the GIL
    return fit(record, log)

Record.fit = trapped
"""


def hurried(path, **options):
    return Wire(env={"EVENCOURT_DB": path} | options.pop("env", {}), prelude=HURRY + TRAPS, **options)


def hold(wire):
    path = wire.env["EVENCOURT_DB"]
    return path.with_name(f"{path.name}.hold")


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql, values).fetchall()


def scores(wire, guild=None):
    """The losing score of each game that counts, by game number."""
    sql = """SELECT min(score_a, score_b) FROM games JOIN clubs ON clubs.id = club
             WHERE server = ? AND live AND NOT waits ORDER BY games.id"""
    return [score for (score,) in query(wire.env["EVENCOURT_DB"], sql, int((guild or wire.guild).id))]


def answers(wire, cause):
    return [reply for reply in wire.replies if reply.cause == cause]


async def evencourt(wire, *arguments):
    """The command line's output, on the bot's database."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *map(str, arguments)),
        env={"EVENCOURT_DB": str(wire.env["EVENCOURT_DB"]), "TZ": "UTC", "PYTHONPATH": str(ROOT)},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _errors = await process.communicate()
    assert process.returncode == 0
    return output.decode("utf-8-sig")


async def tap_around(wire, replies, member, depth=2):
    """Presses each kind of button and menu but the undos, then those of what comes back. Gives each one's seconds."""
    tried = {}
    for _step in range(depth):
        found = []
        for reply in replies:
            for part in reply.components if reply.message_id in wire.messages else ():
                action = re.sub(r"^.*?:[ar]\d+:|\[.*", "", part.get("custom_id", "")).lstrip(":")
                if action and action not in tried and not re.search("TakeBack|Redo|End|Answer", action):
                    answers = await wire.tap(member, reply, part)
                    found, tried[action] = found + answers, answers and answers[-1].seconds
        replies = found
    return tried
