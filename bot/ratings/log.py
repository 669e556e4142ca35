"""A club's games as arrays: the only input of every rating method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from bot.games.game import Game
from bot.games.score import WINNER_ONLY

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

NOBODY = -1
SIGNS = np.array([1.0, 1.0, -1.0, -1.0])  # how each seat counts towards side A's margin
# The sign of a normal variable holds this share of its information about the mean.
UNSCORED_WEIGHT = 2 / np.pi


@dataclass(frozen=True, eq=False)
class Log:
    """Games in playing order. Players are indices into `levels`, and some may have no games."""

    sides: Ints  # a row a game: a1, a2, b1, b2, with NOBODY as the partner in singles
    margins: Floats  # side A's, in points of the standard game
    targets: Ints  # each game's own length
    days: Ints  # date ordinals that never decrease; 0 before the first dated game
    length: int  # the club's standard game
    levels: Floats  # each player's starting level in points; 0 when none is set
    scored: Bools  # false where only the winner is known, and the margin is a typical one
    # 1 where side A won, -1 where it lost, 0 for a tie. After a head start, not always the margin's sign.
    outcomes: Floats
    guests: Bools | None = None  # of each player, where the club has any

    def __len__(self) -> int:
        return len(self.margins)

    def __getitem__(self, games: slice | Bools) -> Log:
        return Log(
            self.sides[games],
            self.margins[games],
            self.targets[games],
            self.days[games],
            self.length,
            self.levels,
            self.scored[games],
            self.outcomes[games],
            self.guests,
        )

    @property
    def players(self) -> int:
        return len(self.levels)

    @property
    def are_guests(self) -> Bools:
        return np.zeros(self.players, np.bool_) if self.guests is None else self.guests

    @property
    def singles(self) -> Bools:
        return np.less(self.sides[:, 1], 0)

    @property
    def weights(self) -> Floats:
        """How much each game's margin counts as evidence."""
        return np.where(self.scored, 1.0, UNSCORED_WEIGHT)

    @property
    def played(self) -> Ints:
        """How many games each player has."""
        return np.bincount(self.sides.ravel() + 1, minlength=self.players + 1)[1:]

    def by_debut(self) -> tuple[Log, Ints]:
        """The log with players renumbered in order of first appearance, and each player's new number.

        Players without games come last, so the first games read the same whatever follows them.
        """
        seated = self.sides.ravel()
        debuts = np.full(self.players + 1, len(seated))
        np.minimum.at(debuts, seated, np.arange(len(seated)))
        order = np.argsort(debuts[:NOBODY], kind="stable")
        numbers = np.append(np.argsort(order), NOBODY)
        sides = numbers.take(seated).reshape(-1, 4)
        ordered = replace(self, sides=sides, levels=self.levels[order], guests=self.are_guests[order])
        return ordered, numbers[:NOBODY]

    def differences(self, values: Floats) -> Floats:
        """For each game, side A's sum of a value that each player has, less side B's."""
        return np.asarray(np.append(values, 0.0)[self.sides] @ SIGNS)


def seats(a: Sequence[int], b: Sequence[int]) -> tuple[int, ...]:
    """Two sides as a row of `Log.sides`."""
    return (*a, *b) if len(a) == 2 else (a[0], NOBODY, b[0], NOBODY)


def sides_of(row: Ints) -> tuple[list[int], list[int]]:
    """A row of `Log.sides` as two sides."""
    a1, a2, b1, b2 = row.tolist()
    return ([a1], [b1]) if a2 == NOBODY else ([a1, a2], [b1, b2])


def log_of(games: Sequence[Game[str]], length: int) -> tuple[Log, list[str]]:
    """Named games, kept in their order, as a log and the name of each index."""
    names = list(dict.fromkeys(name for game in games for name in game.players))
    index = {name: i for i, name in enumerate(names)}
    sides = [seats([index[p] for p in game.a], [index[p] for p in game.b]) for game in games]
    days = np.array([game.day.toordinal() if game.day else 0 for game in games], np.int64)
    log = Log(
        sides=np.array(sides, np.int64).reshape(-1, 4),
        margins=np.array([game.score.lead * length for game in games], np.float64),
        targets=np.array([game.score.format.target for game in games], np.int64),
        days=np.maximum.accumulate(days),
        length=length,
        levels=np.zeros(len(names)),
        scored=np.array([game.score.ending not in WINNER_ONLY for game in games], np.bool_),
        outcomes=np.sign(np.array([game.score.a - game.score.b for game in games], np.float64)),
    )
    return log, names
