"""Reading a spreadsheet from the command line, with progress, and its doubts as options."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from time import monotonic
from typing import Any

lazy from rich.console import Console
lazy from rich.progress import Progress

from bot import limits
from bot.club.record.settings import Settings
from bot.club.sheets.memory import Memory
from bot.club.sheets.unpacking import EXPORT_ROOM
from bot.club.sheets.workbook import is_workbook_of_a_club
from bot.files import read_upload
from bot.games.player import Player
from bot.i18n import _
from bot.sheets.choices import Choices
from bot.sheets.reading import Reader, Sheet
from bot.sheets.writing import HEADER
from cogs.sheets.read import read_file
from cogs.sheets.show import no_games


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar in a terminal. In a log, a line now and then once the work proves slow."""
    if sys.stderr.isatty():
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(doing, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return
    due = monotonic() + 0.5

    def report(done: int, total: int) -> None:
        nonlocal due
        if monotonic() > due:
            due = monotonic() + 3
            print(f"{doing}: {100 * done // max(total, 1)}%", file=sys.stderr)

    yield report


def file_of(options: Namespace) -> tuple[bytes, int]:
    """The file, and the room to read it in: the export of a club at the limit is larger than any upload."""
    data = read_upload(options.file)
    if len(data) > limits.UPLOAD_BYTES:
        with options.file.expanduser().open("rb") as file:
            data = file.read(EXPORT_ROOM * limits.UPLOAD_BYTES + 1)
    is_export = ",".join(HEADER).encode() in data[:200] or is_workbook_of_a_club(data)
    return data, EXPORT_ROOM if is_export else 1


def read(
    options: Namespace,
    data: bytes,
    room: int,
    settings: Settings,
    players: Iterable[Player] = (),
    memory: Memory | None = None,
) -> Sheet:
    pairs, repeats = (word and word in ("split", "keep") for word in (options.pairs, options.repeats))
    choices = Choices(
        options.sheet, options.columns, options.length, options.day_first, options.encoding, pairs, repeats
    )
    choices = replace(choices, starts=options.starts and options.starts == "keep")
    today = settings.day_of(datetime.now(UTC))
    with progress(_("Reading")) as report:
        return read_file(data, Reader(choices, today, settings.format, report), players, memory, room)


def questions(sheet: Sheet, options: Namespace) -> list[str]:
    """What stands in the way, each with the options that settle it."""
    roles = ",".join(sheet.layouts[0][1].roles) if sheet.layouts else "ROLES"
    if not sheet.understood:
        advice = _("Say what each column holds, as in --columns date,a,b,score. I read them as {roles}.")
        return [no_games(sheet), advice.format(roles=roles)]
    hints = {
        "columns": f"--columns {roles}",
        "sheet": "--sheet NAME",
        "length": "--length N",
        "encoding": "--encoding NAME",
    }
    out = []
    for doubt in sheet.doubts:
        if len(doubt.answers) > 1:
            out += [
                doubt.text,
                *(f"  {_option(change)}  ({label})" for label, change in doubt.answers.items()),
            ]
        elif not options.as_read:
            out += [doubt.text, f"  --as-read  ({_('Accept the reading')})"]
            out += [f"  {hints[doubt.choice]}  ({_('Change the reading')})"] if doubt.choice else []
    return out


def _option(change: Mapping[str, Any]) -> str:
    [(name, value)] = change.items()
    if name == "day_first":
        return "--day-first" if value else "--month-first"
    if isinstance(value, bool):
        value = ("whole", "split")[value] if name == "pairs" else ("drop", "keep")[value]
    return f"--{name} {','.join(value) if name == 'columns' else value}"
