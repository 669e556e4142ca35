"""What happens on a club night unasked: games are called to free courts, the next is named, and gaps are filled."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.club.change import Change
from bot.club.club import Club
from bot.club.night import hall
from bot.club.record import Rated, Record, courts
from bot.club.record.events import EventState
from bot.club.request import MINUTE, Request, stamp
from bot.club.results.terms import format_now
from bot.draws import hall as draws
from bot.draws.lineup import Lineup, Profiles
from bot.games.handicap import head_start
from bot.storage.rows import Fixture

type Step = Callable[[Change, EventState, Rated], Awaitable[None]]

_SMALLEST_START = 2  # a game within a point is as even as a forecast can tell
_MISMATCH = 0.4  # as a share of a game. Partners who asked for each other then get a start on any night
_NOT_BEGUN = 3 * MINUTE  # whoever leaves a game later than this may have played it


def fixture_for(change: Change, night: EventState, rated: Rated, lineup: Lineup) -> Fixture:
    """A fixture for that line-up, on tonight's terms. It is not stored yet."""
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
    return Fixture(0, night.event.id, lineup.a, lineup.b, format, *starts)


def recast(change: Change, night: EventState, rated: Rated, old: Fixture, lineup: Lineup) -> Fixture:
    """Puts another line-up in a fixture's place, on court or in the queue."""
    if old.drawn_at:
        change.set(old, called_off_at=change.time)
    else:
        change.remove(old)
    new = replace(fixture_for(change, night, rated, lineup), court=old.court, chosen=old.chosen)
    return change.add(replace(new, drawn_at=old.drawn_at and change.time))


def having(night: EventState, *changed: Fixture) -> EventState:
    """The night as it will be with those fixtures."""
    return replace(night, fixtures=night.fixtures | {fixture.id: fixture for fixture in changed})


def _profiles(night: EventState, rated: Rated, players: Sequence[int]) -> Profiles:
    aim = rated.fit.telling_margin(list(map(rated.index, players)), starts=night.event.handicaps)
    return replace(hall.profiles(rated, players), aim=aim)


async def draw(change: Change, night: EventState, rated: Rated, empty: Sequence[int], *, asked: bool) -> None:
    """Fills those courts, the first with the game that was named. Its terms are fixed only now."""
    now = hall.hall_of(change.record, night, change.id)
    profiles = _profiles(night, rated, list(now.pegs))
    drawn = await asyncio.to_thread(draws.fill, now, len(empty), profiles, asked=asked)
    for lineup, court in zip(drawn.lineups, empty, strict=False):
        new = replace(fixture_for(change, night, rated, lineup), court=court, drawn_at=change.time)
        if lineup == now.named and night.named:
            terms = {"format": new.format, "start_a": new.start_a, "start_b": new.start_b}
            change.set(night.named, court=court, drawn_at=change.time, **terms)
        else:
            change.add(new)


async def name_again(change: Change, night: EventState, rated: Rated) -> None:
    """Names a next game in place of the one that is being dropped, if four are waiting."""
    now = hall.hall_of(change.record, night, change.id)
    if lineup := await asyncio.to_thread(draws.next_game_again, now, _profiles(night, rated, list(now.pegs))):
        change.add(fixture_for(change, night, rated, lineup))


def ready(night: EventState) -> Fixture | None:
    """A chosen game whose court and players are free."""
    return next((f for f in night.chosen if courts.can_start(night, f.court, f.players)), None)


def with_stand_ins(record: Record, night: EventState, game: Fixture, gone: Sequence[int]) -> Lineup | None:
    """The game with someone from the queue for each who is `gone`, if there are enough."""
    now, lineup = hall.hall_of(record, night, 0), Lineup(game.a, game.b)
    for leaver in gone:
        others = replace(now, reserved=now.reserved | {*lineup.players})
        if not (found := draws.stand_in(others, lineup, leaver, hall.tags(record, now.pegs))):
            return None
        lineup = found
    return lineup


async def _end(change: Change, night: EventState, _rated: Rated) -> None:
    change.set(night.event, ended_at=change.time)


async def _mend(old: Fixture, lineup: Lineup | None, change: Change, night: EventState, rated: Rated) -> None:
    if lineup:
        recast(change, night, rated, old, lineup)
    else:
        change.remove(old)


async def _mend_named(
    old: Fixture, gone: Sequence[int], change: Change, night: EventState, rated: Rated
) -> None:
    """Finds stand-ins, or draws the game again if that would go against a wish of theirs."""
    lineup = with_stand_ins(change.record, night, old, gone)
    wishes = hall.wishes_of(night).among(hall.present(change.record, night))
    if lineup and any(
        {*lineup.players} & {*w.players} - {*old.players} for w in wishes.broken_by([lineup], {})
    ):
        change.remove(old)
        await name_again(change, night, rated)
    else:
        await _mend(old, lineup, change, night, rated)


async def _call(chosen: Fixture, change: Change, _night: EventState, _rated: Rated) -> None:
    change.set(chosen, drawn_at=change.time)


async def _refill(change: Change, night: EventState, rated: Rated) -> None:
    await draw(change, night, rated, courts.to_fill(night), asked=False)


async def _name(change: Change, night: EventState, rated: Rated) -> None:
    now = hall.hall_of(change.record, night, change.id)
    if lineup := await asyncio.to_thread(draws.next_game, now, 0, _profiles(night, rated, list(now.pegs))):
        change.add(fixture_for(change, night, rated, lineup))


def _gap(record: Record, night: EventState, now: int) -> Step | None:
    """Mends a game that is yet to begin and cannot be played as it stands, however that came about."""
    willing = hall.willing(record, night)
    for game in night.playing:
        gone = [player for player in game.players if player not in willing]
        fresh = now - (game.drawn_at or 0) < _NOT_BEGUN
        if gone and fresh and (lineup := with_stand_ins(record, night, game, gone)):
            return partial(_mend, game, lineup)
    free = willing - courts.reserved(night) - {*game.players for game in night.playing}
    for game in night.having("queued"):
        if game.court:
            if game.court not in night.open_courts or not willing >= {*game.players}:
                return partial(_mend, game, None)
        elif game != night.named or night.event.rounds or not night.under_way or len({*game.players}) < 4:
            return partial(_mend, game, None)
        elif gone := [player for player in game.players if player not in free]:
            return partial(_mend_named, game, gone)
    return None


def _next_step(record: Record, now: int, cause: int | None, *, drawing: bool) -> Step | None:
    if not (night := record.tonight):
        return None
    if now - night.touched_at > courts.IDLE or (night.event.closing and not night.having("playing", "owed")):
        return _end
    if night.event.closing or not drawing or (not cause and courts.is_deserted(record.events, now)):
        return None
    if step := _gap(record, night, now):
        return step
    if chosen := ready(night):
        return partial(_call, chosen)
    if not night.under_way:
        return None
    state, empty = hall.hall_of(record, night, now), len(courts.to_fill(night))
    if not draws.holds(state, empty):
        return _refill
    return _name if draws.needs_naming(state, empty) else None


async def advance(club: Club, now: datetime, cause: int | None, *, drawing: bool) -> None:
    """Takes each step as a change of its own, so that an undo can take back those that play has not overtaken."""
    while _next_step(club.record, stamp(now), cause, drawing=drawing):
        rated = await club.rated()
        async with club.changing(Request.unasked(now), "follow") as change:
            step, change.about = _next_step(change.record, change.id, cause, drawing=drawing), cause
            if step and change.record.tonight:
                await step(change, change.record.tonight, rated)
        if not change.writes:
            return
