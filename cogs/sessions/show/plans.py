"""The coming sessions and the regular nights, with the menus and the form that change them."""

from collections.abc import Sequence
from datetime import timedelta

from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.record.settings import Regular
from bot.club.request import Request, stamp
from bot.club.sessions import dates, series, signups
from bot.club.sessions.actions import (
    CallOff,
    DropSchedule,
    MoveUp,
    PickTeam,
    ShowSchedule,
    ShowSeries,
    ShowSession,
    ShutSignUp,
    TapSignUp,
    TypePlan,
)
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Field, Form, Menu, Reply
from bot.storage.rows import Event
from cogs.sessions.show import signups as show

_SHOWN, _WEEKS = 5, 12


def _session_menu(record: Record) -> list[Menu]:
    events = [night.event for night in signups.planned(record)][:MENU_LENGTH]
    choices = [Choice(dates.label(record.settings, event), event.id) for event in events]
    return [Menu(_("Open a session"), ShowSession(), "event", choices, replaces=False)] if choices else []


def coming(record: Record, nights: Sequence[EventState]) -> Reply:
    """The next few sessions, each with its own buttons, and a menu of all."""
    lines, buttons = [], []
    for number, night in enumerate(nights[:_SHOWN], 1):
        event, holders = night.event, [entry.player for entry in signups.holders(night)]
        who = _("Coming ({count}): {names}").format(
            count=len(holders), names=text.players(record, holders, 6)
        )
        lines += [f"`{number}` {show.title(record, event)}", show.particulars(event), who if holders else ""]
        buttons += [
            Button(f"{button.label} {number}", button.action, style=button.style)
            for button in show.answers(event)
            if isinstance(button.action, TapSignUp)
        ]
    more = _("{count} more are in the menu.").format(count=len(nights) - _SHOWN) if nights[_SHOWN:] else None
    buttons += [Button(_("Plan one"), TypePlan()), Button(_("Regular nights"), ShowSchedule())]
    return Reply(text.lines(*lines, text.small(more)), buttons, menus=_session_menu(record))


def session(record: Record, request: Request, event: Event) -> Reply:
    """One session for the sender alone. Whoever runs it also sees who has not answered, and can change it."""
    night = record.events.get(event.id)
    said = (
        show.listed(record, night)
        if night
        else text.lines(show.title(record, event), show.particulars(event))
    )
    buttons, menus = show.answers(event) if night else [], []
    if not signups.runs(request, event):
        return Reply(said, buttons, private=True)
    if night and (silent := [player.id for player in signups.silent(record, night)]):
        line = _("No answer ({count}): {names}").format(
            count=len(silent), names=text.players(record, silent, 60)
        )
        said = text.lines(said, line)
    if night and (waiting := signups.with_status(night, "waiting")[:MENU_LENGTH]):
        choices = [Choice(record.name(entry.player), entry.player) for entry in waiting]
        menus.append(
            Menu(_("Move up from the waiting list"), MoveUp(event.id), "players", choices, len(choices))
        )
    if event.opened_at:
        return Reply(said, buttons, private=True, menus=menus)
    day, of = signups.day_of(record.settings, event), None if event.id else event.series
    buttons.append(Button(_("Change this date"), TypePlan(day, event.id, of)))
    if event.ended_at:
        return Reply(text.lines(said, _("Called off.")), buttons, private=True)
    if night:
        shut = _("Open the sign-up") if event.shut else _("Close the sign-up")
        buttons.append(Button(shut, ShutSignUp(event.id, not event.shut)))
    buttons.append(Button(_("Call off"), CallOff(day, None, event.id, of), style="danger"))
    if event.opponent:
        buttons.append(Button(_("Pick the team"), PickTeam(event.id)))
    for regular in record.settings.nights:
        if (regular.weekday, regular.id) == (day.weekday(), event.series):
            buttons.append(Button(_("Every week"), ShowSeries((regular.weekday, regular.id))))
    return Reply(said, buttons, private=True, menus=menus)


def _regular(record: Record, regular: Regular) -> str:
    event = series.sample(record.settings, regular)
    when = f"{series.weekday_name(regular.weekday)} {regular.at:%H:%M}{show.ending(record, event)}"
    return text.dotted(when, text.escape(regular.name), show.particulars(event))


def one_series(record: Record, request: Request, regular: Regular) -> Reply:
    today = record.settings.day_of(request.now)
    days = [today + timedelta((regular.weekday - today.weekday()) % 7 + 7 * n) for n in range(_WEEKS)]
    choices = [
        Choice(
            dates.when(record.settings, event), day.isoformat(), _("Called off.") if event.ended_at else None
        )
        for day in days
        for event in dates.on(record, day)
        if event.series == regular.id and (event.starts or 0) > stamp(request.now)
    ]
    buttons = [
        Button(_("Change every week"), TypePlan(series=regular.id, weekday=regular.weekday)),
        Button(_("Stop every week"), DropSchedule((regular.weekday,), regular.id), style="danger"),
    ]
    menu = Menu(_("Change or call off one date"), ShowSession(series=regular.id), "day", choices)
    return Reply(_regular(record, regular), buttons, private=True, menus=[menu])


def schedule(record: Record, *, menus: bool = True) -> Reply:
    nights, zone = record.settings.nights, text.escape(str(record.settings.zone))
    ahead = _("Each sign-up is posted {days} days ahead. Times are {zone}.").format(
        days=dates.AHEAD.days, zone=zone
    )
    taking = text.listing([dates.label(record.settings, night.event) for night in signups.planned(record)], 6)
    open_ = _("Taking sign-ups: {nights}. `!night cancel` calls one off.").format(nights=taking)
    said = text.lines(
        f"**{_('Regular nights')}**" if nights else _("There are no regular nights."),
        *(_regular(record, night) for night in nights),
        text.small(ahead if nights else None, open_ if taking else None),
    )
    if not menus:
        return Reply(said)
    choices = [Choice(series.label(night), (night.weekday, night.id)) for night in nights]
    change = (
        [Menu(_("Change a regular night"), ShowSeries(), "which", choices, replaces=False)] if nights else []
    )
    return Reply(said, [Button(_("Plan one"), TypePlan())], menus=[*change, *_session_menu(record)])


def planned(record: Record, event: Event) -> Reply:
    day = signups.day_of(record.settings, event)
    others = [
        dates.label(record.settings, e) for e in dates.on(record, day) if e.id != event.id and not e.ended_at
    ]
    note = None
    if event.casual:
        note = _("It is your own session, so it opens no board and reminds nobody.")
    elif signups.posted_at(event) > record.club.revision:
        note = _("Its sign-up is posted {days} days ahead.").format(days=signups.MATCHES_AHEAD.days)
    also = _("Also that day: {sessions}").format(sessions=text.listing(others)) if others else None
    return Reply(
        text.lines(_("Planned: {session}").format(session=show.title(record, event)), text.small(note, also))
    )


def form(action: TypePlan) -> Reply:
    new = action.day is None and action.weekday is None
    when = (
        Field("when", _("Day and time, with “every” if it is weekly"), _("every Thu 18:00-19:30"))
        if new
        else Field("when", _("Time"), "18:00-19:30", required=False)
    )
    fields = [
        when,
        Field("name", _("Name"), required=False),
        Field("size", _("Courts, maximum and options"), _("courts 2 max 12"), required=False),
        Field("venue", _("Where"), required=False),
        Field("tag", _("Invited tag, and any opponent"), "men-1 vs Riverside", required=False),
    ]
    title = _("Plan a session") if new else _("What is left empty stays")
    return Reply("", form=Form(title, fields, action, replaces=False))
