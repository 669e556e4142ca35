"""Dealing seeds into groups or boxes, and the order of their matches. Seeds count from 1, the strongest."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise

MOVING = 2  # up from a box, and down


def how_many(entries: int, size: int) -> int:
    """Groups of about that size. None is smaller than three unless it was asked to be."""
    return max(1, min((2 * entries + size) // (2 * size), entries // min(size, 3)))


def snake(entries: int, groups: int) -> list[list[int]]:
    dealt: list[list[int]] = [[] for _group in range(groups)]
    for seed in range(entries):
        row, place = divmod(seed, groups)
        dealt[groups - 1 - place if row % 2 else place].append(seed + 1)
    return dealt


def boxes(entries: int, count: int) -> list[list[int]]:
    """The larger ones are at the bottom, so that a newcomer there moves nobody above."""
    ends = accumulate(((entries + box) // count for box in range(count)), initial=1)
    return [list(range(first, last)) for first, last in pairwise(ends)]


def exchanges(tables: Sequence[Sequence[int]]) -> list[tuple[Sequence[int], Sequence[int]]]:
    """Between each box and the next: who goes down, and who goes up. Nobody does both."""
    found = []
    for upper, lower in pairwise(tables):
        moving = min(MOVING, len(upper) // 2, len(lower) // 2)
        found.append((upper[len(upper) - moving :], lower[:moving]))
    return found


def promoted(tables: Sequence[Sequence[int]]) -> list[int]:
    """Everyone, in their order for the next period."""
    order = [entry for table in tables for entry in table]
    for down, up in exchanges(tables):
        if down:
            start = order.index(down[0])
            order[start : start + 2 * len(down)] = *up, *down
    return order


def meetings(group: Sequence[int]) -> list[tuple[int, int]]:
    """Everyone against everyone by the circle method, whose order keeps each one's matches far apart.

    The top two meet in the last round.
    """
    turning = list(group if len(group) % 2 else group[1:])
    count, found = len(turning), []
    last = 0 if count < len(group) else (count + 1) // 2
    for middle in range(last + 1, last + 1 + count):
        if count < len(group):
            found.append((group[0], turning[middle % count]))
        found += [
            (turning[(middle - i) % count], turning[(middle + i) % count]) for i in range(1, count // 2 + 1)
        ]
    return [(min(pair), max(pair)) for pair in found]


def order_of_play(groups: Sequence[Sequence[int]]) -> list[tuple[int, int, int]]:
    """Each match as its group, from 1, and its two seeds. The groups advance in step."""
    timed = []
    for number, group in enumerate(groups, 1):
        matches = meetings(group)
        timed += [((i + 0.5) / len(matches), number, *pair) for i, pair in enumerate(matches)]
    return [(number, one, other) for _time, number, one, other in sorted(timed)]


def next_on(waiting: Iterable[Collection[int]], busy: Collection[int]) -> int | None:
    """The first of the waiting matches, given by their players, that can go on court.

    Nobody's later match overtakes their earlier one: filling a court that way leaves several empty at the end.
    """
    held = set(busy)
    for index, players in enumerate(waiting):
        if held.isdisjoint(players):
            return index
        held.update(players)
    return None
