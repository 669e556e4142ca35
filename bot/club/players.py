"""Looking after the roster: names, accounts, standing, and being forgotten."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.club import night
from bot.club.club import Change, Club
from bot.club.clubs import Clubs
from bot.club.naming import Naming
from bot.club.record import Record
from bot.club.request import Request
from bot.errors import UserError
from bot.games.names import name_key, new_name
from bot.games.notation import read_names
from bot.games.tokens import DASH, Kind, Token
from bot.i18n import _
from bot.storage import games, inbox, players
from bot.storage.players import Player, Status

_MOST_ALIASES = 10
_TAGS = {
    "m": "m",
    "male": "m",
    "man": "m",
    "男": "m",
    "f": "f",
    "w": "f",
    "female": "f",
    "woman": "f",
    "女": "f",
}


@asynccontextmanager
async def _editing(club: Club, request: Request, *, create: bool = False) -> AsyncIterator[Naming]:
    async with club.changing(request) as change:
        naming = Naming(change.record, request, create=create)
        yield naming
        await naming.save(change)


def _need_say(request: Request, player: Player, *, open_if_unlinked: bool = False) -> None:
    if player.status == "forgotten":
        raise UserError(_("That player asked to be forgotten."))
    if not (request.organiser or player.member == request.member or (open_if_unlinked and not player.member)):
        raise UserError(_("Only {name} or an organiser can change that.").format(name=player.name))


def _player_and_name(text: str, naming: Naming) -> tuple[Player, str]:
    """`Ann Ann Lee`: a player, then a name that is free. A name alone is for the sender."""
    tokens = read_names(re.sub(r"(?i) (?:to|as|->|→) ", " ", text, count=1), naming.record)
    who, *words = tokens if len(tokens) > 1 else [Token(Kind.ME, "me"), *tokens]
    if not words or any(token.kind not in (Kind.WORD, Kind.NAME) for token in words):
        raise UserError(_("Give the player, then the new name."))
    player, name = naming.get(naming.player(who)), new_name(" ".join(token.text for token in words))
    holder = naming.record.roster.by_key.get(name_key(name))
    if holder and holder.id != player.id:
        if naming.record.knows(holder):
            raise UserError(
                _("{name} is another player's name. Merge the two if they are one person.").format(name=name)
            )
        # It was only ever used in games that are undone.
        naming.update(replace(holder, name=f"{holder.name[:20]} #{holder.id}", aliases=()))
    return player, name


async def set_status(club: Club, request: Request, text: str, status: Status) -> list[Player]:
    """Adds players or guests, brings them back, or retires them."""
    async with _editing(club, request, create=status != "retired") as naming:
        found = [naming.get(id) for id in naming.people(text)]
        for player in found:
            if player.id not in naming.created.values() and player.status != status:
                _need_say(request, player)
            naming.update(replace(player, status=status, added=True))
    return found


async def rename(club: Club, request: Request, text: str) -> tuple[str, str]:
    async with _editing(club, request) as naming:
        player, name = _player_and_name(text, naming)
        if player.status == "forgotten" and request.organiser:  # someone else had claimed them
            naming.update(replace(player, name=name, status="regular"))
            return player.name, name
        _need_say(request, player)
        # The old name stays, for messages and files that hold it. Not Tom for Tom B: another Tom is coming.
        superseded = name_key(name), *name_key(name).split()
        aliases = tuple(old for old in (*player.aliases, player.name) if name_key(old) not in superseded)
        naming.update(replace(player, name=name, aliases=aliases[-_MOST_ALIASES:]))
    return player.name, name


async def alias(club: Club, request: Request, text: str) -> Player:
    """Adds another name for a player, or takes away one that they have."""
    async with _editing(club, request) as naming:
        player, name = _player_and_name(text, naming)
        _need_say(request, player, open_if_unlinked=True)
        aliases = tuple(alias for alias in player.aliases if name_key(alias) != name_key(name))
        if aliases == player.aliases and name_key(name) != name_key(player.name):
            aliases += (name,)
        if len(aliases) > _MOST_ALIASES:
            raise UserError(_("A player has at most {limit} other names.").format(limit=_MOST_ALIASES))
        naming.update(replace(player, aliases=aliases))
    return naming.get(player.id)


async def link(club: Club, request: Request, text: str) -> tuple[Player, str]:
    """Ties a player, with their history, to the sender's account or a mentioned one."""
    mention = re.search(r"<@!?(\d{1,19})>", text)
    member = int(mention[1]) if mention else request.member
    if member != request.member:
        request.need_organiser()
    account = request.mentions.get(member) if mention else request.member_name
    name = re.sub(r"(?i)(?:\bto )?(?:<@!?\d+>|(?<= )me$)", "", text).strip()
    if not name or not account:
        raise UserError(_("Give the player's name, and mention the member unless it is you."))
    async with _editing(club, request) as naming:
        player = naming.get(naming.one(name))
        if player.member not in (None, member):
            raise UserError(
                _("{name} is another member's player. An organiser can unlink them.").format(name=player.name)
            )
        _need_say(request, player, open_if_unlinked=True)
        own = naming.record.roster.by_member.get(member)
        if own and own.id != player.id:
            message = _("That account already plays as {own}. Unlink {own}, or merge {name} into {own}.")
            raise UserError(message.format(own=own.name, name=player.name))
        status: Status = "regular" if player.status == "guest" else player.status
        naming.update(replace(player, member=member, status=status, added=True))
    return player, account


