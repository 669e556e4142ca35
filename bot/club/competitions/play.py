"""What follows unasked in a competition: matches go on court, and a period of boxes gives way to the next."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot.club.change import Change
from bot.club.club import Club
from bot.club.competitions import boxes, finding
from bot.club.competitions.actions import PutOff
from bot.club.competitions.drawing import draw_again
from bot.club.competitions.entering import withdraw
from bot.club.record import Record, courts
from bot.club.record.competition import Competition
from bot.club.record.rules import RuleChanges
from bot.club.request import Request, stamp
from bot.club.results import fixtures
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Fixture


def _forgotten(record: Record, competition: Competition) -> list[int]:
    entered = (entry.player for entry in competition.entries if entry.status == "in")
    return (
        [p for p in entered if record.player(p).status == "forgotten"] if finding.is_on(competition) else []
    )


def _done_with_courts(competition: Competition, now: int) -> bool:
    """It is over, or has been left for another day."""
    if not (competition.event.courts and competition.drawn):
        return False
    resumed = competition.state.having("queued") and not competition.state.having("playing", "owed")
    return competition.over or (now - competition.touched > courts.IDLE and not resumed)


def _to_tidy(record: Record, now: int) -> list[Competition]:
    return [c for c in record.competitions.values() if _forgotten(record, c) or _done_with_courts(c, now)]


def _release_courts(change: Change, competition: Competition) -> None:
    change.set(competition.event, courts=0, numbers=(), closed_courts=())
    for match in competition.having("open"):
        change.set(competition.row(match.fixture.id), court=None, drawn_at=None)


async def _end_period(club: Club, now: datetime, event: int) -> None:
    """A league in which nobody has played, or too few are left, ends there."""
    rated = await club.rated()
    for goes_on in True, False:
        with suppress(UserError):
            async with finding.changing(club, Request.unasked(now), "follow", event) as (change, last):
                if goes_on and last.begun and boxes.is_due(last, change.id):
                    await boxes.next_period(change, rated, last, RuleChanges())
                elif boxes.is_due(last, change.id):
                    boxes.close(change, last)
            return


async def _count_late_result(club: Club, now: datetime, event: int, cause: int) -> None:
    """Draws the next period as the tables now give it, unless it has begun: then an organiser decides."""
    rated = await club.rated()
    with suppress(UserError):  # too few are left
        async with club.changing(Request.unasked(now), "follow") as change:
            last, change.about = finding.need(change.record, event), cause
            following = finding.period(change.record, last.event, 1)
            # A league ends by itself only where nobody has played.
            if (
                not following
                and len({played.change for match in last.matches for played in match.games}) == 1
            ):
                await boxes.next_period(change, rated, last, RuleChanges())
            elif following and not (following.begun or following.over) and boxes.overtaken(last, following):
                await draw_again(change, rated, following, following.event)
                change.set(replace(following.event, due=None), due=following.event.due)


async def advance(club: Club, now: datetime, cause: int | None, *, drawing: bool) -> None:
    """Each step is a change of its own, since the next depends on the tables that it leaves."""
    if _to_tidy(club.record, stamp(now)):
        async with club.changing(Request.unasked(now), "follow") as change:
            for competition in _to_tidy(change.record, stamp(now)):
                if gone := _forgotten(change.record, competition):
                    await withdraw(change, competition, gone)
                else:
                    change.about = cause if competition.over else None
                    _release_courts(change, competition)
    for competition in club.record.competitions.values():
        if boxes.is_due(competition, stamp(now)):
            await _end_period(club, now, competition.event.id)
        elif cause and competition.last_result == cause and boxes.came_late(competition):
            await _count_late_result(club, now, competition.event.id, cause)
    events = club.record.events
    if drawing and any(courts.next_matches(events)) and (cause or not courts.is_deserted(events, stamp(now))):
        async with club.changing(Request.unasked(now), "follow") as change:
            change.about = cause
            for fixture, court in courts.next_matches(change.record.events):
                row = change.record.competitions[fixture.event or 0].row(fixture.id)
                change.set(row, a=fixture.a, b=fixture.b, court=court, drawn_at=change.time)


async def put_off(club: Club, request: Request, action: PutOff) -> Fixture:
    async with club.changing(request, "put off") as change:
        fixture = fixtures.unfinished(change.record, action.fixture)[1]
        if not fixture.court:
            raise UserError(_("That match is not on a court."))
        row = finding.need(change.record, fixture.event or 0).row(fixture.id)
        change.set(row, court=None, drawn_at=None, put_off_at=change.time)
    return fixture
