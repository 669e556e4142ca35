"""A file's bytes as grids of tidy text, whatever the file is called."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice

lazy from charset_normalizer import from_bytes

from bot import limits
from bot.errors import UserError
from bot.games.names import tidy
from bot.i18n import _
from bot.sheets import unpack

Row = tuple[str, ...]

UNPACKED_BYTES, CELLS, COLUMNS = 100 * 2**20, 3_000_000, 200
_MEMORY, _TEXT_BYTES = 400 * 2**20, 40 * 2**20
_LINES = 2**20  # as many as Excel has
_LINE_LENGTH, _CELL_LENGTH = 100_000, 200
_SECONDS = 60
_SPARE_ROWS = 1.05  # room for headers and date rows

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]


@dataclass(frozen=True)
class Grid:
    """A sheet's rows that hold anything, all of one width, with the numbers a spreadsheet shows."""

    name: str
    numbers: list[int]
    rows: list[Row]
    text: str = ""  # of the whole file, unless that is a workbook


def read_grids(data: bytes, encoding: str | None = None, room: int = 1) -> list[Grid]:
    """Reads each sheet that holds anything. `room` multiplies the limits on size."""
    if len(data) > room * limits.UPLOAD_BYTES:
        message = _("That file is larger than {limit} MiB.")
        raise UserError(message.format(limit=room * limits.UPLOAD_BYTES >> 20))
    if data.startswith((_ZIP, _OLD_OFFICE)):
        grids = [_grid(name, rows, room) for name, rows in workbook(data, room)]
    else:
        text = _decode(data, encoding)
        grids = [replace(_grid("", _records(text), room), text=text)]
    if not any(grid.rows for grid in grids):
        raise UserError(_("That file is empty."))
    return [grid for grid in grids if grid.rows]


def too_many_games() -> UserError:
    return UserError(_("That file has more than the limit of {limit:,} games.").format(limit=limits.GAMES))


def too_many_players() -> UserError:
    message = _("That file has more than the limit of {limit:,} players.")
    return UserError(message.format(limit=limits.PLAYERS))


def _too_large() -> UserError:
    message = _(
        "That spreadsheet is too large once opened. The limits are {size} MiB, {cells:,} cells and "
        "{columns} columns. Look for stray cells far from the table, or copy the games to a new file."
    )
    return UserError(message.format(size=UNPACKED_BYTES >> 20, cells=CELLS, columns=COLUMNS))


def _cell(text: str) -> str:
    if text.isascii() and text.isprintable():  # nearly every cell, and far quicker
        return " ".join(text[:_CELL_LENGTH].split())
    # A line break in a cell divides two partners or two games.
    return tidy(text[:_CELL_LENGTH].strip().replace("\n", " / "))


def _grid(name: str, records: Iterable[list[str]], room: int) -> Grid:
    cell = lru_cache(20_000)(_cell)  # also makes equal cells share one string
    numbers: list[int] = []
    rows: list[Row] = []
    width, most = 0, int(limits.GAMES * _SPARE_ROWS)
    for number, record in enumerate(records, 1):
        if not any(record):
            continue
        if len(record) > COLUMNS and any(record[COLUMNS:]):
            raise _too_large()
        if any(record[width:]):
            width = max(place for place, text in enumerate(record, 1) if text)
        row = tuple(map(cell, record[:width]))
        if any(row):
            numbers.append(number)
            rows.append(row)
            if len(rows) > most:
                raise too_many_games()
            if len(rows) * width > room * CELLS:
                raise _too_large()
    return Grid(tidy(name), numbers, [row + ("",) * (width - len(row)) for row in rows])


def _decode(data: bytes, encoding: str | None) -> str:
    if data.startswith(b"%PDF"):
        raise UserError(_("That file is a PDF. Send the spreadsheet itself, as xlsx or CSV."))
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=10)
    if encoding and not matches:
        raise UserError(_("That file is not in the encoding {encoding}.").format(encoding=encoding))
    # Best first, but bytes are not valid UTF-8 by chance.
    text = str(min(matches, key=lambda match: match.encoding != "utf_8", default="\0"))
    if "\0" in text or re.match(r"\s*(<[!?a-zA-Z]|\{\\rtf|\[?\s*\{\s*\")", text[:200]):
        raise UserError(_("That file is not a spreadsheet that I can read. Save it as xlsx or as UTF-8 CSV."))
    return text


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text, newline="")):
        if len(line) > _LINE_LENGTH or number > _LINES:
            raise _too_large()
        yield line


def _separator(lines: list[str]) -> tuple[str, int]:
    """The separator that divides the most lines, and how many cells it usually makes."""

    def widths(separator: str) -> list[int]:
        unquoted = (re.sub(r'"[^"]*"', "", line) for line in lines)
        return sorted(line.count(separator) + 1 for line in unquoted if separator in line)

    separator, found = max(((s, widths(s)) for s in "\t;|,"), key=lambda it: (len(it[1]), sum(it[1])))
    return separator, found[len(found) // 2] if found else 2


def _records(text: str) -> Iterator[list[str]]:
    separator, width = _separator([line[:2000] for line in islice(_lines(text), 200)])
    # An unclosed quote swallows whole rows. The empty row added here shows that at the very end, too.
    lines = chain(_lines(text), ["\n", separator * width])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, line = 1, 0
    try:
        for record in reader:
            if reader.line_num > line + 1 and any(
                "\n" in cell.replace("\r", "\n") and cell.count(separator) >= width - 1 for cell in record
            ):
                break
            yield record
            number, line = number + 1, reader.line_num
        else:
            return
    except csv.Error:
        pass
    raise UserError(_("Row {row} has a quotation mark that is never closed.").format(row=number))


def workbook(data: bytes, room: int) -> Iterator[tuple[str, Iterable[list[str]]]]:
    damaged = UserError(_("That file is damaged or cut short, or is not a workbook. Save it again as xlsx."))
    locked = UserError(_("That file is protected by a password. Save a copy without one."))
    if data.startswith(_ZIP):
        if data.count(b"PK\x01\x02") > 10_000:  # members, each of which takes time to list
            raise _too_large()
        try:
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except zipfile.BadZipFile, ValueError, NotImplementedError:
            raise damaged from None
        if any(member.flag_bits & 1 for member in members):
            raise locked
        if sum(member.file_size for member in members) > room * UNPACKED_BYTES:
            raise _too_large()
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise locked
    most = [str(room * limit) for limit in (_MEMORY, int(limits.GAMES * _SPARE_ROWS), CELLS, _TEXT_BYTES)]
    command = [sys.executable, "-P", unpack.__file__, *most]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    if done.returncode == 1:  # Python's own failure, which is no fault of the file
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        causes = {unpack.DAMAGED: damaged, unpack.LOCKED: locked, unpack.TOO_LONG: too_many_games()}
        raise causes.get(done.returncode, _too_large())
    for sheet in done.stdout.replace(b"\r", b"").split(b"\n\n")[:-1]:
        name, *batches = sheet.splitlines()
        yield json.loads(name), chain.from_iterable(map(json.loads, batches))
