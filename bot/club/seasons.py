"""Seasons: named stretches of the log. Each ends where the next begins."""

import re
from dataclasses import dataclass, replace
from datetime import date

from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import Request
from bot.club.settings import Season
from bot.errors import UserError
from bot.games.days import ANY_DAY, read_day
from bot.games.names import name_key, new_name
from bot.i18n import _
from bot.storage import games

_MOST_SEASONS = 200


@dataclass(frozen=True)
class Stretch:
    """Place 0 holds the games from before the first named season."""

    place: int
    name: str
    first_day: date | None
    start: int
    end: int
    closed: bool


def stretches(record: Record) -> list[Stretch]:
    seasons = record.settings.seasons
    cuts = [0, *(record.ledger.place_of(season.day, season.number) for season in seasons), len(record.ledger)]
    named = [(_("Earlier games"), None), *((season.name, season.day) for season in seasons)]
    return [
        Stretch(i, name, day, cuts[i], cuts[i + 1], i < len(seasons)) for i, (name, day) in enumerate(named)
    ]


def find(record: Record, text: str) -> Stretch | None:
    """By name, or as `#1` by place."""
    key = name_key(text.strip('"“”'))
    named = (s for s in reversed(stretches(record)) if key in (name_key(s.name), f"#{s.place}"))
    return next(named, None) if record.settings.seasons else None


def need(record: Record, text: str) -> Stretch:
    if stretch := find(record, text):
        return stretch
    raise UserError(_("There is no season called {name}. !season lists them.").format(name=text[:40]))


async def start(club: Club, request: Request, text: str) -> Stretch:
    """`Spring`, or `Spring from 2026-03-01`."""
    dated = re.fullmatch(r"(?i)(.+) (?:from|since) (.+)", text) or re.fullmatch(
        rf"(?i)(.+?) ({ANY_DAY.pattern})", text.removesuffix("から")
    )
    name = new_name((dated[1] if dated else text).strip('"“”'))
    async with club.changing(request) as change:
        settings = change.record.settings
        today = settings.day_of(request.at)
        if dated:
            season = Season(name, read_day(dated[2], today))
        else:
            season = Season(name, today, await games.last_number(change.db, club.id) + 1)
        if find(change.record, name) or re.fullmatch(r"#\d+", name):
            raise UserError(_("There is already a season called {name}.").format(name=name))
        if len(settings.seasons) >= _MOST_SEASONS:
            raise UserError(_("A club has at most {limit} seasons.").format(limit=_MOST_SEASONS))
        seasons = sorted((*settings.seasons, season), key=lambda season: (season.day, season.number))
        await change.save_settings(replace(settings, seasons=tuple(seasons)))
    return need(club.record, name)


async def remove(club: Club, request: Request, text: str) -> Stretch:
    """Its games join the season before it."""
    async with club.changing(request) as change:
        stretch, settings = need(change.record, text), change.record.settings
        if not stretch.place:
            raise UserError(_("Those games are in no season yet."))
        seasons = settings.seasons[: stretch.place - 1] + settings.seasons[stretch.place :]
        await change.save_settings(replace(settings, seasons=seasons))
    return stretch
