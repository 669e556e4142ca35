"""A club as it stands at one revision. Nothing here ever changes, so threads can share it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.club.ledger import Ledger
from bot.club.settings import STORED, Settings
from bot.games.names import name_key
from bot.i18n import _
from bot.ratings.fit import Fit, Forecast
from bot.ratings.log import NOBODY, Floats, Ints, Log
from bot.ratings.official import FITS
from bot.storage import games
from bot.storage.clubs import ClubRow
from bot.storage.players import Player

_SPARE = 4  # seats in the fit for newcomers, so that their first game has a forecast too


def as_shown(points: Floats | float, decimals: int = 1) -> Floats:
    """Rounding twice keeps a solver's last digit from parting equal records."""
    return np.asarray(np.rint(np.rint(points * 1e8) / 10 ** (8 - decimals)) / 10**decimals + 0.0)


class Roster:
    def __init__(self, players: Iterable[Player] = ()) -> None:
        self.by_id = {player.id: player for player in players}
        self.by_member = {player.member: player for player in self.by_id.values() if player.member}
        self.by_key = {name_key(name): p for p in self.by_id.values() for name in (p.name, *p.aliases)}


@dataclass(frozen=True, eq=False)
class Record:
    row: ClubRow
    settings: Settings
    roster: Roster
    ledger: Ledger
    played: Ints  # games by player id

    @classmethod
    def after(
        cls, old: "Record | None", row: ClubRow, players: list[Player] | None, changed: str
    ) -> "Record":
        """`old` with what storage says has changed since."""
        same_settings = old and old.row.settings == row.settings
        ledger = (old.ledger if old else Ledger.empty()).updated(games.unpacked(changed))
        return cls(
            row=row,
            settings=old.settings if old and same_settings else STORED.validate_json(row.settings),
            roster=old.roster if old and players is None else Roster(players or ()),
            ledger=ledger,
            played=ledger.games_each(row.last_player + 1 + _SPARE),
        )

    def __contains__(self, key: object) -> bool:
        """Whether this `name_key` is a known player's."""
        player = self.roster.by_key.get(str(key))
        return player is not None and self.knows(player)

    def knows(self, player: Player) -> bool:
        # A mistyped name goes away with the game that brought it.
        return player.added or bool(self.played[player.id])

    @cached_property
    def known(self) -> dict[str, Player]:
        return {key: player for key, player in self.roster.by_key.items() if self.knows(player)}

    def name(self, player: int) -> str:
        found = self.roster.by_id.get(player)
        return found.name if found else _("A former player")

    @property
    def length(self) -> int:
        return self.settings.format.target

    @cached_property
    def log(self) -> Log:
        """A player's index is their id."""
        levels = np.zeros(len(self.played))
        for player in self.roster.by_id.values():
            levels[player.id] = player.level * self.length
        sides = self.ledger.seats.astype(np.int64)
        sides[sides == 0] = NOBODY
        targets, days = self.ledger.targets.astype(np.int64), self.ledger.days.astype(np.int64)
        scored, outcomes = np.ones(len(days), np.bool_), self.ledger.outcomes.astype(np.float64)
        return Log(
            sides, self.ledger.leads * self.length, targets, days, self.length, levels, scored, outcomes
        )

    def fit(self, log: Log) -> Fit:
        """By the club's own method."""
        return FITS[self.settings.method](log)


@dataclass(frozen=True, eq=False)
class Rated:
    """A record with the ratings that follow from it."""

    record: Record
    fit: Fit

    def index(self, player: int) -> int:
        """Index 0 is nobody's, so it stands in for whoever this fit has not heard of."""
        return player if 0 < player < len(self.fit.points) else 0

    def points(self, player: int) -> float:
        return float(self.fit.points[self.index(player)])

    def forecast(self, a: Sequence[int], b: Sequence[int]) -> Forecast:
        """Its margin comes from the points as the table shows them, so that anyone can check it."""
        forecast = self.fit.forecast([self.index(p) for p in a], [self.index(p) for p in b])
        factor = self.fit.singles_factor if len(a) == 1 else 1
        return replace(forecast, margin=round(self.total(a) - self.total(b), 1) * factor)

    def total(self, side: Sequence[int]) -> float:
        return sum(float(as_shown(self.fit.points[self.index(player)])) for player in side)

    def provisional(self, player: int) -> bool:
        return bool(self.record.played[self.index(player)] < max(self.record.settings.minimum, 1))
