"""Single dates: planning, changing and calling off the club's sessions, its matches and members' own."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.club import rights
from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import Request
from bot.club.rights import Role, when
from bot.club.sessions import choosing, dates, signups
from bot.club.sessions.actions import NEW, CallOff, PlanNight
from bot.errors import UserError
from bot.i18n import _, show_day
from bot.storage.rows import Entry, Event

_MOST_PLANNED = 80  # a season's matches of several teams
_MOST_CASUAL, _CASUAL_EACH, _CASUAL_PLACES = 8, 2, 4


def chosen(events: Sequence[Event], event: int | None, series: int | None) -> Event:
    """The one that a button or an answer named, by its id or else by its regular night."""
    for each in events:
        if each.id == event if event else each.series == series:
            return each
    raise UserError(_("That sign-up is closed."))


def _option(record: Record, action: PlanNight | CallOff, event: Event | None) -> Option:
    if not event:
        return Option(_("Add another"), replace(action, event=NEW))
    day, series = signups.day_of(record.settings, event), None if event.id else event.series
    return Option(
        dates.label(record.settings, event), replace(action, day=day, event=event.id, series=series)
    )


async def plan(club: Club, request: Request, action: PlanNight) -> Event:
    """Plans a single date. If it is about a session that exists, only what is named changes."""
    async with club.changing(request, "schedule") as change:
        record, details = change.record, action.details
        events = [event for event in dates.on(record, action.day) if not event.opened_at]
        if action.event == NEW:
            old = None
        elif action.event or action.series is not None:
            old = chosen(events, action.event, action.series)
        else:
            mine = [event for event in events if signups.runs(request, event)]
            if events and not (mine or action.at):
                signups.need_runner(PlanNight, request, events[0])
            old = choosing.meant(change, action, mine, lambda event: _option(record, action, event))
        if old:
            signups.need_runner(PlanNight, request, old)
            if details.opponent and not old.opponent:
                raise UserError(_("That session is not a match. Plan the match with a date and a time."))
            event = choosing.replan(change, old if old.id else _add(change, old), action)
        else:
            event = _new(change, action)
        _check(change, event, action)
        if not (old and old.id in record.events):
            _check_room(record, event)
    return event


def _add(change: Change, event: Event) -> Event:
    return change.add(replace(event, planned_at=change.time))


def _new(change: Change, action: PlanNight) -> Event:
    record, request, details = change.record, change.request, action.details
    if action.at is None:
        raise UserError(_("Give the date and the time."), "!night on Saturday 10:00 courts 2 max 12")
    event = Event(0, "night", request.channel or 0, series=None)
    if details.opponent:
        # A team keeps its captain and its size from one match to the next.
        earlier = [each for each in dates.stored(record) if each.opponent and each.tag == details.tag]
        if last := max(earlier, key=lambda each: each.id, default=None):
            event = replace(event, host=last.host, size=last.size, style=last.style)
        refusal = _("Only an organiser, or that team's captain, can plan its matches.")
        rights.need(PlanNight, request, when(signups.runs(request, event), Role.RUNNER), refusal)
    elif details.casual or not request.organiser:
        event = replace(event, casual=True, host=request.member, places=_CASUAL_PLACES)
    event = _add(change, replace(event, **choosing.changes(change, event, action.day, action)))
    if event.casual and (own := record.roster.by_member.get(request.member or 0)):
        change.add(Entry(0, event.id, own.id, "coming", change.time, own=True))
    return event


def _check(change: Change, event: Event, action: PlanNight) -> None:
    if (event.starts or 0) <= change.time:
        raise UserError(_("That time has passed."))
    if event.opponent and not event.tag:
        raise UserError(
            _("Say which team plays, by its tag."), "!night on 14 Jan 19:30 for men-1 vs Riverside"
        )
    if signups.has_board(event) and not event.courts:
        raise UserError(_("Say how many courts you have."), "!night on Saturday 10:00 courts 2 max 12")
    if not event.opponent and (action.details.captain or action.details.pairs):
        raise UserError(
            _("Only a match has a captain and pairs."), "!night on 14 Jan 19:30 for men-1 vs Riverside"
        )
    if event.size is not None and not 1 <= event.size <= limits.MATCH_PAIRS:
        raise UserError(_("That takes from 1 to {most} pairs.").format(most=limits.MATCH_PAIRS))


def _check_room(record: Record, event: Event) -> None:
    """Members' own sessions are counted apart, so that they never crowd out the club's."""
    alike = [night.event for night in signups.planned(record) if night.event.casual == event.casual]
    if event.casual and sum(each.host == event.host for each in alike) >= _CASUAL_EACH:
        raise UserError(
            _("A member can have {limit} sessions of their own at once.").format(limit=_CASUAL_EACH)
        )
    if len(alike) >= (limit := _MOST_CASUAL if event.casual else _MOST_PLANNED):
        raise UserError(_("At most {limit} nights can take sign-ups at once.").format(limit=limit))


async def call_off(club: Club, request: Request, action: CallOff) -> Event:
    """Calls off the session that fits, or with no day the next one. A regular night need not have its sign-up yet."""
    async with club.changing(request, "schedule") as change:
        record, settings = change.record, change.record.settings
        events = dates.on(record, action.day) if action.day else [n.event for n in signups.planned(record)]
        events = [
            event
            for event in events
            if not (event.opened_at or event.ended_at)
            and (event.id or (event.starts or 0) > change.time)
            and action.at in (None, signups.time_of(settings, event))
            and (not action.name or dates.is_called(event, action.name))
        ]
        if action.event or action.series is not None:
            events = [chosen(events, action.event, action.series)]
        if not events and not action.day:
            raise UserError(_("No night is taking sign-ups. Give the date."))
        if not events and action.day:
            named = filter(
                None, (show_day(action.day), f"{action.at:%H:%M}" if action.at else "", action.name)
            )
            raise UserError(_("No night is planned for {day}.").format(day=" ".join(named)))
        events = [event for event in events if signups.runs(request, event)] or events[:1]
        if not action.day:
            events = [event for event in events if not event.casual] or events
        signups.need_runner(CallOff, request, events[0])
        events = [e for e in events if signups.day_of(settings, e) == signups.day_of(settings, events[0])]
        if len(events) > 1:
            raise Question(_("Which session?"), [_option(record, action, event) for event in events])
        event = events[0] if events[0].id else _add(change, events[0])
        return change.set(event, ended_at=change.time, moved_at=change.time)
