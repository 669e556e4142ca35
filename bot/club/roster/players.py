"""Looking after the roster: names, accounts, standing and tags."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot import limits
from bot.club import rights
from bot.club.action import Action
from bot.club.change import Kind
from bot.club.club import Club
from bot.club.people import People, known, played_before_claim
from bot.club.request import Request
from bot.club.rights import Role, when
from bot.club.roster.actions import (
    Alias,
    Link,
    Merge,
    RemovePlayers,
    Rename,
    SetStatus,
    Tag,
    Unlink,
)
from bot.errors import UserError
from bot.games.names import look_alikes, name_key, new_name
from bot.games.player import Player
from bot.i18n import _

_MOST_ALIASES = 10
SEXES = ("m", "f")


@asynccontextmanager
async def _editing(club: Club, request: Request, kind: Kind) -> AsyncIterator[People]:
    async with club.changing(request, kind) as change:
        yield People(change)


def _need_say(action: Action, request: Request, player: Player, *, open_to_all: bool = False) -> None:
    if player.status == "forgotten":
        raise UserError(_("That player asked to be forgotten."))
    held = when(player.member and player.member == request.member, Role.OWNER) | when(
        open_to_all, Role.UNCLAIMED
    )
    rights.need(
        type(action),
        request,
        held,
        _("Only {name} or an organiser can change that.").format(name=player.name),
    )


def _need_longer_claim(action: Action, people: People, player: Player) -> None:
    """Refuses an owner whose player has older games, or anyone could claim the club's best and rename them."""
    if played_before_claim(people.change.record, player):
        refusal = _("{name} has games from before that name was claimed, so an organiser must do that.")
        rights.need(type(action), people.change.request, refusal=refusal.format(name=player.name))


def _free_name(people: People, player: Player, text: str) -> str:
    name, roster = new_name(text), people.change.record.roster
    holder = roster.by_key.get(name_key(name))
    if holder and holder.id != player.id:
        if holder.id in roster.known:
            message = _("{name} is another player's name. Merge the two if they are one person.")
            raise UserError(message.format(name=name))
        # It was only ever used in games that are undone.
        people.set(holder.id, name=f"{holder.name[:20]} #{holder.id}", aliases=())
    return name


async def set_status(club: Club, request: Request, action: SetStatus) -> Sequence[int]:
    async with _editing(club, request, "status") as people:
        ids = people.ids(action.players)
        for player in map(people.get, ids):
            _need_say(
                action,
                request,
                player,
                open_to_all=people.is_new(player.id) or player.status == action.status,
            )
            if action.status not in ("regular", player.status):
                _need_longer_claim(action, people, player)
            people.set(player.id, status=action.status, added=True)
        if people.created:
            people.change.kind = "add"
    return ids


async def remove(club: Club, request: Request, action: RemovePlayers) -> list[str]:
    async with _editing(club, request, "remove") as people:
        record = people.change.record
        found = [known(record, who) for who in action.players]
        for player in found:
            if player.id in record.roster.with_games:
                message = _(
                    "{name} has games, so the name stays. Retire the player, or merge them into another."
                )
                raise UserError(message.format(name=player.name))
            for competition in record.competitions.values():
                if any(player.id in team.ever for team in competition.teams.values()):
                    message = _("{name} is in the draw of {event}, so the name stays.")
                    raise UserError(message.format(name=player.name, event=competition.event.name))
            for event_state in record.events.values():
                if any(player.id in fixture.players for fixture in event_state.having("playing", "queued")):
                    raise UserError(
                        _("{name} has a game to play. Take them out of it first.").format(name=player.name)
                    )
                if entry := event_state.entries.get(player.id):
                    people.change.remove(entry)
            people.set(player.id, added=False, member=None, claimed=0, aliases=(), level=0.0, tags=())
    return [player.name for player in found]


async def rename(club: Club, request: Request, action: Rename) -> tuple[str, str]:
    async with _editing(club, request, "rename") as people:
        player = people.get(people.id(action.player))
        name = _free_name(people, player, action.name)
        if player.status == "forgotten" and request.organiser:  # it was a mistake, or they have come back
            people.set(player.id, name=name, status="regular")
        else:
            _need_say(action, request, player)
            words, old_words = name_key(name).split(), name_key(player.name).split()
            if not any(word in old_words or look_alikes(word, old_words) for word in words):
                _need_longer_claim(action, people, player)
            # The old name stays, for messages and files that hold it. Not Tom for Tom B: another Tom is coming.
            superseded = name_key(name), *name_key(name).split()
            aliases = tuple(old for old in (*player.aliases, player.name) if name_key(old) not in superseded)
            people.set(player.id, name=name, aliases=aliases[-_MOST_ALIASES:])
    return player.name, name


