"""A guess at which columns hold the scores."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from statistics import median

from bot import limits
from bot.games.score import USUAL_FORMATS
from bot.sheets.cells import TALLY, Cell, Pair
from bot.sheets.columns import MOSTLY, NEARLY_ALL, Column, filled_rows, read_slot
from bot.sheets.grid import Row

Scored = tuple[Column, ...]  # the columns of a slot

_MOST_COLUMNS = 14  # of unexplained numbers, which are tried in every pairing
_NOT_SCORES = ("date", "year", "month", "day", "time", "other", "void", "id")


def find_scores(columns: list[Column], rows: list[Row]) -> list[Scored]:
    """Header words decide where there are any, and values otherwise."""
    usable = [c for c in columns if not c.header.says(*_NOT_SCORES)]
    slots = (_by_words(usable, rows) or _by_values(usable, rows))[:_MOST_COLUMNS]
    highs = {slot: median([max(pair) for pair in _scores(slot, rows)] or [0]) for slot in slots}
    if any(high > TALLY + 1 for high in highs.values()):
        slots = [slot for slot in slots if not 0 < highs[slot] <= TALLY]
    if any(_likeness(slot, rows) >= NEARLY_ALL for slot in slots):  # other pairs of numbers are statistics
        slots = [
            slot
            for slot in slots
            if len(slot) == 1 or slot[0].header.says("game") or _likeness(slot, rows) >= NEARLY_ALL
        ]
    kept: list[Scored] = []
    for slot in sorted(slots, key=lambda slot: (slot[0].header.says("winner", "loser"), -len(slot))):
        if not any(restates(slot, other, rows) for other in kept):
            kept.append(slot)
    return kept


def restates(slot: Scored, other: Scored, rows: list[Row]) -> bool:
    """Whether two slots give the same games: "21-15" beside 21 and 15, or beside "15-21" for the losers."""
    if len({each[0].header.mark_of("game") for each in (slot, other)} - {None}) > 1:
        return False
    same = [
        sorted(pairs[0]) in map(sorted, _read(other, row))
        for row in filled_rows(rows, slot[0].at)
        if (pairs := _read(slot, row))
    ]
    return sum(same) >= NEARLY_ALL * len(same)


def plainly_scores(column: Column, rows: list[Row]) -> bool:
    """Finished games, and not written like times of day."""
    return (
        column.holds(Cell.SCORE) and ":" not in column.values[0] and _likeness((column,), rows) > NEARLY_ALL
    )


def _read(slot: Scored, row: Row) -> tuple[Pair, ...]:
    return read_slot(tuple(column.at for column in slot), row)


def _scores(slot: Scored, rows: list[Row]) -> list[Pair]:
    return [pair for row in filled_rows(rows, slot[0].at) for pair in _read(slot, row)]


def _likeness(slot: Scored, rows: list[Row]) -> float:
    """The share of scores that look finished: at a usual length, or a little less surely at their neighbours'."""
    pairs = [(max(pair), min(pair)) for pair in _scores(slot, rows)] or [(0, 0)]
    usual, total = Counter(high for high, _low in pairs).most_common(1)[0][0], 0.0
    for (high, low), (before, _low) in zip(pairs, pairs[:1] + pairs, strict=False):
        if high <= 30 and any(rules.finishes(high, low) for rules in USUAL_FORMATS):
            total += 1
        elif low < high <= limits.POINTS and high in (usual, before):
            total += 0.9 if high > 2 else MOSTLY
    return total / len(pairs)


def _by_words(columns: list[Column], rows: list[Row]) -> list[Scored]:
    worded = [
        c for c in columns if c.header.says("score", "result") or (c.header.says("game") and c.header.marks)
    ]
    # A column of scores may have been turned into dates, in part or altogether.
    cells = [
        c
        for c in worded
        if c.kinds[Cell.SCORE] + c.kinds[Cell.DATE] > c.kinds[Cell.POINTS] + c.kinds[Cell.NUMBER]
    ]
    points = [c for c in worded if c not in cells and c.kinds[Cell.POINTS] > c.kinds[Cell.NUMBER]]
    points = points or [c for c in worded if c.header.says("score") and set(c.values) <= {*"WLwl"}]
    if len(points) % 2:
        points = [c for c in points if c.header.marks or c.header.side_word]
    # A further game may be headed Decider, or merely Set.
    cells += [
        c
        for c in columns
        if cells and c not in cells and c.header.meanings <= {"game"} and plainly_scores(c, rows)
    ]
    slots: list[Scored] = [(column,) for column in cells]
    if len(points) % 2 == 0:
        half = len(points) // 2
        by_game, by_side = (
            zip(points[::2], points[1::2], strict=True),
            zip(points[:half], points[half:], strict=True),
        )

        def merit(pairs: Iterable[Scored]) -> float:
            return sum(
                _likeness((a, b), rows) + (a.header.mark_of("game") == b.header.mark_of("game"))
                for a, b in pairs
            )

        slots += max(list(by_game), list(by_side), key=merit)
    return slots


def _by_values(columns: list[Column], rows: list[Row]) -> list[Scored]:
    """The likeliest slot, and any others of its shape that are as plainly games."""
    free = [c for c in columns if not c.header.says("player", "partner") or c.header.says("score")]
    numbers = [c for c in free if c.holds(Cell.POINTS) and not c.header.says("game")][:_MOST_COLUMNS]
    options: list[Scored] = [*((c,) for c in free if c.holds(Cell.SCORE)), *combinations(numbers, 2)]
    likeness = {slot: round(_likeness(slot, rows), 1) for slot in options}

    def merit(slot: Scored) -> tuple[float, ...]:
        return likeness[slot], -len(slot), slot[-1].at - slot[0].at == 1, sum(map(sum, _scores(slot, rows)))

    slots: list[Scored] = []
    for slot in sorted((slot for slot in options if likeness[slot] >= MOSTLY), key=merit, reverse=True):
        apart = all(column not in other for other in slots for column in slot)
        same_shape = slots and slot[-1].at - slot[0].at == slots[0][-1].at - slots[0][0].at
        if not slots or (apart and same_shape and likeness[slot] >= likeness[slots[0]] > NEARLY_ALL):
            slots.append(slot)
    return slots
