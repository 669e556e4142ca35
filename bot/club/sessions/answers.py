"""Answering a sign-up, and what whoever runs it can do to the list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot import limits
from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.request import Request
from bot.club.rights import NotAllowed
from bot.club.sessions import signups
from bot.club.sessions.actions import Holiday, MoveUp, ShutSignUp, SignUp
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Entry, Event

_EXPECTED = "coming", "moved up", "waiting"


@dataclass(frozen=True)
class Answered:
    event: Event
    entries: Sequence[Entry]
    created: Sequence[int]


def sponsor_of(record: Record, entry: Entry) -> int | None:
    return entry.sponsor and record.roster.now(entry.sponsor)


def _need_say(change: Change, night: EventState, entry: Entry) -> None:
    """A member's own answer, and their guest's, is for them to change or for whoever runs the session."""
    record, request = change.record, change.request
    player = record.player(entry.player)
    owner = player if entry.own or not entry.sponsor else record.player(entry.sponsor)
    guarded = owner.member and (entry.own or (entry.sponsor and entry.status != "declined"))
    if (
        guarded
        and request.member not in (owner.member, player.member)
        and not signups.runs(request, night.event)
    ):
        message = _("Only {name}, or whoever runs the session, can change that answer.")
        raise NotAllowed(message.format(name=owner.name))


def _guests_too(
    record: Record, nights: Iterable[EventState], hosts: Sequence[int], action: SignUp | Holiday
) -> list[Entry]:
    """The guests who drop out with their hosts, who are asked about that."""
    guests = [
        entry
        for night in nights
        for entry in signups.with_status(night, *_EXPECTED)
        if (host := sponsor_of(record, entry)) in hosts
        and entry.player not in hosts
        and not (host in night.entries and night.entries[host].status == "declined")
    ]
    if guests and action.with_guests is None:
        names = ", ".join(dict.fromkeys(record.short(entry.player) for entry in guests))
        answers = {_("Not coming either"): True, _("Still coming"): False}
        options = [Option(said, replace(action, with_guests=out)) for said, out in answers.items()]
        raise Question(_("What about your guest: {names}?").format(names=names), options)
    return guests if action.with_guests else []


def _set_answer(people: People, night: EventState, player: int, status: str) -> Entry:
    change, entry = people.change, night.entries.get(player)
    record, person = change.record, people.set(player, added=True)
    own = person.member == change.request.member
    if entry and (entry.status == "declined") == (status == "declined"):
        return change.set(entry, own=own or entry.own)
    if entry:
        _need_say(change, night, entry)
    fields: dict[str, Any] = {"status": status, "since": change.time, "own": own}
    if status != "declined":
        fields |= signups.as_guest(record, change.request, person)
    if entry:
        return change.set(entry, **fields)
    return change.add(replace(Entry(0, night.event.id, player, "coming", 0), **fields))


async def answer(club: Club, request: Request, action: SignUp) -> Answered:
    """Stores who is coming and who is not. Those who find no place wait, in the order that they answer."""
    async with club.changing(request, "sign-up") as change:
        night, people, entries = signups.need(change.record, action.event), People(change), []
        event, players = night.event, people.ids(action.players)
        change.event, room = event.id, 0 if signups.with_status(night, "waiting") else signups.room(night)
        listed = {entry.player for entry in signups.with_status(night, *_EXPECTED)}
        joining = action.coming and not listed.issuperset(players)
        if joining and (event.opened_at or (event.shut and not signups.runs(request, event))):
            raise UserError(_("That sign-up is closed."))
        for entry in signups.with_status(night, "in", "out"):
            if entry.player in players:
                message = _("{name} has checked in. Use !out to leave.")
                raise UserError(message.format(name=people.name(entry.player)))
        if not action.coming:
            # Nobody is asked about a guest only to be refused.
            for player in listed.intersection(players):
                _need_say(change, night, night.entries[player])
            players += tuple(entry.player for entry in _guests_too(change.record, [night], players, action))
        for player in players:
            if action.guests and people.is_new(player):
                people.set(player, status="guest")
            status = "declined" if not action.coming else "coming" if room > 0 else "waiting"
            entries.append(_set_answer(people, night, player, status))
            room -= player not in listed
        if len(night.entries.keys() | players) > 2 * limits.NIGHT_PLAYERS:
            message = _("A sign-up takes at most {limit} answers.")
            raise UserError(message.format(limit=2 * limits.NIGHT_PLAYERS))
    return Answered(event, entries, list(people.created.values()))


async def holiday(club: Club, request: Request, action: Holiday) -> tuple[Sequence[int], list[Event]]:
    """Marks players as away, and gives up their places until then. Returns them, and those sessions."""
    async with club.changing(request, "holiday") as change:
        record, people, left = change.record, People(change), {}
        players = people.ids(action.players)
        nights = [
            night
            for night in signups.with_sign_ups(record)
            if signups.day_of(record.settings, night.event) <= action.until
        ]
        for player in map(people.get, players):
            if player.member not in (None, request.member) and not request.organiser:
                message = _("Only {name}, or an organiser, can set that holiday.")
                raise NotAllowed(message.format(name=player.name))
        for guest in _guests_too(record, nights, players, action):
            _set_answer(people, record.events[guest.event], guest.player, "declined")
        for player in map(people.get, players):
            people.set(player.id, away=action.until, added=True)
            if record.tonight and (entry := record.tonight.entries.get(player.id)) and entry.status == "in":
                change.set(entry, status="out", gone_at=change.time)
            for night in nights:
                if (entry := night.entries.get(player.id)) and entry.status in _EXPECTED:
                    _set_answer(people, night, player.id, "declined")
                    left[night.event.id] = night.event
    return players, list(left.values())


async def move_up(club: Club, request: Request, action: MoveUp) -> None:
    """Adds places for them, so that nobody else loses theirs."""
    async with club.changing(request, "move up") as change:
        night = signups.need(change.record, action.event)
        signups.need_runner(MoveUp, request, night.event)
        change.event, players = night.event.id, set(map(change.record.roster.now, action.players))
        chosen = [entry for entry in signups.with_status(night, "waiting") if entry.player in players]
        if len(chosen) < len(players):
            raise UserError(_("They are no longer on the waiting list."))
        places = (night.event.places or limits.NIGHT_PLAYERS) + max(len(chosen) - signups.room(night), 0)
        check_places(places, night.event)
        change.set(night.event, places=places)
        for entry in chosen:
            change.set(entry, status="moved up", since=change.time)


def check_places(places: int, event: Event) -> None:
    if event.casual and not 2 <= places <= limits.CASUAL_PLAYERS:
        message = _("A member's own session holds from 2 to {most} players.")
        raise UserError(message.format(most=limits.CASUAL_PLAYERS))
    if not 2 <= places <= limits.NIGHT_PLAYERS:
        raise UserError(_("A club night holds from 2 to {most} players.").format(most=limits.NIGHT_PLAYERS))


async def shut(club: Club, request: Request, action: ShutSignUp) -> None:
    async with club.changing(request, "schedule") as change:
        event = signups.need(change.record, action.event).event
        signups.need_runner(ShutSignUp, request, event)
        change.event = change.set(event, shut=action.shut).id
