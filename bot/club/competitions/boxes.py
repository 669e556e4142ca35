"""The periods of a box league. Each is an event of its own, drawn from the tables of the one before."""

from dataclasses import replace

from bot.club.change import Change
from bot.club.competitions import drawing
from bot.club.record import Rated
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.rules import SHAPE, RuleChanges, changed_by
from bot.club.record.teams import with_partners
from bot.club.request import MINUTE
from bot.draws import groups
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Entry, Event

NOTICE = 7 * 24 * 60 * MINUTE


def reminder_time(event: Event) -> int:
    """A week before the deadline, or half-way through a shorter period."""
    due = event.due or 0
    return due - min(NOTICE, (due - (event.opened_at or 0)) // 2)


def is_due(competition: Competition, now: int) -> bool:
    event = competition.event
    return competition.drawn and not event.closing and event.due is not None and event.due <= now


def came_late(competition: Competition) -> bool:
    """Whether the deadline closed this period before its latest result came in."""
    event, closings = competition.event, [row.closed_at for row in competition.rows if row.closed_at]
    return (
        bool(event.due and event.closing and closings)
        and (event.due or 0) <= min(closings) < competition.last_result
    )


def unplayed(competition: Competition) -> list[Match]:
    """The matches that an early end would close: the tables', and once the final is over, the others."""
    return [m for m in competition.having("open", "waiting") if m.fixture.pool or competition.decided]


def close(change: Change, competition: Competition) -> None:
    """Closes the unplayed matches, which then count for neither side."""
    for match in unplayed(competition):
        change.set(competition.row(match.fixture.id), closed_at=change.time)
    if competition.event.kind == "boxes":
        change.set(competition.event, closing=True)


async def next_period(change: Change, rated: Rated, last: Competition, rules: RuleChanges) -> int:
    old = last.event
    event = replace(
        old, **changed_by(rules, old), period=old.period + 1, opened_at=None, due=None, day=None, clock=None
    )
    if any(getattr(old, name) != getattr(event, name) for name in SHAPE[:2]):
        raise UserError(
            _("The next period must be boxes of the same kind. For anything else, start a new competition.")
        )
    close(change, last)
    event, entries = change.add(event), []
    staying = [team.players for team in last.teams.values() if not team.gone]
    for side in *staying, *last.unseeded:
        for player, partner in with_partners(side):
            entries.append(change.add(Entry(0, event.id, player, "in", change.id, partner)))
    await drawing.draw(change, rated, event, entries)
    return event.id


def overtaken(last: Competition, following: Competition) -> bool:
    """Whether the next period's boxes are not the ones that the last one's tables now give."""
    box_of = {
        p: t.number for t in following.tables for seed in t.order for p in following.teams[seed].players
    }
    earned = groups.promoted([table.order for table in last.tables])
    boxes = [box_of[player] for seed in earned for player in last.teams[seed].players if player in box_of]
    return boxes != sorted(boxes)
