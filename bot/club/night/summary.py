"""What a club night came to."""

from dataclasses import dataclass

import numpy as np

from bot.club.record import Rated, as_shown
from bot.club.request import moment
from bot.storage.rows import Event


@dataclass(frozen=True)
class Evening:
    """One player's."""

    player: int
    games: int
    won: int
    lost: int
    gain: float


@dataclass(frozen=True)
class Summary:
    games: int
    members: list[Evening]  # most wins first, then fewest losses, then most points gained
    guests: list[Evening]


def summary(rated: Rated, night: Event) -> Summary:
    """Of every game reported during the night, drawn or not, except those of an earlier day."""
    record, opened = rated.record, night.opened_at or 0
    ledger, first_day = record.ledger, record.settings.day_of(moment(opened)).toordinal()
    tonight = (
        (ledger.changes >= opened) & (ledger.changes <= (night.ended_at or 0)) & (ledger.days >= first_day)
    )
    games, won, lost = ledger[tonight].records(len(record.played))
    gains = (as_shown(rated.fit.points) - as_shown(record.fit(record.log[~tonight]).points))[record.index]
    rows = [
        Evening(p, int(games[p]), int(won[p]), int(lost[p]), float(gains[p]))
        for p in np.flatnonzero(games).tolist()
    ]
    rows.sort(key=lambda row: (-row.won, row.lost, -row.gain))
    guests = [row for row in rows if record.player(row.player).status == "guest"]
    return Summary(int(tonight.sum()), [row for row in rows if row not in guests], guests)
