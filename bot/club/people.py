"""From the people that an action names to players' ids, adding and linking them as it goes."""

from collections.abc import Iterable
from functools import cached_property

from bot import limits
from bot.club.change import Change
from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import Request
from bot.errors import UserError
from bot.games.game import refuse_repeats
from bot.games.names import name_key, new_name
from bot.games.player import Player, Who
from bot.i18n import _


def known(record: Record, who: Who) -> Player:
    """The player who is meant, for actions that add nobody."""
    if who.player:
        return record.player(who.player)
    found = record.roster.by_key.get(name_key(who.name or ""))
    if found and found.id in record.roster.known:
        return found
    raise UserError(_("I do not know a player called {name}.").format(name=who.name))


def played_before_claim(record: Record, player: Player) -> bool:
    """Whether a player has games from before their claim, which gives no rights over those."""
    return bool((record.games.changes[record.games.side_of(player.id) != 0] < player.claimed).any())


class People:
    """The players of one change, as they will be once it is stored."""

    def __init__(self, change: Change) -> None:
        self.change, self._roster = change, change.record.roster
        self.created: dict[str, int] = {}  # by `name_key`
        self._changed: dict[int, Player] = {}

    def get(self, player: int) -> Player:
        """The player as stored: without the names of those merged into them."""
        return self._changed.get(player) or self._roster.stored[self._roster.get(player).id]

    def name(self, player: int) -> str:
        return self.get(player).name

    def set(self, player: int, **fields: object) -> Player:
        self._changed[player] = self.change.set(self.get(player), **fields)
        return self._changed[player]

    def is_new(self, player: int) -> bool:
        return player not in self._roster.known

    def id(self, who: Who) -> int:
        # A question may have waited while that account was linked, or that name was added.
        if who.member and (linked := self._linked(who.member)):
            return linked.id
        player = self._roster.get(who.player).id if who.player else self._named(new_name(who.name or ""))
        if who.member:
            self.claim(player, who.member)
        return player

    def ids(self, people: Iterable[Who]) -> tuple[int, ...]:
        found = tuple(map(self.id, people))
        refuse_repeats(found, self.name)
        return found

    def claim(self, player: int, member: int) -> None:
        """A member's own word, or another's, gives no rights over what came before. An organiser's does."""
        if self.get(player).member not in (None, member):
            message = _("{name} is another member's player. An organiser can unlink them.")
            raise UserError(message.format(name=self.name(player)))
        self.set(
            player, member=member, added=True, claimed=0 if self.change.request.organiser else self.change.id
        )

    def _linked(self, member: int) -> Player | None:
        return self._roster.by_member.get(member) or next(
            (p for p in self._changed.values() if p.member == member), None
        )

    def _named(self, name: str) -> int:
        """Someone whose games were all undone comes back as the same player, so those games can be restored."""
        key = name_key(name)
        old = self._roster.by_key.get(key)
        if key in self.created:
            return self.created[key]
        if old and not self.is_new(old.id):
            return old.id
        if len(self._roster.known) + len(self.created) >= limits.PLAYERS:
            message = _(
                "A club has at most {limit:,} players. !player remove takes off names that have no games."
            )
            raise UserError(message.format(limit=limits.PLAYERS))
        holders = [self._stored(id) for id in self._dropped_out.get(key, ())]
        namesakes = (holder for holder in holders if name_key(holder.name) == key)
        if own := min(namesakes, key=lambda holder: bool(holder.merged), default=None):
            player = self.change.set(own, name=name, status="regular", merged=None)
        else:
            player = self.change.add(Player(0, name))
        self._changed[player.id], self.created[key] = player, player.id
        # Whoever has dropped out holds no name against a player of today, whichever of them comes first.
        for holder in holders:
            if player.id not in (holder.id, self._roster.now(holder.id)):
                self._give_up(holder.id, key)
        for other in map(name_key, self._roster.get(own.id).aliases if own else ()):
            for id in (
                self._dropped_out.get(other, ()) if not self.is_new(self._roster.by_key[other].id) else ()
            ):
                self._give_up(id, other)
        return player.id

    def _stored(self, player: int) -> Player:
        return self._changed.get(player) or self._roster.stored[player]

    @cached_property
    def _dropped_out(self) -> dict[str, list[int]]:
        """By `name_key`, who has that name among the players who are no longer known, and those merged into them."""
        found: dict[str, list[int]] = {}
        for player in self._roster.stored.values():
            if self.is_new(self._roster.now(player.id)):
                for key in {*map(name_key, (player.name, *player.aliases))}:
                    found.setdefault(key, []).append(player.id)
        return found

    def _give_up(self, id: int, key: str) -> None:
        """Takes away another name: an alias, or the name that a merge handed on."""
        player = self._stored(id)
        aliases = tuple(alias for alias in player.aliases if name_key(alias) != key)
        merged = None if name_key(player.name) == key else player.merged
        self._changed[id] = self.change.set(player, aliases=aliases, merged=merged)


async def look_up(club: Club, request: Request, people: Iterable[Who]) -> list[int]:
    """The ids of a query's people. A member who says which player they are is remembered."""
    ids = []
    for who in people:
        player = known(club.record, who)
        ids.append(player.id)
        if who.member and who.member == request.member and not player.member:
            async with club.changing(request, "claim") as change:
                People(change).id(who)
    refuse_repeats(ids, club.record.name)
    return ids
