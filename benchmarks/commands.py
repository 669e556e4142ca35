"""Times every command, typed, slash and tapped, on the real process over a loopback Discord, and every verb."""

import argparse
import asyncio
import re
import signal
import tempfile
from collections import defaultdict
from itertools import count, cycle
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

from benchmarks.forecasts import print_table
from benchmarks.peers import replay_openskill
from benchmarks.process import SIZES, bare_ping_ms, median_ms, megabytes, verb
from bot.ratings.simulation import simulate
from bot.sheets.writing import write_csv
from tests import reference
from tests.process.stage import tap_around
from tests.wire import Guild, Wire

ROUNDS = 3
COMMANDS = {command.name: command for command in reference.commands()}

# A round leaves the club much as it found it. "…" presses the first button of the question before it.
SCRIPT = """
help | result {a} {b} vs {c} {d} 21-{n} | rank | predict {a} {b} vs {c} {d} | handicap {a} {b} vs {c} {d}
pair {a} {b} {c} {d} | games {a} | edit {game} 21-2 | undo {game} | restore {game}
rank classic | rank offence | rank defence | rank elo | rank colley | rank pagerank | rank blend | rank singles
player {a} | chart {a} {b} {c} | why {a} | h2h {a} {b} | chemistry | weekly | compare | evaluate | export
config | config format 21 | config minimum 3 | config method adaptive | config timezone Tokyo
config top off | config backup off | config weekly off | config language en | config organisers off
config confirm on | result {a} {c} vs {b} {d} 21-{n} | confirm {game} | config confirm off
rank december | rank {a} | export all | season new S{n} | season report | season | season remove S{n}
player add N{n} | player guest G{n} | player level N{n} +1 | player tag N{n} f | player alias N{n} A{n}
player rename N{n} R{n} | player link R{n} {me} | player unlink R{n} | player retire R{n} | player merge G{n} R{n}
forget R{n} | … | players | player add Z{n} | player remove Z{n}
night every Mon 03:00 courts 2 | night on tomorrow 19:00 courts 2 | night cancel tomorrow | night every off
night start 6 | in {hall} | night together {a} {b} | night apart {c} {d} | night clear
night set 6 | next | night swap {one} {other} | night redraw | won {one} 21-{n} | night | done 2 | court 1 {a} {b} vs {c} {d}
night rest {e} | night host {me} | out {a} | night end | night end | player link {d} | night mentions off | player unlink | club
attendance | team {a}, {b}, {c}, {d}, {e}, {f}
event new E{n} round robin singles | event enter {a}, {b}, {c} | event set handicap | event draw | event | event matches
event swap {a} {b} | event handicap {a} +2 | event sub {d} for {c} | event award {a} vs {d} | event close {b} vs {d}
event withdraw {d} | event end | … | event honours | event cancel E{n}
"""
# Every button of these replies is pressed, and every button of the replies to those.
TAPPED = """
night start 6 | in {hall} | next | help | player {a} | rank | season | games | night end | night end
event new T{n} knockout | event enter {hall} | event draw | event cancel
"""

# Inside the bot. One signal starts a task that notes how late its sleeps end, and the next has it report.
STALL_METER = """
import asyncio, signal, time
running = []
async def meter():
    worst = 0
    while running:
        start = time.perf_counter()
        await asyncio.sleep(0.001)
        worst = max(worst, time.perf_counter() - start - 0.001)
    print("stall", worst)
def toggle(*_signal):
    loop = asyncio.get_running_loop()
    loop.call_soon_threadsafe(running.clear if running else lambda: running.append(loop.create_task(meter())))
signal.signal(signal.SIGUSR1, toggle)
"""


