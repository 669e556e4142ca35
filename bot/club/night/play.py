"""The courts of a club night: drawing games, changing them, and ending the night."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.club.action import Blocked, Option
from bot.club.change import Change
from bot.club.club import Club
from bot.club.night import hall
from bot.club.night.actions import (
    ChooseGame,
    Done,
    EndNight,
    FillCourts,
    OpenDesk,
    PutOnNow,
    Redraw,
    ShowBoard,
    Swap,
)
from bot.club.night.desk import let_in, tonight
from bot.club.people import People
from bot.club.record import Rated, Record, courts
from bot.club.record.events import EventState
from bot.club.request import Request, stamp
from bot.club.results import fixtures
from bot.club.results.terms import format_now
from bot.club.rights import Role, when
from bot.draws import hall as draws
from bot.draws.lineup import Lineup
from bot.errors import UserError
from bot.games.game import check_sides
from bot.games.handicap import head_start
from bot.i18n import _
from bot.storage.rows import Event, Fixture

_SMALLEST_START = 2  # a game within a point is as even as a forecast can tell
_MISMATCH = 0.4  # as a share of a game. Partners who asked for each other then get a start on any night


def _put_on(
    change: Change, night: EventState, rated: Rated, lineup: Lineup, court: int, *, now: bool = True
) -> Fixture:
    format = format_now(change.record)
    margin = rated.margin(lineup.a, lineup.b, format)
    wished = any(
        w.bond == "together" and {w.one, w.other} in (set(lineup.a), set(lineup.b)) for w in night.wishes
    )
    start, starts = head_start(margin, format), (0, 0)
    if start.weaker - start.stronger >= _SMALLEST_START and (
        night.event.handicaps or (wished and abs(margin) >= _MISMATCH * format.target)
    ):
        starts = (start.stronger, start.weaker) if margin > 0 else (start.weaker, start.stronger)
    fixture = Fixture(0, night.event.id, lineup.a, lineup.b, format, *starts, court=court)
    return change.add(replace(fixture, drawn_at=change.time if now else None))


def _with(night: EventState, *changed: Fixture) -> EventState:
    return replace(night, fixtures=night.fixtures | {fixture.id: fixture for fixture in changed})


async def _draw(
    change: Change, night: EventState, rated: Rated, empty: Sequence[int], *, asked: bool
) -> None:
    now = hall.hall_of(change.record, night, change.id)
    aim = rated.fit.telling_margin(list(map(rated.index, now.pegs)), starts=night.event.handicaps)
    profiles = replace(hall.profiles(rated, now.pegs), aim=aim)
    drawn = await asyncio.to_thread(draws.fill, now, len(empty), profiles, asked=asked)
    for lineup, court in zip(drawn.lineups, empty, strict=False):
        _put_on(change, night, rated, lineup, court)


def _ready(night: EventState) -> Fixture | None:
    """A chosen game whose court and players are free."""
    return next((f for f in night.having("queued") if courts.can_start(night, f.court, f.players)), None)


def _refills(record: Record, night: EventState, now: int) -> bool:
    """The first games wait for someone to ask, so that early arrivals are not drawn among themselves."""
    empty = courts.to_fill(night)
    return bool(night.drawn and empty) and not draws.holds(hall.hall_of(record, night, now), len(empty))


def _next_step(record: Record, now: int, cause: int | None) -> str | None:
    if not (night := record.tonight):
        return None
    if now - night.touched_at > courts.IDLE:
        return "end"
    if night.event.closing:
        return None if night.having("playing", "owed") else "end"
    if not cause and courts.is_deserted(record.events, now):
        return None
    return "draw" if _ready(night) or _refills(record, night, now) else None


async def advance(club: Club, now: datetime, cause: int | None, *, drawing: bool) -> None:
    """What follows any change unasked: free courts are refilled, and a night that is over ends."""
    step = _next_step(club.record, stamp(now), cause)
    if not step or (step == "draw" and not drawing):
        return
    rated = await club.rated()
    async with club.changing(Request.unasked(now), "follow") as change:
        night, step, change.about = change.record.tonight, _next_step(change.record, change.id, cause), cause
        if night and step == "end":
            change.set(night.event, ended_at=change.time)
        elif night and step:
            while ready := _ready(night):
                night = _with(night, change.set(ready, drawn_at=change.time))
            if _refills(change.record, night, change.id):
                await _draw(change, night, rated, courts.to_fill(night), asked=False)


def _still_drawing(night: EventState) -> None:
    if night.event.closing:
        raise UserError(_("The night is ending, so no more games are drawn. !undo takes that back."))


async def fill(club: Club, request: Request, action: FillCourts) -> None:
    rated = await club.rated()
    async with tonight(club, request, "draw", action.event) as (change, night):
        _still_drawing(night)
        if not courts.to_fill(night):
            raise Blocked(
                _("Every court is in play. Report a result to free one."),
                Option(_("Show the board"), ShowBoard()),
            )
        await _draw(change, night, rated, courts.to_fill(night), asked=True)
        if not change.writes:
            waiting = len(draws.queue(hall.hall_of(change.record, night, change.id)))
            message = _("Too few players are free: a game needs {needed}, and the queue has {count}.")
            said = message.format(needed=2 if night.event.singles else 4, count=waiting)
            raise Blocked(said, Option(_("Check players in"), OpenDesk(night.event.id)))


def _meant(record: Record, night: EventState, action: Redraw | Done) -> Fixture:
    if action.fixture:
        return fixtures.unfinished(record, action.fixture)[1]
    for fixture in night.playing:
        if fixture.court == action.court or (action.court is None and len(night.playing) == 1):
            return fixture
    if action.court is None:
        raise UserError(_("Give the court's number."))
    raise UserError(_("There is no game on court {court}.").format(court=action.court))


async def redraw(club: Club, request: Request, action: Redraw) -> None:
    """Calls off one game or all, and draws different ones if there are players for them."""
    rated = await club.rated()
    async with tonight(club, request, "draw") as (change, night):
        one = action.fixture or action.court is not None
        games = [_meant(change.record, night, action)] if one else night.playing
        if not games:
            raise UserError(_("There is no game to redraw."))
        stranded = one and not set(games[0].players) <= set(hall.present(change.record, night))
        hall.need_host(Redraw, night, request, when(stranded, Role.STRANDED))
        night = _with(night, *(change.set(fixture, called_off_at=change.time) for fixture in games))
        empty = [court for court in courts.to_fill(night) if not one or court == games[0].court]
        if empty and not night.event.closing:
            await _draw(change, night, rated, empty, asked=True)


async def done(club: Club, request: Request, action: Done) -> Fixture:
    """It still counts as their turn."""
    async with tonight(club, request, "done") as (change, night):
        return change.set(_meant(change.record, night, action), closed_at=change.time)


async def swap(club: Club, request: Request, action: Swap) -> None:
    """Exchanges two players, of whom one may be waiting."""
    rated = await club.rated()
    async with tonight(club, request, "draw") as (change, night):
        hall.need_host(Swap, night, request)
        record, (one, other) = change.record, People(change).ids((action.one, action.other))
        here = {
            *hall.present(record, night),
            *(player for fixture in night.playing for player in fixture.players),
        }
        for player in {one, other} - here:
            raise UserError(_("{name} is not in tonight's queue.").format(name=record.name(player)))
        games = [fixture for fixture in night.playing if {one, other} & set(fixture.players)]
        if not games:
            raise UserError(
                _("Neither {0} nor {1} is on a court.").format(record.name(one), record.name(other))
            )
        if any({one, other} in ({*f.a}, {*f.b}, {*f.players}) for f in games):
            message = _("Swapping {0} and {1} would leave the same game.")
            raise UserError(message.format(record.name(one), record.name(other)))
        for fixture in games:
            change.set(fixture, called_off_at=change.time)
            a, b = (
                tuple({one: other, other: one}.get(p, p) for p in side) for side in (fixture.a, fixture.b)
            )
            _put_on(change, night, rated, Lineup(a, b), fixture.court or 0)


@dataclass(frozen=True)
class Chosen:
    fixture: Fixture
    behind: Fixture | None  # the game on that court, if that is all that it waits for
    created: Sequence[int]


async def choose(club: Club, request: Request, action: ChooseGame) -> Chosen:
    """Puts a game on, or next on. Whoever is not in yet comes in."""
    rated = await club.rated()
    async with tonight(club, request, "draw") as (change, night):
        _still_drawing(night)
        if action.court not in night.event.court_numbers:
            raise UserError(_("There is no court {court} tonight.").format(court=action.court))
        people = People(change)
        lineup = Lineup(people.ids(action.a), people.ids(action.b))
        check_sides(lineup.a, lineup.b, people.name)
        for queued in night.having("queued"):
            if queued.court == action.court or set(queued.players) & set(lineup.players):
                message = _("A chosen game already waits for court {court}, with {names}.")
                names = ", ".join(map(change.record.short, queued.players))
                raise UserError(message.format(court=queued.court, names=names))
        let_in(people, night, lineup.players)
        blocking = [
            f for f in night.playing if f.court == action.court or set(f.players) & set(lineup.players)
        ]
        fixture = _put_on(
            change,
            night,
            rated,
            lineup,
            action.court,
            now=courts.can_start(night, action.court, lineup.players),
        )
    behind = blocking[0] if [f.court for f in blocking] == [action.court] else None
    return Chosen(fixture, behind, list(people.created.values()))


async def put_on_now(club: Club, request: Request, action: PutOnNow) -> Fixture:
    async with tonight(club, request, "draw") as (change, night):
        hall.need_host(PutOnNow, night, request)
        chosen, instead = (
            fixtures.unfinished(change.record, id)[1] for id in (action.fixture, action.instead)
        )
        if _ready(_with(night, change.set(instead, called_off_at=change.time))) != chosen:
            raise UserError(_("That game has been changed or called off."))
        return change.set(chosen, drawn_at=change.time)


async def end(club: Club, request: Request, action: EndNight) -> Event:
    """With games in play it only stops the draws. Asked again, it ends at once."""
    async with tonight(club, request, "end", action.event) as (change, night):
        hall.need_host(EndNight, night, request)
        change.event = None  # it must be possible to undo this one after the end
        if night.having("playing", "owed") and not (action.now or night.event.closing):
            return change.set(night.event, closing=True)
        return change.set(night.event, ended_at=change.time)
