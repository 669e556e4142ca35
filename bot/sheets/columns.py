"""A table's columns, each with its header's words and a summary of its values."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

from bot.sheets.cells import Kind, is_blank, kind_of
from bot.sheets.grid import Row
from bot.sheets.headers import Header, read_header

SAMPLE = 300


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are spread over the filled cells, and `kinds` counts them."""

    at: int
    header: Header
    values: list[str]
    kinds: Counter[Kind]

    @classmethod
    def unread(cls, at: int) -> "Column":
        """A column whose meaning is known without looking at it."""
        return cls(at, read_header(""), [], Counter())

    def share(self, *kinds: Kind) -> float:
        return sum(self.kinds[kind] for kind in kinds) / len(self.values)


def read_columns(labels: Row, rows: list[Row]) -> list[Column]:
    """The columns that hold anything. One with no header shares that of a merged cell to its left."""
    columns: list[Column] = []
    for at, label in enumerate(labels):
        filled = list(filter(None, map(itemgetter(at), rows)))
        values = [
            cell for cell in filled[:: 1 + len(filled) // SAMPLE] if not is_blank(cell) and cell != label
        ]
        if not values:
            continue
        kinds = Counter(map(kind_of, values))
        left = columns[-1] if columns else None
        if not label and left and left.at == at - 1 and left.share(kinds.most_common(1)[0][0]) > 0.5:
            label = labels[at - 1]
        columns.append(Column(at, read_header(label), values, kinds))
    return columns


def filled_rows(rows: list[Row], column: Column) -> Iterator[Row]:
    return islice(filter(itemgetter(column.at), rows), SAMPLE)
