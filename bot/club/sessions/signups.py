"""A session's sign-up as it stands: who has a place, who waits, and who has not answered."""

from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot import limits
from bot.club import rights
from bot.club.action import Action
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.record.settings import Settings
from bot.club.request import MINUTE, Request, moment, stamp
from bot.club.rights import Role, when
from bot.errors import UserError
from bot.games.names import name_key
from bot.games.player import Player
from bot.i18n import _
from bot.storage.rows import Entry, Event

MATCHES_AHEAD = timedelta(14)  # a season's fixtures are typed in one go
PLACED = "coming", "moved up", "in", "out"
_EARLY = 90 * MINUTE
_USUAL_MINUTES = 180  # of a session with no end


def planned(record: Record) -> list[EventState]:
    """The sessions that have not opened, soonest first."""
    return [night for night in with_sign_ups(record) if not night.event.opened_at]


def with_sign_ups(record: Record) -> list[EventState]:
    """The planned sessions, and tonight if it was one."""
    found = (g for g in record.events.values() if g.event.kind == "night" and g.event.starts)
    return sorted(found, key=lambda night: night.event.starts or 0)


def posted_at(event: Event) -> int:
    """When its sign-up goes out."""
    ahead = stamp(moment(event.starts or 0) - MATCHES_AHEAD) if event.opponent else 0
    return max(ahead, event.planned_at or 0)


def is_posted(event: Event, now: datetime) -> bool:
    return not event.opponent or moment(event.starts or 0) - MATCHES_AHEAD <= now


def has_board(event: Event) -> bool:
    """Whether it opens as a club night."""
    return not (event.casual or event.opponent)


def at_hand(record: Record, now: datetime) -> Event | None:
    """The session that starting a night now would open a little early."""
    events = (night.event for night in planned(record) if has_board(night.event))
    return next((event for event in events if (event.starts or 0) - stamp(now) <= _EARLY), None)


def start_of(settings: Settings, event: Event) -> datetime:
    """Its start, by the clocks that it was planned by."""
    return moment(event.starts or 0).astimezone(ZoneInfo(event.zone) if event.zone else settings.zone)


def end_of(event: Event) -> int:
    return (event.starts or 0) + (event.minutes or _USUAL_MINUTES) * MINUTE


def day_of(settings: Settings, event: Event) -> date:
    return start_of(settings, event).date()


def time_of(settings: Settings, event: Event) -> time:
    return start_of(settings, event).time()


def need(record: Record, event: int) -> EventState:
    """That session, unless it is over."""
    if not (night := record.events.get(event)):
        raise UserError(_("That sign-up is closed."))
    return night


def runs(request: Request, event: Event) -> bool:
    return request.organiser or (event.host is not None and event.host == request.member)


def need_runner(action: type[Action], request: Request, event: Event) -> None:
    refusal = _("Only an organiser, or whoever runs that session, can do that.")
    rights.need(action, request, when(runs(request, event), Role.RUNNER), refusal)


def with_status(night: EventState, *statuses: str) -> list[Entry]:
    """The entries with one of these statuses, in the order that they answered."""
    return sorted((e for e in night.entries.values() if e.status in statuses), key=lambda e: (e.since, e.id))


def holders(night: EventState) -> list[Entry]:
    """Those who have a place and have not arrived."""
    return with_status(night, "coming", "moved up")


def room(night: EventState) -> int:
    taken = with_status(night, "coming", "moved up", "in")
    return (night.event.places or limits.NIGHT_PLAYERS) - len(taken)


def as_guest(record: Record, request: Request, player: Player, *, sponsored: bool = True) -> dict[str, Any]:
    """What a guest's entry says of them. If it is `sponsored`, the sender is the one who brings them."""
    sender = record.roster.by_member.get(request.member or 0)
    sponsor = sender.id if sponsored and sender and sender.id != player.id else None
    return {"guest": True, "sponsor": sponsor} if player.status == "guest" else {}


def is_away(player: Player, day: date) -> bool:
    return player.away is not None and day <= player.away


def is_invited(player: Player, event: Event) -> bool:
    if event.tag:
        return event.tag in player.tags and player.status in ("regular", "guest")
    return player.status == "regular" and not event.casual


def silent(record: Record, night: EventState, *, away: bool = False) -> list[Player]:
    """The invited who have not answered and are not on holiday, or else those who are `away`."""
    day = day_of(record.settings, night.event)
    found = (
        player
        for player in record.roster.known.values()
        if is_invited(player, night.event) and player.id not in night.entries and is_away(player, day) == away
    )
    return sorted(found, key=lambda player: name_key(player.name))
