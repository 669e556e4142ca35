"""Reading a spreadsheet from the command line, with progress."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from bot.errors import UserError
from bot.files import read_upload
from bot.i18n import _
from bot.sheets.reading import AmbiguousDates, Sheet, read_sheet


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar in a terminal. In a log, a line now and then once the work proves slow."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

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


def read(options: Namespace) -> Sheet:
    try:
        with progress(_("Reading")) as report:
            return read_sheet(read_upload(options.file), day_first=options.day_first, progress=report)
    except AmbiguousDates as error:
        raise UserError(f"{error} {_('Add --day-first or --month-first.')}") from None
