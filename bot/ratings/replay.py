"""A log replayed in order, so that every game meets ratings made from earlier games only."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from bot.ratings.log import SIGNS, Floats, Log

# A method: after each of the replay's stretches, the ratings of the players who have arrived so far.
History = Callable[["Replay"], Iterator[Floats]]


class Replay:
    """Keeps each method's history, so that the methods and blends that need the same one share it.

    Ratings are refitted after each of the first `refits` games, and from then on whenever the log has grown
    by one part in `refits`. With `refits=0` the whole log is one stretch.
    """

    def __init__(self, log: Log, refits: int = 200) -> None:
        self.log = log
        self._histories: dict[History, list[Floats]] = {}
        self._refits = refits

    @cached_property
    def stretches(self) -> list[Log]:
        return list(_stretches(self.log.by_debut()[0], self._refits))

    def follow(self, history: History) -> Iterator[Floats]:
        if history in self._histories:
            yield from self._histories[history]
            return
        found = []
        for ratings in history(self):
            found.append(ratings)
            yield ratings
        self._histories[history] = found

    def table(self, history: History) -> Floats:
        """The final ratings by the log's own indices. A player with no games gets the average."""
        table = np.zeros(self.log.players)
        if self.stretches:
            *_earlier, final = self.follow(history)
            table[:] = final.mean()
            table[: len(final)] = final
        return table[self.log.by_debut()[1]]


def _stretches(log: Log, refits: int) -> Iterator[Log]:
    seen = np.maximum.accumulate(log.sides.ravel())[3::4] + 1
    start = 0
    while start < len(log):
        # A refit costs the cube of the players, so a large club waits longer for the next.
        players = int(seen[start])
        wait = min(players**3 // 100_000, 2 * players)
        stop = min(start + 1 + max(start // refits, wait), len(log)) if refits else len(log)
        yield replace(log[start:stop], levels=np.zeros(seen[stop - 1]))
        start = stop


def gaps(stretch: Log, ratings: Floats) -> Floats:
    """Side A's lead in each game, by earlier ratings whose mean is 0. They may have a column a method."""
    padded = np.zeros((stretch.players + 1, *ratings.shape[1:]))
    padded[: len(ratings)] = ratings
    return np.asarray(np.einsum("gs...,s->g...", padded[stretch.sides], SIGNS))


def running_sums(parts: Iterable[tuple[Floats, ...]]) -> Iterator[tuple[Floats, ...]]:
    """Adds up each stretch's arrays, in place. They grow as players arrive."""
    totals: tuple[Floats, ...] = ()
    for arrays in parts:
        for array, total in zip(arrays, totals, strict=False):
            array[tuple(map(slice, total.shape))] += total
        totals = arrays
        yield totals
