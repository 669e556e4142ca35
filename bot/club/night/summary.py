"""What a club night came to, and how it is going for each player."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from bot.club.record import Rated, as_shown
from bot.club.record.events import EventState
from bot.club.record.ledger import Ledger
from bot.club.request import MINUTE, moment
from bot.storage.rows import Event


@dataclass(frozen=True)
class Evening:
    """One player's results."""

    player: int
    games: int
    won: int
    lost: int
    gain: float


@dataclass(frozen=True)
class Summary:
    games: Ledger
    members: list[Evening]  # most wins first, then fewest losses, then most points gained
    guests: list[Evening]


def summary(rated: Rated, night: Event) -> Summary:
    """Sums up every game reported during the night, drawn or not, except those of an earlier day."""
    record, opened = rated.record, night.opened_at or 0
    ledger, first_day = record.ledger, record.settings.day_of(moment(opened)).toordinal()
    tonight = (
        (ledger.changes >= opened) & (ledger.changes <= (night.ended_at or 0)) & (ledger.days >= first_day)
    )
    games, won, lost = ledger[tonight].records(len(record.played))
    gains = (as_shown(rated.fit.points) - as_shown(rated.earlier(record.log[~tonight]).points))[record.index]
    rows = [
        Evening(p, int(games[p]), int(won[p]), int(lost[p]), float(gains[p]))
        for p in np.flatnonzero(games).tolist()
    ]
    rows.sort(key=lambda row: (-row.won, row.lost, -row.gain))
    guests = [row for row in rows if record.player(row.player).status == "guest"]
    return Summary(ledger[tonight], [row for row in rows if row not in guests], guests)


@dataclass(frozen=True)
class Share:
    """What a player has had of the night so far."""

    games: float
    waited: float  # minutes
    partners: float | None  # their mean points


def shares(rated: Rated, night: EventState, now: int) -> dict[int, Share]:
    """By player. A wait counts from the night's first game, and not while checked out."""
    found, first = {}, (night.drawn[0].drawn_at or 0) if night.drawn else now
    for player, entry in night.entries.items():
        games = [fixture for fixture in night.drawn if player in fixture.players]
        if entry.status != "in" and not games:
            continue
        ends = [night.off_at(f) or now for f in games]
        starts = [*(f.drawn_at or 0 for f in games), now if entry.status == "in" else entry.gone_at or 0]
        waited = 0
        for off, on in zip([entry.since, *ends], starts, strict=True):
            back = entry.since if entry.since <= on else 0  # they may have taken a break
            waited += max(on - max(off, back, first), 0)
        partners = [*(f.a if player in f.a else f.b) for f in games]
        points = [rated.points(other) for other in partners if other != player]
        found[player] = Share(len(games), waited / MINUTE, fmean(points) if points else None)
    return found


def average(everyone: Collection[Share]) -> Share:
    partners = [share.partners for share in everyone if share.partners is not None]
    games, waited = fmean(share.games for share in everyone), fmean(share.waited for share in everyone)
    return Share(games, waited, fmean(partners) if partners else None)
