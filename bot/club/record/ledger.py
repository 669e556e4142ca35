"""Games in playing order, as columns."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.games.game import Game
from bot.games.score import FORFEITS, Score
from bot.ratings.log import NOBODY, Bools, Ints
from bot.storage.games import SCORE, SEATS, score_of

Column = NDArray[Any]

_ARRAYS = ("numbers", "changes", "fixtures", "waits", "days", "dated", "seats", "codes")


@dataclass(frozen=True, eq=False)
class Ledger:
    numbers: Column
    changes: Column  # the report or import
    fixtures: Column  # 0 for none
    waits: Column
    days: Column  # date ordinals
    dated: Column
    seats: Column  # player ids a1, a2, b1, b2, with NOBODY as the partner in singles
    codes: Column  # places in `scores`: a club has few distinct ones
    scores: tuple[Score, ...]

    @classmethod
    def empty(cls) -> Ledger:
        whole, flags = np.zeros(0, np.int32), np.zeros(0, np.bool_)
        return cls(whole, whole.astype(np.int64), whole, flags, whole, flags, whole.reshape(0, 4), whole, ())

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, games: slice | Bools | Ints) -> Ledger:
        return replace(self, **{name: getattr(self, name)[games] for name in _ARRAYS})

    def __iter__(self) -> Iterator[tuple[int, Game[int]]]:
        """Each game with its number."""
        columns = self.numbers, self.days, self.dated, self.codes, *self.seats.T
        for number, day, dated, code, a1, a2, b1, b2 in zip(*(c.tolist() for c in columns), strict=True):
            a, b = ((a1,), (b1,)) if a2 == NOBODY else ((a1, a2), (b1, b2))
            yield number, Game(a, b, self.scores[code], date.fromordinal(day) if dated else None)

    def each(self, of_score: Callable[[Score], float], kind: type = np.float64) -> Column:
        """A figure for every game, from its score."""
        figures: Column = np.array([of_score(score) for score in self.scores], kind)
        return figures.take(self.codes)

    @cached_property
    def outcomes(self) -> Column:
        """Who won by the scoreboard: 1 for side A, -1 for side B, 0 for a tie."""
        return self.each(lambda score: (score.a > score.b) - (score.a < score.b), np.int64)

    @property
    def counts(self) -> Bools:
        """Which games are rated: the confirmed ones that were played out."""
        return np.asarray(~self.waits & ~self.each(lambda score: score.ending in FORFEITS, np.bool_))

    def side_of(self, player: int) -> Ints:
        """For each game 1 if the player was on side A, -1 if on side B, else 0."""
        there = self.seats == player
        return np.asarray(np.subtract(there[:, 0] | there[:, 1], there[:, 2] | there[:, 3], dtype=np.int64))

    def games_each(self, players: int, among: Bools | None = None) -> Ints:
        """Games by player id, counting only the seats in `among` if it is given."""
        seated = self.seats.ravel() if among is None else self.seats[among]
        return np.bincount(seated - NOBODY, minlength=players - NOBODY)[-NOBODY:]

    def records(self, players: int) -> tuple[Ints, Ints, Ints]:
        """Games, wins and losses by player id."""
        won = self.outcomes[:, None] * np.array([1, 1, -1, -1])
        return self.games_each(players), self.games_each(players, won > 0), self.games_each(players, won < 0)

    def place_of(self, day: date, number: int = 0) -> int:
        """How many games come before that day and number."""
        start, end = np.searchsorted(self.days, [day.toordinal(), day.toordinal() + 1])
        return int(start + np.searchsorted(self.numbers[start:end], number))

    def on(self, day: date) -> Ledger:
        start, end = np.searchsorted(self.days, [day.toordinal(), day.toordinal() + 1])
        return self[start:end]

    def renamed(self, to: Mapping[int, int]) -> Ledger:
        """The ledger with some players' games given to others."""
        if not to:
            return self
        ids = np.append(np.arange(max(self.seats.max(initial=0), *to) + 1), NOBODY).astype(np.int32)
        ids[list(to)] = list(to.values())
        return replace(self, seats=ids.take(self.seats))

    def updated(self, changed: Mapping[str, str]) -> Ledger:
        """The ledger with the columns that `storage.news` gives: games that are new, corrected or no longer live."""

        def column(name: str, kind: type = np.int32, null: int = 0) -> Column:
            return np.array([null if cell is None else cell for cell in json.loads(changed[name])], kind)

        codes = {score: code for code, score in enumerate(self.scores)}
        scored = list(zip(*(json.loads(changed[name]) for name in SCORE), strict=True))
        code_of = {cells: codes.setdefault(score_of(cells), len(codes)) for cells in dict.fromkeys(scored)}
        touched = Ledger(
            numbers=column("id"),
            changes=column("change", np.int64),
            fixtures=column("fixture"),
            waits=column("waits", np.bool_),
            days=column("day"),
            dated=column("dated", np.bool_),
            seats=np.column_stack([column(seat, null=NOBODY) for seat in SEATS]),
            codes=np.array([code_of[cells] for cells in scored], np.int32),
            scores=tuple(codes),
        )
        stale = np.isin(self.numbers, touched.numbers)
        kept, new = self[~stale] if stale.any() else self, touched[column("live", np.bool_)]
        joined = {name: np.concatenate([getattr(kept, name), getattr(new, name)]) for name in _ARRAYS}
        both = Ledger(**joined, scores=new.scores)
        days, numbers = np.diff(both.days), np.diff(both.numbers)
        in_order = np.all((days > 0) | ((days == 0) & (numbers > 0)))
        return both if in_order else both[np.lexsort((both.numbers, both.days))]
