"""`!pair`: one-off line-ups, outside any club night."""

from dataclasses import dataclass

from bot import limits
from bot.club.hosting import profiles
from bot.club.naming import Naming, UnknownPlayer
from bot.club.record import Rated
from bot.draws import plan
from bot.draws.lineup import Lineup
from bot.errors import UserError
from bot.games.game import refuse_repeats
from bot.games.names import name_key, new_name
from bot.games.notation import read_names
from bot.games.tokens import Kind
from bot.i18n import _


@dataclass(frozen=True)
class Group:
    names: dict[int, str]
    strangers: list[str]  # not in the club, and not added to it


def read_group(naming: Naming, text: str) -> Group:
    tokens = read_names(text, naming.record)
    if not 4 <= len(tokens) <= limits.NIGHT_PLAYERS:
        message = _("I need from 4 to {limit} names, and that is {count}.")
        raise UserError(message.format(limit=limits.NIGHT_PLAYERS, count=len(tokens)))
    ids, names = [], {}
    strangers: dict[str, int] = {}
    for token in tokens:
        try:
            id = naming.player(token)
            names[id] = naming.name(id)
        except UnknownPlayer:
            member = naming.request.mentions.get(int(token.text)) if token.kind is Kind.MEMBER else None
            name = new_name(naming.request.member_name if token.kind is Kind.ME else member or token.text)
            # An id that no player has gets a newcomer's points.
            id = strangers.setdefault(name_key(name), naming.record.row.last_player + 1 + len(strangers))
            names[id] = name
        ids.append(id)
    refuse_repeats(ids, names.__getitem__)
    return Group(names, [names[id] for id in strangers.values()])


def three_ways(rated: Rated, group: Group) -> list[Lineup]:
    return plan.three_lineups(list(group.names), profiles(rated, list(group.names)))


def one_draw(rated: Rated, group: Group, seed: int) -> list[Lineup]:
    ids = list(group.names)
    groups = [int(rated.fit.groups[rated.index(player)]) for player in ids]
    [games] = plan.plan([rated.points(player) for player in ids], limits.COURTS, 1, groups=groups, seed=seed)
    return [Lineup(*(tuple(ids[i] for i in side) for side in (game.a, game.b))) for game in games]
