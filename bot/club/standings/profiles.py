"""What a player's games say about them, and about how they fare with another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.club.record import Rated, as_shown
from bot.club.standings import seasons
from bot.club.standings.actions import ShowTable
from bot.club.standings.table import table
from bot.ratings.chemistry import Partnership, chemistry
from bot.ratings.log import NOBODY, Bools

_FORM_GAMES = 5
_FEWEST_GAMES = 2
_SHRINK_GAMES = 5  # so that two lucky games do not make a hardest opponent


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
    best_partner: tuple[int, float] | None  # with their chemistry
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

    def hardest(self) -> tuple[int, Tally] | None:
        """The opponent against whom the margins are worst, of those who have won at least once."""
        games = {player: self.against(player) for player in self.others}
        means = {
            player: self.margins[theirs].sum() / (theirs.sum() + _SHRINK_GAMES)
            for player, theirs in games.items()
            if theirs.sum() >= _FEWEST_GAMES and -1 in self.outcomes[theirs]
        }
        worst = min(means, key=means.__getitem__, default=None)
        return None if worst is None else (worst, self.tally(games[worst]))


def partnerships(rated: Rated) -> list[Partnership]:
    """Every pair's chemistry by player id, the best first. All that is said of a pair comes from here."""
    ids = rated.record.rated_ids.tolist()
    return [
        replace(pair, players=(ids[pair.players[0]], ids[pair.players[1]]))
        for pair in chemistry(rated.record.log, _FEWEST_GAMES)
    ]


def profile(rated: Rated, player: int, pairs: Sequence[Partnership]) -> Profile:
    liked = [pair for pair in pairs if player in pair.players and as_shown(pair.effect) > 0]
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
        best_partner=(sum(liked[0].players) - player, liked[0].effect) if liked else None,
        hardest_opponent=own.hardest(),
    )


def head_to_head(rated: Rated, one: int, other: int) -> tuple[Tally, Tally]:
    """The first player's games against the other, and those together."""
    own = _Games(rated, one)
    return own.tally(own.against(other)), own.tally(own.beside(other))
