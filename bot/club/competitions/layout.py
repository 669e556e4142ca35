"""From a number of entries to a draw's fixtures, which name seeds and not players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot import limits
from bot.draws import bracket, groups, partners
from bot.draws.lineup import Lineup, Profiles
from bot.draws.wishes import Wishes
from bot.errors import UserError
from bot.games.score import Format
from bot.i18n import _
from bot.storage.rows import Event, Fixture

_SIZES = {"groups": 4, "boxes": 5}
_FEWEST = {"groups": 3, "americano": 4}
_MOST_GROUPS_FOR_MANY = 4  # with more, three or four from a group cannot always be kept apart
WEEKS = 4


def defaults(event: Event, entries: int) -> dict[str, Any]:
    """The choices that were left to the draw, and must not change with the entries afterwards."""
    kind = event.kind
    if kind == "open":
        kind = "round robin" if entries <= 5 else "groups" if entries <= 24 else "knockout"
    if entries < (fewest := _FEWEST.get(kind, 2)):
        message = _("That draw needs at least {fewest} entries, and has {count}.")
        raise UserError(message.format(fewest=fewest, count=entries), "!event enter Ann Bob Chloe Dev")
    if kind == "americano":
        return {"games": event.games or partners.usual_games(entries)}
    if kind == "boxes":
        return {"weeks": event.weeks or WEEKS}
    return {"kind": kind, "advance": event.advance or 2} if kind == "groups" else {"kind": kind}


def best_of(event: Event, node: int | None) -> int:
    return (node == 1 and event.final_of) or event.best_of


def fixtures(event: Event, entries: int, format: Format) -> list[Fixture]:
    """In the order of play, for any format but an americano."""
    blank = Fixture(0, event.id, (), (), format, best_of=event.best_of)
    pools = _pools(event, entries)
    if (count := sum(len(pool) * (len(pool) - 1) // 2 for pool in pools)) > limits.MATCHES:
        message = _(
            "That would be {count:,} matches, and the limit is {limit}. Use smaller groups, or a knockout."
        )
        raise UserError(message.format(count=count, limit=limits.MATCHES), "!event draw groups of 4")
    rows = [replace(blank, pool=pool, seeds=(one, other)) for pool, one, other in groups.order_of_play(pools)]
    lines = (
        entries if event.kind == "knockout" else _going_through(event, pools) if event.kind == "groups" else 0
    )
    nodes = bracket.matches(lines) if lines else []
    return rows + [replace(blank, node=node, best_of=best_of(event, node)) for node in nodes]


def _pools(event: Event, entries: int) -> list[list[int]]:
    if event.kind not in _SIZES:
        return [] if event.kind == "knockout" else groups.snake(entries, 1)
    deal = groups.snake if event.kind == "groups" else groups.boxes
    return deal(entries, groups.how_many(entries, event.size or _SIZES[event.kind]))


def _going_through(event: Event, pools: Sequence[Sequence[int]]) -> int:
    advance = event.advance or 1
    if advance > (smallest := min(map(len, pools))):
        message = _("The top {top} cannot go through from a group of {size}.")
        raise UserError(message.format(top=advance, size=smallest), "!event draw top 2")
    if advance > 2 and len(pools) > _MOST_GROUPS_FOR_MANY:
        message = _("With more than {most} groups, only the top 1 or 2 can go through.")
        raise UserError(message.format(most=_MOST_GROUPS_FOR_MANY), "!event draw top 2")
    if advance * len(pools) < 2:
        raise UserError(_("One winner of one group leaves no knockout."), "!event draw round robin")
    return advance * len(pools)


def americano(
    event: Event,
    points: Mapping[int, float],
    sexes: Mapping[int, str],
    drawn: Sequence[Fixture],
    format: Format,
) -> list[Fixture]:
    """What must follow those that are `drawn`. `points` are by seed, for everyone who is still in."""
    history = [Lineup(row.seeds[:2], row.seeds[2:]) for row in drawn]
    profiles = Profiles({seed: share * format.target for seed, share in points.items()}, sexes)
    games = partners.americano(
        list(points), event.games or 0, history, profiles, Wishes(style=event.style), event.opened_at or 0
    )
    return [Fixture(0, event.id, (), (), format, seeds=game.players, pool=1) for game in games]
