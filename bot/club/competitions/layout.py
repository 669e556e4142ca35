"""From a number of entries to a draw's fixtures, which name seeds and not players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot import limits
from bot.draws import bracket, groups, partners
from bot.draws.lineup import Lineup, Profiles
from bot.draws.wishes import Wishes
from bot.errors import UserError
from bot.games.meanings import format_for
from bot.games.score import Format
from bot.i18n import _
from bot.storage.rows import Contest, Event, Fixture, Part

_SIZES = {"groups": 4, "boxes": 5}
_FEWEST = {"groups": 3, "americano": 4}
_MOST_GROUPS_FOR_MANY = 4  # with more, three or four from a group cannot always be kept apart
WEEKS = 4
EDITION = (
    2  # since which a tie for a place waits for an organiser, and an americano's walkover gives an average
)


def defaults(event: Event, entries: int) -> dict[str, Any]:
    """The choices that were left to the draw, and must not change with the entries afterwards."""
    kind = event.kind
    if kind == "open":
        small: Contest = "knockout" if event.plate or event.third else "round robin"
        kind = small if entries <= 5 else "groups" if entries <= 24 else "knockout"
    if entries < (fewest := _FEWEST.get(kind, 2)):
        message = _("That draw needs at least {fewest} entries, and has {count}.")
        raise UserError(message.format(fewest=fewest, count=entries), "!event enter Ann Bob Chloe Dev")
    if kind == "americano":
        return {"games": event.games or partners.usual_games(entries)}
    if kind == "boxes":
        return {"weeks": event.weeks or WEEKS}
    return {"kind": kind, "advance": event.advance or 2} if kind == "groups" else {"kind": kind}


def format_of(event: Event, usual: Format) -> Format:
    return Format(event.total, setting=False) if event.total else format_for(event.target, usual)


def best_of(event: Event, row: Fixture) -> int:
    if row.level:
        return 1
    return (row.node == 1 and row.part == "main" and event.final_of) or event.best_of


def fixtures(event: Event, entries: int, format: Format) -> list[Fixture]:
    """Lays out the matches in their order of play, for any format but an americano."""
    blank, pools = Fixture(0, event.id, (), (), format), _pools(event, entries)
    legs = (1, -1) if event.twice else (1,)
    if (count := len(legs) * sum(len(pool) * (len(pool) - 1) // 2 for pool in pools)) > limits.MATCHES:
        message = _(
            "That would be {count:,} matches, and the limit is {limit}. Use smaller groups, or a knockout."
        )
        raise UserError(message.format(count=count, limit=limits.MATCHES), "!event draw groups of 4")
    meetings = groups.order_of_play(pools)
    rows = [replace(blank, pool=pool, seeds=(a, b)[::leg]) for leg in legs for pool, a, b in meetings]
    if event.kind in ("knockout", "groups"):
        lines = _lines(event, entries, pools)
        rows += [
            replace(blank, part=part, node=node) for part in lines for node in bracket.matches(lines[part])
        ]
    return [replace(row, best_of=best_of(event, row)) for row in rows]


def _lines(event: Event, entries: int, pools: Sequence[Sequence[int]]) -> dict[Part, int]:
    """How many can come into each of its brackets."""
    lines: dict[Part, int] = {"main": _going_through(event, pools) if pools else entries}
    if event.plate:
        lines["plate"] = entries - lines["main"] if pools else len(bracket.first_matches(entries))
        if lines["plate"] < 2:
            raise UserError(_("Fewer than two entries would be left for a plate."), "!event set no plate")
    if event.third:
        lines["third place"] = 2
        if lines["main"] < 4:
            message = _("A match for third place needs two semi-finals.")
            raise UserError(message, "!event set no third place")
        if event.plate and entries == 4:
            message = _("With four entries, the plate is the match for third place.")
            raise UserError(message, "!event set no plate")
    return lines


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
    blank = Fixture(0, event.id, (), (), format, pool=1, total=bool(event.total))
    return [replace(blank, seeds=game.players) for game in games]
