"""Which columns hold the scores."""

from collections import Counter
from itertools import combinations, pairwise
from statistics import median

from bot import limits
from bot.games.score import USUAL_FORMATS
from bot.sheets.cells import Kind, Pair, read_points, read_scores
from bot.sheets.columns import Column, filled_rows
from bot.sheets.grid import Row

Slot = tuple[Column, ...]  # where one game's score stands: one column, or one for each side

_FINISHED = {
    (high, low)
    for high in range(31)
    for low in range(high)
    if any(f.finishes(high, low) for f in USUAL_FORMATS)
}
_MOST_COLUMNS = 14  # of unexplained numbers, which are tried in every pairing


def find_scores(columns: list[Column], rows: list[Row]) -> list[Slot]:
    """The slots in playing order. Header words decide where there are any, and values otherwise."""
    usable = [
        c for c in columns if not c.header.says("date", "year", "month", "day", "time", "other", "void", "id")
    ]
    slots = (_by_words(usable, rows) or _by_values(usable, rows))[:_MOST_COLUMNS]
    highs = {slot: median([max(pair) for pair in scores_in(slot, rows)] or [0]) for slot in slots}
    if any(high > 5 for high in highs.values()):  # 2-1 beside real scores is a tally of games
        slots = [slot for slot in slots if not 0 < highs[slot] <= 4]
    likeness = {slot: _likeness(slot, rows) for slot in slots}
    if max(likeness.values(), default=0) >= 0.8:  # and other pairs of numbers are statistics
        slots = [slot for slot in slots if len(slot) == 1 or likeness[slot] >= 0.6]
    kept: list[Slot] = []
    for slot in sorted(slots, key=lambda slot: (slot[0].header.says("winner", "loser"), -len(slot))):
        if not any(_restates(slot, other, rows) for other in kept):
            kept.append(slot)
    return sorted(
        kept, key=lambda s: (s[0].header.mark_of("game") or 0, s[0].header.marks[:1] * (len(s) == 1), s[0].at)
    )


def read_slot(slot: Slot, row: Row) -> tuple[Pair, ...]:
    if len(slot) == 1:
        return read_scores(row[slot[0].at])
    a, b = read_points(row[slot[0].at]), read_points(row[slot[1].at])
    return () if a is None or b is None else ((a, b),)


def scores_in(slot: Slot, rows: list[Row]) -> list[Pair]:
    return [pair for row in filled_rows(rows, slot[0]) for pair in read_slot(slot, row)]


def _likeness(slot: Slot, rows: list[Row]) -> float:
    """The share of scores that look finished: at a usual length, or at that of their neighbours."""
    pairs = [(max(pair), min(pair)) for pair in scores_in(slot, rows)]
    if not pairs:
        return 0
    usual = Counter(high for high, _low in pairs).most_common(1)[0][0]
    total = 0.0
    for (high, low), (before, _low) in zip(pairs, pairs[:1] + pairs, strict=False):
        if (high, low) in _FINISHED:
            total += 1
        elif low < high <= limits.POINTS and high in (usual, before):
            total += 0.9 if high > 2 else 0.5
    return total / len(pairs)


def _by_words(columns: list[Column], rows: list[Row]) -> list[Slot]:
    worded = [
        c for c in columns if c.header.says("score", "result") or (c.header.says("game") and c.header.marks)
    ]
    # A column of scores may have been turned into dates, in part or altogether.
    cells = [c for c in worded if c.share(Kind.SCORE, Kind.DATE) > c.share(Kind.POINTS, Kind.NUMBER)]
    cells += [
        c for c in columns if c.header.meanings == {"game"} and c.share(Kind.SCORE) > 0.5 and c not in cells
    ]
    points = [c for c in worded if c not in cells and c.share(Kind.POINTS) > c.share(Kind.NUMBER)]
    if len(points) % 2:
        points = [c for c in points if c.header.marks or c.header.side_word]
    if cells:  # a further game under a header such as Decider
        cells += [c for c in columns if c not in cells and not c.header.meanings and _plainly_scores(c, rows)]
    slots: list[Slot] = [(column,) for column in cells]
    if points and len(points) % 2 == 0:
        half = len(points) // 2
        pairings = (
            list(zip(points[::2], points[1::2], strict=True)),
            list(zip(points[:half], points[half:], strict=True)),
        )
        slots += max(
            pairings, key=lambda pairs: sum(_likeness(pair, rows) + _same_game(*pair) for pair in pairs)
        )
    return slots


def _plainly_scores(column: Column, rows: list[Row]) -> bool:
    """Finished games, and not written like times of day."""
    return (
        column.share(Kind.SCORE) > 0.5 and ":" not in column.values[0] and _likeness((column,), rows) > 0.95
    )


def _same_game(a: Column, b: Column) -> bool:
    return a.header.mark_of("game") == b.header.mark_of("game")


def _by_values(columns: list[Column], rows: list[Row]) -> list[Slot]:
    free = [c for c in columns if not c.header.says("player", "partner", "game") or c.header.says("score")]
    numbers = [c for c in free if c.share(Kind.POINTS) > 0.5 and not _counts_rows(c)][:_MOST_COLUMNS]
    options: list[Slot] = [(c,) for c in free if c.share(Kind.SCORE) >= 0.5]
    options += combinations(numbers, 2)
    likeness = {slot: _likeness(slot, rows) for slot in options}

    def merit(slot: Slot) -> tuple[float, ...]:
        scores = scores_in(slot, rows)
        filled = len(scores) / len(
            slot[-1].values if len(slot) == 1 else max((c.values for c in slot), key=len)
        )
        return (
            round(likeness[slot] * min(filled, 1), 1),
            -len(slot),
            slot[-1].at - slot[0].at == 1,
            sum(map(sum, scores)),
        )

    slots: list[Slot] = []
    for slot in sorted((slot for slot in options if likeness[slot] >= 0.5), key=merit, reverse=True):
        if not slots or (likeness[slot] >= 0.75 and _is_further_game(slot, slots, rows)):
            slots.append(slot)
    return slots


def _is_further_game(slot: Slot, slots: list[Slot], rows: list[Row]) -> bool:
    first = slots[0]
    if any(column in other for other in slots for column in slot):
        return False
    if slot[-1].at - slot[0].at != first[-1].at - first[0].at:
        return False
    same_length = set(map(max, scores_in(slot, rows))) & set(map(max, scores_in(first, rows)))
    return bool(same_length) or _plainly_scores(slot[0], rows)


def _counts_rows(column: Column) -> bool:
    numbers = [number for number in map(read_points, column.values) if number is not None]
    steps = {b - a for a, b in pairwise(numbers)}
    return len(numbers) > 3 and steps in ({1}, {-1})


def _restates(slot: Slot, other: Slot, rows: list[Row]) -> bool:
    """Whether two slots give one game twice, as "21-15" beside 21 and 15."""
    if len(slot) == len(other) and slot[0].header.says("winner", "loser") == other[0].header.says(
        "winner", "loser"
    ):
        return False
    same = [
        sorted(pairs[0]) in map(sorted, read_slot(other, row))
        for row in filled_rows(rows, slot[0])
        if (pairs := read_slot(slot, row))
    ]
    return sum(same) >= 0.8 * len(same)
