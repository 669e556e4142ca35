"""What a player's games say about them, and about how they fare with another."""

from dataclasses import dataclass

import numpy as np

from bot.club.record import Rated
from bot.club.standings import seasons
from bot.club.standings.actions import ShowTable
from bot.club.standings.table import table
from bot.ratings.log import NOBODY, Bools

_FORM_GAMES = 5
_FEWEST_GAMES = 2
_SHRINK_GAMES = 5  # so that two lucky games do not make a best partner


@dataclass(frozen=True)
class Tally:
    """Some games, from one player's side."""

    games: int
    won: int
    lost: int
    margin: float  # the mean
    expected: float  # the mean that today's points give


@dataclass(frozen=True)
class Profile:
    player: int
    position: int | None  # if it is public
    listed: bool
    ranked: int
    tally: Tally
    season: Tally | None  # where the club has more than one
    form: list[int]  # 1, 0 or -1, the latest last
    best_partner: tuple[int, Tally] | None
    hardest_opponent: tuple[int, Tally] | None


class _Games:
    """One player's games."""

    def __init__(self, rated: Rated, player: int) -> None:
        sides = rated.record.ledger.side_of(player)
        self.ledger, log, self.side = (
            rated.record.ledger[sides != 0],
            rated.record.log[sides != 0],
            sides[sides != 0],
        )
        self.places = np.flatnonzero(sides)
        self.outcomes = self.ledger.outcomes * self.side
        self.margins, self.expected = log.margins * self.side, rated.fit.expected(log) * self.side
        self.others = [p for p in np.unique(self.ledger.seats).tolist() if p not in (NOBODY, player)]

    def beside(self, other: int) -> Bools:
        return np.asarray(self.ledger.side_of(other) == self.side)

    def against(self, other: int) -> Bools:
        return np.asarray(self.ledger.side_of(other) == -self.side)

    def tally(self, games: Bools) -> Tally:
        count, outcomes = int(games.sum()), self.outcomes[games]
        margin, expected = (
            float(values[games].sum()) / max(count, 1) for values in (self.margins, self.expected)
        )
        return Tally(count, int((outcomes > 0).sum()), int((outcomes < 0).sum()), margin, expected)

    def highest(self, sign: int, games: dict[int, Bools]) -> tuple[int, Tally] | None:
        """Whose games have the best margins, or with a negative sign the worst. One at least must have gone that way."""
        means = {
            player: sign * self.margins[theirs].sum() / (theirs.sum() + _SHRINK_GAMES)
            for player, theirs in games.items()
            if theirs.sum() >= _FEWEST_GAMES and sign in self.outcomes[theirs]
        }
        best = max(means, key=means.__getitem__, default=None)
        return None if best is None else (best, self.tally(games[best]))


def profile(rated: Rated, player: int) -> Profile:
    """The best partner and the hardest opponent go by the margins with and against them."""
    own, standings = _Games(rated, player), table(rated, ShowTable())
    row, start = standings.row(player), seasons.get(rated.record, None).start
    public = row in standings.top(rated.record.settings.top)
    return Profile(
        player=player,
        position=row.position if row and public else None,
        listed=row is not None,
        ranked=sum(row.position is not None for row in standings.rows),
        tally=own.tally(own.side != 0),
        season=own.tally(own.places >= start) if start else None,
        form=own.outcomes[-_FORM_GAMES:].tolist(),
        best_partner=own.highest(1, {p: own.beside(p) for p in own.others}),
        hardest_opponent=own.highest(-1, {p: own.against(p) for p in own.others}),
    )


def head_to_head(rated: Rated, one: int, other: int) -> tuple[Tally, Tally]:
    """From the first player's side: against the other, and together."""
    own = _Games(rated, one)
    return own.tally(own.against(other)), own.tally(own.beside(other))
