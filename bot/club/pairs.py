"""`!pair`: one-off line-ups, outside any club night."""

from dataclasses import dataclass

from bot import limits
from bot.club.hosting import profiles
from bot.club.naming import Naming, UnknownPlayer, distinct
from bot.club.record import Rated
from bot.errors import UserError
from bot.games.names import name_key, new_name
from bot.games.notation import read_names
from bot.games.tokens import Kind
from bot.i18n import _
from bot.pairing.evening import Evening, Match
from bot.pairing.lineup import Lineup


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
    distinct(ids, names.__getitem__)
    return Group(names, [names[id] for id in strangers.values()])


def three_ways(rated: Rated, group: Group) -> list[Lineup]:
    a, b, c, d = group.names
    ways = [Lineup((a, b), (c, d)), Lineup((a, c), (b, d)), Lineup((a, d), (b, c))]
    return sorted(ways, key=lambda way: abs(rated.forecast(way.a, way.b).margin))


def one_draw(rated: Rated, group: Group, seed: int) -> list[Match]:
    evening = Evening(limits.COURTS, seed=seed)
    evening.join(list(group.names))
    return list(evening.fill(profiles(rated, list(group.names))).matches)
