"""Planning nights, and saying who is coming."""

from collections.abc import Collection
from datetime import date

from bot.club.action import Action
from bot.club.sessions import signups
from bot.club.sessions.actions import CallOff, PlanNight, Schedule, ShowSchedule, SignUp, TapSignUp, TypeGuest
from bot.errors import UserError
from bot.games.days import read_coming_day, read_weekday
from bot.i18n import _
from bot.notation import terms
from bot.notation.grammar.people import read_guests
from bot.notation.line import Line
from cogs.night.read import options_of
from cogs.night.read_attendance import attendance

_PLAN = terms.DAYS + terms.CLOCK + terms.PLACES + terms.OPTIONS + terms.LOOSE_OPTIONS


def _day(line: Line, typed: Collection[str]) -> date | None:
    """The one day that is named. A weekday may stand beside its date."""
    dates = {read_coming_day(words, line.today) for words in typed if read_weekday(words) is None}
    if len(dates) == 1 and {read_weekday(words) for words in typed} <= {None, min(dates).weekday()}:
        return min(dates)
    words = terms.only(typed)
    return read_coming_day(words, line.today) if words else None


def every(line: Line) -> Action:
    """Reads `Tue Thu 19:30 courts 4 max 24`, `Tue off`, `off`, or a single date."""
    if not line.text:
        return ShowSchedule()
    fields, rest = terms.take(line.text, _PLAN + terms.WEEKLY + terms.OFF)
    named = {read_weekday(words) for words in fields.pop("days", ())}
    if None in named:
        return once(line)
    weekdays = tuple(sorted(day for day in named if day is not None))
    if fields.pop("off", False):
        terms.refuse_rest(terms.take(line.text, terms.DAYS + terms.WEEKLY + terms.OFF)[1])
        return Schedule(weekdays)
    at, places, said = fields.pop("at", None), fields.pop("places", None), len(fields)
    options = options_of(fields, rest)
    if not weekdays or not (at or said or places is not None):
        raise UserError(_("Give the days and the time."))
    return Schedule(weekdays, at, options, places)


def once(line: Line) -> Action:
    fields, rest = terms.take(line.text, _PLAN)
    day, at, places = _day(line, fields.pop("days", ())), fields.pop("at", None), fields.pop("places", None)
    options = options_of(fields, rest)
    if not day:
        raise UserError(_("Give the date and the time."))
    return PlanNight(day, at, options, places)


def call_off(line: Line) -> Action:
    fields, rest = terms.take(line.text, terms.DAYS + terms.CLOCK)
    terms.refuse_rest(rest)
    return CallOff(_day(line, fields.get("days", ())), fields.get("at"))


def tapped(line: Line, action: TapSignUp) -> Action:
    return attendance(line, coming=action.coming, event=signups.need(line.record, action.event))


def typed_guest(line: Line, action: TypeGuest) -> Action:
    guests = read_guests(line.fields["names"], line.context)
    return line.pick(guests, lambda players: SignUp(action.event, players, guests=True))
