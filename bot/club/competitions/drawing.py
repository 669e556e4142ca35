"""The draw: partners, seeds and fixtures, and adjusting them before play."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from math import inf
from random import Random

from bot.club.change import Change
from bot.club.club import Club
from bot.club.competitions import finding, layout
from bot.club.competitions.actions import SwapEntries
from bot.club.people import known
from bot.club.record import Rated, Record
from bot.club.record.competition import Competition
from bot.club.record.teams import as_entries, sides_entered, team_size
from bot.club.request import Request, moment, stamp
from bot.club.roster.players import SEXES
from bot.draws import groups
from bot.draws.partners import even_pairs
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Entry, Event

Side = tuple[int, ...]

_NAMED = 6


def share(rated: Rated, event: Event, player: int) -> float:
    """A player's points as a share of a game, to the digits that the table shows."""
    factor = rated.fit.singles_factor if event.singles else 1
    return round(round(rated.points(player), 1) * factor / rated.record.length, 12)


def sex(record: Record, player: int) -> str:
    return next((tag for tag in record.player(player).tags if tag in SEXES), "")


def deadline(record: Record, event: Event) -> int | None:
    """The club's midnight, a whole number of weeks after the draw."""
    if not (event.opened_at and event.weeks):
        return None
    day = record.settings.day_of(moment(event.opened_at)) + timedelta(weeks=event.weeks)
    return stamp(datetime.combine(day, time(), record.settings.zone))


def _paired(record: Record, event: Event, sides: Sequence[Side], points: dict[int, float]) -> list[Side]:
    if team_size(event) == 1:
        return as_entries(event, sides)
    alone, pairs = [side[0] for side in sides if len(side) == 1], [side for side in sides if len(side) == 2]
    lists = [[p for p in alone if sex(record, p) == s] for s in SEXES] if event.style == "mixed" else [alone]
    most = min(map(len, lists)) if event.style == "mixed" else len(alone) // 2 * 2
    spare = [player for player in alone if not any(player in each[:most] for each in lists)]
    # The next period of boxes must not wait for them: they wait for it.
    if spare and event.period == 1:
        raise _no_partner(record, event, spare)
    return [*pairs, *even_pairs(lists[0][:most], points, lists[1][:most] if lists[1:] else None)]


def _no_partner(record: Record, event: Event, spare: Sequence[int]) -> UserError:
    untagged = [player for player in spare if event.style == "mixed" and not sex(record, player)]
    names = ", ".join(map(record.short, (untagged or spare)[:_NAMED])) + "…" * (
        len(untagged or spare) > _NAMED
    )
    if untagged:
        message = _("For mixed pairs I need the tag m or f on: {names}")
        return UserError(message.format(names=names), "!player tag Ann Chloe f")
    if event.style == "mixed":
        message = _("No mixed partner is left for {names}. Enter more players, or withdraw some.")
    else:
        message = _("No partner is left for {names}. Enter one more player, or withdraw one.")
    return UserError(message.format(names=names))


def _earned(record: Record, event: Event) -> dict[int, int]:
    """By player, their place after the ups and downs of the period before."""
    if not (last := finding.period(record, event, -1)):
        return {}
    order = groups.promoted([table.order for table in last.tables])
    return {player: place for place, seed in enumerate(order) for player in last.teams[seed].players}


async def draw(change: Change, rated: Rated, event: Event, entries: Sequence[Entry]) -> Competition:
    """Seeds those who are in. Newcomers to boxes start at the bottom, and equal points are parted by lot."""
    record = change.record
    # A merge may have left one player with two entries.
    kept = {
        e.player: e for e in entries if e.status == "in" and record.player(e.player).status != "forgotten"
    }
    for entry in entries:
        if kept.get(entry.player) is not entry:
            change.remove(entry)
    entries = list(kept.values())
    points = {e.player: e.points if e.graded else share(rated, event, e.player) for e in entries}
    sides, earned = _paired(record, event, sides_entered(entries), points), _earned(record, event)
    Random(change.id).shuffle(sides)
    sides.sort(key=lambda side: (min(earned.get(p, inf) for p in side), -sum(map(points.__getitem__, side))))
    seeds = {player: seed for seed, side in enumerate(sides, 1) for player in side}
    entries = [change.set(e, seed=seeds.get(e.player), points=points[e.player]) for e in entries]
    event = change.set(
        event, opened_at=change.time, edition=layout.EDITION, **layout.defaults(event, len(sides))
    )
    event = change.set(event, due=deadline(record, event))
    format = layout.format_of(event, record.settings.format)
    if event.kind == "americano":
        by_seed, sexes = {seeds[p]: points[p] for p in seeds}, {seeds[p]: sex(record, p) for p in seeds}
        rows = await asyncio.to_thread(layout.americano, event, by_seed, sexes, (), format)
    else:
        rows = layout.fixtures(event, len(sides), format)
    return Competition(event, entries, [change.add(row) for row in rows], {})


async def draw_again(change: Change, rated: Rated, competition: Competition, event: Event) -> None:
    """Replaces the draw. A result goes over to the same sides' new match, if they have one."""
    for row in competition.rows:
        change.remove(row)
    new = await draw(change, rated, event, competition.entries)
    if not competition.begun:
        return
    free = [match.fixture for match in new.matches if match.fixture.pool]
    for match in competition.matches:
        same = next((fixture for fixture in free if {*fixture.players} == {*match.fixture.players}), None)
        free = [fixture for fixture in free if fixture is not same]
        change.set_games((played.number for played in match.games), fixture=same.id if same else None)


async def swap(club: Club, request: Request, action: SwapEntries) -> None:
    """Exchanges two entries' places in the draw."""
    async with finding.changing(club, request, "seeding", action.event) as (change, competition):
        record = change.record
        one, other = (
            finding.need_team(record, competition, known(record, who).id)
            for who in (action.one, action.other)
        )
        if one == other:
            raise UserError(_("{pair} are one entry.").format(pair=record.pair(one.players)))
        for team in one, other:
            if team.seed in competition.with_results:
                message = _("{name} cannot move: they have a result already.")
                raise UserError(message.format(name=record.pair(team.players)))
        for entry in competition.entries:
            if entry.seed in (one.seed, other.seed):
                change.set(entry, seed=one.seed + other.seed - entry.seed)
