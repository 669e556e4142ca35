"""Kills the real bot at random moments during reports, club nights, imports and the migration, and checks what is left.

python -m benchmarks.faults [--kills 200] [--seed 0]
"""

import argparse
import asyncio
import itertools
import json
import random
import re
import shutil
import signal
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from time import perf_counter

from bot.storage.schema import scripts
from tests.wire import Guild, Wire

_LETTERS = "BCDEFGHJKLMNPQRSTUWZ"
_KILLS_A_CLUB = 10

# Catching up starts at once, so that kills land in it too.
_NO_WAIT = """
import discord.state
init = discord.state.ConnectionState.__init__
discord.state.ConnectionState.__init__ = lambda self, **options: init(self, guild_ready_timeout=0.1, **options)
"""

_ANNOUNCE = """
from bot.storage import schema
real = schema.scripts

def scripts():
    print("migrating", flush=True)
    return real()

schema.scripts = scripts
"""


def _query(path: Path, sql: str) -> list[tuple[int, ...]]:
    """From a copy, so that recovering from the kill is left to the bot."""
    with tempfile.TemporaryDirectory() as folder:
        for file in path.parent.glob(f"{path.name}*"):
            if file.is_file():
                shutil.copy(file, folder)
        with closing(sqlite3.connect(Path(folder, path.name))) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert not db.execute("PRAGMA foreign_key_check").fetchall()
            return db.execute(sql).fetchall()


def _count(path: Path, condition: str = "1") -> int:
    return _query(path, f"SELECT count(*) FROM games WHERE {condition}")[0][0]