async def unlink(club: Club, request: Request, text: str) -> Player:
    async with _editing(club, request) as naming:
        player = naming.get(naming.one(text))
        _need_say(request, player)
        naming.update(replace(player, member=None))
    return player


async def tag(club: Club, request: Request, text: str) -> tuple[list[Player], str | None]:
    names, _space, word = text.rpartition(" ")
    if word.lower() not in (*_TAGS, "none", "off"):
        raise UserError(_("End with m, f or none."))
    async with _editing(club, request) as naming:
        found = [naming.get(id) for id in naming.people(names)]
        for player in found:
            _need_say(request, player, open_if_unlinked=True)
            naming.update(replace(player, tag=_TAGS.get(word.lower())))
    return found, _TAGS.get(word.lower())


async def set_level(club: Club, request: Request, text: str) -> tuple[Player, float]:
    match = re.fullmatch(
        rf"(.+?)\s*(?<![\d+{DASH}])(?:(?<=\s)|(?=[+{DASH}]))([+{DASH}]?) ?(\d{{1,3}}(?:[.,]\d+)?)", text
    )
    if not match:
        raise UserError(_("Give the player, then their level in points above or below the average."))
    level = float(match[3].replace(",", ".")) * (1 if match[2] in ("", "+") else -1)
    async with _editing(club, request, create=True) as naming:
        length = naming.record.length
        if abs(level) > length:
            raise UserError(_("A level runs from -{length} to +{length}.").format(length=length))
        player = naming.get(naming.one(match[1]))
        naming.update(replace(player, level=level / length, added=True))
    return player, level


async def merge(club: Club, request: Request, text: str) -> tuple[Player, Player]:
    """The first player's games and names go to the second."""
    async with club.changing(request) as change:
        naming = Naming(change.record, request, create=False)
        found = [naming.get(id) for id in naming.people(re.sub(r"(?i) (?:into|to|->|→) ", " ", text))]
        if len(found) != 2:
            raise UserError(_("Name two players. The second name stays."))
        gone, kept = found
        for player in found:
            _need_say(request, player)
        if numbers := await games.shared(change.db, club.id, gone.id, kept.id):
            message = _("{one} and {other} were both in game {number}, so they are two people.")
            raise UserError(message.format(one=gone.name, other=kept.name, number=numbers[-1]))
        if gone.member and kept.member:
            raise UserError(_("Both are linked to an account. Unlink one first."))
        await players.merge(change.db, club.id, change.revision, gone.id, kept.id)
        naming.changed.pop(gone.id, None)
        naming.update(
            replace(
                kept,
                aliases=(*kept.aliases, gone.name, *gone.aliases),
                member=kept.member or gone.member,
                level=kept.level or gone.level,
                tag=kept.tag or gone.tag,
                added=kept.added or gone.added,
            )
        )
        await naming.save(change)
        await night.replace_player(change, gone.id, kept.id)
    return gone, kept


async def forget(clubs: Clubs, club: Club, request: Request, text: str) -> None:
    """Removes a name and an account from all of the server's clubs. The games stay, so no points move."""
    record = club.record
    player, member = _to_forget(record, request, text)
    question = _("Remove the name and account of {name} for good? Their games stay, under no name.")
    request.ask(
        "sure",
        question.format(
            name=player.name if player else request.mentions.get(member or 0, request.member_name)
        ),
        {"yes": _("Forget")},
    )
    others = [
        await clubs.of(row) for row in await clubs.rows(record.row.server) if member and row.id != club.id
    ]
    async with club.changing(request) as change:
        await _erase(change, player, member)
        for other in others:
            there = await other.begin(change.db)
            await _erase(there, there.record.roster.by_member.get(member or 0), member)
    await clubs.database.scrub()


def _to_forget(record: Record, request: Request, text: str) -> tuple[Player | None, int | None]:
    """A player and an account. Most members only ever type names, so the two may not be linked."""
    naming, mention = Naming(record, request, create=False), re.fullmatch(r"<@!?(\d{1,19})>", text)
    if not mention and text.lower() not in ("", "me"):
        # The name may be left only in games that are undone.
        player = record.roster.by_key.get(name_key(text)) or naming.get(naming.one(text))
        if player.member != request.member:
            request.need_organiser()
        return player, player.member
    member = int(mention[1]) if mention else request.member
    if member != request.member:
        request.need_organiser()
    if linked := record.roster.by_member.get(member):
        return linked, member
    id = naming.claim(member, request.mentions.get(member, request.member_name), _("None: only the account"))
    return naming.get(id) if id else None, member


async def _erase(change: Change, player: Player | None, member: int | None) -> None:
    if player and player.id in change.record.roster.by_id:
        name = _("Former player {number}").format(number=player.id)
        while name_key(name) in change.record.roster.by_key:
            name += "'"
        await players.save(
            change.db, change.club, [Player(player.id, name, status="forgotten", level=player.level)]
        )
    await players.forget_signatures(
        change.db, change.club, member, (player.name, *player.aliases) if player else ()
    )
    await night.forget(change, player.id if player else None, member)
    await inbox.drop_questions(change.db, change.club)