async def alias(club: Club, request: Request, action: Alias) -> Player:
    async with _editing(club, request, "alias") as people:
        player, roster = people.get(people.id(action.player)), people.change.record.roster
        _need_say(action, request, player, open_to_all=not player.member)
        name = _free_name(people, player, action.name)
        key = name_key(name)
        own = [player, *(roster.stored[gone] for gone, kept in roster.merges.items() if kept == player.id)]
        if holder := next((p for p in own if key in map(name_key, p.aliases)), None):
            people.change.set(holder, aliases=tuple(old for old in holder.aliases if name_key(old) != key))
        elif holder := next((p for p in own[1:] if key == name_key(p.name)), None):
            people.change.set(holder, name=player.name)
        elif len(player.aliases) >= _MOST_ALIASES:
            raise UserError(_("A player has at most {limit} other names.").format(limit=_MOST_ALIASES))
        elif key != name_key(player.name):
            people.set(player.id, aliases=(*player.aliases, name))
    return club.record.player(player.id)


async def link(club: Club, request: Request, action: Link) -> Player:
    """Ties a player, with their history, to an account."""
    rights.need(Link, request, when(action.member == request.member, Role.OWNER))
    async with _editing(club, request, "link") as people:
        player, own = people.get(action.player), people.change.record.roster.by_member.get(action.member)
        if player.status == "forgotten":
            raise UserError(_("That player asked to be forgotten."))
        if player.member != action.member or request.organiser:
            people.claim(player.id, action.member)
        if own and own.id != player.id:
            message = _("That account already plays as {own}. Unlink {own}, or merge {name} into {own}.")
            raise UserError(message.format(own=own.name, name=player.name))
        if player.status == "guest":
            people.set(player.id, status="regular")
    return player


async def unlink(club: Club, request: Request, action: Unlink) -> Player:
    async with _editing(club, request, "unlink") as people:
        player = known(people.change.record, action.player)
        _need_say(action, request, player)
        people.set(player.id, member=None, claimed=0)
    return player


async def tag(club: Club, request: Request, action: Tag) -> list[Player]:
    async with _editing(club, request, "tag") as people:
        ids = people.ids(action.players)
        for player in map(people.get, ids):
            _need_say(action, request, player, open_to_all=not player.member)
            if action.off:
                tags = tuple(tag for tag in player.tags if action.tags and tag not in action.tags)
            else:
                replaced = SEXES if set(action.tags) & set(SEXES) else ()
                tags = tuple(
                    dict.fromkeys((*(tag for tag in player.tags if tag not in replaced), *action.tags))
                )
            if len(tags) > limits.TAGS:
                raise UserError(_("A player has at most {limit} tags.").format(limit=limits.TAGS))
            people.set(player.id, tags=tags)
    return [club.record.player(player) for player in ids]


async def merge(club: Club, request: Request, action: Merge) -> tuple[Player, Player]:
    """Gives the first player's games and names to the second."""
    async with _editing(club, request, "merge") as people:
        record = people.change.record
        gone, kept = known(record, action.gone), known(record, action.kept)
        for player in gone, kept:
            _need_say(action, request, player)
        if gone.id == kept.id:
            raise UserError(_("{name} is named twice.").format(name=gone.name))
        shared = record.games.numbers[record.games.side_of(gone.id) * record.games.side_of(kept.id) != 0]
        if len(shared):
            message = _("{one} and {other} were both in game {number}, so they are two people.")
            raise UserError(message.format(one=gone.name, other=kept.name, number=shared[-1]))
        if gone.member and kept.member:
            raise UserError(_("Both are linked to an account. Unlink one first."))
        people.set(gone.id, merged=kept.id, member=None)
        if gone.member:
            people.set(kept.id, member=gone.member, claimed=gone.claimed)
        sexed = set(kept.tags) & set(SEXES)
        tags = tuple(dict.fromkeys((*kept.tags, *(tag for tag in gone.tags if not (sexed and tag in SEXES)))))
        people.set(kept.id, level=kept.level or gone.level, tags=tags, added=kept.added or gone.added)
    return gone, kept
