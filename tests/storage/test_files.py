"""Migrations and copies."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.errors import UserError
from bot.storage import backups, schema
from bot.storage.database import Database


def run(path, script, query="PRAGMA user_version"):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
        return db.execute(query).fetchall()


@pytest.fixture
def path(tmp_path):
    schema.migrate(path := tmp_path / "club.db")
    run(path, "INSERT INTO clubs (server) VALUES (7)")
    return path


async def refused_untouched(path, reason):
    before = path.read_bytes()
    with pytest.raises(UserError, match=reason):
        async with Database.open(path):
            pass
    assert path.read_bytes() == before


@pytest.mark.parametrize("version", [0, 1, 99])
async def test_another_programs_database_is_refused_whatever_its_version(tmp_path, version):
    run(path := tmp_path / "other.db", f"CREATE TABLE notes (text); PRAGMA user_version = {version}")
    await refused_untouched(path, "another program")


async def test_a_newer_database_is_refused(path):
    run(path, "PRAGMA user_version = 99")
    await refused_untouched(path, "newer Evencourt")


async def test_a_file_that_is_no_database_is_refused(path):
    path.write_text("date,a1,a2,b1,b2\n" * 100)
    await refused_untouched(path, "not a database")


def test_a_migration_follows_a_copy_and_commits_with_its_version_or_not_at_all(path, monkeypatch):
    real = schema.scripts()
    steps = [*real, "UPDATE clubs SET server = 8", "UPDATE clubs SET server = 9; SELECT * FROM missing"]
    monkeypatch.setattr(schema, "scripts", lambda: steps)
    with pytest.raises(sqlite3.OperationalError):
        schema.migrate(path)
    state = "SELECT server, user_version FROM clubs, pragma_user_version"
    copy = backups.folder(path) / f"before-version-{len(real) + 1}.db"
    assert (run(copy, "", state), run(path, "", state)) == ([(7, len(real))], [(8, len(real) + 1)])


def test_seven_daily_copies_are_kept_and_each_is_private_and_usable(path):
    folder = backups.folder(path)
    backups.copy(path, folder / "before-version-2.db")
    os.utime(folder / "before-version-2.db", (0, datetime(2027, 1, 1, tzinfo=UTC).timestamp()))
    (folder / "daily-2026-12-31.db.partial").write_text("left by a kill")
    for day in range(10):
        backups.keep_daily(path, date(2027, 1, 1) + timedelta(day))
    kept = sorted(folder.iterdir())
    assert [copy.stem for copy in kept] == [
        "before-version-2",
        *(f"daily-2027-01-{day:02}" for day in range(4, 11)),
    ]
    schema.migrate(kept[-1])
    assert run(kept[-1], "", "SELECT server FROM clubs") == [(7,)] and kept[-1].stat().st_mode & 0o077 == 0


def test_the_copy_from_before_a_migration_does_not_keep_forgotten_names_for_ever(path):
    before = backups.folder(path) / "before-version-2.db"
    backups.copy(path, before)
    os.utime(before, (0, datetime(2027, 1, 1, 12, tzinfo=UTC).timestamp()))
    backups.keep_daily(path, date(2027, 1, 31))
    assert before.exists()
    backups.keep_daily(path, date(2027, 2, 1))
    assert not before.exists()


def test_a_failed_copy_replaces_and_rotates_nothing(path):
    backups.keep_daily(path, date(2027, 1, 1))
    path.write_text("damaged" * 1000)
    with pytest.raises(sqlite3.DatabaseError):
        backups.keep_daily(path, date(2027, 1, 2))
    assert [copy.name for copy in backups.folder(path).iterdir()] == ["daily-2027-01-01.db"]
