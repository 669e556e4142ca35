"""Regular nights: setting, changing and dropping them."""

from dataclasses import replace
from datetime import date, timedelta

lazy from babel.dates import get_day_names

from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.club import Club
from bot.club.record.options import Options, fields_of
from bot.club.record.settings import Regular, Settings
from bot.club.request import Request
from bot.club.sessions import choosing, dates, signups
from bot.club.sessions.actions import NEW, DropSchedule, Schedule
from bot.errors import UserError
from bot.i18n import _, language
from bot.storage.rows import Event

_MOST = 21
_EXAMPLE = "!night every Tue 19:30 courts 4 max 24"
_MONDAY = date(2024, 1, 8)  # of a week in which no clocks change


def weekday_name(weekday: int) -> str:
    return str(get_day_names(locale=language.get())[weekday])


def label(regular: Regular) -> str:
    return f"{weekday_name(regular.weekday)} {regular.at:%H:%M} {regular.name}".strip()


def sample(settings: Settings, regular: Regular) -> Event:
    """One of its dates, to compare or describe it by."""
    return dates.date_of(settings, regular, _MONDAY + timedelta(regular.weekday))


def find(settings: Settings, weekday: int, id: int | None) -> Regular:
    for regular in settings.nights:
        if (regular.weekday, regular.id) == (weekday, id):
            return regular
    raise UserError(_("There is no such regular night."), "!night every")


def _meant(change: Change, weekday: int, action: Schedule) -> Regular | None:
    settings = change.record.settings
    nights = {sample(settings, night): night for night in settings.nights if night.weekday == weekday}
    if action.series == NEW:
        return None
    if chosen := [night for night in nights.values() if night.id == action.series]:
        return chosen[0]
    if action.series is not None and len(action.weekdays) == 1:
        return find(settings, weekday, action.series)

    def option(event: Event | None) -> Option:
        if event:
            return Option(label(nights[event]), replace(action, series=event.series))
        return Option(_("Add another"), replace(action, series=NEW))

    try:
        event = choosing.meant(change, action, list(nights), option)
    except Question:
        if action.series is None:
            raise
        raise UserError(_("Several sessions fit on those days. Change one day at a time.")) from None
    return nights[event] if event else None


def _planned(change: Change, old: Regular | None, weekday: int, action: Schedule) -> Regular:
    """The regular night as the action plans it, with whatever that does not name from the `old` one."""
    if not old:
        if action.at is None:
            raise UserError(_("Give the days and the time."), _EXAMPLE)
        old = Regular(weekday, action.at, change.request.channel or 0, Options(), id=change.time)
    options = replace(old.options, **fields_of(action.options, old.options.style or "any"))
    if options.courts is None:
        raise UserError(_("Say how many courts you have."), _EXAMPLE)
    fields = choosing.changes(change, sample(change.record.settings, old), _MONDAY, action)
    own = {name: fields[name] for name in ("places", "name", "minutes", "venue", "tag") if name in fields}
    return replace(old, at=action.at or old.at, channel=change.request.channel or 0, options=options, **own)


async def schedule(club: Club, request: Request, action: Schedule) -> None:
    """Adds or changes a regular night on each of those weekdays, with the sign-ups that are out for it."""
    details = action.details
    if details.opponent or details.casual or details.captain or details.pairs:
        raise UserError(_("A match, or a member's own session, is planned for a single date."))
    async with club.changing(request, "schedule") as change:
        settings = change.record.settings
        nights = list(settings.nights)
        for weekday in action.weekdays:
            old = _meant(change, weekday, action)
            new = _planned(change, old, weekday, action)
            nights = [*(night for night in nights if night != old), new]
            _bring_along(change, new, action)
        if len(nights) > _MOST:
            raise UserError(_("A club has at most {limit} regular nights.").format(limit=_MOST))
        change.configure("nights", tuple(sorted(nights, key=lambda night: (night.weekday, night.at))))


def _bring_along(change: Change, regular: Regular, action: Schedule) -> None:
    """Changes its stored dates too. A single date at its very time becomes one of them."""
    settings = change.record.settings
    owned = {night.id for night in settings.nights if night.weekday == regular.weekday}
    events = [e for e in dates.stored(change.record) if signups.has_board(e)]
    have = {signups.day_of(settings, event) for event in events if event.series == regular.id}
    for event in events:
        start = signups.start_of(settings, event)
        if start.weekday() != regular.weekday:
            continue
        alike = start.time() == regular.at and event.name in ("", regular.name)
        if alike and event.series not in owned and start.date() not in have:
            have.add(start.date())
            event = change.set(event, series=regular.id)
        starts = dates.starting(settings, start.date(), action.at or start.time())["starts"]
        if event.series == regular.id and starts > change.time and not (event.opened_at or event.ended_at):
            choosing.replan(change, event, action)


async def drop(club: Club, request: Request, action: DropSchedule) -> None:
    """Sign-ups that are out already stay."""
    async with club.changing(request, "schedule") as change:
        nights = change.record.settings.nights
        gone = [
            night
            for night in nights
            if (not action.weekdays or night.weekday in action.weekdays)
            and action.series in (None, NEW, night.id)
            and action.at in (None, night.at)
            and (not action.name or dates.is_called(night, action.name))
        ]
        if not gone:
            raise UserError(_("There is no such regular night."), "!night every")
        if len(action.weekdays) == 1 < len(gone) and action.series is None:
            options = [Option(label(night), replace(action, series=night.id)) for night in gone]
            raise Question(
                _("Which session?"), [*options, Option(_("All of them"), replace(action, series=NEW))]
            )
        change.configure("nights", tuple(night for night in nights if night not in gone))
