"""Which competition an action is about, and whether it is at a stage that allows it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.club.change import Change, Kind
from bot.club.club import Club
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.teams import Team
from bot.club.request import Request
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Event


def title(event: Event) -> str:
    return (
        _("{name}, period {period}").format(name=event.name, period=event.period)
        if event.period > 1
        else event.name
    )


def is_on(competition: Competition) -> bool:
    """Whether it is still to be run, as a box league is between its periods."""
    return not competition.over or (competition.event.kind == "boxes" and not competition.event.closing)


def on(record: Record) -> list[Competition]:
    return [competition for competition in record.competitions.values() if is_on(competition)]


def period(record: Record, event: Event, later: int) -> Competition | None:
    """Finds another period of the same box league."""
    wanted = event.starts, event.period + later
    return next((c for c in record.competitions.values() if (c.event.starts, c.event.period) == wanted), None)


def need(record: Record, event: int) -> Competition:
    if found := record.competitions.get(event):
        return found
    raise UserError(_("That competition has been cancelled."))


def need_on(record: Record, event: int) -> Competition:
    if not is_on(found := need(record, event)):
        raise UserError(_("{name} is over.").format(name=title(found.event)))
    return found


def settled() -> UserError:
    return UserError(_("That has been settled, or has changed since."), "!event")


def need_team(record: Record, competition: Competition, player: int) -> Team:
    if team := competition.team_of(player):
        return team
    message = _("{name} is not in the draw of {event}.")
    raise UserError(message.format(name=record.name(player), event=competition.event.name))


@asynccontextmanager
async def changing(
    club: Club, request: Request, kind: Kind, event: int
) -> AsyncIterator[tuple[Change, Competition]]:
    async with club.changing(request, kind) as change:
        yield change, need_on(change.record, event)
