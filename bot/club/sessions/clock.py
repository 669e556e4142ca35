"""What happens to sessions unasked: sign-ups go out, the waiting move up, and nights open on time."""

from datetime import datetime

from bot.club.change import Change
from bot.club.club import Club
from bot.club.record.events import EventState
from bot.club.request import MINUTE, Request
from bot.club.sessions import dates, signups
from bot.storage.rows import Event

_LAST_GAMES = 10 * MINUTE  # that a night gets for its games in play, once the next is due
_PACKED_UP = 30 * MINUTE  # without a game or an arrival, after a night's end


async def settle(club: Club, now: datetime, cause: int | None = None) -> None:
    """Takes each step as a change of its own. Undoing the `cause` never takes back what the clock did."""
    request = Request.unasked(now)
    for step, about in (_keep_clocks, None), (_follow, cause), (_turn_over, None):
        step(trial := Change(club.record, request, "follow"))
        if trial.writes:
            async with club.changing(request, "follow") as change:
                change.about = about
                step(change)


def _keep_clocks(change: Change) -> None:
    """Saturday 19:30 stays Saturday 19:30 when the club's time zone is changed."""
    settings = change.record.settings
    for event in (night.event for night in signups.planned(change.record)):
        if event.zone != settings.zone.key:
            start = signups.start_of(settings, event)
            change.set(event, **dates.starting(settings, start.date(), start.time()))


def _follow(change: Change) -> None:
    record = change.record
    for event in dates.missing(record.settings, dates.stored(record), change.request.now):
        change.set(change.add(event), planned_at=change.time)
    for night in signups.with_sign_ups(record):
        if change.time < signups.end_of(night.event):
            for entry in signups.with_status(night, "waiting")[: max(signups.room(night), 0)]:
                change.set(entry, status="moved up", since=change.time)


def _turn_over(change: Change) -> None:
    """Ends the sessions whose time has gone, and opens the one whose time has come."""
    now, tonight, due = change.time, change.record.tonight, []
    for event in (night.event for night in signups.planned(change.record)):
        if now >= signups.end_of(event):
            change.set(event, ended_at=now)
        elif now >= (event.starts or 0) and signups.has_board(event):
            due.append(event)
    # The latest to start has the hall. Of two that start together, that is the one for everybody.
    first = max(due, key=lambda event: (event.starts, not event.tag), default=None)
    if (tonight and not _gives_way(change, tonight, first)) or not first:
        return
    change.set(first, opened_at=now)
    for event in due:
        if not event.minutes and (event.starts or 0) < (first.starts or 0):
            change.set(event, ended_at=now)


def _gives_way(change: Change, tonight: EventState, following: Event | None) -> bool:
    """Winds a night up for the one that follows it, or after its own end. Says whether it is over."""
    event, now = tonight.event, change.time
    if event.minutes and now < signups.end_of(event):
        return False
    if following and (event.minutes or (following.starts or 0) > (event.starts or 0)):
        since = max(following.starts or 0, signups.end_of(event) if event.minutes else 0)
        if tonight.playing and now < since + _LAST_GAMES:
            change.set(event, closing=True)
            return False
    elif not event.minutes or now - tonight.touched_at < _PACKED_UP:
        return False
    change.set(event, ended_at=now)
    return True