class Club:
    def __init__(self, wire, names):
        self.wire, self.names, self.facts = wire, names, dict(zip("abcdef", names, strict=False))
        # Different members, so that nobody meets the cooldown.
        self._members = cycle(member for member in wire.guild.members.values() if member.admin)

    async def run(self, line, *, slash=False, **options):
        if not line.startswith(
            ("night mentions", "player unlink")
        ):  # these are about whoever has just linked
            self.member = next(self._members)
        options.setdefault("expect", lambda reply: reply.cause)  # not a board that has moved
        if not slash:
            [*_others, reply] = await self.wire.say(self.member, f"!{line}", **options)
        else:
            name = command_of(line)
            command, text = COMMANDS[name], line.removeprefix(name).strip()
            name += f" {command.slash}" if command.slash else ""
            values = {command.text.name: text} if text else {}
            values |= dict(zip(["file"], options.pop("files", {}).items(), strict=False))
            [*_others, reply] = await self.wire.slash(self.member, name, values, **options)
        assert not re.search("For example|Sorry|Try again", reply.content), (line, reply.content)
        if game := re.search(r"Game (\d+)", reply.content):
            self.facts["game"] = game[1]
        if court := re.search(r"Court 1\*\* (\w+) & \w+ vs (\w+)", reply.content):
            self.facts["one"], self.facts["other"] = court.groups()
        return reply

    async def press(self, reply, **options):
        return (await self.wire.click(self.member, reply, reply.components[0]["custom_id"], **options))[-1]


def command_of(line):
    two = " ".join(line.split()[:2])
    return two if two in COMMANDS else line.split()[0]


async def every_command(club):
    times, numbers = defaultdict(list), count(3)
    for slash in [False, True] * ROUNDS:
        club.facts |= {
            "n": next(numbers),
            "hall": " ".join(club.names[:28]),
            "me": club.wire.guild.owner.mention,
        }
        reply = None
        for line in re.split(r" \| |\n", SCRIPT.strip()):
            if line == "…":
                await club.press(reply)
                continue
            reply = await club.run(line.format(**club.facts), slash=slash)
            times[line if line.startswith(("rank", "export")) else command_of(line), slash].append(
                reply.seconds
            )
            await asyncio.sleep(0.02)  # for the board's update to pass
        sheet = {"a.csv": write_csv(simulate(8, 200).games)}
        for line, options in ("club new", {}), ("import", {"files": sheet}), ("club delete", {}):
            reply = await club.run(line, slash=slash or line == "club delete", channel="other", **options)
            times[line, slash].append(reply.seconds)
        await club.press(reply)
    for _round in range(ROUNDS):
        for line in re.split(r" \| |\n", TAPPED.strip()):
            reply = await club.run(line.format(**club.facts | {"n": next(numbers)}))
            for action, seconds in (await tap_around(club.wire, [reply], club.member, 4)).items():
                times[action, "tap"] += [seconds] if seconds else []
    assert COMMANDS.keys() <= {name for name, _slash in times}, "a command is missing from SCRIPT"
    return {key: 1000 * median(values) for key, values in times.items() if values}


async def disturbance_ms(wire, work):
    """While `work` runs: the event loop's longest stall, and another club's slowest answer."""
    wire.log = ""
    wire.process.send_signal(signal.SIGUSR1)
    task, slowest = asyncio.ensure_future(work), 0
    while not task.done():
        [reply] = await wire.say(wire.guilds[1].owner, "!club")
        slowest = max(slowest, reply.seconds)
        await asyncio.sleep(0.005)
    await task
    wire.process.send_signal(signal.SIGUSR1)
    stall = await wire.until(lambda: re.search(r"stall (\S+)\n", wire.log))
    return 1000 * float(stall[1]), 1000 * slowest


async def targets(club, log, sheet):
    wire, (a, b, c, d), owner = club.wire, club.names[:4], club.wire.guild.owner
    found = {"First command after a start, ms": 1000 * (await club.run("rank")).seconds}

    def report(i):
        return wire.say(owner, "!result {} {} vs {} {} 21-{}".format(*(club.names * 9)[i : i + 4], i % 20))

    found["Report to reply, ms"] = await median_ms(report, 200)
    replays = []
    for _attempt in range(3):
        start = perf_counter()
        replay_openskill(log)
        replays.append(perf_counter() - start)
    found["OpenSkill replays the log, ms"] = 1000 * min(replays)
    found["Report, times faster than OpenSkill"] = 1000 * min(replays) / found["Report to reply, ms"]
    found["A bare discord.py `!ping`, ms"] = ping = await bare_ping_ms()
    for line in "!rank", f"!predict {a} {b} vs {c} {d}", f"!handicap {a} {b} vs {c} {d}":
        found[f"`{line.split()[0]}`, times `!ping`"] = (
            await median_ms(lambda _i, line=line: wire.say(owner, line), 300) / ping
        )
    typed = {"game": f"{a} {b[0]}"}
    found["Autocomplete, times `!ping`"] = (
        await median_ms(lambda _i: wire.slash(owner, "result", typed, focus="game"), 300) / ping
    )
    found["Memory before the first chart, MB"] = megabytes(wire)
    found["Correcting the first game, ms"] = 1000 * (await club.run("edit 1 21-0")).seconds

    async def upload():
        await club.run("club new", channel="other")
        preview = await club.run(
            "import", channel="other", files={"a.csv": sheet}, expect=lambda r: "Preview" in r.content
        )
        done = await club.press(preview, expect=lambda reply: "Imported" in reply.content)
        found["`!import`, preview and storing, ms"] = 1000 * (preview.seconds + done.seconds)
        await club.press(await club.run("club delete", slash=True, channel="other"))

    for name, work in (
        ("a first chart", club.run(f"player {a}")),
        ("`!evaluate`", club.run("evaluate")),
        ("an import", upload()),
    ):
        stall, slowest = await disturbance_ms(wire, work)
        found[f"Longest stall during {name}, ms"] = stall
        found[f"Another club's slowest answer during {name}, ms"] = slowest
    return found


