"""When the weekly post is due, and what is in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import numpy as np

from bot.club.club import Club
from bot.club.record import Rated, as_shown
from bot.club.record.settings import Settings
from bot.club.request import SECOND, moment, stamp
from bot.club.standings.actions import ShowTable
from bot.club.standings.awards import Upset, biggest_upset, stands_out
from bot.club.standings.table import Ranking, in_places, tabulate
from bot.storage import games
from bot.storage.database import Database

_WEEK_SECONDS = 7 * 86_400
_MOST_UPSET_GAMES = 2000


@dataclass(frozen=True)
class Newsletter:
    first_day: date | None
    last_day: date | None
    games: int
    table: Ranking  # with this week's records
    positions_before: dict[int, int]
    gains: dict[int, float]  # of those who played this week, and had a place before it
    most_improved: int | None
    most_active: tuple[list[int], int]
    newcomers: list[int]
    upset: Upset | None


def latest_slot(settings: Settings, now: datetime) -> datetime:
    """The last time that the club's clocks showed its weekly day and time."""
    today, weekly = settings.day_of(now), settings.weekly
    day = today - timedelta((today.weekday() - weekly.weekday) % 7)
    slot = datetime.combine(day, weekly.at, settings.zone)
    return slot if slot.timestamp() <= now.timestamp() else slot - timedelta(7)


def open_slot(settings: Settings, last_posted: int, now: datetime) -> datetime | None:
    """The slot that still lacks its post. A calendar week gets one, however the settings move."""
    slot = latest_slot(settings, now)
    if not settings.weekly.on or slot.timestamp() < settings.weekly.since:
        return None
    posted = moment(last_posted).astimezone(settings.zone)
    # A new time zone can push a post over the edge of its week, but not by two days.
    later = slot.isocalendar()[:2] > posted.isocalendar()[:2] and slot - posted > timedelta(2)
    return slot if later else None


async def news_for(
    database: Database, club: int, settings: Settings, last_posted: int, slot: datetime
) -> list[int]:
    """The games since the last post. With none, the week is skipped."""
    start = max(last_posted, (settings.weekly.since - _WEEK_SECONDS) * SECOND)
    async with database.reading() as db:
        return await games.news(db, club, start, stamp(slot), slot.toordinal() - 7)


async def channels(club: Club) -> list[int]:
    """Where to post, best first: the chosen channel may have been deleted."""
    async with club.database.reading() as db:
        latest = await games.latest_channel(db, club.id)
    return [id for id in (club.record.settings.weekly.channel, latest, club.record.club.channel) if id]


def newsletter(rated: Rated, numbers: Sequence[int] | None = None) -> Newsletter:
    """The news of the numbered games, or else the seven days up to the latest game."""
    record = rated.record
    ledger, size = record.ledger, len(record.played)
    this_week = (
        ledger.days > ledger.days.max(initial=0) - 7 if numbers is None else np.isin(ledger.numbers, numbers)
    )
    week, before = ledger[this_week], Rated(record, rated.earlier(record.log[~this_week]))
    earlier_games = ledger[~this_week]
    old_table = tabulate(record, earlier_games, week, before.fit.points, ShowTable(everyone=True))
    standings = tabulate(record, ledger, week, rated.fit.points, ShowTable(), groups=rated.fit.groups)
    counts = week.games_each(size)
    earlier = record.played - counts
    regulars = [p for p in np.flatnonzero(counts).tolist() if record.roster.by_id[p].status == "regular"]
    settled = earlier >= max(record.settings.minimum, 1)
    gains = {p: float(as_shown(rated.points(p)) - as_shown(before.points(p))) for p in regulars if settled[p]}
    most = max((int(counts[p]) for p in regulars), default=0)
    busiest = [p for p in regulars if counts[p] == most]
    latest = week[-_MOST_UPSET_GAMES:]
    chances = np.array([before.forecast(game.a, game.b).chance for _number, game in latest])
    days = (
        [date.fromordinal(int(day)) if day else None for day in week.days[[0, -1]]]
        if len(week)
        else [None, None]
    )
    return Newsletter(
        first_day=days[0],
        last_day=days[1],
        games=len(week),
        table=standings,
        positions_before=_positions_before(old_table, standings),
        gains=gains,
        most_improved=max((p for p in gains if gains[p] >= 0.05), key=gains.__getitem__, default=None),
        most_active=(busiest if stands_out(len(busiest), len(regulars)) else [], most),
        newcomers=[p for p in regulars if not earlier[p]],
        upset=biggest_upset(record, latest, chances, settled[latest.seats]),
    )


def _positions_before(old: Ranking, now: Ranking) -> dict[int, int]:
    """The old positions among those who have one now: nobody rises because another has left the table."""
    ranked = {row.player for row in now.rows if row.position}
    rows = in_places(row for row in old.rows if row.position and row.player in ranked)
    return {row.player: row.position or 0 for row in rows}
