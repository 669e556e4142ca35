"""Finds the tables in a sheet: titles, a header, and the rows beneath it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from bot.i18n import _
from bot.sheets.cells import VERSUS, Cell, kind_of
from bot.sheets.grid import Grid, Row
from bot.sheets.headers import read_header
from bot.sheets.writing import export_places

_TOP = 50  # rows in which a table must begin
_MOST_TABLES = 200
_SCORED = re.compile(r"\d\d?( ?[-:] ?\d\d?|(?<=\d\d))($|,)")  # tells most rows of games from headers, quickly


@dataclass(frozen=True)
class Block:
    """`header` is all empty where there is none. `titles` have their row numbers, 0 for the sheet's name."""

    sheet: str
    titles: list[tuple[int, str]]
    header: Row
    numbers: list[int]
    rows: list[Row]
    key: str = ""  # what chooses it: its sheet's name, with a number if that holds several

    def place(self, number: int) -> str:
        if self.sheet:
            return _("Row {row} of “{sheet}”").format(row=number, sheet=self.sheet)
        return _("Row {row}").format(row=number)

    @property
    def extent(self) -> str:
        place = _("Rows {first} to {last} of “{sheet}”") if self.sheet else _("Rows {first} to {last}")
        return place.format(first=self.numbers[0], last=self.numbers[-1], sheet=self.sheet)


def find_tables(grid: Grid, named: bool) -> list[Block]:
    """One table for each different header. A header that merely repeats stays among the rows."""
    rows = grid.rows
    ordered = _header_places(rows)
    tables: list[Block] = []
    # Titles stand between a header and the last game above it.
    tops = [0, *(_title_start(rows, at, above) for above, at in pairwise(ordered))]
    for top, at, end in zip(tops, ordered, [*tops[1:], len(rows)], strict=True):
        header, body = ("",) * len(rows[0]), at + 1
        if at >= 0:
            header = rows[at]
            if body < end and _is_subheader(rows[body], header):
                header, body = _joined(header, rows[body]), body + 1
            elif at > top and sum(map(_names_a_side, rows[at - 1])) >= 2:
                header = _joined(rows[at - 1], header)
        titles = [(0, grid.name), *((grid.numbers[i], c) for i in range(top, at) for c in rows[i] if c)]
        titles += [(grid.numbers[at], cell) for cell in header if kind_of(cell) is Cell.DATE]
        header = tuple("" if kind_of(cell) is Cell.DATE else cell for cell in header)
        key = f"{grid.name} {len(tables) + 1}".strip() if len(ordered) > 1 else grid.name
        tables.append(Block(grid.name * named, titles, header, grid.numbers[body:end], rows[body:end], key))
    return [table for table in tables if table.rows]


def _header_places(rows: list[Row]) -> list[int]:
    places = [_first_header(rows)]
    if export_places(rows[places[0]]):  # whose names may be any words at all
        return places
    anchor = lru_cache(20_000)(_is_anchor)
    for at in range(places[0] + 1, len(rows)):
        row = rows[at]
        if any(map(_SCORED.match, reversed(row))) or not any(map(anchor, row)):
            continue
        if places[-1] >= 0 and repeats(row, rows[places[-1]]):
            continue
        if len(places) < _MOST_TABLES and is_header(row) and not (at and _is_subheader(row, rows[at - 1])):
            places.append(at)
    return places


def looks_like_game(row: Row) -> bool:
    kinds = list(map(kind_of, row))
    numbers = kinds.count(Cell.POINTS) + kinds.count(Cell.NUMBER)
    names = kinds.count(Cell.TEXT) + any(map(VERSUS.search, row))
    if Cell.SCORE in kinds:
        return names + numbers + kinds.count(Cell.SCORE) >= 3
    return kinds.count(Cell.POINTS) >= 2 and (names >= 2 or (not names and numbers >= 4))


def is_header(row: Row) -> bool:
    kinds = list(map(kind_of, row))
    numbers = [cell for cell, kind in zip(row, kinds, strict=True) if kind in (Cell.POINTS, Cell.NUMBER)]
    if Cell.SCORE in kinds or numbers[:2] not in ([], ["1", "2"]):
        return False
    return any(map(_is_anchor, row)) and sum(read_header(cell).is_plain for cell in row) >= 2


def repeats(row: Row, header: Row) -> bool:
    """Whether a row only says again what the header says, perhaps with a new date."""
    both = [(cell, above) for cell, above in zip(row, header, strict=False) if cell and above]
    same = [cell.casefold() in above.casefold() for cell, above in both if kind_of(cell) is not Cell.DATE]
    return len(same) >= 2 and all(same) and not looks_like_game(row)


def _is_anchor(cell: str) -> bool:
    """Whether it is a header word that nobody would use as a name or a note."""
    if not cell or (cell[-1].isdigit() and cell[0].isdigit()) or len(cell) < 2:
        return False
    header = read_header(cell)
    nouns = ("winner", "loser", "勝者", "敗者")
    return header.is_plain and (header.says("date", "score", "result") or cell.casefold().startswith(nouns))


def _first_header(rows: list[Row]) -> int:
    """Where the first header is, or -1. In an unknown language it is the last full row of words."""
    top = rows[:_TOP]
    games = (at for at, row in enumerate(top) if looks_like_game(row) and not is_header(row))
    first_game = next(games, len(top))
    above = range(first_game)
    if known := [at for at in above if is_header(top[at]) and sum(map(bool, top[at])) >= 3]:
        return known[0]
    worded = [at for at in above if sum(read_header(cell).is_plain for cell in top[at]) >= 2]
    words = [sum(kind_of(cell) is Cell.TEXT for cell in top[at]) for at in above]
    full = [at for at in above if words[at] >= (2 if at + 1 == first_game or len(top[at]) == 2 else 3)]
    for at in worded[:1] or (reversed(full) if top[first_game:] else full[:1]):
        below = [{*cells} - {""} for cells in zip(*top[first_game:] or top[at + 1 :], strict=True)]
        # Only a column of winners, which names a side, says again what the header says.
        again = [cell in cells for cell, cells in zip(top[at], below, strict=False) if cells & {*top[at]}]
        if worded or (Cell.DATE not in map(kind_of, top[at]) and again in ([], [False])):
            return at
    return -1


def _title_start(rows: list[Row], at: int, above: int) -> int:
    while at - 1 > above and sum(map(bool, rows[at - 1])) <= 2 and not looks_like_game(rows[at - 1]):
        at -= 1
    return at


def _names_a_side(cell: str) -> bool:
    header = read_header(cell)
    return header.is_plain and bool(header.side_word or header.says("team", "game"))


def _is_subheader(row: Row, above: Row) -> bool:
    """Whether a row divides the merged cells above it, as Player 1 and Player 2 under Team A."""
    if sum(map(bool, above)) < 2 or (looks_like_game(above) and not is_header(above)):
        return False
    filled = [cell for cell in row if cell]
    plain = all(read_header(cell).is_plain or cell in ("A", "B", "a", "b", "1", "2", "3") for cell in filled)
    under_gap = any(cell and not top for cell, top in zip(row, above, strict=True))
    return plain and len(filled) >= 2 and under_gap


def _joined(upper: Row, lower: Row) -> Row:
    labels, group = [], ""
    for top, cell in zip(upper, lower, strict=True):
        group = top or group
        spans = _names_a_side(group) or read_header(group).says("score", "result")
        own = read_header(cell).says("date", "time", "other")
        labels.append(f"{group} {cell}" if cell and spans and not own else cell or top)
    return tuple(labels)
