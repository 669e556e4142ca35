"""The games that count, in playing order, as columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from bot.games.game import Game
from bot.ratings.log import Bools, Floats, Ints
from bot.storage.games import FIELDS, game_of, score_of

Column = NDArray[np.int32]

_NUMBER, _DAY, _SEATS, _SCORE = 0, 1, slice(3, 7), slice(7, None)
_SCORE_A, _SCORE_B, _TARGET = (1 + FIELDS.index(name) for name in ("score_a", "score_b", "target"))


@dataclass(frozen=True, eq=False)
class Ledger:
    rows: Column  # the game's number, then the stored fields
    leads: Floats  # each `Score.lead`

    @classmethod
    def empty(cls) -> "Ledger":
        return cls(np.zeros((0, 1 + len(FIELDS)), np.int32), np.zeros(0))

    def __len__(self) -> int:
        return len(self.leads)

    def __getitem__(self, games: slice | Bools | Ints) -> "Ledger":
        return Ledger(self.rows[games], self.leads[games])

    def __iter__(self) -> Iterator[tuple[int, Game[int]]]:
        """Each game with its number."""
        return ((int(row[_NUMBER]), game_of(row[1:].tolist())) for row in self.rows)

    @property
    def numbers(self) -> Column:
        return self.rows[:, _NUMBER]

    @property
    def days(self) -> Column:
        return self.rows[:, _DAY]

    @property
    def seats(self) -> Column:
        """Player ids a1, a2, b1, b2, with 0 as the partner in singles."""
        return self.rows[:, _SEATS]

    @property
    def targets(self) -> Column:
        return self.rows[:, _TARGET]

    @property
    def outcomes(self) -> Column:
        """By the scoreboard: 1 where side A won, -1 where it lost, 0 for a tie."""
        return np.asarray(np.sign(self.rows[:, _SCORE_A] - self.rows[:, _SCORE_B]))

    def side_of(self, player: int) -> Ints:
        """For each game 1 if the player was on side A, -1 if on side B, else 0."""
        there = self.seats == player
        return np.asarray(there[:, 0] | there[:, 1], np.int64) - np.asarray(
            there[:, 2] | there[:, 3], np.int64
        )

    def games_each(self, players: int, among: Bools | None = None) -> Ints:
        """Games by player id, counting only the seats in `among` if it is given."""
        counts = np.bincount(self.seats.ravel() if among is None else self.seats[among], minlength=players)
        counts[0] = 0
        return counts

    def records(self, players: int) -> tuple[Ints, Ints, Ints]:
        """Games, wins and losses by player id."""
        won = self.outcomes[:, None] * np.array([1, 1, -1, -1], np.int32)
        return self.games_each(players), self.games_each(players, won > 0), self.games_each(players, won < 0)

    def place_of(self, day: date, number: int = 0) -> int:
        """How many games come before that day and number."""
        start, end = np.searchsorted(self.days, [day.toordinal(), day.toordinal() + 1])
        return int(start + np.searchsorted(self.numbers[start:end], number))

    def updated(self, changed: Column) -> "Ledger":
        """With the rows that `storage.games.unpacked` gives: new, corrected or no longer counting."""
        if not len(changed):
            return self
        stale = np.isin(self.numbers, changed[:, 1])
        kept = self[~stale] if stale.any() else self
        new = changed[changed[:, 0] == 1, 1:]
        merged = Ledger(np.concatenate([kept.rows, new]), np.concatenate([kept.leads, _leads(new)]))
        order = merged.days.astype(np.int64) << 32 | merged.numbers
        return merged if np.all(order[1:] > order[:-1]) else merged[np.argsort(order)]


def _leads(rows: Column) -> Floats:
    # A club has few distinct scores, and a score's eight small fields fit one integer.
    keys = np.ascontiguousarray(rows[:, _SCORE], np.int8).view(np.int64).ravel()
    _keys, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return np.array([score_of(fields).lead for fields in rows[first, _SCORE].tolist()], np.float64)[which]
