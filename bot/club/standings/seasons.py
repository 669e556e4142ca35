"""Seasons: named stretches of the log. Each ends where the next begins."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import Request, stamp
from bot.club.standings.actions import RemoveSeason, StartSeason
from bot.errors import UserError
from bot.games.names import name_key
from bot.i18n import _, show_month
from bot.storage.rows import Season

_MOST_SEASONS = 200


@dataclass(frozen=True)
class Period:
    """Id 0 holds the games from before the first named season."""

    id: int
    name: str
    first_day: date | None
    start: int
    end: int
    closed: bool


def stretches(record: Record) -> list[Period]:
    seasons = record.seasons
    cuts = [0, *(record.ledger.place_of(season.day, season.number) for season in seasons), len(record.ledger)]
    named = [(0, _("Earlier games"), None), *((season.id, season.name, season.day) for season in seasons)]
    return [Period(*season, cuts[i], cuts[i + 1], i < len(seasons)) for i, season in enumerate(named)]


def get(record: Record, id: int | None) -> Period:
    """With no id, the current one."""
    for stretch in reversed(stretches(record)):
        if id in (None, stretch.id):
            return stretch
    raise UserError(_("That season has been removed."))


def times(record: Record, stretch: Period) -> tuple[int, int | None]:
    """When it began, and when it ended if it has."""
    starts = [
        0,
        *(stamp(datetime.combine(s.day, time(), record.settings.zone)) for s in record.seasons),
        None,
    ]
    place = stretches(record).index(stretch)
    return starts[place] or 0, starts[place + 1]


def month(record: Record, first: date) -> Period:
    start, end = map(record.ledger.place_of, (first, (first + timedelta(31)).replace(day=1)))
    return Period(0, show_month(first), first, start, end, closed=True)


def named(record: Record, name: str) -> Period | None:
    found = (stretch for stretch in reversed(stretches(record)) if name_key(stretch.name) == name_key(name))
    return next(found, None) if record.seasons else None


async def start(club: Club, request: Request, action: StartSeason) -> tuple[Period, Period]:
    """The one before it, and the new one."""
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
    found = stretches(club.record)
    place = [stretch.id for stretch in found].index(season.id)
    return found[place - 1], found[place]


async def remove(club: Club, request: Request, action: RemoveSeason) -> Period:
    """Its games join the season before it."""
    async with club.changing(request, "season") as change:
        stretch = get(change.record, action.season)
        if not stretch.id:
            raise UserError(_("Those games are in no season yet."))
        change.remove(next(season for season in change.record.seasons if season.id == stretch.id))
    return stretch
