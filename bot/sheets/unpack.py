"""Prints a workbook's cells as JSON lines: a sheet's name, batches of its rows, and an empty line.

This runs as a process of its own. calamine allocates a sheet's whole rectangle at once and aborts
when that fails, so two cells in far corners of a tiny file would otherwise end the bot.
"""

import io
import json
import sys
from contextlib import suppress
from datetime import timedelta
from itertools import islice

lazy from python_calamine import PasswordError, SheetTypeEnum, load_workbook

DAMAGED, LOCKED, TOO_LARGE, TOO_LONG = 10, 11, 12, 13


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    if isinstance(cell, timedelta):  # the score 24:22, as a spreadsheet keeps it
        return "{}:{:02}:00".format(*divmod(round(cell.total_seconds() / 60), 60))
    return str(getattr(cell, "value", cell))


def _print_sheets(data: bytes, rows_left: int, cells_left: int, text_left: int) -> int:
    workbook = load_workbook(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.end is None:
            continue
        if (cells_left := cells_left - (sheet.end[0] + 1) * sheet.width) < 0:
            return TOO_LARGE
        if sheet.height > rows_left:
            return TOO_LONG
        print(json.dumps(about.name))
        rows = (list(map(_text, row)) for row in sheet.iter_rows(preserve_errors=True))
        while batch := list(islice(rows, 1 + 10_000 // sheet.width)):
            line = json.dumps(batch, separators=(",", ":"))
            if (text_left := text_left - len(line)) < 0:
                return TOO_LARGE
            print(line)
        print()
    return 0


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the host has set a lower limit already
            resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]),) * 2)
    try:
        return _print_sheets(sys.stdin.buffer.read(), *map(int, sys.argv[2:]))
    except PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except BaseException as fault:  # a panic in calamine is not an Exception
        return TOO_LARGE if "limit exceeded" in str(fault) else DAMAGED


if __name__ == "__main__":
    sys.exit(main())
