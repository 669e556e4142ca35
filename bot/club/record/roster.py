"""A club's players, and who among them is known."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from bot.errors import UserError
from bot.games.names import name_key, short_names
from bot.games.player import Player
from bot.i18n import _


def merges(stored: Iterable[Player]) -> dict[int, int]:
    """For each merged player, who has their games in the end."""
    into = {player.id: player.merged for player in stored if player.merged}

    def final(player: int) -> int:
        return final(into[player]) if player in into else player

    return {player: final(player) for player in into}


class Roster:
    def __init__(self, stored: Sequence[Player], with_games: Collection[int]) -> None:
        self.stored = {player.id: player for player in stored}
        self.with_games, self.merges = with_games, merges(stored)
        # The names of a merged player are other names of the one who stays.
        self.by_id = {id: player for id, player in self.stored.items() if not player.merged}
        for gone, kept in self.merges.items():
            if (old := self.stored[gone]).status != "forgotten":
                self.by_id[kept] = replace(
                    self.by_id[kept], aliases=(*self.by_id[kept].aliases, old.name, *old.aliases)
                )
        # A mistyped name goes away with the game that brought it.
        self.known = {id: player for id, player in self.by_id.items() if player.added or id in with_games}
        self.by_member = {player.member: player for player in self.by_id.values() if player.member}

    @cached_property
    def by_key(self) -> dict[str, Player]:
        """The players by the `name_key` of every name and alias. A known player comes before one who has dropped out."""
        everyone = *self.by_id.values(), *self.known.values()
        return {name_key(name): player for player in everyone for name in (player.name, *player.aliases)}

    @cached_property
    def short(self) -> dict[int, str]:
        return short_names(self.known.values())

    def now(self, player: int) -> int:
        """The id that a player has today, after any merge."""
        return self.merges.get(player, player)

    def get(self, player: int) -> Player:
        if found := self.by_id.get(self.now(player)):
            return found
        raise UserError(_("That player is no longer in the club."))

    def clashes(self) -> Iterator[str]:
        """Each name, or account's player, that two players share."""
        holders: dict[str | int, int] = {}
        for player in self.by_id.values():
            names = (player.name, *player.aliases) if player.id in self.known else ()
            for held, name in *((name_key(name), name) for name in names), (player.member, player.name):
                if held and holders.setdefault(held, player.id) != player.id:
                    yield name