def sheet(games: int, rng: random.Random) -> bytes:
    days = (date(2020, 1, 1) + timedelta(i * 360 // games) for i in range(games))
    rows = (f"{day},{','.join(rng.sample(_LETTERS, 4))},21,{rng.randrange(20)}" for day in days)
    return "\n".join(["date,a1,a2,b1,b2,score_a,score_b", *rows]).encode()


async def reports(path: Path, kills: int, rng: random.Random) -> Counter[str]:
    """Two-game reports, typed and slash, from four members at once."""
    fours = list(itertools.combinations(_LETTERS, 4))
    rng.shuffle(fours)
    typed, unanswered = set[str](), set[int]()

    def acknowledged() -> Counter[int]:
        """By the number of a report's first game."""
        return Counter(
            int(found[1]) for reply in wire.replies if (found := re.search(r"Game (\d+)", reply.content))
        )

    def stored() -> dict[int, str]:
        sql = "SELECT min(games.id), source, count(*) FROM games JOIN changes ON changes.id = change GROUP BY source"
        rows = _query(path, sql)
        assert {count for _first, _source, count in rows} <= {2}, "a report was doubled or stored in part"
        assert set(acknowledged()) <= {row[0] for row in rows}, "an acknowledged report was lost"
        return {first: str(source) for first, source, _count in rows}

    async with Wire(env={"EVENCOURT_DB": path}, prelude=_NO_WAIT) as wire:
        await wire.say(wire.guild.owner, "!result X Y 21-3 21-4")
        for _kill in range(kills):
            end = perf_counter() + rng.uniform(0.02, 0.4)
            while perf_counter() < end:
                member = rng.choice(list(wire.guild.members.values()))
                text = "{} {} vs {} {} 21-15 18-21".format(*fours.pop())
                if rng.random() < 0.7:
                    await wire.say(member, f"!result {text}", expect=0)
                    typed.add(wire.last_sent)
                else:
                    await wire.slash(member, "result", {"game": text}, expect=0)
                await asyncio.sleep(rng.expovariate(80))
            await wire.stop(signal.SIGKILL)
            unanswered |= stored().keys() - set(acknowledged())
            await wire.start()
        await wire.until(lambda: typed <= {r.cause for r in wire.replies}, "answer to every typed report")
        await wire.say(
            wire.guild.owner, "!club", expect=lambda reply: reply.cause
        )  # which waits for the read-back
        await wire.stop()
    assert typed <= set(stored().values()) and stored().keys() == acknowledged().keys(), (
        "a report went unanswered"
    )
    assert set(acknowledged().values()) == {1}, "a report was acknowledged twice"
    assert "Traceback" not in wire.log, wire.log
    tally = {"kills": kills, "reports stored": len(stored()), "acknowledged": len(acknowledged())}
    return Counter(tally | {"killed between storing and answering": len(unanswered)})


async def nights(path: Path, kills: int, rng: random.Random) -> Counter[str]:
    """Sign-ups, check-ins, draws and results of a night and a competition, by slash and by tap, all at once."""
    guild, tally = Guild(members=[f"M{letter}{letter.lower()}" for letter in _LETTERS]), Counter(kills=kills)
    owner, members, wishes = guild.owner, list(guild.members.values())[2:], {}
    answered = {"expect": lambda reply: reply.cause}

    def on_court() -> list[tuple[int, ...]]:
        unplayed = "NOT EXISTS (SELECT 1 FROM games WHERE fixture = fixtures.id AND live)"
        return _query(
            path,
            f"SELECT event, court, a, b FROM fixtures WHERE live AND drawn AND called_off IS NULL AND {unplayed}",
        )

    def check() -> None:
        playing = on_court()
        seats = [
            (event, player)
            for event, _court, *sides in playing
            for side in sides
            for player in json.loads(side)
        ]
        assert len(seats) == len(set(seats)), "someone is on two courts"
        assert len({row[:2] for row in playing}) == len(playing), "a court has two games"
        assert not _query(path, "SELECT 1 FROM games WHERE fixture GROUP BY fixture HAVING count(*) > 1"), (
            "doubled"
        )
        places = _query(path, "SELECT 1 FROM entries WHERE live AND status IN ('coming', 'moved up')")
        assert len(places) <= 6, "more places than there are"
        sources = {str(source) for (source,) in _query(path, "SELECT source FROM changes")}
        said = {
            r.cause
            for r in wire.replies
            if r.cause and any("TakeBack" in p.get("custom_id", "") for p in r.components)
        }
        assert said <= sources, "an acknowledged change was lost"
        tally["acknowledged"] = len(said)

    async with Wire(env={"EVENCOURT_DB": path}, guilds=[guild], prelude=_NO_WAIT) as wire:
        await wire.until(lambda: wire.commands)
        await wire.say(owner, "!night on tomorrow 19:00 courts 2 max 6", **answered)
        [post] = await wire.until(
            lambda: [r for r in wire.replies if any(p.get("label") == "Coming" for p in r.components)][:1]
        )
        await wire.say(owner, "!night start 4", **answered)
        for member in members:
            await wire.say(member, "!in", **answered)
        await wire.say(owner, "!next", **answered)
        entrants = ", ".join(f"Z{letter.lower()}{letter.lower()}z" for letter in _LETTERS[:12])
        for line in "new Cup round robin singles 1 court", f"enter {entrants}", "draw":
            await wire.say(owner, f"!event {line}", **answered)
        names = dict(_query(path, "SELECT id, name FROM players"))
        for _kill in range(kills):
            for _event, _court, a, _b in on_court():
                winner = names[json.loads(a)[0]]
                await wire.slash(
                    rng.choice(members), "won", {"score": f"{winner} 21-{rng.randrange(20)}"}, expect=0
                )
                for member in rng.sample(members, 2):
                    wishes[member.id] = not wishes.get(member.id)
                    await wire.click(member, post, "Coming" if wishes[member.id] else "Can't", expect=0)
            await asyncio.sleep(rng.uniform(0, 0.3))
            await wire.stop(signal.SIGKILL)
            check()
            await wire.start()
            await wire.say(owner, "!night", **answered)
            await wire.until(lambda: len(on_court()) >= 3, "every court in use again")
        await wire.stop()
    check()
    assert (
        sum(
            r.kind == "message" and any(p.get("label") == "Coming" for p in r.components)
            for r in wire.replies
        )
        == 1
    )
    assert "Traceback" not in wire.log, wire.log
    return tally + Counter(games=_count(path))


async def imports(path: Path, kills: int, rng: random.Random, games: int = 5000) -> Counter[str]:
    """Each kill comes between the press of Import and a little after its usual end."""
    tally, guilds = Counter(kills=kills), [Guild() for _club in range(kills + 1)]
    async with Wire(env={"EVENCOURT_DB": path}, guilds=guilds) as wire:

        async def press(guild: Guild, *, wait: bool) -> float:
            file = {"games.csv": sheet(games, rng)}
            *_, preview = await wire.say(guild.owner, "!import", files=file, expect=lambda r: r.components)
            done = (lambda reply: "Imported" in reply.content) if wait else 0
            start = perf_counter()
            await wire.click(guild.owner, preview, preview.components[0]["label"], expect=done)
            return perf_counter() - start

        usual = await press(guilds[0], wait=True)
        for guild in guilds[1:]:
            await press(guild, wait=False)
            await asyncio.sleep(rng.uniform(0, 1.3 * usual))
            await wire.stop(signal.SIGKILL)
            count = _count(path, f"club = (SELECT id FROM clubs WHERE server = {guild.id})")
            said = any(r.cause == wire.last_sent and "Imported" in r.content for r in wire.replies)
            assert count == games or (count == 0 and not said), f"{count} games; acknowledged: {said}"
            tally["whole" if count else "absent"] += 1
            await wire.start()
    assert "Traceback" not in wire.log, wire.log
    return tally


def _as_released(path: Path, games: int, rng: random.Random) -> None:
    """A database of schema 1, with a report for each game."""
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(f"{scripts()[0]}; PRAGMA user_version = 1; INSERT INTO clubs (server) VALUES (1)")
        db.executemany(
            "INSERT INTO players VALUES (1, ?, ?, '[]', NULL, 'regular', 0, NULL, 0)", enumerate(_LETTERS, 1)
        )
        for n in range(1, games + 1):
            db.execute("INSERT INTO reports VALUES (1, ?1, 1700000000 + ?1, 5, 6, 'Ann', 0)", [n])
            db.execute(
                "INSERT INTO games VALUES (1, ?1, 'counts', 738000, 1, ?2, ?3, ?4, ?5, 21, ?6, 21, 1, 30, 0, 0, 0, 1, ?1)",
                (n, *rng.sample(range(1, len(_LETTERS) + 1), 4), rng.randrange(20)),
            )


async def migrations(path: Path, kills: int, rng: random.Random, games: int = 50_000) -> Counter[str]:
    """Each kill comes during the copy or the migration of a full database, or a little after."""
    tally, original = Counter(kills=kills), path.with_name("original.db")
    _as_released(original, games, rng)
    [(version,)] = _query(original, "PRAGMA user_version")
    copy = Path(f"{path}-backups", f"before-version-{version + 1}.db")
    async with Wire(env={"EVENCOURT_DB": path}, prelude=_ANNOUNCE, autostart=False) as wire:

        async def begin() -> float:
            wire.log = ""
            await wire.spawn()
            await wire.until(lambda: "migrating" in wire.log)
            return perf_counter()

        async def finish() -> float:
            start = await begin()
            await wire.until(lambda: "logging in" in wire.log)
            took = perf_counter() - start
            await wire.stop()
            assert _count(path, "live") == _count(copy) == games
            return took

        shutil.copy(original, path)
        usual, migrated = await finish(), True
        for _kill in range(kills):
            if migrated:  # otherwise the next start meets what the kill left
                for left in f"{path}-wal", f"{path}-shm", copy:
                    await asyncio.to_thread(Path(left).unlink, missing_ok=True)
                shutil.copy(original, path)
            await begin()
            await asyncio.sleep(rng.uniform(0, usual))
            await wire.stop(signal.SIGKILL)
            state = "SELECT user_version, name FROM pragma_user_version LEFT JOIN pragma_table_info('games')"
            [found] = _query(path, f"{state} ON name = 'live'")
            assert found in ((version, None), (version + 1, "live")), found
            migrated = found[0] > version
            assert _count(path, "live" if migrated else "1") == games
            if migrated or await asyncio.to_thread(copy.exists):
                assert _count(copy) == games
            tally["migrated" if migrated else "as before"] += 1
        await finish()
    return tally


async def main(kills: int, seed: int) -> None:
    rng = random.Random(seed)
    for run, share in (reports, 0.35), (nights, 0.35), (imports, 0.15), (migrations, 0.15):
        share = round(kills * share)
        tally = Counter[str]()
        for done in range(0, share, _KILLS_A_CLUB):
            with tempfile.TemporaryDirectory() as folder:
                tally += await run(Path(folder, "club.db"), min(_KILLS_A_CLUB, share - done), rng)
        print(
            f"{run.__name__}: {', '.join(f'{count:,} {what}' for what, count in tally.items())}", flush=True
        )
    print(
        "Nothing acknowledged was lost or doubled, nothing was stored in part, and every report was answered."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    asyncio.run(main(options.kills, options.seed))
