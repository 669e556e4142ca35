"""A table's columns, each with its header's words and a summary of its values."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.sheets.cells import Cell, Pair, is_blank, kind_of, names_in, read_points, read_scores
from bot.sheets.days import read_date
from bot.sheets.grid import Row
from bot.sheets.headers import Header, read_header

type Group = Sequence[Column]
type Roles = dict[int, str]  # by place
Slot = tuple[int, ...]  # where one game's score stands: one column, or one for each side

SAMPLE = 300  # rows that a guess looks at
MOSTLY = 0.5  # of a column's values make it a column of that kind
NEARLY_ALL = 0.8  # of the rows bear a rule out, in spite of slips
_WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]+")
_ENTERED = {"created", "updated", "modified", "entered", "timestamp"}  # maybe not the day of play


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are spread over the filled cells, and `kinds` counts them."""

    at: int
    header: Header
    values: list[str]
    kinds: Counter[Cell]

    def holds(self, *kinds: Cell) -> bool:
        return sum(self.kinds[kind] for kind in kinds) >= MOSTLY * len(self.values)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in self.values) > MOSTLY * len(self.values)

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of its names, however those are joined. Initials and numbers only if there is nothing else."""
        cells = {cell.title() if cell.isupper() else cell for cell in self.values}
        return frozenset(word.casefold() for cell in cells for word in _WORD.findall(cell) or [cell])

    @cached_property
    def holds_pairs(self) -> bool:
        return self.holds(Cell.TEXT) and self.mostly(lambda cell: len(names_in(cell)) == 2)

    @property
    def is_verdict(self) -> bool:
        return self.header.says("winner", "loser", "result")

    def told(self, message: str) -> str:
        return message.format(number=self.at + 1, text=self.values[0][:32])


def read_columns(labels: Row, rows: list[Row]) -> list[Column]:
    """The columns that hold anything. One with no header shares that of a merged cell to its left."""
    columns: list[Column] = []
    for at, label in enumerate(labels):
        filled = [row[at] for row in rows if row[at]]
        if not (values := [cell for cell in sample(filled) if not is_blank(cell) and cell != label]):
            continue
        kinds = Counter(map(kind_of, values))
        if not label and any(c.at == at - 1 and c.holds(kinds.most_common(1)[0][0]) for c in columns[-1:]):
            label = labels[at - 1]
        columns.append(Column(at, read_header(label), values, kinds))
    return columns


def sample[T](items: list[T], most: int = SAMPLE) -> list[T]:
    return items[:: 1 + len(items) // (most + 1)]


def find_dates(columns: Group) -> list[Group]:
    """The likeliest first: one column, or three that give the year, the month and the day."""
    parts = [c for part in ("year", "month", "day") for c in columns if c.header.meanings == {part}]
    if len(parts) == 3 and parts[2].holds(Cell.POINTS):
        return [parts]

    def holds_dates(c: Column) -> bool:
        days = list(filter(None, map(read_date, c.values)))
        # Under an unknown header, bare numbers are serial dates only if games share their days.
        serial = not (c.header.meanings or c.header.marks) and len(set(days)) < max(2, NEARLY_ALL * len(days))
        plain = not c.header.says("other") and c.mostly(read_date) and (c.holds(Cell.DATE) or serial)
        stamps = c.header.says("time") and any(day.year for day in days)
        return bool(days) if c.header.says("date", "day") else plain or stamps

    def merit(c: Column) -> tuple[bool, ...]:
        return _ENTERED.isdisjoint(c.header.tokens), c.header.says("date"), c.header.says("day", "time")

    return [[c] for c in sorted(filter(holds_dates, columns), key=merit, reverse=True)]


def read_slot(slot: Slot, row: Row) -> tuple[Pair, ...]:
    if len(slot) == 1:
        return read_scores(row[slot[0]])
    a, b = read_points(row[slot[0]]), read_points(row[slot[1]])
    return () if a is None or b is None else ((a, b),)
