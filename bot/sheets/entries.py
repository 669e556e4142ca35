"""A table's rows as dated entries, in the order they were played."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise
from operator import attrgetter

from bot.errors import UserError
from bot.games.score import Score
from bot.i18n import _
from bot.sheets.cells import Kind, Pair, is_blank, kind_of
from bot.sheets.days import Written, read_date, read_year, time_of_day, to_day
from bot.sheets.grid import Row
from bot.sheets.layout import Layout
from bot.sheets.rows import RowReader, Side
from bot.sheets.tables import Table, looks_like_game, repeats

_YEARS = range(1950, 2100)  # any other is a slip of the finger
_DITTO = ('"', "''", "〃", "同上", "同", "ditto", "same", "↑", "^")
_NOT_THE_DAY = re.compile(
    r"^#|export|print|updat|creat|generat|since|from|until|as of|更新|作成|出力|現在", re.I
)


@dataclass(slots=True)
class Entry:
    """A row of games. A `heading` has only a date, which holds for the rows below."""

    number: int
    when: str
    a: Side = ()
    b: Side = ()
    scores: tuple[Pair, ...] = ()
    stated: Score | None = None
    day: date | None = None
    heading: bool = False


@dataclass
class Entries:
    """One table's entries, and the rows that were skipped."""

    table: Table
    layout: Layout
    found: list[Entry] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    lacks_year: bool = False

    def read(self, reader: RowReader, step: Callable[[], None]) -> None:
        table, dates = self.table, [column.at for column in self.layout.dates]
        # Beside a column of dates, only a date just above its first, empty, cell is an evening's.
        top = table.numbers[0] - 1 if table.rows and dates and not table.rows[0][dates[0]] else None
        for number, text in table.titles:
            if (not dates or number == top) and self._is_day(text):
                self.found.append(Entry(number, text, heading=True))
        for number, row in zip(table.numbers, table.rows, strict=True):
            when = row[dates[0]] if len(dates) == 1 else "-".join(filter(None, (row[at] for at in dates)))
            try:
                self.found.append(Entry(number, when, *reader.read(row)))
            except UserError as reason:
                self._set_aside(number, row, when, str(reason))
            step()

    def written_dates(self) -> Iterator[tuple[Written, str, str]]:
        for text, run in groupby(self.found, attrgetter("when")):
            if (written := read_date(text, self._japanese)) and written.either:
                yield written, text, self.table.place(next(run).number)

    def settle(self, day_first: bool, before: date | None) -> None:
        """Dates the games and puts them in order. `before` is the last day of the table above."""
        years = [year for _number, text in self.table.titles if (year := read_year(text))]
        self._give_days(day_first, None if years else before, years[-1] if years else None)
        carried = self._carry_days()
        self.found = [entry for entry in self.found if entry.scores]
        if not self.layout.rules and self._is_newest_first(carried):
            evenings = [list(run) for _day, run in groupby(self.found, attrgetter("day"))]
            # An evening under one date was still written from the top down.
            self.found = [e for evening in evenings[::-1] for e in evening] if carried else self.found[::-1]

    @property
    def _japanese(self) -> bool:
        return max("".join(self.layout.labels), default="") >= "\u3040"

    def _is_day(self, text: str) -> bool:
        return not _NOT_THE_DAY.search(text) and read_date(text, self._japanese) is not None

    def _set_aside(self, number: int, row: Row, when: str, reason: str) -> None:
        """Reports a row that is no game, unless it is a header, a date or a row number alone."""
        cells = {cell for cell in row if not is_blank(cell)}
        harmless = repeats(row, self.table.header)
        if harmless or (len(cells) <= 2 and not looks_like_game(row)):
            days = [c for c in row if (kind_of(c) is not Kind.SCORE or len(cells) == 1) and self._is_day(c)]
            self.found += [Entry(number, day, heading=True) for day in days[:1]]
            named = {row[column.at] for side in self.layout.sides for column in side} - {"", *days}
            unused = len(cells) < 2 and all(map(str.isdigit, cells))
            harmless |= bool(days or unused) and not named
        elif read_date(when):  # the rows below may rely on this one's date
            self.found.append(Entry(number, when))
        if not harmless:
            self.skipped.append((number, reason))

    def _give_days(self, day_first: bool, before: date | None, year: int | None) -> None:
        japanese, text, day, bad = self._japanese, "", None, False
        for entry in self.found:
            if is_blank(entry.when) or entry.when == "?":
                entry.when = ""
                continue
            if entry.when != text and entry.when.casefold() not in _DITTO:
                text, day, written = entry.when, None, read_date(entry.when, japanese)
                try:
                    day = to_day(written, day_first, before, year) if written else None
                    bad = not written or bool(day and day.year not in _YEARS and not self.layout.rules)
                except ValueError:
                    bad = True
                self.lacks_year |= not bad and not day
                day = None if bad else day
                before = day or before
            entry.day = day
            if bad and (entry.scores or entry.heading):
                self.skipped.append((entry.number, _("“{text}” is not a date.").format(text=text)))
                entry.scores = ()

    def _carry_days(self) -> bool:
        """Hands a date down to the undated rows below, where it heads an evening."""
        dated = [entry.day for entry in self.found if entry.day]
        undated = sum(not entry.when for entry in self.found)
        repeated = sum(a == b for a, b in pairwise(dated))
        once_each = repeated <= len(dated) // 10 and undated * 3 >= len(dated) and not self.layout.rules
        day, carried = None, False
        for entry in self.found:
            if entry.when:
                day = entry.day if once_each or entry.heading else None
            elif day:
                entry.day, carried = day, True
        return carried

    def _is_newest_first(self, carried: bool) -> bool:
        dated = [entry for entry in self.found if entry.day]
        steps = [a.day < b.day for a, b in pairwise(dated) if a.day and b.day and a.day != b.day]
        if not steps and not carried:
            steps = [a < b for a, b in pairwise(time_of_day(entry.when) for entry in dated) if a != b]
        return sum(steps) * 2 < len(steps)
