"""From typed names, `me` and mentions to the club's players."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from bot import limits
from bot.club.club import Change, Club
from bot.club.record import Record
from bot.club.request import Request
from bot.errors import UserError
from bot.games.game import check_sides, refuse_repeats
from bot.games.names import look_alikes, name_key, new_name, relatives, tidy
from bot.games.notation import Line, Sides, read_names, spelled
from bot.games.tokens import Kind, Token
from bot.i18n import _
from bot.storage import players
from bot.storage.players import Player

T = TypeVar("T")

_NEW = "new"
_MOST_OPTIONS = 13


class UnknownPlayer(UserError):
    """Nobody in the club has that name, or one like it."""


class Naming:
    """Resolves the names of one request. New players and links wait in `changed` until saved."""

    def __init__(self, record: Record, request: Request | None, *, create: bool) -> None:
        self.record, self._request, self._create = record, request, create
        self.changed: dict[int, Player] = {}
        self.created: dict[str, int] = {}
        self._last_id = record.row.last_player

    @property
    def request(self) -> Request:
        assert self._request, "only an import names players without a request, and it asks nothing"
        return self._request

    async def save(self, change: Change) -> None:
        await players.save(change.db, change.club, self.changed.values())

    def get(self, player: int) -> Player:
        return self.changed.get(player) or self.record.roster.by_id[player]

    def name(self, player: int) -> str:
        return self.get(player).name

    def update(self, player: Player) -> None:
        self.changed[player.id] = player

    def keep(self, ids: Iterable[int]) -> None:
        """Makes players known whether or not they have a game that counts."""
        for player in map(self.get, ids):
            if not player.added:
                self.update(replace(player, added=True))

    def sides(self, line: Line, place: int = 0) -> tuple[tuple[int, ...], tuple[int, ...], Sides]:
        """The two sides of a line, and the reading that gave them."""
        readings = line.readings
        if not self._create:
            readings = tuple(r for r in readings if not r.doubtful) or readings[:1]
        reading = readings[0]
        if len(readings) > 1 or (reading.doubtful and self._create):
            options = {str(i): _label(sides) for i, sides in enumerate(readings)}
            text = _("Who played?") if len(options) > 1 else _("Is this who played?")
            reading = readings[int(self.request.ask(f"reading {place}", text, options))]
        a, b = (tuple(map(self.player, side)) for side in (reading.a, reading.b))
        check_sides(a, b, self.name)
        return a, b, reading

    def people(self, text: str) -> list[int]:
        """The players of a list, or the sender's when it is empty."""
        tokens = read_names(text, self.record) or [Token(Kind.ME, "me")]
        found = [self.player(token) for token in tokens]
        refuse_repeats(found, self.name)
        return found

    def one(self, text: str) -> int:
        """The whole text as one player, or the sender's when it is empty."""
        tokens = read_names(text, self.record) or [Token(Kind.ME, "me")]
        return self.player(tokens[0] if len(tokens) == 1 else Token(Kind.NAME, tidy(text)))

    def player(self, token: Token) -> int:
        if token.kind is Kind.ME:
            return self._member(self.request.member, self.request.member_name)
        if token.kind is Kind.MEMBER:
            return self._member(int(token.text), self.request.mentions.get(int(token.text)))
        if token.kind is Kind.PLAYER:
            if int(token.text) not in self.record.roster.by_id:
                raise UserError(_("That player is no longer in the club."))
            return int(token.text)
        return self._named(token.text)

    def _named(self, name: str) -> int:
        key = name_key(name)
        if key in self.record:
            return self.record.roster.by_key[key].id
        if key in self.created:
            return self.created[key]
        known = self.record.known
        longer = [p for other, p in known.items() if len(key) > 1 and key in other.split()]
        alike = {
            p.id: p.name
            for p in longer + [known[other] for other in look_alikes(key, known) + relatives(key, known)]
        }
        options = {str(id): text for id, text in list(alike.items())[:_MOST_OPTIONS]}
        if self._create:
            name = new_name(name)
            options[_NEW] = _("New player: {name}").format(name=name)
        elif not alike:
            raise UnknownPlayer(
                _("I do not know a player called {name}.").format(name=name[: limits.NAME_LENGTH])
            )
        elif not longer:
            message = _("I do not know a player called {name}. Did you mean {others}?")
            raise UserError(message.format(name=name, others=" / ".join(alike.values())))
        if len(options) == 1:
            answer = next(iter(options))
        else:
            text = (
                _("Which {name} do you mean?")
                if longer
                else _("I do not know {name}. Did you mean one of these?")
            )
            answer = self.request.ask(f"name {key}", text.format(name=name), options)
        return self.add(name) if answer == _NEW else int(answer)

    def _member(self, member: int, name: str | None) -> int:
        linked = [p for p in self.changed.values() if p.member == member]
        if player := self.record.roster.by_member.get(member) or next(iter(linked), None):
            return player.id
        if name is None:
            raise UserError(_("That mention is not a member who can play. Type their name instead."))
        unused = self._unused(tidy(name)[: limits.NAME_LENGTH].strip() or _("Player"))
        id = self.claim(member, name, _("New player: {name}").format(name=unused) if self._create else None)
        if id is None and not self._create:
            raise UnknownPlayer(
                _("{name} has not played yet. Report a game to get started.").format(name=name)
            )
        id = id or self.add(unused)
        self.update(replace(self.get(id), member=member, added=True))
        return id

    def claim(self, member: int, name: str, none_of_them: str | None) -> int | None:
        """Asks which of the unlinked players a member is, if there are any."""
        from rapidfuzz import process

        free = {
            player.id: name_key(player.name)
            for player in self.record.known.values()
            if self.get(player.id).member is None and player.status != "forgotten"
        }
        if not free:
            return None
        alike = [id for _key, _score, id in process.extract(name_key(name), free, score_cutoff=70)]
        busiest = sorted(free.keys() - alike, key=lambda id: -self.record.played[id])
        others = sorted(busiest[: _MOST_OPTIONS - len(alike)], key=free.__getitem__)
        options = {str(id): self.name(id) for id in alike + others} | (
            {_NEW: none_of_them} if none_of_them else {}
        )
        text = (
            _("Which player are you?")
            if member == self.request.member
            else _("Which player is {name}?").format(name=name)
        )
        if len(free) > _MOST_OPTIONS:
            text += " " + _("For a name that is not here, use !player link NAME first.")
        answer = self.request.ask(f"member {member}", text, options)
        return None if answer == _NEW else int(answer)

    def _unused(self, name: str) -> str:
        numbered = (f"{name[: limits.NAME_LENGTH - 5]} {n}" if n > 1 else name for n in count(1))
        return next(n for n in numbered if name_key(n) not in self.record and name_key(n) not in self.created)

    def add(self, name: str) -> int:
        """A player whom the club does not know. One whose games were all undone comes back."""
        name = new_name(name)
        key = name_key(name)
        if old := self.record.roster.by_key.get(key):
            player = replace(old, name=name) if name_key(old.name) == key else old
        else:
            self._last_id += 1
            player = Player(self._last_id, name)
        self.update(player)
        self.created[key] = player.id
        if self._known_players + len(self.created) > limits.PLAYERS:
            raise UserError(_("A club has at most {limit:,} players.").format(limit=limits.PLAYERS))
        return player.id

    @property
    def _known_players(self) -> int:
        everyone = self.record.roster.by_id
        near_limit = len(everyone) + len(self.created) > limits.PLAYERS
        return sum(map(self.record.knows, everyone.values())) if near_limit else len(everyone)


def _label(sides: Sides) -> str:
    a, b = (" & ".join(map(spelled, side)) for side in (sides.a, sides.b))
    label = _("{a} vs {b}").format(a=a, b=b)
    return (
        _("{sides}, ignoring “{words}”").format(sides=label, words=sides.ignored) if sides.ignored else label
    )


async def look_up(club: Club, request: Request, read: Callable[[Naming], T]) -> T:
    """For queries, which create no players. A member who says which player they are is remembered."""
    naming = Naming(club.record, request, create=False)
    found = read(naming)
    for own in (player for player in naming.changed.values() if player.member == request.member):
        async with club.changing() as change:
            roster = change.record.roster
            if (
                roster.by_id.get(own.id) == naming.record.roster.by_id[own.id]
                and own.member not in roster.by_member
            ):
                await players.save(change.db, change.club, [own])
    return found
