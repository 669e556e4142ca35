"""Brings a database file up to this version's schema."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.errors import UserError
from bot.i18n import _
from bot.storage import backups

_APPLICATION_ID = 0x4556454E  # set by the first migration
_OLDEST_SQLITE = 3, 34  # Debian 11 has it, so no RETURNING and no ->>


def scripts() -> list[str]:
    files = [file for file in resources.files("migrations").iterdir() if file.name.endswith(".sql")]
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def migrate(path: Path) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        message = _(
            "This Python has SQLite {found}, and {needed} or newer is needed. Install a newer Python."
        )
        raise UserError(
            message.format(found=sqlite3.sqlite_version, needed=".".join(map(str, _OLDEST_SQLITE)))
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    steps = scripts()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        version, application, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if (tables or version or application) and application != _APPLICATION_ID:
            raise UserError(_("{path} belongs to another program. Set EVENCOURT_DB.").format(path=path))
        if version > len(steps):
            raise UserError(
                _("{path} was written by a newer Evencourt. Upgrade to open it.").format(path=path)
            )
        db.execute("PRAGMA journal_mode = WAL")
        # A dropped table must not keep names that are later forgotten.
        db.execute("PRAGMA secure_delete = ON")
        if 0 < version < len(steps):
            backups.copy(path, backups.folder(path) / f"before-version-{version + 1}.db")
        for number, script in enumerate(steps[version:], version + 1):
            try:
                db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
            except sqlite3.OperationalError:
                db.rollback()
                # Another process may have been starting at the same moment.
                if db.execute("PRAGMA user_version").fetchone()[0] < number:
                    raise
