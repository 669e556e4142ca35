"""A sign-up's buttons."""

from bot.club.action import Action
from bot.club.sessions import signups
from bot.club.sessions.actions import SignUp, TapSignUp, TypeGuest
from bot.errors import UserError
from bot.i18n import _
from bot.notation.grammar.people import read_guests
from bot.notation.line import Line
from cogs.night.read_attendance import attendance


def tapped(line: Line, action: TapSignUp) -> Action:
    night = signups.need(line.record, action.event)
    if action.coming and night.event.opened_at:
        raise UserError(_("That sign-up is closed."))
    return attendance(line, coming=action.coming, event=night)


def typed_guest(line: Line, action: TypeGuest) -> Action:
    guests = read_guests(line.fields["names"], line.context)
    return line.pick(guests, lambda players: SignUp(action.event, players, guests=True))
