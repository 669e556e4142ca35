"""What five years of nights and competitions cost: the real process's CPU time, beside a new club's and a release's."""

import argparse
import asyncio
import re
import shutil
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks import five_years
from benchmarks.forecasts import print_table
from bot.storage import schema
from tests.wire import Guild, Wire

CLUBS = {
    "new": {"nights": 1, "competitions": 1},
    "five years": {},
    "ten times the players": {"players": 400, "nights": 1600},
}
QUERIES = (
    "rank",
    "players",
    "games",
    "player {a}",
    "event honours",
    "chemistry",
    "season report",
    "compare",
    "evaluate",
)


class Meter:
    def __init__(self, wire):
        self.wire, self.times = wire, defaultdict(list)

    def _cpu(self):
        return time.clock_gettime(~self.wire.process.pid << 3 | 2)  # Linux's clock of that process

    async def __call__(self, name, act):
        """Counts whatever follows the reply too, until the process is idle."""
        start = self._cpu()
        replies, last = await act, start
        while (now := self._cpu()) - last > 0.0002:
            last = now
            await asyncio.sleep(0.15)
        self.times[name].append(1000 * (now - start))
        return replies

    def tap(self, action):
        """Presses the latest button whose action fits that pattern."""
        live = [reply for reply in self.wire.replies if reply.message_id in self.wire.messages]
        reply, part = next(
            (reply, part)
            for reply in live[::-1]
            for part in reply.components
            if re.search(action, part.get("custom_id", ""))
        )
        return self.wire.tap(self.wire.guild.owner, reply, part)


async def measure(database, guild, names, checkout, rounds, queries):
    async with Wire(guilds=[guild], env={"EVENCOURT_DB": database}, cwd=checkout, timeout=200) as wire:
        meter, members = Meter(wire), iter([member for member in guild.members.values() if member.admin])

        def say(line, member=guild.owner):
            return wire.say(member, f"!{line}", expect=lambda reply: reply.cause)

        await meter("Until idle after connecting", asyncio.sleep(3))
        await meter("The first command after a start", say("rank"))
        for line in "night start 4", f"in {', '.join(names[:22])}", "next":
            await meter(f"`!{line.split()[0]}`", say(line))
        for _round in range(rounds):
            for action in "PickWinners", "PickScore":
                await meter(None, meter.tap(action))
            await meter("The tap that stores a score", meter.tap("Beat"))
            await meter("Undo", meter.tap("TakeBack|Withdraw"))
        for score in range(rounds):
            await meter("`!result`", say("result {} {} vs {} {} 21-{}".format(*names[-4:], score)))
            for line in queries if score < 3 else ():
                await meter(f"`!{line.removesuffix(' {a}')}`", say(line.format(a=names[0]), next(members)))
    return {name: median(times) for name, times in meter.times.items() if name}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="a checkout of a release, to run side by side")
    parser.add_argument("--clubs", type=int, default=len(CLUBS), help="how many of the three")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--no-queries", action="store_true")
    options, columns = parser.parse_args(), {}
    for name, size in list(CLUBS.items())[: options.clubs]:
        with tempfile.TemporaryDirectory() as folder:
            guild, stored = Guild(admins=[f"admin{i}" for i in range(40)]), Path(folder, "stored.db")
            names = five_years.write(stored, guild.id, **size)
            for checkout in None, *filter(None, [options.against]):
                database = shutil.copy(stored, Path(folder, f"{bool(checkout)}.db"))
                if not checkout:
                    schema.migrate(database)
                queries = () if options.no_queries or name == "new" else QUERIES
                found = asyncio.run(measure(database, guild, names, checkout, options.rounds, queries))
                columns[f"{name}, release" if checkout else name] = found
    rows = dict.fromkeys(row for column in columns.values() for row in column)
    print_table(
        ["CPU, ms", *columns],
        ([row, *(f"{c[row]:.0f}" if row in c else "" for c in columns.values())] for row in rows),
    )


if __name__ == "__main__":
    main()
