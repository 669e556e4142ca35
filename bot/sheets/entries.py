"""A table's rows as dated entries, in the order they were played."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise
from operator import attrgetter

from bot.errors import UserError
from bot.sheets.cells import Cell, is_blank, kind_of
from bot.sheets.days import LONE_YEAR, Written, read_date, time_of_day, to_day
from bot.sheets.grid import Row
from bot.sheets.layout import Layout
from bot.sheets.rows import DatedRow, RowReader
from bot.sheets.tables import Block, looks_like_game, repeats

_FIRST_YEAR = 1950  # an earlier one is a slip of the finger
_DITTO = ('"', "''", "〃", "同上", "同", "ditto", "same", "↑", "^")
_NOT_THE_DAY = re.compile(
    r"^#|export|print|updat|creat|generat|since|from|until|as of|更新|作成|出力|現在", re.I
)
# Dates head evenings if at most this share of them repeat, and there are this many blanks to each.
_SLIPS, _BLANK = 0.1, 0.33
_RUNS_ON = ("&", "/", "+", "・", " and")


@dataclass(eq=False)
class Entries:
    """One table's entries, the rows that were skipped, and those whose dates could not be read."""

    table: Block
    exact: bool = False  # the export's layout, which is taken at its word
    found: list[DatedRow] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    undated: list[DatedRow] = field(default_factory=list)

    def read(self, reader: RowReader, step: Callable[[], None]) -> None:
        table, layout = self.table, reader.layout
        dates, times = layout.dates, layout.places("time")
        # Beside a column of dates, only a date just above its first, empty, cell is an evening's.
        top = table.numbers[0] - 1 if dates and not table.rows[0][dates[0]] else None
        for number, text in table.titles:
            if (not dates or number == top) and self._is_day(text):
                self.found.append(DatedRow(number, text, heading=True))
        for number, row in _whole_rows(table, layout):
            when = row[dates[0]] if len(dates) == 1 else "-".join(filter(None, (row[at] for at in dates)))
            time = row[times[0]] if times else when
            try:
                self.found.append(DatedRow(number, when, time, *reader.read(row), cells=row))
            except UserError as reason:
                self._set_aside(layout, number, row, when, str(reason))
            step()

    def written_dates(self) -> Iterator[tuple[Written, str]]:
        for text in dict.fromkeys(map(attrgetter("when"), self.found)):
            if written := read_date(text, self._japanese):
                yield written, text

    def settle(self, day_first: bool, before: date | None) -> None:
        """Dates the games and puts them in order. `before` is the last day of the table above."""
        years = [int(year[0]) for _number, text in self.table.titles if (year := LONE_YEAR.search(text))]
        self._give_days(day_first, None if years else before, years[-1] if years else None)
        carried = self._carry_days()
        self.found = [entry for entry in self.found if entry.scores]
        steps = [a < b for a, b in pairwise(entry.day for entry in self.found if entry.day) if a != b]
        if not self.exact and sum(steps) * 2 < len(steps):  # newest first
            evenings = [list(run) for _day, run in groupby(self.found, attrgetter("day"))]
            # An evening under one date was still written from the top down.
            self.found = [e for evening in evenings[::-1] for e in evening] if carried else self.found[::-1]

    @property
    def _japanese(self) -> bool:
        return max("".join(self.table.header), default="") >= "\u3040"

    def _is_day(self, text: str) -> bool:
        return not _NOT_THE_DAY.search(text) and read_date(text, self._japanese) is not None

    def _set_aside(self, layout: Layout, number: int, row: Row, when: str, reason: str) -> None:
        """Reports a row that is no game, unless it is a header, a date or a row number alone."""
        cells = {cell for cell in row if not is_blank(cell)}
        harmless = repeats(row, self.table.header)
        if harmless or (len(cells) <= 2 and not looks_like_game(row)):
            days = [c for c in row if (kind_of(c) is not Cell.SCORE or len(cells) == 1) and self._is_day(c)]
            self.found += [DatedRow(number, day, heading=True) for day in days[:1]]
            named = {row[at] for at in layout.a + layout.b + layout.both} - {"", *days}
            harmless |= bool(days or (len(cells) < 2 and all(map(str.isdigit, cells)))) and not named
        elif read_date(when):  # the rows below may rely on this one's date
            self.found.append(DatedRow(number, when))
        if not harmless:
            self.skipped.append((number, reason))

    def _give_days(self, day_first: bool, before: date | None, year: int | None) -> None:
        japanese, text, day = self._japanese, "", None
        for entry in self.found:
            if is_blank(entry.when):
                entry.when = ""
                continue
            if entry.when != text and entry.when.casefold() not in _DITTO:
                text, day, written = entry.when, None, read_date(entry.when, japanese)
                with suppress(ValueError):
                    day = written and to_day(written, day_first, before, year)
                day = day if day and (day.year >= _FIRST_YEAR or self.exact) else None
                before = day or before
            entry.day = day
            if not day:
                self.undated.append(entry)

    def _carry_days(self) -> bool:
        """Hands a date down to the undated rows below, where it heads an evening."""
        dated = [entry.day for entry in self.found if entry.day]
        blank, repeated = sum(not entry.when for entry in self.found), sum(a == b for a, b in pairwise(dated))
        once_each = repeated <= _SLIPS * len(dated) and blank >= _BLANK * len(dated) and not self.exact
        day, carried = None, False
        for entry in self.found:
            if entry.when:
                day = entry.day if once_each or entry.heading else None
            elif day:
                entry.day, carried = day, True
        return carried


def in_order(entries: list[tuple[Entries, DatedRow]]) -> list[tuple[Entries, DatedRow]]:
    """Sorts by day and time, as far as every game has them."""
    if all(part.exact for part, _entry in entries) or not all(entry.day for _part, entry in entries):
        return entries
    timed = all(time_of_day(entry.time) is not None for _part, entry in entries)
    return sorted(entries, key=lambda item: (item[1].day, timed and time_of_day(item[1].time)))


def _whole_rows(table: Block, layout: Layout) -> Iterator[tuple[int, Row]]:
    """Joins a row to the next where a side ends in "&"."""
    rows, sides = zip(table.numbers, table.rows, strict=True), layout.a + layout.b
    for number, row in rows:
        if len(sides) == 2 and (row[sides[0]].endswith(_RUNS_ON) or row[sides[1]].endswith(_RUNS_ON)):
            after, below = next(rows, (0, row))
            if after and not any(row[slot[0]] and below[slot[0]] for slot in layout.slots):
                both = enumerate(zip(row, below, strict=True))
                row = tuple(f"{x} {y}".strip() if at in sides else x or y for at, (x, y) in both)
            elif after:
                yield number, row
                number, row = after, below
        yield number, row
