"""Closing and opening courts. They are the hall's, so this holds for a night and for competitions alike."""

from bot.club import rights
from bot.club.club import Club
from bot.club.night import hall
from bot.club.night.actions import SetCourts
from bot.club.record.options import court_fields
from bot.club.request import Request
from bot.errors import UserError
from bot.i18n import _


async def set_courts(club: Club, request: Request, action: SetCourts) -> None:
    """A game in play finishes. A court that no event had yet goes to the night, or else to the competitions."""
    async with club.changing(request, "court") as change:
        record, named = change.record, {*action.courts}
        events = [each.event for each in record.events.values() if each.has_courts] or [
            hall.need(record).event
        ]
        unknown = named - {*event.court_numbers for event in events}
        if unknown and not action.open:
            raise UserError(_("There is no court {court} tonight.").format(court=min(unknown)))
        for event in events:
            numbers = {*event.court_numbers}
            if event.kind == "night" or not record.tonight:
                numbers |= unknown
            closed = {*event.closed_courts} - named if action.open else {*event.closed_courts} | named
            fields = court_fields(None, tuple(numbers)) | {"closed_courts": tuple(sorted(closed & numbers))}
            if change.set(event, **fields) == event:
                continue
            if event.kind == "night":
                hall.need_host(SetCourts, record.events[event.id], request)
                change.event = event.id
            else:
                rights.need(SetCourts, request)
        if not change.writes:
            message = _("Court {court} is open.") if action.open else _("Court {court} is closed.")
            raise UserError(message.format(court=min(named)))