async def chart_growth(club):
    sizes = []
    for i in range(1050):
        await club.run(f"player {club.names[i % len(club.names)]}")
        sizes.append(megabytes(club.wire))
    return np.diff([max(sizes[at : at + 50]) for at in (0, 500, 1000)])


def verbs(database, sheet, guild, names, games):
    ratings = database.with_name("ratings.csv")
    ratings.write_text("".join(f"{name},{i % 7}\n" for i, name in enumerate(names[:100])))
    verb(database, "import", sheet)
    return {
        "import": verb(database, "import", sheet, "--server", guild.id),
        "export": verb(database, "export", "--server", guild.id),
        "backup": verb(database, "backup", "copy.db"),
        "chat, start and end": verb(database, "chat"),
        "chat, with `!rank`": verb(database, "chat", lines="!rank\n"),
        "evaluate": verb(database, "evaluate", sheet),
        "plan, 10 rounds": verb(
            database, "plan", ratings, "--courts", min(len(names) // 5, 20), "--rounds", 10
        ),
        "simulate": verb(database, "simulate", "--players", len(names), "--games", games),
        "setup": verb(database, "setup", lines="MTIz.made.up\n\n"),
    }


async def measure(players, games, seed, charts):
    simulated = simulate(players, games, seed=seed, drift=1, newcomers=players // 5, singles=0.1)
    guild = Guild(admins=[f"admin{i}" for i in range(40)], channels=("general", "other"))
    with tempfile.TemporaryDirectory() as folder:
        database, sheet, data = Path(folder, "club.db"), Path(folder, "games.csv"), write_csv(simulated.games)
        await asyncio.to_thread(sheet.write_bytes, data)
        command_line = verbs(database, sheet, guild, simulated.names, games)
        start = perf_counter()
        async with Wire(
            guilds=[guild, Guild()], env={"EVENCOURT_DB": database}, prelude=STALL_METER, timeout=120
        ) as wire:
            command_line["run, until connected"] = perf_counter() - start, megabytes(wire)
            await asyncio.sleep(3)
            club = Club(wire, simulated.names)
            found = await targets(club, simulated.log, data)
            if charts:
                first, second = await chart_growth(club)
                found |= {"Memory growth over 500 charts, MB": first, "And over 500 more, MB": second}
            return found, await every_command(club), command_line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="another seed gives other clubs")
    seed = parser.parse_args().seed
    found, commands, command_line = zip(
        *(asyncio.run(measure(*size, seed, charts=size == (40, 5_000))) for size in SIZES.values()),
        strict=True,
    )
    print_table(
        ["Players, games", *SIZES],
        ([name, *(f"{f[name]:.1f}" if name in f else "" for f in found)] for name in found[0]),
    )
    print_table(
        ["Milliseconds, typed / slash", *SIZES],
        (
            [f"`{name}`", *(f"{c[name, False]:.0f} / {c[name, True]:.0f}" for c in commands)]
            for name, slash in commands[0]
            if slash is True
        ),
    )
    print_table(
        ["Milliseconds, tapped", *SIZES],
        ([key[0], *(f"{c.get(key, 0):.0f}" for c in commands)] for key in commands[0] if key[1] == "tap"),
    )
    print_table(
        ["`evencourt`", *SIZES],
        ([name, *("{:.2f} s, {:.0f} MB".format(*c[name]) for c in command_line)] for name in command_line[0]),
    )


if __name__ == "__main__":
    main()
