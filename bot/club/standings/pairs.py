"""Games outside any club night: one-off line-ups, and the head starts offered for them."""

from dataclasses import dataclass, replace

from bot import limits
from bot.club.club import Club
from bot.club.night.hall import profiles
from bot.club.record import Rated, Record
from bot.club.request import MINUTE, Request
from bot.club.standings.actions import Pair
from bot.draws import hall, plan
from bot.draws.lineup import Lineup
from bot.draws.wishes import Wishes
from bot.errors import UserError
from bot.games.game import refuse_repeats
from bot.games.names import name_key
from bot.i18n import _
from bot.storage.rows import Fixture

_FRESH = 10 * MINUTE


@dataclass(frozen=True)
class Group:
    names: dict[int, str]
    strangers: list[str]  # not in the club, and not added to it
    wishes: Wishes


def group_of(record: Record, action: Pair) -> Group:
    if not 4 <= len(action.players) <= limits.NIGHT_PLAYERS:
        message = _("I need from 4 to {limit} names, and that is {count}.")
        raise UserError(message.format(limit=limits.NIGHT_PLAYERS, count=len(action.players)))
    ids, names = [], {}
    strangers: dict[str, int] = {}
    for who in action.players:
        # An id that no player has gets a newcomer's points.
        unused = record.last_ids["players"] + 1 + len(strangers)
        ids.append(
            record.player(who.player).id
            if who.player
            else strangers.setdefault(name_key(who.name or ""), unused)
        )
        names[ids[-1]] = record.short(who.player) if who.player else who.name or ""
    refuse_repeats(ids, names.__getitem__)
    return Group(names, [names[id] for id in strangers.values()], Wishes(style=action.style))


def three_ways(rated: Rated, group: Group) -> list[Lineup]:
    """The line-ups of four players, fairest first: only those of the style asked for, if there are any."""
    known = profiles(rated, group.names)
    lineups = plan.three_lineups(list(group.names), known)
    return [lineup for lineup in lineups if not group.wishes.broken_by([lineup], known.tags)] or lineups


def one_draw(rated: Rated, group: Group, seed: int) -> hall.Draw:
    everyone = hall.Hall(dict.fromkeys(group.names, hall.Peg(0, 0)), (), (), 0, True, group.wishes, seed=seed)
    return hall.fill(everyone, limits.COURTS, profiles(rated, group.names), asked=True)


async def offer(club: Club, request: Request, fixture: Fixture) -> None:
    """Keeps a head start that the bot suggested, since people forget to type it with the result."""
    async with club.changing(Request.unasked(request.now), "offer") as change:
        offers = change.record.stored_events.offers
        if not any(
            replace(old, id=0, drawn_at=None) == fixture and change.id - (old.drawn_at or 0) < _FRESH
            for old in offers
        ):
            change.add(replace(fixture, drawn_at=change.time))
