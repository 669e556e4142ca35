"""Consistent copies of a database that is in use."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

DAILY_COPIES = 7
# Time enough to go back on an upgrade. Kept for ever, the copy would hold the names of those who asked to be forgotten.
BEFORE_MIGRATION_KEPT = timedelta(days=30)


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}-backups")


def copy(database: Path, to: Path) -> None:
    """The copy gets its name only once it is whole."""
    to.parent.mkdir(parents=True, exist_ok=True)
    partial = to.with_name(f"{to.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(database)) as source:
            source.execute("VACUUM INTO ?", [str(partial)])
        partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)


def keep_daily(database: Path, today: date) -> None:
    latest = folder(database) / f"daily-{today}.db"
    if not latest.exists():
        for interrupted in latest.parent.glob("daily-*.partial*"):
            interrupted.unlink()
        copy(database, latest)
        for old in sorted(latest.parent.glob("daily-*.db"))[:-DAILY_COPIES]:
            old.unlink()
        for old in latest.parent.glob("before-version-*.db"):
            if today - datetime.fromtimestamp(old.stat().st_mtime, UTC).date() > BEFORE_MIGRATION_KEPT:
                old.unlink()
