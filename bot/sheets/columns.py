"""A table's columns, each with its header's words and a summary of its values."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

from bot.sheets.cells import Cell, Pair, is_blank, kind_of, read_points, read_scores
from bot.sheets.grid import Row
from bot.sheets.headers import Header, read_header

Slot = tuple[int, ...]  # where one game's score stands: one column, or one for each side

SAMPLE = 300  # rows that a guess looks at
MOSTLY = 0.5  # of a column's values make it a column of that kind
NEARLY_ALL = 0.8  # of the rows bear a rule out, in spite of slips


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


def read_columns(labels: Row, rows: list[Row]) -> list[Column]:
    """The columns that hold anything. One with no header shares that of a merged cell to its left."""
    columns: list[Column] = []
    for at, label in enumerate(labels):
        filled = list(filter(None, map(itemgetter(at), rows)))
        values = [cell for cell in sample(filled) if not is_blank(cell) and cell != label]
        if not values:
            continue
        kinds = Counter(map(kind_of, values))
        if (
            not label
            and columns
            and columns[-1].at == at - 1
            and columns[-1].holds(kinds.most_common(1)[0][0])
        ):
            label = labels[at - 1]
        columns.append(Column(at, read_header(label), values, kinds))
    return columns


def sample[T](items: list[T]) -> list[T]:
    return items[:: 1 + len(items) // SAMPLE]


def filled_rows(rows: list[Row], at: int) -> list[Row]:
    return list(islice(filter(itemgetter(at), rows), SAMPLE))


def read_slot(slot: Slot, row: Row) -> tuple[Pair, ...]:
    if len(slot) == 1:
        return read_scores(row[slot[0]])
    a, b = read_points(row[slot[0]]), read_points(row[slot[1]])
    return () if a is None or b is None else ((a, b),)
