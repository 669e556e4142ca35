"""Seasons: named periods of the log. Each ends where the next begins."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import Request, stamp
from bot.club.standings.actions import RemoveSeason, StartSeason
from bot.errors import UserError
from bot.games.names import name_key
from bot.i18n import _, show_day, show_month
from bot.storage.rows import Season

_MOST_SEASONS = 200


@dataclass(frozen=True)
class Period:
    """A season, or some days, as places in the log. Season 0 holds the games from before the first named one."""

    id: int
    name: str
    first_day: date | None
    start: int
    end: int
    closed: bool


def periods(record: Record) -> list[Period]:
    seasons = record.seasons
    cuts = [0, *(record.ledger.place_of(season.day, season.number) for season in seasons), len(record.ledger)]
    named = [(0, _("Earlier games"), None), *((season.id, season.name, season.day) for season in seasons)]
    return [Period(*season, cuts[i], cuts[i + 1], i < len(seasons)) for i, season in enumerate(named)]


def get(record: Record, id: int | None) -> Period:
    """The season with that id, or else the current one."""
    for period in reversed(periods(record)):
        if id in (None, period.id):
            return period
    raise UserError(_("That season has been removed."))


def times(record: Record, period: Period) -> tuple[int, int | None]:
    """When a season began, and when it ended if it has."""
    starts = [
        0,
        *(stamp(datetime.combine(s.day, time(), record.settings.zone)) for s in record.seasons),
        None,
    ]
    place = periods(record).index(period)
    return starts[place] or 0, starts[place + 1]


def month(record: Record, first: date) -> Period:
    start, end = map(record.ledger.place_of, (first, (first + timedelta(31)).replace(day=1)))
    return Period(0, show_month(first), first, start, end, closed=True)


def days(record: Record, first: date, last: date) -> Period:
    start, end = map(record.ledger.place_of, (first, last + timedelta(1)))
    return Period(0, " – ".join(dict.fromkeys(map(show_day, (first, last)))), first, start, end, closed=True)


def named(record: Record, name: str) -> Period | None:
    found = (period for period in reversed(periods(record)) if name_key(period.name) == name_key(name))
    return next(found, None) if record.seasons else None


async def start(club: Club, request: Request, action: StartSeason) -> tuple[Period, Period]:
    """Starts a season. Returns the one before it, and the new one."""
    async with club.changing(request, "season") as change:
        record = change.record
        if named(record, action.name):
            raise UserError(_("There is already a season called {name}.").format(name=action.name))
        if len(record.seasons) >= _MOST_SEASONS:
            raise UserError(_("A club has at most {limit} seasons.").format(limit=_MOST_SEASONS))
        first_game = 0 if action.day else record.last_ids["games"] + 1
        season = change.add(
            Season(0, action.name, action.day or record.settings.day_of(request.at), first_game)
        )
    found = periods(club.record)
    place = [period.id for period in found].index(season.id)
    return found[place - 1], found[place]


async def remove(club: Club, request: Request, action: RemoveSeason) -> Period:
    """Removes a season, whose games join the one before it."""
    async with club.changing(request, "season") as change:
        period = get(change.record, action.season)
        if not period.id:
            raise UserError(_("Those games are in no season yet."))
        change.remove(next(season for season in change.record.seasons if season.id == period.id))
    return period
