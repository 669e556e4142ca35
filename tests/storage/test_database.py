import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot.club.club import Club
from bot.club.clubs import Clubs
from bot.errors import UserError
from bot.storage import clubs, database, inbox, schema
from bot.storage.database import Database, StorageError


@pytest.fixture
async def opened(tmp_path):
    async with Database.open(tmp_path / "club.db") as opened:
        yield opened


async def create(opened, *servers, text=None):
    async with opened.writing() as db:
        for server in servers:
            await clubs.create(db, server, settings=json.dumps({"text": json.dumps(text)}))


async def servers(opened):
    async with opened.reading() as db:
        return sorted(row.server for row, _settings in await clubs.with_settings(db))


async def test_an_open_transaction_is_neither_seen_nor_saved_by_another(opened):
    with pytest.raises(ZeroDivisionError):
        async with opened.writing() as db:
            await clubs.create(db, 1)
            other = asyncio.create_task(create(opened, 2))
            assert await servers(opened) == []
            raise ZeroDivisionError
    await other
    assert await servers(opened) == [2]


@pytest.mark.parametrize("cancellations", [1, 2])
async def test_cancelling_at_any_step_stores_all_or_nothing_and_leaves_no_transaction_open(
    opened, cancellations
):
    for step in range(1, 200):
        task = asyncio.create_task(create(opened, step, -step))
        for _turn in range(step):
            await asyncio.sleep(0)
        for _cancellation in range(cancellations):
            task.cancel()
            await asyncio.sleep(0)
        await asyncio.wait([task])
        await create(opened, 0)
    stored = await servers(opened)
    assert 1 not in stored and stored == sorted(-server for server in stored)


async def test_a_full_file_stores_nothing_and_works_again_with_room(opened):
    async def allow(pages):
        async with opened.writing() as db:
            await db.execute_fetchall(f"PRAGMA max_page_count = {pages}")

    await allow(1)
    with pytest.raises(StorageError, match="disk is full"):
        await create(opened, 1, 2, text="x" * 300_000)
    await allow(1000)
    await create(opened, 3)
    assert await servers(opened) == [3]


async def test_writers_behind_a_lock_share_one_wait(opened, monkeypatch):
    now, tries = 0, []

    def clock():
        return now

    async def begin(sql):
        nonlocal now
        now += 4
        tries.append(sql)
        return await execute(sql)

    execute = opened._writer.execute_fetchall
    monkeypatch.setattr(database, "perf_counter", clock)
    with closing(sqlite3.connect(opened.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        async with opened._writing:
            monkeypatch.setattr(opened._writer, "execute_fetchall", begin)
            writers = [asyncio.create_task(create(opened, server)) for server in range(3)]
            await asyncio.sleep(0)
        errors = await asyncio.gather(*writers, return_exceptions=True)
    # The first tries at 4, 8 and 12 s. The others are then past their 10 s, and try once each.
    assert len(tries) == 5 and all("locked" in str(error) for error in errors)


async def test_scrubbing_outlasts_a_reader_and_leaves_no_trace_of_a_deletion(opened):
    await create(opened, 1, text="Wilhelmina")
    with closing(sqlite3.connect(opened.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM clubs")
        async with opened.writing() as db:
            await clubs.delete(db, 1, 0)
        scrubbing = asyncio.create_task(opened.scrub())
        await asyncio.sleep(0.15)
        assert await servers(opened) == [] and not scrubbing.done()
    await scrubbing
    assert not any(b"Wilhelmina" in file.read_bytes() for file in opened.path.parent.iterdir())


async def test_receipts_are_kept_for_thirty_days(opened):
    async with opened.writing() as db:
        for key, day in ("12", 0), ("12 1800000000.5", 0), ("13", 2):
            await inbox.leave_receipt(db, key, day * 86_400)
        await inbox.prune(db, 31 * 86_400)
        assert [await inbox.has_receipt(db, key) for key in ("12", "12 1800000000.5", "13")] == [
            False,
            False,
            True,
        ]


def test_an_old_sqlite_is_refused_with_the_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(UserError, match=r"3\.34 or newer"):
        schema.migrate(tmp_path / "old.db")
    assert not (tmp_path / "old.db").exists()


async def test_one_long_read_holds_up_no_other_and_keeps_its_own_moment(opened):
    await create(opened, 1)
    async with opened.snapshot() as long, asyncio.timeout(5):
        assert len(await clubs.with_settings(long)) == 1
        await create(opened, 2)
        assert await servers(opened) == [1, 2]
        assert len(await clubs.with_settings(long)) == 1


async def test_the_club_used_longest_ago_leaves_memory_first_and_the_largest_stays(opened, monkeypatch):
    weights = {1: 1000, 2: 10, 3: 10, 4: 10}
    monkeypatch.setattr(Club, "weight", property(lambda club: weights[club.record.club.server]))
    monkeypatch.setattr("bot.club.clubs._CACHE_BYTES", 25)
    every = Clubs(opened)
    first = {server: await every.at(server) for server in (1, 2, 3, 2, 4)}
    assert [server for server in (1, 2, 4, 3) if await every.at(server) is first[server]] == [1, 2, 4]
